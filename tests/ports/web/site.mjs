// Packs games for the web, and serves them as the plainest static host would.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = resolve(fileURLToPath(import.meta.url), "../../../..");
export const ENGINE = join(ROOT, "build/enginejs");

export class Site {
  folder = mkdtempSync(join(tmpdir(), "enginejs-site-"));
  #count = 0;

  // A test may set this to answer for itself, by returning true.
  intercept = () => false;

  async start() {
    this.server = createServer((request, response) => {
      const path = join(this.folder, decodeURIComponent(new URL(request.url, this.origin).pathname));
      if (this.intercept(path, response)) return;
      try {
        const bytes = readFileSync(path);
        response.setHeader("Content-Type", path.endsWith(".html") ? "text/html" : "application/octet-stream");
        response.end(bytes);
      } catch {
        response.writeHead(404).end();
      }
    });
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.origin = `http://127.0.0.1:${this.server.address().port}`;
    return this;
  }

  #pack(source) {
    const name = `juego ñ ${++this.#count}`;
    const folder = join(this.folder, name);
    execFileSync(ENGINE, ["pack", source, "--target", "web", "-o", folder], {
      env: { ...process.env, XDG_DATA_HOME: this.folder },
    });
    return { source, folder, url: `${this.origin}/${encodeURIComponent(name)}/index.html` };
  }

  // A game of this script, and any other files by name.
  game(script, files = {}) {
    const source = mkdtempSync(join(this.folder, "source-"));
    for (const [name, bytes] of Object.entries({ "main.lua": script, ...files }))
      writeFileSync(join(source, name), bytes);
    return this.#pack(source);
  }

  // From a copy, since `pack` may write a game.id.
  example(name) {
    const copy = join(this.folder, "project");
    if (mkdirSync(copy, { recursive: true })) {
      for (const part of ["assets", "examples"]) cpSync(join(ROOT, part), join(copy, part), { recursive: true });
    }
    return this.#pack(join(copy, "examples", name));
  }

  close() {
    this.server.closeAllConnections();
    this.server.close();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

// Reads a PNG file's bytes. `at` gives a pixel as "#rrggbb".
export function picture(png) {
  const [width, height] = [png.readUInt32BE(16), png.readUInt32BE(20)];
  const rgb = execFileSync("convert", ["png:-", "-depth", "8", "rgb:-"], { input: png, maxBuffer: 1 << 28 });
  const at = (x, y) => `#${rgb.toString("hex", 3 * (y * width + x), 3 * (y * width + x + 1))}`;
  return { width, height, rgb, at };
}
