/* The game's window, painted either through its pixels in memory or through OpenGL. */
#pragma once

#include "base/error.h"
#include "base/pixels.h"

#include <stddef.h>

typedef struct Window Window;

/* Connects to the desktop. Fails if there is none, unless SDL_VIDEODRIVER asks for an invisible one. */
bool desktop_connect(Error *error);
void desktop_disconnect(void);

/* For an OpenGL context that is never shown: it keeps a connection that there is, and else takes the system's
 * way of drawing with no desktop if `off_screen`, or its usual one. Undo it with desktop_disconnect. */
bool desktop_connect_unseen(bool off_screen);

/* The room for a window, in the units of window sizes. */
PixelSize desktop_size(void);

/* False if there is surely no GPU. It loads no driver. */
bool desktop_may_have_gpu(void);

/* Cheap when nothing changes. */
void desktop_show_cursor(bool shown);

/* The window stays hidden until window_show. With `opengl`, its context (3.3 or ES 3.0) is current. */
Window *window_open(PixelSize size, bool opengl, Error *error);
void window_close(Window *window);

/* Gives a new window the place and the size of one that it is to replace. */
void window_take_place(Window *window, const Window *old);

void window_show(Window *window);
void window_set_title(Window *window, const char *title);
/* A square of 0xAARRGGBB, with alpha that is not premultiplied. */
void window_set_icon(Window *window, uint32_t *pixels, int side);
void window_set_size(Window *window, PixelSize size);
void window_set_fullscreen(Window *window, bool fullscreen);

/* In the units of pointer events, and in the pixels that are painted. They can differ on a HiDPI screen. */
PixelSize window_size(const Window *window);
PixelSize window_pixel_size(const Window *window);

/* Frames a second; 0 if unknown. */
double window_refresh_rate(const Window *window);

/* Whether it was resized or uncovered since the last call. */
bool window_take_damage(Window *window);

/* Without OpenGL. The pixels stay valid until the next call; there are none if the system refuses them. */
PixelView window_pixels(Window *window);
void window_show_pixels(Window *window, const PixelBox *boxes, size_t count);

/* A browser may take a context away, with all that it holds, and later give a new one. */
typedef enum ContextState { CONTEXT_KEPT, CONTEXT_LOST, CONTEXT_NEW } ContextState;

/* With OpenGL. */
ContextState window_take_context_state(Window *window); /* CONTEXT_NEW comes once for each new context. */
void window_make_current(Window *window);
void *window_gl_function(const char *name);
void window_set_vsync(bool vsync);
void window_swap(Window *window);
