// Turns the mouse, a pen and one finger at a time into the engine's pointer, and tells it of every finger.
const pointer = {
  // SDL's number for each bit of a pointer event's `buttons`.
  BUTTONS: [1, 3, 2, 4, 5],
  // How far a notch of the wheel scrolls, in each `deltaMode`: pixels, lines and pages.
  NOTCH: [100, 3, 1],

  buttons: 0,
  id: null, // Of the one that holds them down.
  x: 0,
  y: 0,
  fingers: new Map(), // Where each is, by its id.

  // A second button gives no `pointerdown`, so every event is compared with the last.
  press(buttons) {
    const changed = buttons ^ this.buttons;
    this.buttons = buttons;
    this.BUTTONS.forEach((number, bit) => {
      if ((changed >> bit) & 1) _browser_button(number, (buttons >> bit) & 1, this.x, this.y);
    });
  },

  update(event) {
    const mayBegin = event.pointerType !== "touch" || event.type === "pointerdown";
    if (this.buttons ? event.pointerId !== this.id : event.target !== display.canvas || !mayBegin) return;
    this.id = event.pointerId;
    if (event.type === "pointerdown") display.canvas.setPointerCapture(event.pointerId);
    if (event.type !== "pointercancel") {
      [this.x, this.y] = [Math.floor(event.clientX), Math.floor(event.clientY)];
      _browser_move(this.x, this.y);
    }
    // A drag that began elsewhere presses nothing.
    if (event.type === "pointerdown" || this.buttons) this.press(event.buttons);
  },

  touch(event) {
    if (event.pointerType !== "touch") return;
    const lands = event.type === "pointerdown" && event.target === display.canvas;
    const last = this.fingers.get(event.pointerId);
    if (!lands && !last) return;
    const [width, height] = display.size;
    const point = event.type === "pointercancel" ? last : [event.clientX / width, event.clientY / height];
    const lifts = event.type === "pointerup" || event.type === "pointercancel";
    if (lifts) this.fingers.delete(event.pointerId);
    else this.fingers.set(event.pointerId, point);
    _browser_finger(event.pointerId, lands - lifts, ...point);
  },

  listen(on) {
    for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
      on(window, type, (event) => this.touch(event));
      on(window, type, (event) => this.update(event));
    }
    on(window, "pointerout", (event) => {
      if (event.target === display.canvas && event.pointerType === "mouse") _browser_leave();
    });
    on(window, "wheel", (event) => {
      if (event.ctrlKey) return; // The browser's zoom.
      event.preventDefault();
      const notch = this.NOTCH[event.deltaMode];
      _browser_wheel(event.deltaX / notch, -event.deltaY / notch);
    });
    // These would open a menu, select, scroll, or go back a page.
    for (const type of ["contextmenu", "mousedown", "mouseup"]) {
      on(window, type, (event) => event.target === display.canvas && event.preventDefault());
    }
  },
};
