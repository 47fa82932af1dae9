#include "assets/icon.h"

#include "base/memory.h"

enum { CHANNELS = 4, ALPHA = 3 };

/* What a pixel of the icon covers along one axis. A pixel of the picture is `side` of these units. */
typedef struct Span {
    int64_t start, end;
} Span;

static int64_t overlap(Span span, int64_t pixel, int side) {
    int64_t start = pixel * side, end = start + side;
    return (end < span.end ? end : span.end) - (start > span.start ? start : span.start);
}

static uint32_t mean_of(const Bitmap *picture, Span across, Span down, int side) {
    int64_t sums[CHANNELS] = {0};
    for (int64_t y = down.start > 0 ? down.start / side : 0; y < picture->height && y * side < down.end; y++)
        for (int64_t x = across.start > 0 ? across.start / side : 0;
             x < picture->width && x * side < across.end; x++) {
            int64_t weight = overlap(across, x, side) * overlap(down, y, side);
            uint32_t pixel = picture->pixels[y * picture->width + x];
            for (int channel = 0; channel < CHANNELS; channel++)
                sums[channel] += weight * (pixel >> 8 * channel & 0xff);
        }
    if (sums[ALPHA] == 0) return 0;
    int64_t area = (across.end - across.start) * (down.end - down.start);
    uint32_t mean = (uint32_t)((sums[ALPHA] + area / 2) / area);
    for (int channel = ALPHA - 1; channel >= 0; channel--)
        mean = mean << 8 | (uint32_t)((sums[channel] * 255 + sums[ALPHA] / 2) / sums[ALPHA]);
    return mean;
}

static Span span_of(int index, int64_t longest, int length, int side) {
    int64_t start = index * longest - (longest - length) * side / 2;
    return (Span){start, start + longest};
}

uint32_t *icon_from_bitmap(const Bitmap *picture, int side) {
    uint32_t *pixels = memory_zeroed((size_t)side * (size_t)side, sizeof *pixels);
    int longest = picture->width > picture->height ? picture->width : picture->height;
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            pixels[y * side + x] = mean_of(picture, span_of(x, longest, picture->width, side),
                                           span_of(y, longest, picture->height, side), side);
    return pixels;
}
