// Drives a headless Chromium through its DevTools protocol, over a pipe.
import { spawn } from "node:child_process";
import { EventEmitter } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const FLAGS = [
  "--headless",
  "--remote-debugging-pipe",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-quic",
  "--disable-component-update",
  "--disable-sync",
  "--disable-dev-shm-usage",
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader", // WebGL without a GPU.
  "--autoplay-policy=document-user-activation-required", // As for players.
  "--disable-site-isolation-trials", // So that a frame from another site reports to its tab's session.
];

// Resolves to the first truthy result of `condition`. The limit, which PATIENCE may set, is only for a test that would
// never end.
export async function until(what, condition, seconds = Number(process.env.PATIENCE ?? 90)) {
  for (const end = Date.now() + seconds * 1000; Date.now() < end; await sleep(20)) {
    const result = await condition();
    if (result) return result;
  }
  throw new Error(`gave up waiting for ${typeof what === "function" ? await what() : what}`);
}

class Tab {
  lines = []; // What the game has printed.
  errors = []; // The console's other lines.
  faults = []; // Uncaught exceptions, and the browser's own warnings.

  constructor(browser, targetId, sessionId) {
    Object.assign(this, { browser, targetId, sessionId });
    browser.on(`${sessionId} Runtime.consoleAPICalled`, ({ type, args }) =>
      (type === "log" ? this.lines : this.errors).push(args[0].value),
    );
    browser.on(`${sessionId} Runtime.exceptionThrown`, ({ exceptionDetails: { exception, text } }) =>
      this.faults.push(exception?.description ?? text),
    );
    browser.on(`${sessionId} Log.entryAdded`, ({ entry }) => {
      if (entry.level !== "verbose" && !/GPU stall/.test(entry.text)) this.faults.push(entry.text);
    });
  }

  send(method, params) {
    return this.browser.send(method, params, this.sessionId);
  }

  // Calls the function in the page.
  async run(action, ...values) {
    const expression = `(${action})(...${JSON.stringify(values)})`;
    const answer = await this.send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true });
    if (answer.exceptionDetails) throw new Error(answer.exceptionDetails.exception.description);
    return answer.result.value;
  }

  resize(width, height, deviceScaleFactor = 1) {
    return this.send("Emulation.setDeviceMetricsOverride", { width, height, deviceScaleFactor, mobile: false });
  }

  // Takes the console's lines up to the first that matches, and gives its match.
  async line(pattern) {
    const matches = (line) => (typeof pattern === "string" ? line === pattern : pattern.test(line));
    const report = () => `${pattern} after:\n${[...this.lines.slice(-20), ...this.errors, ...this.faults].join("\n")}`;
    await until(report, () => this.lines.some(matches));
    const line = this.lines.splice(0, this.lines.findIndex(matches) + 1).pop();
    return typeof pattern === "string" ? line : line.match(pattern);
  }

  async state(wanted) {
    const state = () => this.run(() => document.body?.dataset.state).catch(() => undefined);
    const report = async () => `"${wanted}", not "${await state()}":\n${[...this.errors, ...this.faults].join("\n")}`;
    await until(report, async () => (await state()) === wanted);
  }

  // `key` is what it types, or its name; `modifiers` is a sum of Alt 1, Control 2, Meta 4 and Shift 8.
  key(type, code, key = code, modifiers = 0) {
    const text = type === "keyDown" && [...key].length === 1 ? key : undefined;
    const windowsVirtualKeyCode = { Space: 32, PageDown: 34, End: 35, ArrowDown: 40 }[code];
    return this.send("Input.dispatchKeyEvent", { type, code, key, text, modifiers, windowsVirtualKeyCode });
  }

  async press(...key) {
    await this.key("keyDown", ...key);
    await this.key("keyUp", ...key);
  }

  mouse(type, x, y, more = {}) {
    return this.send("Input.dispatchMouseEvent", { type, x, y, ...more });
  }

  async click(x, y, button = "left") {
    await this.mouse("mouseMoved", x, y);
    await this.mouse("mousePressed", x, y, { button, clickCount: 1 });
    await this.mouse("mouseReleased", x, y, { button, clickCount: 1 });
  }

  async clickOn(id) {
    const { x, y, width, height } = await this.run(
      (name) => document.getElementById(name).getBoundingClientRect().toJSON(),
      id,
    );
    await this.click(x + width / 2, y + height / 2);
  }

  touch(type, ...points) {
    return this.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
  }

  async screenshot() {
    return Buffer.from((await this.send("Page.captureScreenshot")).data, "base64");
  }

  show() {
    return this.send("Page.bringToFront");
  }

  close() {
    return this.browser.send("Target.closeTarget", { targetId: this.targetId });
  }
}

export class Browser extends EventEmitter {
  #waiting = new Map();
  #lastId = 0;

  constructor(flags = []) {
    super();
    this.profile = mkdtempSync(join(tmpdir(), "enginejs-chromium-"));
    const sandbox = process.getuid?.() === 0 ? ["--no-sandbox"] : []; // As root it starts no other way.
    const words = [...FLAGS, ...sandbox, ...flags, `--user-data-dir=${this.profile}`];
    this.process = spawn(process.env.CHROMIUM ?? "chromium", words, {
      stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
    });
    this.exited = new Promise((resolve) => this.process.on("exit", resolve));
    this.exited.then(() => {
      for (const { reject } of this.#waiting.values()) reject(new Error("Chromium has ended"));
    });
    let rest = "";
    this.process.stdio[4].setEncoding("utf8").on("data", (text) => {
      const messages = (rest + text).split("\0");
      rest = messages.pop();
      for (const message of messages) this.#receive(JSON.parse(message));
    });
  }

  #receive({ id, result, error, method, params, sessionId }) {
    if (!id) return void this.emit(`${sessionId} ${method}`, params);
    const { resolve, reject } = this.#waiting.get(id);
    this.#waiting.delete(id);
    error ? reject(new Error(error.message)) : resolve(result);
  }

  send(method, params = {}, sessionId = undefined) {
    const id = ++this.#lastId;
    this.process.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    return new Promise((resolve, reject) => this.#waiting.set(id, { resolve, reject }));
  }

  // `size` is the page's width, height and pixel ratio; null leaves the window's. `before` runs in the page first.
  async open(url, { size = [400, 300], before } = {}) {
    const { targetId } = await this.send("Target.createTarget", { url: "about:blank" });
    const { sessionId } = await this.send("Target.attachToTarget", { targetId, flatten: true });
    const tab = new Tab(this, targetId, sessionId);
    for (const domain of ["Runtime", "Page", "Log"]) await tab.send(`${domain}.enable`);
    if (size) await tab.resize(...size);
    if (before) await tab.send("Page.addScriptToEvaluateOnNewDocument", { source: `(${before})()` });
    await tab.send("Page.navigate", { url });
    return tab;
  }

  async close() {
    this.send("Browser.close").catch(() => {});
    await this.exited;
    rmSync(this.profile, { recursive: true, force: true, maxRetries: 10 });
  }
}
