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
    await tab.press("KeyQ", "a");
    await tab.press("Semicolon", "Ñ", SHIFT);
    await tab.press("KeyW", "ц");
    await tab.press("Digit1", "!", SHIFT);
    await tab.press("Digit2", "é");
    await tab.press("Space", " ");
    await tab.press("KeyC", "c", CONTROL);
    await tab.press("Digit2", "@", CONTROL | ALT);
    const typing = (name, text) => [`key ${name} true`, `text ${text}`, `key ${name} false`];
    assert.deepEqual(await heard(tab), [
      ...typing("a", "a"),
      ...typing("ñ", "Ñ"),
      ...typing("w", "ц"),
      ...typing("1", "!"),
      ...typing("2", "é"),
      ...typing("space", " "),
      ...tap("c"),
      ...typing("2", "@"),
    ]);
  });

  it("repeats a held key, and releases it under the name that it went down with", async () => {
    const tab = await echoing();
    await tab.key("keyDown", "KeyY", "z", CONTROL);
    await tab.key("keyDown", "KeyY", "y", CONTROL);
    await tab.key("keyUp", "KeyY", "y");
    assert.deepEqual(await heard(tab), ["key z true", "repeat z", "key z false"]);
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
