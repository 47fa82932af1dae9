// The canvas: it fills the page, with one pixel for each of the screen's.
const display = {
  canvas: document.getElementById("canvas"),
  context: null,
  size: [1, 1], // In CSS pixels.
  pixels: [1, 1],
  wantsFullscreen: false, // The game has asked for it, and the browser is waiting for a key or a click.

  // A canvas keeps its first context, so one of WebGL serves both renderers.
  open(needsWebgl) {
    if (!this.context) this.createContext();
    this.isWebgl = !(this.context instanceof CanvasRenderingContext2D);
    this.picture = null;
    return Boolean(this.context) && (this.isWebgl || !needsWebgl);
  },

  createContext() {
    const options = { alpha: false, antialias: false, depth: false, stencil: false };
    const webgl = this.canvas.getContext("webgl2", options);
    if (webgl) GL.makeContextCurrent(GL.registerContext(webgl, { majorVersion: 2 }));
    this.context = webgl ?? this.canvas.getContext("2d", options);
    // Unless the event is cancelled, the browser never gives the context back.
    this.canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    for (const type of ["webglcontextrestored", "contextrestored"]) {
      this.canvas.addEventListener(type, () => {
        this.picture = null;
        _browser_canvas_changed(true);
      });
    }
    this.watchSize();
  },

  // Chromium and Safari give one name for every driver, unless asked in this way.
  driverName() {
    const gl = this.context;
    const name = gl.getParameter(gl.RENDERER);
    const more = name === "WebKit WebGL" && gl.getExtension("WEBGL_debug_renderer_info");
    return (more ? gl.getParameter(more.UNMASKED_RENDERER_WEBGL) : name) ?? "";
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

  // Takes a box of the CPU renderer's pixels, as bytes R, G, B, A.
  putPixels(bytes, left, top, width, height) {
    const gl = this.context;
    if (!this.isWebgl) {
      this.context.putImageData(new ImageData(new Uint8ClampedArray(bytes), width, height), left, top);
      return;
    }
    const size = this.pixelSize();
    if (`${this.picture?.size}` !== `${size}`) {
      gl.deleteTexture(this.picture?.texture);
      gl.deleteFramebuffer(this.picture?.framebuffer);
      this.picture = { size, texture: gl.createTexture(), framebuffer: gl.createFramebuffer() };
      gl.bindTexture(gl.TEXTURE_2D, this.picture.texture);
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, ...size);
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.picture.framebuffer);
      gl.framebufferTexture2D(gl.READ_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.picture.texture, 0);
    }
    gl.texSubImage2D(gl.TEXTURE_2D, 0, left, top, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
  },

  showPixels() {
    if (!this.picture) return;
    const gl = this.context;
    const [width, height] = this.picture.size;
    gl.blitFramebuffer(0, 0, width, height, 0, height, width, 0, gl.COLOR_BUFFER_BIT, gl.NEAREST);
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
