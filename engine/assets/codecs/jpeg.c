#include "assets/codecs/codecs.h"

#include "base/memory.h"
#include "platform/byte_order.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

#include <jerror.h>

/* Each scan of a progressive file is a pass over the whole picture. Encoders write about ten. */
enum { SCAN_LIMIT = 100 };
enum { STRAY_BYTE_LIMIT = 4 };

typedef struct Reader {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    Decoding *decoding;
    bool has_begun, has_ended;
} Reader;

_Noreturn static void give_up(j_common_ptr jpeg, const char *cause) {
    Reader *reader = (Reader *)jpeg;
    decoding_fail(reader->decoding, cause);
    longjmp(reader->escape, 1);
}

static void fail(j_common_ptr jpeg) {
    char cause[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, cause);
    give_up(jpeg, cause);
}

/* Cameras leave zeros, or a few stray bytes, before a marker. More than that after a scan is the rest of the
 * scan, which damage has made the decoder finish early. */
static bool skipped_only_padding(j_common_ptr jpeg) {
    const Reader *reader = (Reader *)jpeg;
    return reader->jpeg.input_scan_number == 0 || jpeg->err->msg_parm.i[0] <= STRAY_BYTE_LIMIT ||
           reader->jpeg.src->next_input_byte[-1] == 0;
}

/* libjpeg only warns of missing or corrupt data, and paints the rest grey. */
static void fail_on_lost_pixels(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    if (level >= 0 || code == JWRN_JFIF_MAJOR || code == JWRN_NOT_SEQUENTIAL) return;
    if (code != JWRN_EXTRANEOUS_DATA || !skipped_only_padding(jpeg)) fail(jpeg);
}

static void limit_scans(j_common_ptr jpeg) {
    if (((Reader *)jpeg)->jpeg.input_scan_number > SCAN_LIMIT) give_up(jpeg, "it has too many scans");
}

/* Adobe's programs, which write nearly all CMYK files, store each channel inverted: 255 is no ink. */
static void convert_inks(Decoding *decoding, bool inverted) {
    size_t count = (size_t)decoding->width * (size_t)decoding->height;
    for (uint32_t *pixel = decoding->pixels; pixel < decoding->pixels + count; pixel++) {
        if (!inverted) *pixel = ~*pixel;
        const uint8_t *light = (const uint8_t *)pixel;
        uint32_t color = 0xff;
        for (int i = 0; i < 3; i++) color = color << 8 | ((uint32_t)light[i] * light[3] + 127) / 255;
        *pixel = color;
    }
}

/* It takes all the scans of a progressive file at once. */
static bool begin_image(Reader *reader) {
    struct jpeg_decompress_struct *jpeg = &reader->jpeg;
    Decoding *decoding = reader->decoding;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &reader->progress;
    jpeg_mem_src(jpeg, decoding->bytes, decoding->size);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xffff);
    jpeg_read_header(jpeg, TRUE);
    if (!decoding_allocate(decoding, jpeg->image_width, jpeg->image_height)) return false;
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker && !decoding->orientation;
         marker = marker->next)
        decoding_read_exif(decoding, marker->data, marker->data_length);
    if (jpeg->out_color_space != JCS_CMYK)
        jpeg->out_color_space = IS_LITTLE_ENDIAN ? JCS_EXT_BGRA : JCS_EXT_ARGB;
    jpeg_start_decompress(jpeg);
    reader->has_begun = true;
    return true;
}

static bool read_some(Reader *reader) {
    if (!reader->has_begun && !begin_image(reader)) return false;
    struct jpeg_decompress_struct *jpeg = &reader->jpeg;
    Decoding *decoding = reader->decoding;
    int stop = decoding_next_stop(decoding, (int)jpeg->output_scanline, (int)jpeg->output_height);
    while ((int)jpeg->output_scanline < stop) {
        JSAMPROW row = (JSAMPROW)(decoding->pixels + (size_t)jpeg->output_scanline * jpeg->output_width);
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    if (jpeg->output_scanline < jpeg->output_height) return true;
    jpeg_finish_decompress(jpeg);
    if (jpeg->out_color_space == JCS_CMYK) convert_inks(decoding, jpeg->saw_Adobe_marker);
    reader->has_ended = true;
    return true;
}

static bool read_guarded(Reader *reader) {
    if (setjmp(reader->escape)) return false;
    return read_some(reader);
}

bool decode_jpeg(Decoding *decoding) {
    Reader *reader = decoding->reader;
    if (!reader) {
        reader = decoding->reader = memory_zeroed(1, sizeof *reader);
        reader->decoding = decoding;
        reader->progress.progress_monitor = limit_scans;
        reader->jpeg.err = jpeg_std_error(&reader->errors);
        reader->errors.error_exit = fail;
        reader->errors.emit_message = fail_on_lost_pixels;
    }
    bool read = read_guarded(reader);
    if (read && !reader->has_ended) return true;
    jpeg_destroy_decompress(&reader->jpeg);
    free(reader);
    decoding->reader = NULL;
    return read;
}
