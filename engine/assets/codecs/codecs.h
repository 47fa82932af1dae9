/* The decoders behind assets/image.h. SDL2_image reads GIF, BMP and WebP. PNG and JPEG go straight to the
 * libraries beneath it, since it hides their warnings, their metadata and a picture's size until too late. */
#pragma once

#include "assets/files.h"

#include <stdint.h>

enum { IMAGE_SIDE_LIMIT = 16384, IMAGE_PIXEL_LIMIT = 8192 * 8192 };

typedef struct Decoding {
    const uint8_t *bytes;
    size_t size;
    const char *path;
    const char *format; /* Its name, for messages. */
    Error *error;
    /* The result. The caller frees the pixels, also after a failure. */
    uint32_t *pixels; /* 0xAARRGGBB with straight alpha. */
    int width, height;
    int orientation; /* As EXIF numbers it; 0 if the file has none. */
    /* If it `pauses`, a decoder may return true with a `reader` after some rows. It must then be called
     * again. */
    bool pauses;
    void *reader;
    double share_done;
} Decoding;

/* About a millisecond's worth. */
enum { PIXELS_BETWEEN_PAUSES = 1 << 16 };

/* The row before which a decoder that is at `row` of `rows` next pauses or ends. Notes the share done by
 * then. */
int decoding_next_stop(Decoding *decoding, int row, int rows);

bool decode_png(Decoding *decoding);
bool decode_jpeg(Decoding *decoding);
bool decode_gif(Decoding *decoding);
bool decode_bmp(Decoding *decoding);
bool decode_webp(Decoding *decoding);

/* Makes transparent pixels of the size that the file claims, if that is within the limits. */
bool decoding_allocate(Decoding *decoding, int64_t width, int64_t height);

/* Refuses the file as damaged, and returns false. */
bool decoding_fail(Decoding *decoding, const char *cause);

/* Takes the orientation from an EXIF block, with or without its leading "Exif\0\0". Other data is ignored. */
void decoding_read_exif(Decoding *decoding, const uint8_t *block, size_t size);
