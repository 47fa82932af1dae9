// Keys, the pointer, touch and gamepads.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { until } from "./browser.mjs";
import { open, play, useBrowser, world } from "./common.mjs";

const [ALT, CONTROL, META, SHIFT] = [1, 2, 4, 8];

const ECHO = `
  g.InitCanvasStatic("", 200, 100)
  local function echo(kind) return function(...)
    local words = { kind }
    for i, value in ipairs { ... } do words[i + 1] = math.type(value) and ("%g"):format(value) or tostring(value) end
    print(table.concat(words, " "))
  end end
  for _, kind in ipairs { "key", "repeat", "text", "pointer", "wheel", "gamepad", "connect" } do
    g[kind .. "Listener"] = echo(kind)
  end
  function g.keyListener(key, down) echo "key"(key, down) end
  print("ready")`;

async function echoing(options) {
  const tab = await play(ECHO, { size: [400, 200], ...options });
  await tab.line("ready");
  return tab;
}

// What the game has heard, up to a last key.
async function heard(tab) {
  await tab.press("F2");
  await until("the last key", () => tab.lines.includes("key f2 false"));
  return tab.lines.splice(0).slice(0, -2);
}

const tap = (name) => [`key ${name} true`, `key ${name} false`];

describe("input", () => {
  useBrowser();

  it("names keys as the desktop does", async () => {
    const tab = await echoing();
    const names = {
      ArrowLeft: "left",
      Enter: "return",
      Escape: "escape",
      Backspace: "backspace",
      Tab: "tab",
      ShiftRight: "right shift",
      ControlLeft: "left ctrl",
      AltLeft: "left alt",
      NumpadEnter: "keypad enter",
      Numpad5: "keypad 5",
      F9: "f9",
      NumpadAdd: "keypad +",
      PageDown: "pagedown",
      Delete: "delete",
      CapsLock: "capslock",
      Slash: "/",
      Digit1: "1",
    };
    for (const code of Object.keys(names)) await tab.press(code);
    assert.deepEqual(await heard(tab), Object.values(names).flatMap(tap));
  });

  it("follows the layout, and gives typed text", async () => {
    const tab = await echoing();
    const typing = (name, text) => [`key ${name} true`, `text ${text}`, `key ${name} false`];
    await tab.press("KeyQ", "a");
    await tab.press("Semicolon", "Ñ", SHIFT);
    // A frame names its keys by the newest layout, so these are heard before a Cyrillic letter changes it.
    assert.deepEqual(await heard(tab), [...typing("a", "a"), ...typing("ñ", "Ñ")]);
    await tab.press("KeyW", "ц");
    await tab.press("Digit1", "!", SHIFT);
    await tab.press("Digit2", "é");
    await tab.press("Space", " ");
    await tab.press("KeyC", "c", CONTROL);
    await tab.press("Digit2", "@", CONTROL | ALT);
    assert.deepEqual(await heard(tab), [
      ...typing("w", "ц"),
      ...typing("1", "!"),
      ...typing("2", "é"),
      ...typing("space", " "),
      ...tap("c"),
      ...typing("2", "@"),
    ]);
  });

  it("names punctuation by its place under a layout of another script, and no longer after it", async () => {
    const tab = await echoing();
    await tab.press("KeyA", "ש", CONTROL);
    await tab.press("KeyW", "'", CONTROL);
    assert.deepEqual(await heard(tab), [...tap("a"), ...tap("w")]);
    await tab.press("KeyQ", "a", CONTROL);
    assert.deepEqual(await heard(tab), tap("a"));
  });

  it("repeats a held key, and releases it under the name that it went down with", async () => {
    const tab = await echoing();
    await tab.key("keyDown", "KeyY", "z", CONTROL);
    await tab.key("keyDown", "KeyY", "y", CONTROL);
    await tab.key("keyUp", "KeyY", "y");
    assert.deepEqual(await heard(tab), ["key z true", "repeat z pos:y", "key z false"]);
  });

  it("gives positions, and the labels that it has learned", async () => {
    const tab = await play(`function g.keyListener(key, down, position)
      if down then print(position .. " " .. g.NombreTecla(position)) end
    end`);
    const keys = [
      ["KeyW", "z", "pos:w Z"],
      ["KeyA", "ф", "pos:a Ф"],
      ["KeyS", "ห", "pos:s ห"],
      ["IntlBackslash", "<", "pos:< <"],
      ["ShiftLeft", "Shift", "pos:left shift Left Shift"],
    ];
    for (const [code, key, line] of keys) {
      await tab.press(code, key);
      await tab.line(line);
    }
  });

  const FIELD = `
    g.InitCanvasStatic("", 200, 100)
    local is_open, shown = false, ""
    function g.pointerListener(x, _, _, down) if down then is_open = x < 100 end end
    function g.keyListener(key, down)
      if down then print("key " .. key) end
      if down and key == "v" then print("pasted " .. g.Portapapeles()) end
      if down and key == "c" then g.Portapapeles("año") end
    end
    function g.updateListener()
      if not is_open then return end
      local typed, composition, caret = g.PedirTexto(30, 40, 1, 10)
      for _, code in utf8.codes(typed) do print("typed " .. utf8.char(code)) end
      if composition ~= shown then print(("composing %s %d"):format(composition, caret)) end
      shown = composition
    end
    g.Animar()`;

  const hasFocus = (tab, wanted) =>
    until("the focus", async () => (await tab.run(() => document.activeElement.id === "typing")) === wanted);

  async function withField(options) {
    const tab = await play(FIELD, { size: [400, 400], ...options });
    await hasFocus(tab, false);
    await tab.click(20, 200);
    await hasFocus(tab, true);
    return tab;
  }

  it("has an input method at the caret, only while the game takes text", async () => {
    const tab = await withField();
    const { x, y, height } = await tab.run(() => document.activeElement.getBoundingClientRect().toJSON());
    assert.deepEqual([x, y, height], [60, 180, 20]);
    const text = "にほんごをにゅうりょくします";
    await tab.send("Input.imeSetComposition", { text, selectionStart: 14, selectionEnd: 14 });
    await tab.line(`composing ${text} 14`);
    await tab.send("Input.insertText", { text: "日😀" });
    await tab.line("composing  0");
    await tab.send("Input.imeSetComposition", { text: "ご", selectionStart: 1, selectionEnd: 1 });
    await tab.line("composing ご 1");
    await tab.click(380, 200);
    await hasFocus(tab, false);
    await tab.press("KeyX", "x");
    await tab.line("key x");
    await tab.click(20, 200);
    await hasFocus(tab, true);
    await tab.line("composing  0");
    await tab.press("KeyY", "y");
    await until("the text", () => tab.lines.includes("typed y"));
    assert.deepEqual(tab.lines, ["key y", "typed y"]);
  });

  // Such a keyboard sends keys with no identity, and then edits the field.
  it("takes an on-screen keyboard's text, Backspace and Enter, and asks for it again at a tap", async () => {
    const tab = await withField();
    const blank = (type) =>
      tab.send("Input.dispatchKeyEvent", { type, key: "Unidentified", windowsVirtualKeyCode: 229 });
    for (const [edit, line] of [
      [["insertText", false, "😀"], "typed 😀"],
      [["delete"], "key backspace"],
      [["delete"], "key backspace"],
      [["insertLineBreak"], "key return"],
    ]) {
      await blank("rawKeyDown");
      await tab.run((words) => document.execCommand(...words), edit);
      await blank("keyUp");
      await until(line, () => tab.lines.length);
      assert.deepEqual(tab.lines.splice(0), [line]);
    }
    await tab.run(() => document.activeElement.blur());
    await tab.send("Emulation.setTouchEmulationEnabled", { enabled: true });
    await tab.touch("touchStart", [20, 200]);
    await tab.touch("touchEnd");
    await hasFocus(tab, true);
  });

  it("copies to the system's clipboard, and pastes from it, and leaves shortcuts to the game", async () => {
    const tab = await withField();
    const permissions = ["clipboardReadWrite", "clipboardSanitizedWrite"];
    await world.browser.send("Browser.grantPermissions", { permissions });
    await tab.press("KeyC", "c", CONTROL);
    await until("the copy", async () => (await tab.run(() => navigator.clipboard.readText())) === "año");
    await tab.run(() => navigator.clipboard.writeText("日本"));
    const paste = { code: "KeyV", key: "v", modifiers: CONTROL, windowsVirtualKeyCode: 86 };
    for (const type of ["rawKeyDown", "keyUp"]) await tab.send("Input.dispatchKeyEvent", { type, ...paste });
    const erase = { code: "Backspace", key: "Backspace", modifiers: CONTROL, windowsVirtualKeyCode: 8 };
    for (const type of ["rawKeyDown", "keyUp"]) await tab.send("Input.dispatchKeyEvent", { type, ...erase });
    await tab.press("F2");
    await until("the last key", () => tab.lines.includes("key f2"));
    assert.deepEqual(tab.lines, ["key c", "key v", "pasted 日本", "key backspace", "key f2"]);
  });

  it("lists every finger, on the canvas", async () => {
    const tab = await play(
      `g.InitCanvasStatic("", 200, 100)
      local shown = ""
      function g.updateListener()
        local line = "fingers"
        for _, finger in ipairs(g.toques) do line = ("%s %d:%.0f,%.0f"):format(line, finger.id, finger.x, finger.y) end
        if line ~= shown then print(line) end
        shown = line
      end
      g.Animar()`,
      { size: [400, 400, 2] },
    );
    await tab.send("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 5 });
    const [a, b, c] = [
      { x: 20, y: 120, id: 0 },
      { x: 100, y: 20, id: 1 },
      { x: 200, y: 200, id: 2 },
    ];
    for (const [line, type, ...touchPoints] of [
      ["fingers 1:10,10", "touchStart", a],
      ["fingers 1:10,10 2:50,-40", "touchStart", a, b],
      ["fingers 1:10,10 2:150,-40", "touchMove", a, { ...b, x: 300 }],
      ["fingers 2:150,-40", "touchEnd", a],
      ["fingers 2:150,-40 1:100,50", "touchStart", { ...b, x: 300 }, c],
      ["fingers", "touchCancel"],
    ]) {
      await tab.send("Input.dispatchTouchEvent", { type, touchPoints });
      await tab.line(line);
    }
  });

  it("shakes the gamepad of that number, whatever the browser's index", async () => {
    const script = `function g.connectListener(number) print("pad " .. number); g.Vibrar(number, number / 4, 0.5) end`;
    const tab = await play(script, {
      before: () => {
        const playEffect = (index) => async (type, effect) =>
          console.log(`${index} ${type} ${effect.strongMagnitude} ${effect.duration}`);
        window.newPad = (index) => ({
          ...{ id: "Pad", index, connected: true, mapping: "standard", timestamp: 1, axes: [0, 0, 0, 0] },
          buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })),
          vibrationActuator: { playEffect: playEffect(index) },
        });
        window.pads = [null, newPad(1)];
        navigator.getGamepads = () => pads;
      },
    });
    await tab.line("1 dual-rumble 0.25 500");
    await tab.run(() => {
      pads[0] = newPad(0);
      dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad: pads[0] }));
    });
    await tab.line("0 dual-rumble 0.5 500");
  });

  it("releases keys that would stick", async () => {
    const tab = await echoing();
    await tab.key("keyDown", "ArrowUp", "ArrowUp", META);
    await tab.key("keyUp", "MetaLeft", "Meta");
    await tab.line("key up false");
    await tab.key("keyDown", "ArrowLeft");
    await tab.line("key left true");
    await open("about:blank");
    await until("the tab to hide", () => tab.run(() => document.hidden));
    await tab.show();
    await tab.line("key left false");
  });

  it("gives the mouse's buttons and wheel in the canvas's units", async () => {
    const tab = await echoing({ size: [400, 400, 2] });
    await tab.click(100, 150);
    await tab.click(300, 200, "right");
    await tab.click(0, 100, "middle");
    await tab.mouse("mouseWheel", 50, 150, { deltaX: 0, deltaY: 200 });
    await until("the wheel", () => tab.lines.some((line) => line.startsWith("wheel 0 -")));
    const click = (words) => [`pointer ${words} true`, `pointer ${words} false`];
    assert.deepEqual((await heard(tab)).slice(0, -1), [...click("50 25 1"), ...click("150 50 3"), ...click("0 0 2")]);
  });

  it("takes the first finger as the pointer, once", async () => {
    const tab = await echoing();
    await tab.send("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 5 });
    await tab.touch("touchStart", [40, 60]);
    await tab.touch("touchStart", [40, 60], [200, 20]);
    await tab.touch("touchMove", [120, 160], [220, 20]);
    await tab.touch("touchEnd");
    await tab.touch("touchStart", [10, 10]);
    await tab.touch("touchCancel");
    await until("the last finger", () => tab.lines.length >= 4);
    assert.deepEqual(await heard(tab), [
      "pointer 20 30 1 true",
      "pointer 60 80 1 false",
      "pointer 5 5 1 true",
      "pointer 5 5 1 false",
    ]);
  });

  it("takes a new finger once the first has lifted, while a second is still down", async () => {
    const tab = await echoing();
    await tab.send("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 5 });
    const [a, b, c] = [
      { x: 20, y: 20, id: 0 },
      { x: 100, y: 20, id: 1 },
      { x: 200, y: 20, id: 2 },
    ];
    for (const [type, ...touchPoints] of [
      ["touchStart", a],
      ["touchStart", a, b],
      ["touchEnd", a],
      ["touchStart", b, c],
      ["touchEnd", c],
    ]) {
      await tab.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await tab.line("pointer 10 10 1 false");
    await tab.line("pointer 100 10 1 true");
    await tab.line("pointer 100 10 1 false");
  });

  it("has the full-screen button leave the game's corner once play has begun", async () => {
    const tab = await echoing();
    await tab.press("Enter");
    await until("the corner", () => tab.run(() => document.elementFromPoint(380, 180).id === "canvas"));
  });

  it("hides the cursor for a game that asks", async () => {
    const tab = await play("g.puntero.visible = false");
    await until("the cursor", () =>
      tab.run(() => getComputedStyle(document.querySelector("canvas")).cursor === "none"),
    );
  });

  // The protocol has no gamepads, so this one stands in at the browser's interface.
  it("reads a gamepad", async () => {
    const tab = await echoing({
      before: () => {
        const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
        window.pad = {
          id: "Pad",
          index: 0,
          connected: true,
          mapping: "standard",
          timestamp: 1,
          axes: [0, 0, 0, 0],
          buttons,
        };
        navigator.getGamepads = () => [pad.connected ? pad : null];
      },
    });
    await tab.line("connect 1 true");
    for (const [index, name] of [
      [0, "a"],
      [1, "b"],
      [9, "start"],
      [12, "up"],
      [7, "r2"],
    ]) {
      await tab.run((at) => {
        pad.buttons[at] = { pressed: true, value: 1 };
        pad.timestamp++;
      }, index);
      await tab.line(`gamepad 1 ${name} true`);
    }
    // SDL takes an axis's first value for where it rests.
    await tab.run(async () => {
      for (pad.axes[0] of [-0.05, -0.5, -1]) {
        pad.timestamp++;
        await new Promise(requestAnimationFrame);
      }
    });
    await tab.line("gamepad 1 left stick left true");
    await tab.run(() => {
      pad.connected = false;
      dispatchEvent(Object.assign(new Event("gamepaddisconnected"), { gamepad: pad }));
    });
    await tab.line("connect 1 false");
  });

  it("plays in another site's frame, whose page the keys and the wheel do not scroll", async () => {
    const game = world.site.game(`${ECHO}; g.Guardar("s", {}); print("saved")`);
    writeFileSync(
      join(world.site.folder, "store.html"),
      `<!doctype html><link rel="icon" href="data:,">
      <body style="margin: 0; height: 5000px"><iframe src="${game.url}" width="400" height="200" frameborder="0"
      scrolling="no" allow="autoplay; fullscreen *; gamepad"></iframe>`,
    );
    const tab = await open(`${world.site.origin.replace("127.0.0.1", "localhost")}/store.html`, { size: [500, 400] });
    await tab.line("saved");
    await until("the game", async () => {
      await tab.click(100, 100);
      return tab.lines.includes("pointer 50 50 1 false");
    });
    for (const code of ["ArrowDown", "PageDown", "End"]) await tab.press(code);
    await tab.press("Space", " ");
    await tab.mouse("mouseWheel", 100, 100, { deltaX: 0, deltaY: 100 });
    await tab.line("wheel 0 -1");
    await heard(tab);
    assert.equal(await tab.run(() => scrollY), 0);
    await tab.click(450, 300);
    await tab.press("PageDown");
    await until("the page to scroll once it has the keys", () => tab.run(() => scrollY > 0));
  });
});
