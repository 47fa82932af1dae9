#include "app/letterbox.h"

#include <math.h>

/* Small pixel art opens enlarged, up to this much of the desktop. */
#define PIXEL_ART_SHARE 0.8

static double scale_to_fit(const DisplayMode *mode, PixelSize room) {
    return lesser((double)room.width / mode->canvas_width, (double)room.height / mode->canvas_height);
}

static PixelSize scaled_canvas(const DisplayMode *mode, double scale) {
    return (PixelSize){(int)greater(round(mode->canvas_width * scale), 1),
                       (int)greater(round(mode->canvas_height * scale), 1)};
}

PixelSize letterbox_window_size(const DisplayMode *mode, PixelSize desktop) {
    double fit = scale_to_fit(mode, desktop), scale = lesser(fit, 1);
    if (mode->pixel_art && !mode->follows_window) scale = greater(scale, floor(fit * PIXEL_ART_SHARE));
    return scaled_canvas(mode, scale);
}

PixelBox letterbox_viewport(const DisplayMode *mode, PixelSize pixels) {
    PixelBox window = {0, 0, pixels.width, pixels.height};
    if (mode->follows_window || mode->fills_window) return window;
    double scale = scale_to_fit(mode, pixels);
    PixelSize size = scaled_canvas(mode, mode->pixel_art && scale >= 1 ? floor(scale) : scale);
    int left = (pixels.width - size.width) / 2, top = (pixels.height - size.height) / 2;
    return pixel_box_intersect((PixelBox){left, top, left + size.width, top + size.height}, window);
}

void letterbox_begin_frame(const DisplayMode *mode, PixelSize pixels, Color background, DrawFrame *frame) {
    PixelBox canvas = letterbox_viewport(mode, pixels);
    const PixelBox bars[] = {{0, 0, pixels.width, canvas.top},
                             {0, canvas.bottom, pixels.width, pixels.height},
                             {0, canvas.top, canvas.left, canvas.bottom},
                             {canvas.right, canvas.top, pixels.width, canvas.bottom}};
    frame_begin(frame, pixels.width, pixels.height);
    for (size_t i = 0; i < COUNT_OF(bars); i++)
        if (!pixel_box_is_empty(bars[i]))
            frame_add_pass(frame, (DrawPass){.viewport = bars[i], .clear_color = COLOR_BLACK});
    frame_add_pass(frame, (DrawPass){.viewport = canvas, .clear_color = background});
}

Vector letterbox_to_canvas(const DisplayMode *mode, PixelSize size, PixelSize pixels, Vector point) {
    PixelBox viewport = letterbox_viewport(mode, pixels);
    if (mode->follows_window || pixel_box_is_empty(viewport)) return point;
    double x = point.x * pixels.width / size.width, y = point.y * pixels.height / size.height;
    return (Vector){(x - viewport.left) * mode->canvas_width / (viewport.right - viewport.left),
                    (y - viewport.top) * mode->canvas_height / (viewport.bottom - viewport.top)};
}

Vector letterbox_to_window(const DisplayMode *mode, PixelSize size, PixelSize pixels, Vector point) {
    PixelBox viewport = letterbox_viewport(mode, pixels);
    if (mode->follows_window || pixel_box_is_empty(viewport)) return point;
    double x = viewport.left + point.x * (viewport.right - viewport.left) / mode->canvas_width;
    double y = viewport.top + point.y * (viewport.bottom - viewport.top) / mode->canvas_height;
    return (Vector){x * size.width / pixels.width, y * size.height / pixels.height};
}
