#pragma once

#include <stddef.h>
#include <stdint.h>

/* Counts the pixels in which a channel differs by more than `tolerance`. `actual` becomes a picture of the
 * difference: those pixels in red, on a pale copy of `expected`. Pixels are 0xAARRGGBB. */
size_t image_diff(uint32_t *actual, const uint32_t *expected, size_t count, int tolerance);
