// Turns the page's keys into the engine's.
const keyboard = {
  // SDL's names of the keys on a US keyboard, where they are not the browser's.
  PLACES: {
    Enter: "Return",
    Minus: "-",
    Equal: "=",
    BracketLeft: "[",
    BracketRight: "]",
    IntlBackslash: "<",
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
  INPUT_METHOD: 229, // The `keyCode` of a key that one has taken.
  GREEK: 0x370, // The first script after Latin.
  SCROLLING: /^(Arrow|Page|Home|End|Space)/,

  // What each key types with no modifier, by its place. An event does not say so while Shift is down.
  layout: new Map(),
  held: new Set(), // Places.

  placeOf(code) {
    return (this.PLACES[code] ?? code.replace(/^(Key|Digit|Arrow)/, "").replace(/^Numpad/, "Keypad ")).toLowerCase();
  },

  typedBy(event) {
    return [...event.key].length === 1 ? event.key : "";
  },

  characterAt(place) {
    if (/^(keypad|\d)/.test(place)) return 0; // As in SDL, also where the digits need Shift.
    return this.layout.get(place)?.codePointAt(0) ?? 0;
  },

  learn(place, event) {
    const typed = this.typedBy(event).toLowerCase();
    const composes = event.altKey || event.getModifierState("AltGraph") || this.followsDeadKey;
    const isLetter = typed !== typed.toUpperCase();
    if (typed || event.key === "Dead") this.followsDeadKey = !typed;
    if (!typed || composes || (event.shiftKey && !isLetter) || this.layout.get(place) === typed) return;
    this.askForLayout();
    // The layout has changed to a Latin one, and what is left of the last would keep every key to its place.
    if (/^[a-z]$/.test(event.key))
      for (const [other, old] of this.layout) if (old.codePointAt(0) >= this.GREEK) this.layout.delete(other);
    this.layout.set(place, typed);
  },

  // Only Chromium says, and not to a frame from another site. Under a layout with no Latin letters it gives
  // another layout's, so what keys have been seen to type stands.
  askForLayout() {
    navigator.keyboard?.getLayoutMap().then(
      (layout) => {
        const told = new Map([...layout].map(([code, typed]) => [this.placeOf(code), typed]));
        const isNew = `${[...told]}` !== this.told;
        if (isNew) this.layout = new Map([...told, ...(this.told === undefined ? this.layout : [])]);
        this.told = `${[...told]}`;
      },
      () => {},
    );
  },

  // Calls a C function whose first argument is text.
  call(target, text, ...rest) {
    const top = stackSave();
    target(stringToUTF8OnStack(text), ...rest);
    stackRestore(top);
  },

  send(place, down, repeat, shift) {
    this.call(_browser_key, place, down, repeat, shift);
  },

  tap(place) {
    for (const down of [true, false]) this.send(place, down, false, false);
  },

  release(place) {
    if (this.held.delete(place)) this.send(place, false, false, false);
  },

  releaseAll() {
    for (const place of [...this.held]) this.release(place);
  },

  // An on-screen keyboard gives no code.
  placeOfEvent(event) {
    return this.placeOf(event.code || (this.typedBy(event) ? "" : event.key));
  },

  down(event) {
    if (event.isComposing || event.keyCode === this.INPUT_METHOD) return;
    const place = this.placeOfEvent(event);
    const repeat = this.held.has(place);
    if (!repeat) this.learn(place, event);
    this.held.add(place);
    this.send(place, true, repeat, event.shiftKey);
    // Windows reports AltGr as Control and Alt together.
    const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey && !event.getModifierState("AltGraph"));
    const text = typing.isOn && !isShortcut ? this.typedBy(event) : "";
    // Dead keys and on-screen keyboards type through the field.
    if (typing.isOn && (event.key === "Dead" || (text && !event.code))) return;
    if (text) this.call(_browser_text, text);
    const pastes = event.shiftKey && event.key === "Insert";
    // The browser keeps its shortcuts, and its keys to reload, fill the screen and open its tools.
    const isBrowsers = isShortcut || pastes || ["F5", "F11", "F12"].includes(event.code);
    if (!isBrowsers || this.SCROLLING.test(event.code)) event.preventDefault();
  },

  up(event) {
    // macOS sends no release for a key that comes up while Command is down.
    if (event.key === "Meta") this.releaseAll();
    else this.release(this.placeOfEvent(event));
  },

  listen(on) {
    on(window, "focus", () => this.askForLayout());
    on(window, "keydown", (event) => this.down(event));
    on(window, "keyup", (event) => this.up(event));
  },
};

keyboard.askForLayout(); // Before the game starts, since its top level may ask for labels.
