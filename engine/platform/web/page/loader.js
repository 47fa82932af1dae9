// Fetches the engine, the game and its saves side by side, and starts it.
const loader = {
  // The engine's options that the page's address may give, as in index.html?seed=7&renderer=cpu.
  OPTIONS: ["renderer", "seed", "replay", "frames", "headless", "uncapped", "timings"],

  settings: document.getElementById("engine").dataset,
  received: 0,

  // Counts the bytes for the loading bar as they arrive. Their type is set here, since a host may not know it.
  async fetch(name, type) {
    const response = await fetch(`${name}?v=${this.settings.version}`, { mode: "same-origin" }).catch((error) => {
      throw new Error(
        location.protocol === "file:"
          ? "A browser plays this game only from a web server, not from a file on the disk."
          : `${name} could not be fetched (${error.message}).`,
      );
    });
    if (!response.ok) throw new Error(`${name} could not be fetched (HTTP ${response.status}).`);
    const counter = new TransformStream({
      transform: (chunk, output) => {
        this.received += chunk.length;
        page.element("progress").value = this.received / this.settings.bytes;
        output.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": type } });
  },

  async fetchBytes(name) {
    return new Uint8Array(await (await this.fetch(name, "application/octet-stream")).arrayBuffer());
  },

  async instantiate(imports) {
    try {
      return await WebAssembly.instantiateStreaming(this.fetch("enginejs.wasm", "application/wasm"), imports);
    } catch (error) {
      if (!(error instanceof WebAssembly.CompileError)) throw error;
      throw new Error(
        `The engine is damaged, or this browser lacks WebAssembly's SIMD or exceptions (${error.message}).`,
      );
    }
  },

  fail(error) {
    loop.running = false;
    // The engine ends this way when it cannot go on, as when it is out of memory.
    if (error?.name === "ExitStatus") page.end(error.status);
    else page.showError(String(error?.message ?? error));
  },

  mount(game, recording, saved) {
    FS.writeFile("/game.zip", game, { canOwn: true });
    if (recording) FS.writeFile("/game.replay", recording);
    storage.mount(saved);
  },

  start() {
    const query = new URLSearchParams(location.search);
    const replay = query.get("replay");
    if (replay) query.set("replay", "/game.replay");
    const options = this.OPTIONS.filter((name) => query.has(name));
    const files = Promise.all([
      this.fetchBytes("game.zip"),
      replay && this.fetchBytes(replay),
      storage.read(this.settings.id),
    ]);
    Object.assign(Module, {
      arguments: ["/game.zip", ...options.map((name) => `--${name}${query.get(name) && `=${query.get(name)}`}`)],
      print: (line) => console.log(line),
      printErr: (line) => page.printError(line),
      instantiateWasm: (imports, receive) => {
        Promise.all([this.instantiate(imports), files])
          .then(([{ instance, module }, contents]) => {
            this.contents = contents;
            receive(instance, module);
          })
          .catch((error) => this.fail(error));
      },
      preRun: () => this.mount(...this.contents),
      postRun: () => loop.running || page.end(EXITSTATUS),
    });
    // Only the engine's own: a browser's extensions raise errors too.
    const own = document.getElementById("engine").src;
    window.addEventListener("error", (event) => {
      if (event.filename === own || event.error instanceof WebAssembly.RuntimeError) this.fail(event.error);
    });
  },
};

loader.start();
