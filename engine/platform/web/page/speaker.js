// Plays the engine's mix. Blocks are mixed a little ahead, between frames, and the browser's audio thread plays them
// end to end. Unlike a worklet, this also works on a page that is not served over HTTPS.
const speaker = {
  // Seconds of sound to keep queued. It follows the longest recent wait between two chances to mix.
  LEAST_LEAD: 0.06,
  MOST_LEAD: 0.3,
  FADE: 0.005,
  MARGIN: 0.01,

  context: null,
  end: 0, // Of the queued sound, in frames of the context's clock.

  open(rate, frames) {
    [this.rate, this.frames, this.lead] = [rate, frames, this.LEAST_LEAD];
    this.timer = setInterval(() => this.fill(), 10);
    this.update();
  },

  close() {
    clearInterval(this.timer);
    this.context?.close();
    this.rate = this.context = null;
  },

  // Sound may start only after a click or a key, and stops with the game while its tab is hidden.
  update() {
    if (!this.rate || navigator.userActivation?.hasBeenActive === false) return;
    if (!this.context) {
      this.context = new AudioContext({ sampleRate: this.rate });
      this.gain = new GainNode(this.context, { gain: 0 });
      this.gain.connect(this.context.destination);
      this.context.onstatechange = () => this.fill();
    }
    (document.hidden ? this.context.suspend() : this.context.resume()).catch(() => {});
  },

  mixBlock() {
    const samples = _browser_mix() >> 1;
    const buffer = this.context.createBuffer(2, this.frames, this.rate);
    for (let side = 0; side < 2; side++) {
      const channel = buffer.getChannelData(side);
      for (let frame = 0; frame < this.frames; frame++) channel[frame] = HEAP16[samples + 2 * frame + side] / 32768;
    }
    const source = new AudioBufferSourceNode(this.context, { buffer });
    source.connect(this.gain);
    return source;
  },

  fill() {
    if (!loop.running || !this.rate) return;
    this.adaptLead();
    if (!this.context) this.update(); // A gamepad's button allows sound too, and gives no event.
    if (this.context?.state === "running") this.queue();
    else if (!document.hidden) this.discard();
  },

  adaptLead() {
    const now = performance.now() / 1000;
    const wait = now - (this.lastFill ?? now);
    this.lastFill = document.hidden ? null : now;
    this.lead = Math.min(Math.max(this.lead - wait / 50, 1.5 * wait, this.LEAST_LEAD), this.MOST_LEAD);
  },

  // Until it may be heard, the mix runs on unheard. Otherwise all that the game had played would start at once.
  discard() {
    const now = (performance.now() / 1000) * this.rate;
    if (!(this.discarded > now - this.rate)) this.discarded = now;
    for (; this.discarded + this.frames < now; this.discarded += this.frames) _browser_mix();
  },

  // The first frame that can still be changed. The audio thread works in batches, so it may be ahead of its clock.
  soonest() {
    return Math.ceil((this.context.currentTime + (this.context.baseLatency ?? 0) + this.MARGIN) * this.rate);
  },

  // The queue always ends in a short fade, which the next blocks put off. So a long frame gives a gap, and no click.
  queue() {
    const missing = this.lead * this.rate - Math.max(this.end - this.soonest(), 0);
    if (missing < this.frames / 2) return;
    // The clock is read again after mixing, since a block that starts late would overlap the next.
    const blocks = Array.from({ length: Math.round(missing / this.frames) }, () => this.mixBlock());
    const volume = this.gain.gain;
    const soonest = this.soonest();
    if (this.end - this.FADE * this.rate >= soonest) {
      volume.cancelScheduledValues(this.end / this.rate - this.FADE);
    } else {
      this.end = Math.max(this.end, soonest) + this.frames;
      volume.setValueAtTime(0, this.end / this.rate);
      volume.linearRampToValueAtTime(1, this.end / this.rate + this.FADE);
    }
    for (const block of blocks) {
      block.start(this.end / this.rate);
      this.end += this.frames;
    }
    volume.setValueAtTime(1, this.end / this.rate - this.FADE);
    volume.linearRampToValueAtTime(0, this.end / this.rate);
  },
};
