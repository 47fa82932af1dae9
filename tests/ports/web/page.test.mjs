// Loading, the canvas, and errors.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { until } from "./browser.mjs";
import { open, play, showing, useBrowser, world } from "./common.mjs";
import { ENGINE, picture, ROOT } from "./site.mjs";

const BALL = { "ball.png": readFileSync(join(ROOT, "assets/ball.png")) };

const SCENE = `
  g.InitCanvasStatic("Año <1>", 200, 100)
  g.fondo = "#102030"
  local function add(tipo, transform) return g.AgregarFigura(g.Figura{ tipo = tipo, transform = g.Transform(transform) }) end
  local box = add("cuadrado", { x = 10, y = 10, anchura = 30, altura = 30, relleno = "#ff8000" })
  add("circulo", { x = 80, y = 30, radio = 20, relleno = "teal" })
  add("imagen", { x = 120, y = 10, anchura = 40, altura = 40, imagen = g.Imagen("ball.png") })
  add("texto", { x = 10, y = 60, texto = "Señor AV", tamano = 24, relleno = "white" })
  function g.keyListener(tecla, pulsada)
    if tecla == "f" and pulsada then g.pantallaCompleta = not g.pantallaCompleta end
    if tecla == "c" then box.transform.relleno = "#00ff00" end
    if tecla == "q" then g.Salir() end
  end`;

// The share of the channels that differ by more than rounding.
function difference(a, b) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  return a.rgb.filter((value, index) => Math.abs(value - b.rgb[index]) > 6).length / a.rgb.length;
}

const hideButton = (tab) => tab.run(() => void (document.getElementById("fullscreen").hidden = true));
const cause = (tab) => tab.run(() => document.getElementById("cause").innerText);

function itDrawsAsTheDesktopDoes(context, renderer) {
  it(`draws as the desktop does, through ${context} with the renderer ${renderer}`, async () => {
    const game = world.site.game(SCENE, BALL);
    const file = join(game.source, "desktop.png");
    execFileSync(ENGINE, [game.source, "--headless", "--screenshot", file]);
    const tab = await open(`${game.url}?renderer=${renderer}`, { size: [200, 100] });
    await tab.state("playing");
    await hideButton(tab);
    assert.ok(difference(await showing(tab, [20, 20, "#ff8000"]), picture(readFileSync(file))) < 0.002);
    assert.ok(await tab.run((kind) => Boolean(document.querySelector("canvas").getContext(kind)), context));
    assert.equal(await tab.run(() => document.title), "Año <1>");
    await tab.press("KeyC", "c");
    await showing(tab, [20, 20, "#00ff00"], [5, 5, "#102030"]);
    tab.faults = tab.faults.filter((fault) => !/WebGL/.test(fault) || context === "webgl2");
  });
}

describe("the page", () => {
  useBrowser();
  itDrawsAsTheDesktopDoes("webgl2", "gpu");
  itDrawsAsTheDesktopDoes("webgl2", "cpu");

  it("takes the GPU, unless WebGL is software", async () => {
    const game = world.site.game(`function g.updateListener() if g.contador == 5 then g.Salir() end end g.Animar()`);
    const disguise = () => {
      const ask = WebGL2RenderingContext.prototype.getParameter;
      WebGL2RenderingContext.prototype.getParameter = function (name) {
        return name === 0x9246 ? "A graphics card" : ask.call(this, name);
      };
    };
    for (const [before, renderer] of [
      [undefined, "cpu"],
      [disguise, "gpu"],
    ]) {
      const tab = await open(`${game.url}?timings`, { before });
      await tab.state("ended");
      assert.match(tab.errors.join(), new RegExp(`frames \\(${renderer}\\)`));
    }
  });

  it("has an engine of at most 2 MB gzipped", () => {
    const folder = join(ROOT, "build/runtimes/web");
    const files = readdirSync(folder).filter((name) => name !== "licences");
    const size = files.reduce((sum, name) => sum + gzipSync(readFileSync(join(folder, name))).length, 0);
    assert.ok(size > 100_000 && size <= 2_000_000, `${size} bytes`);
  });

  it("shows how much has loaded", async () => {
    let finish;
    world.site.intercept = (path, response) => {
      if (!path.endsWith(".wasm")) return false;
      const bytes = readFileSync(path);
      response.write(bytes.subarray(0, bytes.length >> 1));
      return (finish = () => response.end(bytes.subarray(bytes.length >> 1)));
    };
    const tab = await open(world.site.game(SCENE, BALL).url);
    const bar = () => tab.run(() => (document.querySelector("progress")?.checkVisibility() ? progress.value : 0));
    assert.ok((await until("the bar", async () => (await bar()) > 0.49 && bar())) < 0.52);
    finish();
    await tab.state("playing");
    assert.equal(await bar(), 0);
  });

  for (const renderer of ["gpu", "cpu"])
    it(`fits the canvas of the ${renderer} to the page between bars, as that changes`, async () => {
      const tab = await play(SCENE, { files: BALL, size: [400, 400], query: `?renderer=${renderer}` });
      await showing(tab, [200, 99, "#000000"], [2, 100, "#102030"], [2, 299, "#102030"], [2, 300, "#000000"]);
      await tab.resize(600, 100);
      await showing(tab, [199, 5, "#000000"], [200, 5, "#102030"], [220, 20, "#ff8000"], [400, 5, "#000000"]);
    });

  it("gives a game that follows its window the page's size", async () => {
    const tab = await play(`g.InitCanvas("") function g.resizeListener(w, h) print(w .. "x" .. h) end`, {
      size: [333, 222, 2],
    });
    await tab.line("333x222");
    await tab.resize(500, 120, 2);
    await tab.line("500x120");
  });

  for (const renderer of ["gpu", "cpu"])
    it(`draws again by ${renderer} when a lost context comes back, with what changed meanwhile`, async () => {
      const tab = await play(SCENE, { files: BALL, size: [200, 100], query: `?renderer=${renderer}` });
      await hideButton(tab);
      const before = await showing(tab, [20, 20, "#ff8000"]);
      for (let round = 0; round < 2; round++) {
        await tab.run(async () => {
          const canvas = document.querySelector("canvas");
          window.loser = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
          await new Promise((resolve) => {
            canvas.addEventListener("webglcontextlost", resolve);
            loser.loseContext();
          });
        });
        if (round) await tab.press("KeyC", "c");
        await tab.run(() => new Promise((resolve) => setTimeout(resolve, 100)).then(() => loser.restoreContext()));
        const after = await showing(tab, [20, 20, round ? "#00ff00" : "#ff8000"], [140, 30, before.at(140, 30)]);
        if (!round) assert.equal(difference(before, after), 0);
      }
      tab.faults = tab.faults.filter((fault) => !/CONTEXT_LOST_WEBGL/.test(fault));
    });

  it("goes full screen at the game's word and by its button", async () => {
    const tab = await play(SCENE, { files: BALL });
    const becomes = (wanted) =>
      until(`full screen ${wanted}`, () => tab.run((is) => !!document.fullscreenElement === is, wanted));
    await tab.press("KeyF", "f");
    await becomes(true);
    await tab.press("KeyF", "f");
    await becomes(false);
    await until("the button", () => tab.run(() => !document.getElementById("fullscreen").hidden));
    await tab.clickOn("fullscreen");
    await becomes(true);
  });

  it("waits for a key before it fills the screen for a game that starts so", async () => {
    const tab = await play("g.pantallaCompleta = true");
    assert.equal(await tab.run(() => document.fullscreenElement), null);
    await tab.press("KeyA", "a");
    await until("full screen", () => tab.run(() => Boolean(document.fullscreenElement)));
  });

  it("stands still while its tab is hidden, and does not catch up", async () => {
    const tab = await play(`local steps = 0
      function g.updateListener() steps = steps + 1; print(steps) end
      g.Animar()`);
    await tab.line("5");
    await open("about:blank");
    await until("the tab to hide", () => tab.run(() => document.hidden));
    const steps = tab.lines.length;
    await tab.run(() => new Promise((resolve) => setTimeout(resolve, 2000)));
    assert.ok(tab.lines.length <= steps + 15);
    // Counts the steps of each frame.
    await tab.run(() => {
      window.bursts = [0];
      console.log = () => bursts[bursts.length - 1]++;
      (function next() {
        requestAnimationFrame(() => bursts.push(0) < 20 && next());
      })();
    });
    await tab.show();
    const bursts = await until("frames", () => tab.run(() => bursts.length >= 20 && bursts));
    assert.ok(Math.max(...bursts) >= 1 && Math.max(...bursts) <= 16, `${bursts}`);
  });

  it("offers to play again once the game has ended", async () => {
    const tab = await play(SCENE, { files: BALL });
    await tab.press("KeyQ", "q");
    await tab.state("ended");
    await tab.run(() => document.querySelector("#ended a").click());
    await tab.state("playing");
  });

  for (const [when, script] of [
    ["at the top level", `\nerror("<b>ñ & 100%</b>")`],
    ["in a step", `function g.updateListener()\nerror("<b>ñ & 100%</b>") end g.Animar()`],
  ]) {
    it(`shows a script's error ${when} as text`, async () => {
      const tab = await open(world.site.game(script).url);
      await tab.state("failed");
      assert.match(await cause(tab), /^main\.lua:2: <b>ñ & 100%<\/b>\n/);
    });
  }

  it("outlives a script that recurses, or asks for too much memory", async () => {
    const tab = await play(`
      local function deep() return (string.gsub("a", "a", deep)) end
      local function nest() return coroutine.wrap(nest)() end
      local function plain() return 1 + plain() end
      local function hoard() local all = {} for i = 1, 99 do all[i] = ("x"):rep(1 << 10):rep(1 << 18) .. i end end
      for _, f in ipairs { deep, nest, plain, hoard, function() return assert(load(("("):rep(999) .. "1")) end } do
        print((pcall(f)))
      end
      print("alive")`);
    await until("the script", () => tab.lines.includes("alive"));
    assert.deepEqual(tab.lines, ["false", "false", "false", "false", "false", "alive"]);
  });

  for (const [what, spoil, expected] of [
    ["a missing game", (folder) => rmSync(join(folder, "game.zip")), /game\.zip could not be fetched \(HTTP 404\)/],
    ["a missing script", (folder) => rmSync(join(folder, "enginejs.js")), /enginejs\.js could not be fetched/],
    ["a damaged engine", (folder) => writeFileSync(join(folder, "enginejs.wasm"), "<html>"), /engine is damaged/],
    [
      "a game that is no archive",
      (folder) => writeFileSync(join(folder, "game.zip"), "<html>"),
      /cannot run .*game\.zip/,
    ],
    [
      "a damaged file of the game's",
      (folder) => {
        const bytes = readFileSync(join(folder, "game.zip"));
        bytes[bytes.indexOf("ball.png") + 100] ^= 1;
        writeFileSync(join(folder, "game.zip"), bytes);
      },
      /ball\.png/,
    ],
  ]) {
    it(`names ${what}`, async () => {
      const game = world.site.game(SCENE, BALL);
      spoil(game.folder);
      const tab = await open(game.url);
      await tab.state("failed");
      assert.match(await cause(tab), expected);
      tab.faults = tab.faults.filter((fault) => !/404/.test(fault));
    });
  }

  it("says that it needs a server when it is opened from the disk", async () => {
    const tab = await open(pathToFileURL(join(world.site.game("").folder, "index.html")).href);
    await tab.state("failed");
    assert.match(await cause(tab), /only from a web server/);
    tab.faults = [];
  });
});

describe("a browser without WebGL", () => {
  useBrowser(["--disable-3d-apis"]);
  itDrawsAsTheDesktopDoes("2d", "auto");
});

for (const ratio of [1.25, 1.5, 3]) {
  describe(`a screen with a pixel ratio of ${ratio}`, () => {
    useBrowser([`--force-device-scale-factor=${ratio}`, "--window-size=531,417"]);

    it("gets the canvas's pixels one for one", async () => {
      const tab = await play(
        `g.InitCanvasStatic("", 101, 20)
        g.pixelado, g.fondo = true, "black"
        for x = 0, 100, 2 do
          g.AgregarFigura(g.Figura{ tipo = "cuadrado", transform = g.Transform{ x = x, anchura = 1, altura = 20, relleno = "white" } })
        end`,
        { size: null },
      );
      const row = await until("stripes", async () => {
        const { width, height, at } = picture(await tab.screenshot());
        const colours = Array.from({ length: width }, (_, x) => at(x, height >> 1));
        return colours.some((colour) => colour !== "#000000") && colours;
      });
      assert.deepEqual(new Set(row), new Set(["#000000", "#ffffff"]));
      assert.equal(row.filter((colour) => colour === "#ffffff").length, 51 * Math.floor(row.length / 101));
      assert.ok(row.length > 500 * ratio);
    });
  });
}
