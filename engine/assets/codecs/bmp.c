#include "assets/codecs/sdl_image.h"

enum { OS2_HEADER_SIZE = 12 };
enum { RLE8 = 1, RLE4, BIT_FIELDS };

/* A little-endian number. ByteSpan past the end of the file count as 0. */
static uint32_t number_at(const Decoding *decoding, size_t offset, size_t size) {
    uint32_t number = 0;
    for (size_t at = offset + size; at-- > offset;)
        number = number << 8 | (at < decoding->size ? decoding->bytes[at] : 0);
    return number;
}

/* SDL2_image lets a run spill into the next row, and drops one that leaves the picture. Some encoders do fill
 * each row up to a multiple of four bytes. */
static bool runs_fit(const Decoding *decoding, size_t pixels_per_byte) {
    enum { END_OF_ROW, END_OF_PICTURE, SKIP };
    size_t padding = 4 * pixels_per_byte, row = ((size_t)decoding->width + padding - 1) / padding * padding;
    for (size_t at = number_at(decoding, 10, 4), x = 0, y = 0; at < decoding->size; at += 2) {
        size_t run = number_at(decoding, at, 1), escape = number_at(decoding, at + 1, 1);
        if (!run && escape == END_OF_PICTURE) break;
        if (!run && escape == END_OF_ROW) {
            x = 0, y++;
        } else if (!run && escape == SKIP) {
            at += 2;
            x += number_at(decoding, at, 1), y += number_at(decoding, at + 1, 1);
        } else {
            x += run ? run : escape;
            if (x > row || y >= (size_t)decoding->height) return false;
            if (!run) at += ((escape + pixels_per_byte - 1) / pixels_per_byte + 1) / 2 * 2;
        }
    }
    return true;
}

bool decode_bmp(Decoding *decoding) {
    bool os2 = number_at(decoding, 14, 4) == OS2_HEADER_SIZE;
    int64_t width = os2 ? (int32_t)number_at(decoding, 18, 2) : (int32_t)number_at(decoding, 18, 4);
    int64_t height = os2 ? (int32_t)number_at(decoding, 20, 2) : (int32_t)number_at(decoding, 22, 4);
    if (!decoding_allocate(decoding, width, height < 0 ? -height : height)) return false;
    uint32_t compression = os2 ? 0 : number_at(decoding, 30, 4);
    if (compression > BIT_FIELDS) return decoding_fail(decoding, "its compression is not RLE or bit fields");
    if ((compression == RLE8 || compression == RLE4) && !runs_fit(decoding, compression == RLE4 ? 2 : 1))
        return decoding_fail(decoding, "a run of pixels leaves the picture");
    return sdl_image_decode(decoding, SDL_IMAGE_BMP);
}
