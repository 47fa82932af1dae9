#include "assets/codecs/codecs.h"

#include "platform/byte_order.h"

#include <png.h>
#include <string.h>

static void fail(png_structp png, const char *cause) {
    decoding_fail(png_get_error_ptr(png), cause);
    png_longjmp(png, 1);
}

/* libpng warns of metadata, such as a doubtful colour profile, and the pixels are right regardless. */
static void ignore_warning(png_structp png, const char *warning) {
    (void)png;
    (void)warning;
}

static void read_bytes(png_structp png, png_bytep into, size_t count) {
    const Decoding *decoding = png_get_error_ptr(png);
    size_t *offset = png_get_io_ptr(png);
    if (count > decoding->size - *offset) png_error(png, "the file ends early");
    memcpy(into, decoding->bytes + *offset, count);
    *offset += count;
}

static void ask_for_argb(png_structp png) {
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xff, IS_LITTLE_ENDIAN ? PNG_FILLER_AFTER : PNG_FILLER_BEFORE);
    if (IS_LITTLE_ENDIAN)
        png_set_bgr(png);
    else
        png_set_swap_alpha(png);
}

static bool read_image(png_structp png, png_infop info, Decoding *decoding) {
    if (setjmp(png_jmpbuf(png))) return false;
    /* Our own limits give the better message. A damaged tRNS chunk must not be dropped in silence. */
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, (png_const_bytep) "zTXt\0iTXt\0iCCP", 3);
    png_read_info(png, info);
    if (!decoding_allocate(decoding, png_get_image_width(png, info), png_get_image_height(png, info)))
        return false;
    ask_for_argb(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < decoding->height; y++)
            png_read_row(png, (png_bytep)(decoding->pixels + (size_t)y * (size_t)decoding->width), NULL);
    png_read_end(png, info); /* ImageMagick writes EXIF after the pixels. */
    png_uint_32 size = 0;
    png_bytep exif = NULL;
    if (png_get_eXIf_1(png, info, &size, &exif)) decoding_read_exif(decoding, exif, size);
    return true;
}

bool decode_png(Decoding *decoding) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, decoding, fail, ignore_warning);
    png_infop info = png_create_info_struct(png);
    size_t offset = 0;
    png_set_read_fn(png, &offset, read_bytes);
    bool read = info ? read_image(png, info, decoding) : decoding_fail(decoding, "libpng cannot start");
    png_destroy_read_struct(&png, &info, NULL);
    return read;
}
