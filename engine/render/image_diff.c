#include "render/image_diff.h"

#include <stdbool.h>
#include <stdlib.h>

static bool differ(uint32_t a, uint32_t b, int tolerance) {
    for (int shift = 0; shift < 32; shift += 8)
        if (abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff)) > tolerance) return true;
    return false;
}

size_t image_diff(uint32_t *actual, const uint32_t *expected, size_t count, int tolerance) {
    size_t differing = 0;
    for (size_t i = 0; i < count; i++) {
        bool differs = differ(actual[i], expected[i], tolerance);
        differing += differs;
        actual[i] = differs ? 0xffff0000U : 0xffc0c0c0U + (expected[i] >> 2 & 0x3f3f3f);
    }
    return differing;
}
