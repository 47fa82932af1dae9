// What the test files share: one site and one browser each, and a few ways to look at a game.
import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";
import { Browser, until } from "./browser.mjs";
import { picture, Site } from "./site.mjs";

export const world = { site: null, browser: null };
const tabs = [];

// Registers the hooks. Call it first in a `describe`.
export function useBrowser(flags) {
  before(async () => {
    world.site = await new Site().start();
    world.browser = new Browser(flags);
  });
  afterEach(async () => {
    const open = tabs.splice(0);
    for (const tab of open) await tab.close().catch(() => {});
    world.site.intercept = () => false;
    assert.deepEqual(
      open.flatMap((tab) => tab.faults),
      [],
    );
  });
  after(async () => {
    await world.browser.close();
    world.site.close();
  });
}

// The test fails if the page has any fault that it has not cleared.
export async function open(url, options) {
  tabs.push(await world.browser.open(url, options));
  return tabs.at(-1);
}

export async function play(script, { files, query = "", ...options } = {}) {
  const tab = await open(world.site.game(script, files).url + query, options);
  await tab.state("playing");
  return tab;
}

// Waits until the screen has these colours, given as [x, y, "#rrggbb"], and returns that picture.
export async function showing(tab, ...points) {
  let seen;
  const report = () => `${JSON.stringify(points)}, not ${points.map(([x, y]) => seen.at(x, y))}`;
  await until(report, async () => {
    seen = picture(await tab.screenshot());
    return points.every(([x, y, colour]) => x < seen.width && y < seen.height && seen.at(x, y) === colour);
  });
  return seen;
}
