/* How a canvas sits in a window. */
#pragma once

#include "base/maths.h"
#include "render/frame/frame.h"

/* What the game wants of its window. */
typedef struct DisplayMode {
    const char *title;
    int canvas_width, canvas_height;
    bool follows_window; /* The canvas takes the window's size, and not the window the canvas's. */
    bool fills_window;   /* The canvas is stretched over the window, instead of being letterboxed. */
    bool pixel_art;
    bool fullscreen;
} DisplayMode;

/* The size to give a window on a desktop with that much room. */
PixelSize letterbox_window_size(const DisplayMode *mode, PixelSize desktop);

/* The canvas's part of a window of that many pixels. */
PixelBox letterbox_viewport(const DisplayMode *mode, PixelSize pixels);

/* Begins a frame for such a window: a pass for each black bar, and last one that clears the canvas's part. */
void letterbox_begin_frame(const DisplayMode *mode, PixelSize pixels, Color background, DrawFrame *frame);

/* `size` is the window's in the units of `point`, which on a HiDPI screen are larger than its `pixels`. */
Vector letterbox_to_canvas(const DisplayMode *mode, PixelSize size, PixelSize pixels, Vector point);
Vector letterbox_to_window(const DisplayMode *mode, PixelSize size, PixelSize pixels, Vector point);
