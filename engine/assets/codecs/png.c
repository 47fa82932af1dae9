#include "assets/codecs/codecs.h"

#include "base/memory.h"
#include "platform/byte_order.h"

#include <png.h>
#include <stdlib.h>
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

typedef struct Reader {
    png_structp png;
    png_infop info;
    size_t offset;
    int row, rows; /* Counted through all the passes of an interlaced file. */
} Reader;

static bool read_header(Reader *reader, Decoding *decoding) {
    png_structp png = reader->png;
    png_set_read_fn(png, &reader->offset, read_bytes);
    /* Our own limits give the better message. A damaged tRNS chunk must not be dropped in silence. */
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, (png_const_bytep) "zTXt\0iTXt\0iCCP", 3);
    png_read_info(png, reader->info);
    if (!decoding_allocate(decoding, png_get_image_width(png, reader->info),
                           png_get_image_height(png, reader->info)))
        return false;
    ask_for_argb(png);
    reader->rows = png_set_interlace_handling(png) * decoding->height;
    png_read_update_info(png, reader->info);
    return true;
}

static bool read_some(Reader *reader, Decoding *decoding) {
    if (reader->rows == 0 && !read_header(reader, decoding)) return false;
    for (int stop = decoding_next_stop(decoding, reader->row, reader->rows); reader->row < stop;
         reader->row++) {
        size_t y = (size_t)(reader->row % decoding->height);
        png_read_row(reader->png, (png_bytep)(decoding->pixels + y * (size_t)decoding->width), NULL);
    }
    if (reader->row < reader->rows) return true;
    png_read_end(reader->png, reader->info); /* ImageMagick writes EXIF after the pixels. */
    png_uint_32 size = 0;
    png_bytep exif = NULL;
    if (png_get_eXIf_1(reader->png, reader->info, &size, &exif)) decoding_read_exif(decoding, exif, size);
    return true;
}

static bool read_guarded(Reader *reader, Decoding *decoding) {
    if (setjmp(png_jmpbuf(reader->png))) return false;
    return read_some(reader, decoding);
}

bool decode_png(Decoding *decoding) {
    Reader *reader = decoding->reader;
    if (!reader) {
        reader = decoding->reader = memory_zeroed(1, sizeof *reader);
        reader->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, decoding, fail, ignore_warning);
        reader->info = png_create_info_struct(reader->png);
    }
    bool read =
        reader->info ? read_guarded(reader, decoding) : decoding_fail(decoding, "libpng cannot start");
    if (read && reader->row < reader->rows) return true;
    png_destroy_read_struct(&reader->png, &reader->info, NULL);
    free(reader);
    decoding->reader = NULL;
    return read;
}
