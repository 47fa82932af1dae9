// Turns the page's keys into the engine's.
const keyboard = {
  // SDL's names of the keys on a US keyboard, where they are not the browser's.
  PLACES: {
    Enter: "Return",
    Minus: "-",
    Equal: "=",
    BracketLeft: "[",
    BracketRight: "]",
    Backslash: "\\",
    Semicolon: ";",
    Quote: "'",
    Backquote: "`",
    Comma: ",",
    Period: ".",
    Slash: "/",
    ContextMenu: "Application",
    NumpadDivide: "Keypad /",
    NumpadMultiply: "Keypad *",
    NumpadSubtract: "Keypad -",
    NumpadAdd: "Keypad +",
    NumpadDecimal: "Keypad .",
    NumpadEqual: "Keypad =",
    NumpadComma: "Keypad ,",
    ControlLeft: "Left Ctrl",
    ShiftLeft: "Left Shift",
    AltLeft: "Left Alt",
    MetaLeft: "Left GUI",
    ControlRight: "Right Ctrl",
    ShiftRight: "Right Shift",
    AltRight: "Right Alt",
    MetaRight: "Right GUI",
  },
  SCROLLING: /^(Arrow|Page|Home|End|Space)/,

  // What each key types with no modifier, by its code. An event does not say so while Shift is down.
  layout: new Map(),
  // The character that each held key went down as. It comes up as the same, whatever has changed since.
  held: new Map(),

  placeOf(code) {
    return this.PLACES[code] ?? code.replace(/^(Key|Digit|Arrow)/, "").replace(/^Numpad/, "Keypad ");
  },

  typedBy(event) {
    return [...event.key].length === 1 ? event.key : "";
  },

  characterOf(event) {
    if (/^(Numpad|Digit)/.test(event.code)) return 0; // As in SDL, also where the digits need Shift.
    const typed = this.typedBy(event).toLowerCase();
    const composes = event.altKey || event.getModifierState("AltGraph") || this.followsDeadKey;
    const isLetter = typed !== typed.toUpperCase();
    if (typed && !composes && (isLetter || !event.shiftKey)) this.layout.set(event.code, typed);
    return this.layout.get(event.code)?.codePointAt(0) ?? 0;
  },

  // Calls a C function whose first argument is text.
  call(target, text, ...rest) {
    const top = stackSave();
    target(stringToUTF8OnStack(text), ...rest);
    stackRestore(top);
  },

  send(code, down, repeat) {
    this.call(_browser_key, this.placeOf(code), this.held.get(code), down, repeat);
  },

  release(code) {
    if (this.held.has(code)) this.send(code, false, false);
    this.held.delete(code);
  },

  releaseAll() {
    for (const code of [...this.held.keys()]) this.release(code);
  },

  down(event) {
    const repeat = this.held.has(event.code);
    if (!repeat) this.held.set(event.code, this.characterOf(event));
    this.send(event.code, true, repeat);
    // Windows reports AltGr as Control and Alt together.
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey && !event.getModifierState("AltGraph"));
    const text = isShortcut ? "" : this.typedBy(event);
    if (text) this.call(_browser_text, text);
    if (text || event.key === "Dead") this.followsDeadKey = !text;
    // The browser keeps its shortcuts, and its keys to reload, fill the screen and open its tools.
    const isBrowsers = isShortcut || ["F5", "F11", "F12"].includes(event.code) || event.key === "Dead";
    if (!isBrowsers || this.SCROLLING.test(event.code)) event.preventDefault();
  },

  up(event) {
    // macOS sends no release for a key that comes up while Command is down.
    if (event.key === "Meta") this.releaseAll();
    else this.release(event.code);
  },

  listen(on) {
    navigator.keyboard?.getLayoutMap().then(
      (layout) => (this.layout = new Map([...layout, ...this.layout])),
      () => {}, // A frame from another site may not ask.
    );
    on(window, "keydown", (event) => this.down(event));
    on(window, "keyup", (event) => this.up(event));
  },
};
