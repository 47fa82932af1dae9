/* What the C of this folder and its JavaScript call of each other. browser.js has the JavaScript's side. The
 * C needs no header of Emscripten's, so every build compiles and lints it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Marks a function that the JavaScript calls, as _name. */
#define FOR_SCRIPT __attribute__((used))

/* Calls browser_frame until that returns false: for each refresh of the display once a canvas is open, and
 * until then as fast as it can. */
void browser_start_loop(void);
FOR_SCRIPT bool browser_frame(void);
void browser_end(int status);
double browser_refresh_rate(void);

/* Gives the canvas a WebGL 2 context and makes it current, or else a 2D one. */
bool browser_open_canvas(bool needs_webgl);
void *emscripten_webgl_get_proc_address(const char *name); /* Emscripten's own. */
void browser_show_canvas(void);
void browser_measure_canvas(int *width, int *height, bool in_pixels);
bool browser_context_is_lost(void);
void browser_driver_name(char *name, size_t size);
void browser_put_pixels(const uint32_t *rgba, int left, int top, int width, int height);
void browser_show_pixels(void);
void browser_set_fullscreen(bool fullscreen);
void browser_set_title(const char *title);
void browser_show_cursor(bool shown);
FOR_SCRIPT void browser_canvas_changed(bool context_is_new);

/* `place` is as in platform/key_names.h. */
FOR_SCRIPT void browser_key(const char *place, bool down, bool repeat, bool shift);
int browser_character_at(const char *place); /* What the key types in this layout; 0 if none, or not known. */
FOR_SCRIPT void browser_text(const char *text); /* Of one character. */
FOR_SCRIPT void browser_compose(const char *text, int characters_before_caret);
void browser_take_text(bool on, int x, int y, int width, int height);
char *browser_read_clipboard(void); /* The caller frees it. */
void browser_write_clipboard(const char *text);

/* `change` is 1 for a finger that lands, 0 for one that moves and -1 for one that lifts. */
FOR_SCRIPT void browser_finger(int id, int change, float share_of_width, float share_of_height);
FOR_SCRIPT void browser_move(int x, int y);
FOR_SCRIPT void browser_button(int button, bool down, int x, int y);
FOR_SCRIPT void browser_wheel(float right, float away);
FOR_SCRIPT void browser_leave(void);
FOR_SCRIPT void browser_focus(bool gained);
FOR_SCRIPT void browser_suspend(void);

/* From now on, lists gamepads in the order that SDL does; `device` is a place in that list. */
void browser_follow_gamepads(void);
void browser_rumble(int device, double strength, int milliseconds);

/* Calls browser_mix for `frames` at a time, each a left and a right sample. */
void browser_open_speaker(int rate, int frames);
void browser_fill_speaker(void);
void browser_close_speaker(void);
FOR_SCRIPT const int16_t *browser_mix(void);

void browser_show_error(const char *text);
void browser_download(const char *name, const char *bytes, size_t size);
