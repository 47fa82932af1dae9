// The canvas: it fills the page, with one pixel for each of the screen's.
const display = {
  canvas: document.getElementById("canvas"),
  context: null,
  size: [1, 1], // In CSS pixels.
  pixels: [1, 1],
  wantsFullscreen: false, // The game has asked for it, and the browser is waiting for a key or a click.

  // A canvas keeps its first kind of context, so a second one gets a new canvas. A failure changes nothing.
  open(webgl) {
    const canvas = this.context ? this.canvas.cloneNode() : this.canvas;
    const options = { alpha: false, antialias: false, depth: false, stencil: false };
    const context = canvas.getContext(webgl ? "webgl2" : "2d", options);
    if (!context) return false;
    if (canvas !== this.canvas) this.canvas.replaceWith(canvas);
    this.canvas = canvas;
    this.context = context;
    if (webgl) GL.makeContextCurrent(GL.registerContext(this.context, { majorVersion: 2 }));
    // Unless the event is cancelled, the browser never gives the context back.
    this.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    this.canvas.addEventListener("webglcontextrestored", () => _browser_canvas_changed(true));
    this.canvas.addEventListener("contextrestored", () => _browser_canvas_changed(false));
    this.watchSize();
    return true;
  },

  // The size in CSS pixels times the pixel ratio can be one off, which blurs everything, so the browser's own count
  // is taken where it gives one. Under emulation, as in its developer tools, that count ignores the ratio.
  measure(exact) {
    const { width, height } = this.canvas.getBoundingClientRect();
    const estimate = [width * devicePixelRatio, height * devicePixelRatio];
    const counted = exact && [exact.inlineSize, exact.blockSize];
    const pixels = counted?.every((side, axis) => Math.abs(side - estimate[axis]) < 2) ? counted : estimate;
    this.size = [width, height].map((side) => Math.max(Math.round(side), 1));
    this.pixels = pixels.map((side) => Math.max(Math.round(side), 1));
    this.ratio = devicePixelRatio;
    _browser_canvas_changed(false);
  },

  watchSize() {
    this.observer?.disconnect();
    this.observer = new ResizeObserver(([entry]) => this.measure(entry.devicePixelContentBoxSize?.[0]));
    const countsPixels = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
    this.observer.observe(this.canvas, { box: countsPixels ? "device-pixel-content-box" : "content-box" });
    this.measure();
    this.fit();
  },

  // Resizing clears the canvas, so it waits for a frame that will draw it again.
  fit() {
    if (this.ratio !== devicePixelRatio) this.watchSize();
    const [width, height] = this.pixels;
    if (this.canvas.width !== width) this.canvas.width = width;
    if (this.canvas.height !== height) this.canvas.height = height;
  },

  // A GPU may give less than was asked of it.
  pixelSize() {
    const { drawingBufferWidth, drawingBufferHeight } = this.context;
    return [drawingBufferWidth || this.canvas.width, drawingBufferHeight || this.canvas.height];
  },

  isLost() {
    return Boolean(this.context?.isContextLost?.());
  },

  // The engine's pixels are 0xAARRGGBB, and the browser's bytes R, G, B, A.
  putPixels(source, stride, left, top, width, height) {
    const image = new ImageData(width, height);
    const target = new Uint32Array(image.data.buffer);
    for (let y = 0, to = 0; y < height; y++) {
      for (let from = (top + y) * stride + left, end = from + width; from < end; from++) {
        const pixel = source[from];
        target[to++] = 0xff000000 | ((pixel & 0xff) << 16) | (pixel & 0xff00) | ((pixel >> 16) & 0xff);
      }
    }
    this.context.putImageData(image, left, top);
  },

  showCursor(shown) {
    if (shown !== this.cursorShown) this.canvas.style.cursor = shown ? "" : "none";
    this.cursorShown = shown;
  },

  setFullscreen(fullscreen) {
    this.wantsFullscreen = false;
    if (fullscreen === Boolean(document.fullscreenElement) || !document.fullscreenEnabled) return;
    if (!fullscreen) document.exitFullscreen().catch(() => {});
    else if (navigator.userActivation?.isActive === false) this.wantsFullscreen = true;
    else document.documentElement.requestFullscreen().catch(() => (this.wantsFullscreen = true));
  },

  afterGesture() {
    if (this.wantsFullscreen) this.setFullscreen(true);
  },
};
