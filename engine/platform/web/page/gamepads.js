// Shakes gamepads. SDL reads them, and lists those that are there at first and then each as it comes.
const gamepads = {
  indices: [], // The browser's, in SDL's order.

  follow() {
    this.indices = [...(navigator.getGamepads?.() ?? [])].filter(Boolean).map((pad) => pad.index);
    addEventListener("gamepadconnected", ({ gamepad }) => {
      if (!this.indices.includes(gamepad.index)) this.indices.push(gamepad.index);
    });
    addEventListener("gamepaddisconnected", ({ gamepad }) => {
      this.indices = this.indices.filter((index) => index !== gamepad.index);
    });
  },

  // A browser may refuse an effect of over five seconds.
  rumble(device, strength, milliseconds) {
    const effect = { duration: Math.min(milliseconds, 5000), strongMagnitude: strength, weakMagnitude: strength };
    const motors = navigator.getGamepads()[this.indices[device]]?.vibrationActuator;
    motors?.playEffect("dual-rumble", effect).catch(() => {}); // It has no such motors, or the page is hidden.
  },
};
