#include "assets/codecs/codecs.h"
#include "base/memory.h"

#include <inttypes.h>
#include <libexif/exif-data.h>
#include <stdlib.h>
#include <string.h>

bool decoding_fail(Decoding *decoding, const char *cause) {
    return error_set(decoding->error,
                     "cannot load '%s': the %s is damaged, cut short or of an unsupported kind (%s)",
                     decoding->path, decoding->format, cause);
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

void decoding_read_exif(Decoding *decoding, const uint8_t *block, size_t size) {
    static const char prefix[6] = "Exif\0";
    size_t missing = size >= sizeof prefix && memcmp(block, prefix, sizeof prefix) == 0 ? 0 : sizeof prefix;
    uint8_t *prefixed = memory_zeroed(missing + size, 1);
    memcpy(prefixed, prefix, missing);
    memcpy(prefixed + missing, block, size);
    ExifData *data = exif_data_new_from_data(prefixed, (unsigned)(missing + size));
    free(prefixed);
    if (!data) return;
    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2)
        decoding->orientation = exif_get_short(entry->data, exif_data_get_byte_order(data));
    exif_data_unref(data);
}
