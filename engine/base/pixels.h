/* Geometry in whole pixels, shared by windows and renderers. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct PixelSize {
    int width, height;
} PixelSize;

/* `right` and `bottom` are the first pixels outside. */
typedef struct PixelBox {
    int left, top, right, bottom;
} PixelBox;

/* Borrowed 0xAARRGGBB pixels. Rows begin `stride` pixels apart. */
typedef struct PixelView {
    uint32_t *pixels;
    int width, height, stride;
} PixelView;

static inline int lesser_int(int a, int b) {
    return a < b ? a : b;
}

static inline int greater_int(int a, int b) {
    return a > b ? a : b;
}

static inline bool pixel_box_is_empty(PixelBox box) {
    return box.left >= box.right || box.top >= box.bottom;
}

static inline PixelBox pixel_box_intersect(PixelBox a, PixelBox b) {
    return (PixelBox){greater_int(a.left, b.left), greater_int(a.top, b.top), lesser_int(a.right, b.right),
                      lesser_int(a.bottom, b.bottom)};
}
