// Typed text and the clipboard. While the game takes text, an unseen field at its caret has the focus, which is what
// brings up an input method or an on-screen keyboard.
const typing = {
  field: document.getElementById("typing"),
  // The field is never empty, since an on-screen keyboard's Backspace shows only as what it erases.
  FILLER: "\u200b",

  isOn: false,
  isComposing: false,
  // A page may not read the clipboard at will, so this is what was last pasted into it or copied by it.
  clipboard: "",

  take(on, x, y, width, height) {
    const place = on && `left: ${x}px; top: ${y}px; width: ${width || 1}px; height: ${height || 1}px`;
    if (place && place !== this.place) this.field.style.cssText = this.place = place;
    if (on === this.isOn) return;
    this.isOn = on;
    this.field.hidden = !on;
    if (on) this.focus();
    else this.field.blur();
  },

  focus() {
    this.field.blur();
    this.clear();
    this.field.focus({ preventScroll: true });
  },

  clear() {
    this.isComposing = false;
    this.field.value = this.FILLER;
  },

  // Passes on what the field has gained or lost.
  flush() {
    const { value } = this.field;
    this.clear();
    if (!this.isOn) return;
    if (!value) keyboard.tap("backspace");
    for (const character of value.replace(this.FILLER, "")) {
      if (character === "\n") keyboard.tap("return");
      else keyboard.call(_browser_text, character);
    }
  },

  showComposition() {
    const { value, selectionEnd } = this.field;
    const before = value.slice(0, selectionEnd).replace(this.FILLER, "");
    keyboard.call(_browser_compose, value.replace(this.FILLER, ""), [...before].length);
  },

  copy(text) {
    this.clipboard = text;
    navigator.clipboard?.writeText(text).catch(() => {}); // Allowed only just after a key or a click.
  },

  listen(on) {
    on(this.field, "compositionstart", () => (this.isComposing = true));
    on(this.field, "input", () => (this.isComposing ? this.showComposition() : this.flush()));
    on(this.field, "compositionend", () => {
      keyboard.call(_browser_compose, "", 0);
      this.flush();
    });
    // The game does its own editing: it is told of the keys, and asks for the clipboard.
    on(this.field, "beforeinput", (event) => {
      if (keyboard.held.size > 0 && /^(history|delete)/.test(event.inputType)) event.preventDefault();
    });
    for (const type of ["copy", "cut"]) on(this.field, type, (event) => event.preventDefault());
    on(window, "paste", (event) => {
      this.clipboard = event.clipboardData.getData("text/plain");
      if (keyboard.held.size > 0) event.preventDefault(); // An on-screen keyboard's paste has no keys, so it types.
    });
    // A phone shows its keyboard only for a focus that a tap gives, and the player may have put it away.
    on(window, "pointerup", (event) => {
      const needsFocus = event.pointerType === "touch" || document.activeElement !== this.field;
      if (this.isOn && !this.isComposing && needsFocus) this.focus();
    });
  },
};
