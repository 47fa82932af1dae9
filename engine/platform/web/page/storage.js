// Keeps the files that the game writes, its saves among them, in the browser's IndexedDB. The engine reads and writes
// them in memory. What a frame has changed is stored as it ends, all or nothing.
const storage = {
  HOME: "/home/player",

  database: null,
  stored: new Map(), // The file that was last stored under each path; null for a folder; undefined if unknown.
  written: new Set(), // Files whose bytes have changed since.

  settle: (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    }),

  connect() {
    const opening = indexedDB.open(this.name, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "path" });
    return this.settle(opening);
  },

  // Resolves to the stored entries. Games that share a site, as on itch.io, are told apart by their id.
  async read(id) {
    this.name = `enginejs/${id}`;
    try {
      const database = await this.connect();
      const entries = await this.settle(database.transaction("files").objectStore("files").getAll());
      this.database = database; // Not before: a game that could not read its saves must not replace them.
      return entries;
    } catch (error) {
      this.problem = error;
      return [];
    }
  },

  mount(entries) {
    FS.mkdirTree(`${this.HOME}/files`);
    FS.chdir(`${this.HOME}/files`);
    ENV.HOME = this.HOME;
    for (const { path, bytes } of entries) {
      FS.mkdirTree(bytes ? PATH.dirname(path) : path);
      if (bytes) FS.writeFile(path, bytes);
    }
    this.stored = this.list(this.HOME, new Map());
    this.after("write", (stream) => stream.node);
    this.after("doTruncate", (_stream, node) => node);
    for (const name of ["mknod", "rename", "unlink", "rmdir"]) this.after(name, () => null);
  },

  // Has a function of the file system schedule a store. `fileOf` gives the file that its arguments write to.
  after(name, fileOf) {
    const original = FS[name];
    FS[name] = (...values) => {
      const file = fileOf(...values);
      if (!file || FS.isFile(file.mode)) {
        if (!this.isDue) queueMicrotask(() => this.store());
        this.isDue = true;
        this.written.add(file);
      }
      return original(...values);
    };
  },

  list(folder, found) {
    for (const [name, node] of Object.entries(FS.lookupPath(folder).node.contents)) {
      const path = `${folder}/${name}`;
      found.set(path, FS.isDir(node.mode) ? null : node);
      if (FS.isDir(node.mode)) this.list(path, found);
    }
    return found;
  },

  store(isRetry = false) {
    const present = this.list(this.HOME, new Map());
    const changed = [...present].filter(
      ([path, file]) => this.stored.get(path) !== file || (file && this.written.has(file)),
    );
    const removed = [...this.stored.keys()].filter((path) => !present.has(path));
    [this.stored, this.written, this.isDue] = [present, new Set(), false];
    if (changed.length + removed.length === 0) return;
    const fail = (error) => this.recover([...changed.map(([path]) => path), ...removed], error, isRetry);
    try {
      if (!this.database) throw this.problem;
      const transaction = this.database.transaction("files", "readwrite", { durability: "strict" });
      const files = transaction.objectStore("files");
      for (const [path, file] of changed) files.put({ path, bytes: file && FS.readFile(path) });
      for (const path of removed) files.delete(path);
      transaction.onabort = () => fail(transaction.error);
      transaction.oncomplete = () => page.warn(null);
      transaction.commit(); // It then completes even if the tab closes now.
    } catch (error) {
      fail(error);
    }
  },

  // A browser may drop the connection, as in a tab that has slept, so it is tried once more on a new one. After that,
  // these paths go with the next change.
  async recover(paths, error, isRetry) {
    for (const path of paths) this.stored.set(path, undefined);
    const fresh = this.database && !isRetry && (await this.connect().catch(() => null));
    if (fresh) {
      this.database.close();
      this.database = fresh;
      this.store(true);
    } else {
      page.warn(`This browser is not keeping the game's saves, so they will be lost with this tab (${error}).`);
    }
  },
};
