#include "render/png.h"

#include <errno.h>
#include <png.h>
#include <stdio.h>
#include <string.h>

bool png_write(const char *disk_path, const uint32_t *pixels, int width, int height, Error *error) {
    FILE *file = fopen(disk_path, "wb");
    if (!file) return error_set(error, "cannot write %s: %s", disk_path, strerror(errno));
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)width,
        .height = (png_uint_32)height,
        .format = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? PNG_FORMAT_BGRA : PNG_FORMAT_ARGB,
    };
    const char *cause = NULL;
    if (!png_image_write_to_stdio(&image, file, false, pixels, 0, NULL))
        cause = ferror(file) ? strerror(errno) : image.message;
    if (fclose(file) != 0 && !cause) cause = strerror(errno);
    return !cause || error_set(error, "cannot write %s: %s", disk_path, cause);
}
