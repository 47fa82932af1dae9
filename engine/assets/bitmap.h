/* Pixels that both renderers can draw. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct Bitmap {
    int width, height;
    uint32_t *pixels;  /* 0xAARRGGBB with premultiplied alpha, row after row without padding. */
    uint32_t id;       /* Small, and unique among all bitmaps of the process. */
    uint32_t revision; /* Changes whenever the pixels or the size do. */
    bool opaque;
} Bitmap;

/* An id that no other bitmap has, above 0. */
uint32_t bitmap_new_id(void);
