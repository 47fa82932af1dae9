// The functions that browser.h declares, in Emscripten's form. The work is in page/.
addToLibrary({
  // What page/ uses of Emscripten's.
  browser_start_loop__deps: ["$ENV", "$FS", "$GL", "$PATH", "$stringToUTF8OnStack", "$stackSave", "$stackRestore"],
  browser_start_loop: () => loop.start(),
  browser_end: (status) => page.end(status),
  browser_refresh_rate: () => loop.refreshRate,

  browser_open_canvas: (webgl) => display.open(webgl),
  browser_show_canvas: () => page.play(),
  browser_measure_canvas: (width, height, inPixels) => {
    [HEAP32[width >> 2], HEAP32[height >> 2]] = inPixels ? display.pixelSize() : display.size;
  },
  browser_context_is_lost: () => display.isLost(),
  browser_driver_name: (name, size) => stringToUTF8(display.driverName(), name, size),
  browser_put_pixels: (bytes, left, top, width, height) =>
    display.putPixels(HEAPU8.subarray(bytes, bytes + 4 * width * height), left, top, width, height),
  browser_show_pixels: () => display.showPixels(),
  browser_set_fullscreen: (fullscreen) => display.setFullscreen(Boolean(fullscreen)),
  browser_set_title: (title) => page.setTitle(UTF8ToString(title)),
  browser_show_cursor: (shown) => display.showCursor(Boolean(shown)),

  browser_character_at: (place) => keyboard.characterAt(UTF8ToString(place)),
  browser_take_text: (on, x, y, width, height) => typing.take(Boolean(on), x, y, width, height),
  browser_read_clipboard__deps: ["$stringToNewUTF8"],
  browser_read_clipboard: () => stringToNewUTF8(typing.clipboard),
  browser_write_clipboard: (text) => typing.copy(UTF8ToString(text)),
  browser_follow_gamepads: () => gamepads.follow(),
  browser_rumble: (device, strength, milliseconds) => gamepads.rumble(device, strength, milliseconds),

  browser_open_speaker: (rate, frames) => speaker.open(rate, frames),
  browser_fill_speaker: () => speaker.fill(),
  browser_close_speaker: () => speaker.close(),

  browser_show_error: (text) => page.showError(UTF8ToString(text)),
  browser_download: (name, bytes, size) => page.download(UTF8ToString(name), HEAPU8.slice(bytes, bytes + size)),
});
