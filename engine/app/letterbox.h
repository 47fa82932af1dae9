/* How a canvas sits in a window. */
#pragma once

#include "app/display.h"
#include "base/pixels.h"

/* The size to give a window on a desktop with that much room. */
PixelSize letterbox_window_size(const DisplayMode *mode, PixelSize desktop);

/* The canvas's part of a window of that many pixels. */
PixelBox letterbox_viewport(const DisplayMode *mode, PixelSize pixels);

/* `size` is the window's in the units of `point`, which on a HiDPI screen are larger than its `pixels`. */
Vector letterbox_to_canvas(const DisplayMode *mode, PixelSize size, PixelSize pixels, Vector point);
