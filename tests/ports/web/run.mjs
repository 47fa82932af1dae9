// Runs a game that is packed for the web to its end, as if from a command line, and exits with its status.
//
//   node run.mjs FOLDER 'headless&replay=bug.replay'
import { cpSync } from "node:fs";
import { Browser, until } from "./browser.mjs";
import { Site } from "./site.mjs";

const [folder, query] = process.argv.slice(2);
const site = await new Site().start();
const browser = new Browser();
try {
  cpSync(folder, site.folder, { recursive: true });
  const tab = await browser.open(`${site.origin}/index.html?${query}`, { size: [800, 600] });
  const status = () => tab.run(() => document.body.dataset.status ?? (document.body.dataset.state === "failed" && "1"));
  process.exitCode = Number(await until("the game to end", () => status().catch(() => false), 300));
  for (const line of tab.lines) console.log(line);
  for (const line of [...tab.errors, ...tab.faults]) console.error(line);
} finally {
  await browser.close();
  site.close();
}
