#include "render/png.h"

#include "platform/byte_order.h"
#include "platform/storage.h"

#include <png.h>
#include <stdlib.h>

bool png_write(const char *disk_path, const uint32_t *pixels, int width, int height, Error *error) {
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)width,
        .height = (png_uint_32)height,
        .format = IS_LITTLE_ENDIAN ? PNG_FORMAT_BGRA : PNG_FORMAT_ARGB,
    };
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    char *bytes = malloc(size);
    Error cause = {"out of memory"};
    bool written = bytes &&
                   (png_image_write_to_memory(&image, bytes, &size, false, pixels, 0, NULL) ||
                    error_set(&cause, "%s", image.message)) &&
                   storage_write(disk_path, (Bytes){bytes, size}, &cause);
    free(bytes);
    return written || error_set(error, "cannot write %s: %s", disk_path, cause.message);
}
