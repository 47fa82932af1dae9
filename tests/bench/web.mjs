// The web runtime's size, first frame and step, beside the desktop's. Run `scripts/port web` first, on an idle machine.
//
//   node tests/bench/web.mjs
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Browser, until } from "../ports/web/browser.mjs";
import { ENGINE, ROOT, Site } from "../ports/web/site.mjs";

const RUNS = 5;
const STEPS = 36000;

async function median(measure) {
  const times = [];
  for (let run = 0; run < RUNS; run++) times.push(await measure());
  return times.sort((a, b) => a - b)[RUNS >> 1];
}

// In a fresh browser, so that nothing is cached.
async function inBrowser(url, before, result) {
  const browser = new Browser();
  try {
    await (await browser.open("about:blank")).run(() => void document.createElement("canvas").getContext("webgl2"));
    const tab = await browser.open(url, { size: [800, 600], before });
    return await until("a result", () => tab.run(result).catch(() => 0), 300);
  } finally {
    await browser.close();
  }
}

// From the start of navigation until the first frame's pixels exist.
function timeFirstFrame() {
  const { prototype } = WebGL2RenderingContext;
  for (const name of ["drawArraysInstanced", "blitFramebuffer"]) {
    const draw = prototype[name];
    prototype[name] = function (...values) {
      prototype[name] = draw;
      draw.apply(this, values);
      queueMicrotask(() => {
        this.readPixels(0, 0, 1, 1, this.RGBA, this.UNSIGNED_BYTE, new Uint8Array(4));
        window.firstFrame = performance.now();
      });
    };
  }
}

function timeEnd() {
  new MutationObserver(() => (window.end = performance.now())).observe(document, {
    subtree: true,
    attributeFilter: ["data-status"],
  });
}

function record(game) {
  execFileSync(ENGINE, ["test", join(ROOT, "tests/bench/random_replay.lua")], {
    cwd: ROOT,
    env: { ...process.env, STEPS, OUTPUT: join(game.folder, "long.replay") },
  });
}

const site = await new Site().start();
try {
  const files = ["index.html", "enginejs.js", "enginejs.wasm"].map((name) =>
    readFileSync(join(ROOT, "build/runtimes/web", name)),
  );
  const total = (sizeOf) => (files.reduce((sum, bytes) => sum + sizeOf(bytes), 0) / 1e6).toFixed(2);
  console.log(`engine: ${total((bytes) => bytes.length)} MB, ${total((bytes) => gzipSync(bytes).length)} MB gzipped`);
  for (const name of ["platformer", "breakout", "shooter"]) {
    const game = site.example(name);
    const first = await median(() => inBrowser(game.url, timeFirstFrame, () => window.firstFrame));
    record(game);
    const web = (frames) =>
      median(() => inBrowser(`${game.url}?headless&replay=long.replay&frames=${frames}`, timeEnd, () => window.end));
    const desktop = (frames) =>
      median(() => {
        const start = performance.now();
        spawnSync(ENGINE, ["game.zip", "--headless", "--replay=long.replay", `--frames=${frames}`], {
          cwd: game.folder,
        });
        return performance.now() - start;
      });
    const [there, here] = [(await web(STEPS)) - (await web(1)), (await desktop(STEPS)) - (await desktop(1))];
    const step = (time) => ((1000 * time) / STEPS).toFixed(1);
    console.log(
      `${name}: first frame ${first.toFixed(0)} ms; step ${step(there)} µs, desktop ${step(here)} µs, ${(there / here).toFixed(2)}x`,
    );
  }
} finally {
  site.close();
}
