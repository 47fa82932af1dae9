// What the player sees around the game: the loading bar, the buttons, and errors.
const page = {
  element: (id) => document.getElementById(id),
  lastLines: [], // Of the standard error stream.

  setState(state) {
    document.body.dataset.state = state;
  },

  // The engine's title for a game that sets none is no better than the one that `pack` gave the page.
  setTitle(title) {
    if (title !== "enginejs") document.title = title;
  },

  play() {
    if (this.isListening) return;
    this.isListening = true;
    if (document.body.dataset.state === "loading") this.setState("playing");
    const on = (target, type, listener) =>
      target.addEventListener(type, (event) => document.body.dataset.state === "playing" && listener(event), {
        passive: false,
      });
    keyboard.listen(on);
    typing.listen(on);
    pointer.listen(on);
    on(window, "focus", () => _browser_focus(true));
    on(window, "blur", () => {
      keyboard.releaseAll();
      pointer.press(0);
      _browser_focus(false);
    });
    // A frame gets keys only once it has the focus. A finger counts as a gesture only as it lifts.
    on(window, "pointerdown", () => window.focus());
    for (const type of ["keydown", "pointerdown", "pointerup", "touchend"]) {
      on(window, type, () => {
        speaker.update();
        display.afterGesture();
      });
    }
    document.addEventListener("visibilitychange", () => speaker.update());
    // A page may be closed with no later event, and gets no more frames, so the game is given one now.
    on(document, "visibilitychange", () => {
      if (!document.hidden) return;
      _browser_suspend();
      loop.frame();
    });
    this.offerFullscreen(on);
    window.focus();
  },

  // The button covers a corner of the game, so it goes a few seconds into play, and comes back with the player.
  offerFullscreen(on) {
    const button = this.element("fullscreen");
    let timer = null;
    const show = () => {
      clearTimeout(timer);
      timer = null;
      button.hidden = !document.fullscreenEnabled;
    };
    show();
    on(window, "blur", show);
    on(document, "fullscreenchange", show);
    for (const type of ["keydown", "pointerdown"]) {
      on(window, type, () => (timer ??= setTimeout(() => (button.hidden = true), 3000)));
    }
    button.onclick = () => {
      display.setFullscreen(!document.fullscreenElement);
      button.blur();
    };
  },

  printError(line) {
    console.error(line);
    this.lastLines = [...this.lastLines.slice(-19), line];
  },

  // null takes the warning away.
  warn(text) {
    if (text) console.warn(text);
    const warning = this.element("warning");
    warning.textContent = text;
    warning.hidden = !text || this.isWarningDismissed;
    warning.onclick = () => (warning.hidden = this.isWarningDismissed = true);
  },

  // Only the first is shown: later ones follow from it.
  showError(text) {
    if (document.body.dataset.state === "failed") return;
    this.element("cause").textContent = text;
    this.setState("failed");
    speaker.close();
  },

  download(name, bytes) {
    const link = this.element("download");
    if (link.href) URL.revokeObjectURL(link.href);
    link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    link.download = name;
    link.hidden = false;
    // After an error the link is on the page, and the player decides.
    queueMicrotask(() => document.body.dataset.state === "failed" || link.click());
  },

  end(status) {
    loop.running = false;
    speaker.close();
    display.setFullscreen(false);
    document.body.dataset.status = status;
    if (status !== 0) this.showError(this.lastLines.join("\n") || `The game ended with status ${status}.`);
    else if (document.body.dataset.state !== "failed") this.setState("ended");
  },
};
