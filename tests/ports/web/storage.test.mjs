// Saves, the game's own files, and a player's recording.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { until } from "./browser.mjs";
import { open, play, useBrowser, world } from "./common.mjs";
import { ENGINE } from "./site.mjs";

const COUNTER = `
  local state = g.Cargar("año") or { count = 0 }
  print("loaded " .. state.count .. " " .. #(state.bytes or ""))
  function g.keyListener(tecla, pulsada)
    if not pulsada then return end
    state.count, state.bytes = state.count + 1, ("\\0\\255"):rep(1 << 22)
    if tecla == "d" then g.BorrarGuardado("año") else g.Guardar("año", state) end
    print("done")
  end`;

describe("what a game stores", () => {
  useBrowser();

  async function reopen(game, expected, key) {
    const tab = await open(game.url);
    assert.equal((await tab.line(/^loaded .*/))[0], expected);
    await tab.state("playing");
    await tab.press(`Key${key.toUpperCase()}`, key);
    await tab.line("done");
    return tab;
  }

  it("outlives a reload, and a tab that closes at once", async () => {
    const game = world.site.game(COUNTER);
    const tab = await reopen(game, "loaded 0 0", "s");
    await tab.send("Page.reload");
    await tab.line("loaded 1 8388608");
    await tab.close();
    await (await reopen(game, "loaded 1 8388608", "s")).close();
    await (await reopen(game, "loaded 2 8388608", "d")).close();
    await reopen(game, "loaded 0 0", "s");
  });

  it("includes what closeListener saves as the tab is hidden, or left", async () => {
    const game = world.site.game(`
      local state = g.Cargar("run") or { leavings = 0 }
      print("loaded " .. state.leavings)
      function g.closeListener()
        state.leavings = state.leavings + 1
        g.Guardar("run", state)
        print("saved")
      end
      function g.keyListener() print("playing") end`);
    const tab = await open(game.url);
    await tab.state("playing");
    await open("about:blank");
    await tab.line("saved");
    await tab.show();
    await tab.press("KeyA", "a");
    await tab.line("playing");
    await tab.send("Page.reload");
    await tab.line("loaded 2");
  });

  it("follows the game's id to a new address, and no other game on the site", async () => {
    await reopen(world.site.game(COUNTER, { "game.id": "one" }), "loaded 0 0", "s");
    await reopen(world.site.game(COUNTER, { "game.id": "two" }), "loaded 0 0", "d");
    await reopen(world.site.game(`${COUNTER} -- A new release.`, { "game.id": "one" }), "loaded 1 8388608", "s");
  });

  it("includes what it writes with io", async () => {
    const game = world.site.game(`
      local function read(name) local file <close> = io.open(name); return file and file:read("a") or "-" end
      print(read("log") .. "," .. read("draft") .. "," .. read("final") .. "," .. read("emptied"))
      local is_new = read("log") == "-"
      io.open("log", "a"):write("x"):close()
      io.open("emptied", "w"):write(is_new and "full" or ""):close()
      if is_new then io.open("draft", "w"):write("text"):close() else os.rename("draft", "final") end`);
    for (const expected of ["-,-,-,-", "x,text,-,full", "xx,-,text,"]) {
      const tab = await open(game.url);
      assert.equal((await tab.line(/.*,.*/))[0], expected);
      await tab.state("playing");
      await tab.close();
    }
  });

  it("is still kept after the browser has dropped its connection", async () => {
    const game = world.site.game(COUNTER);
    const tab = await reopen(game, "loaded 0 0", "s");
    await tab.run(() => storage.database.close());
    await tab.press("KeyS", "s");
    await tab.line("done");
    await until("a new connection", () => tab.run(() => ![...storage.stored.values()].includes(undefined)));
    await tab.close();
    await reopen(game, "loaded 2 8388608", "s");
  });

  it("is deleted even after a store has failed, and the warning then goes", async () => {
    const game = world.site.game(COUNTER);
    const tab = await reopen(game, "loaded 0 0", "s");
    const warns = (wanted) =>
      until(`warning ${wanted}`, () => tab.run((is) => warning.checkVisibility() === is, wanted));
    await tab.run(() => {
      window.commit = IDBTransaction.prototype.commit;
      IDBTransaction.prototype.commit = IDBTransaction.prototype.abort;
    });
    await tab.press("KeyS", "s");
    await warns(true);
    await tab.run(() => void (IDBTransaction.prototype.commit = commit));
    await tab.press("KeyD", "d");
    await warns(false);
    await tab.close();
    await reopen(game, "loaded 0 0", "s");
  });

  it("lasts for the tab, with a warning, where the browser refuses it", async () => {
    const before = () =>
      Object.defineProperty(window, "indexedDB", {
        get: () => {
          throw new Error("denied");
        },
      });
    const tab = await play(`function g.keyListener() g.Guardar("s", { 7 }); print(g.Cargar("s")[1]) end`, { before });
    const warning = () => tab.run(() => (warning.checkVisibility() ? warning.innerText : ""));
    assert.equal(await warning(), "");
    await tab.press("KeyS", "s");
    await tab.line("7");
    assert.match(await until("the warning", warning), /not keeping the game's saves.*denied/);
  });
});

describe("a player's recording", () => {
  useBrowser();

  async function download(action) {
    const downloadPath = mkdtempSync(join(world.site.folder, "downloads-"));
    await world.browser.send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath });
    await action();
    return join(
      downloadPath,
      await until("the file", () => readdirSync(downloadPath).find((name) => name.endsWith(".replay"))),
    );
  }

  const replay = (game, file) => spawnSync(ENGINE, [game.source, "--headless", "--replay", file], { encoding: "utf8" });

  it("is downloaded at Shift+F8, and plays on the desktop", async () => {
    const game = world.site.example("platformer");
    const tab = await open(game.url);
    await tab.state("playing");
    const frames = (count) =>
      tab.run(async (left) => {
        while (left--) await new Promise(requestAnimationFrame);
      }, count);
    await tab.press("Enter");
    await tab.key("keyDown", "ArrowRight");
    for (let jump = 0; jump < 4; jump++) await tab.press("Space", " ").then(() => frames(15));
    const file = await download(async () => {
      await tab.key("keyDown", "ShiftLeft", "Shift", 8);
      await tab.press("F8", "F8", 8);
    });
    const { status, stderr } = replay(game, file);
    assert.deepEqual([status, stderr], [0, ""]);
    assert.match(replay(world.site.example("breakout"), file).stderr, /diverges/);
  });

  it("is offered under an error, and brings the desktop to the same one", async () => {
    const game = world.site.game(`function g.keyListener(tecla) error(tecla .. math.random(1e9)) end`);
    const tab = await open(game.url);
    await tab.state("playing");
    await tab.press("KeyK", "k");
    await tab.state("failed");
    const [message] = tab.errors[0].match(/main\.lua:1: k\d+/);
    assert.ok(replay(game, await download(() => tab.clickOn("download"))).stderr.includes(message));
  });
});
