#include "assets/codecs/codecs.h"
#include "base/bytes.h"

#include <inttypes.h>
#include <stdlib.h>

bool decoding_fail(Decoding *decoding, const char *cause) {
    return error_set(decoding->error,
                     "cannot load '%s': the %s is damaged, cut short or of an unsupported kind (%s)",
                     decoding->path, decoding->format, cause);
}

int decoding_next_stop(Decoding *decoding, int row, int rows) {
    int stop = row + PIXELS_BETWEEN_PAUSES / decoding->width;
    if (!decoding->pauses || stop > rows) stop = rows;
    decoding->share_done = (double)stop / rows;
    return stop;
}

bool decoding_allocate(Decoding *decoding, int64_t width, int64_t height) {
    if (width < 1 || height < 1) return decoding_fail(decoding, "it has no pixels");
    if (width > IMAGE_SIDE_LIMIT || height > IMAGE_SIDE_LIMIT || width * height > IMAGE_PIXEL_LIMIT)
        return error_set(decoding->error,
                         "cannot load '%s': it is %" PRId64 "x%" PRId64
                         " pixels, and the limit is %d a side and %d in all",
                         decoding->path, width, height, IMAGE_SIDE_LIMIT, IMAGE_PIXEL_LIMIT);
    decoding->width = (int)width;
    decoding->height = (int)height;
    decoding->pixels = calloc((size_t)(width * height), sizeof *decoding->pixels);
    return decoding->pixels ||
           error_set(decoding->error, "cannot load '%s': not enough memory for %dx%d pixels", decoding->path,
                     decoding->width, decoding->height);
}

/* EXIF is a TIFF file: a header, which points to a count of entries, each a tag, a type, a count and a value.
 */
void decoding_read_exif(Decoding *decoding, const uint8_t *block, size_t size) {
    enum { PREFIX_SIZE = 6, TIFF_MAGIC = 42, ENTRY_SIZE = 12, TAG_ORIENTATION = 0x112, TYPE_SHORT = 3 };
    ByteSpan tiff = {block, size};
    if (bytes_match(tiff, 0, "Exif")) tiff = bytes_from(tiff, PREFIX_SIZE);
    bool big_endian = bytes_match(tiff, 0, "MM");
    if (!(big_endian || bytes_match(tiff, 0, "II")) || bytes_number(tiff, 2, 2, big_endian) != TIFF_MAGIC)
        return;
    ByteSpan directory = bytes_from(tiff, bytes_number(tiff, 4, 4, big_endian));
    for (uint32_t i = 0; i < bytes_number(directory, 0, 2, big_endian); i++) {
        ByteSpan entry = bytes_part(directory, 2 + i * ENTRY_SIZE, ENTRY_SIZE);
        if (entry.size < ENTRY_SIZE) return;
        if (bytes_number(entry, 0, 2, big_endian) != TAG_ORIENTATION) continue;
        uint32_t count = bytes_number(entry, 4, 4, big_endian); /* More than two are stored elsewhere. */
        if (bytes_number(entry, 2, 2, big_endian) == TYPE_SHORT && (count == 1 || count == 2))
            decoding->orientation = (int)bytes_number(entry, 8, 2, big_endian);
        return;
    }
}
