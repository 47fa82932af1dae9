// Gives the engine its frames. A hidden tab gets none, and the engine makes up for no more than a moment of them.
const loop = {
  running: false,
  refreshRate: 0, // Until it has been measured.
  intervals: [],
  lastTime: 0,

  start() {
    this.running = true;
    if (display.context) {
      requestAnimationFrame((time) => this.refresh(time));
      return;
    }
    // Without a canvas there is no display to wait for, and a message comes sooner than a timer.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => this.frame() && port2.postMessage(null);
    port2.postMessage(null);
  },

  frame() {
    this.running = this.running && Boolean(_browser_frame());
    return this.running;
  },

  refresh(time) {
    this.measure(time);
    display.fit();
    if (this.frame()) requestAnimationFrame((next) => this.refresh(next));
    speaker.fill();
  },

  // Browsers do not tell the rate, and round their times to as much as a millisecond. So it is the mean of the last
  // frames, without the dropped ones.
  measure(time) {
    this.intervals.push(time - this.lastTime);
    this.lastTime = time;
    if (this.intervals.length < 30) return;
    const median = [...this.intervals].sort((a, b) => a - b)[15];
    const usual = this.intervals.filter((interval) => interval > median / 1.4 && interval < median * 1.4);
    if (usual.length) this.refreshRate = (1000 * usual.length) / usual.reduce((sum, interval) => sum + interval);
    this.intervals = [];
  },
};
