/* A GIF has no checksum. Damage shows only as an LZW code that stands for nothing, or as too few or too many
 * pixels. giflib's own expansion lets the first and the last pass, so it is asked for the codes alone. */
#include "assets/codecs/codecs.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

enum { CODE_LIMIT = 4096, END_OF_CODES = -1 };

typedef struct Reader {
    Decoding *decoding;
    size_t offset;
    GifFileType *gif;
    int transparent; /* An index into the palette, or NO_TRANSPARENT_COLOR. */
} Reader;

static int read_bytes(GifFileType *gif, GifByteType *into, int wanted) {
    Reader *reader = gif->UserData;
    if ((size_t)wanted > reader->decoding->size - reader->offset) return 0;
    memcpy(into, reader->decoding->bytes + reader->offset, (size_t)wanted);
    reader->offset += (size_t)wanted;
    return wanted;
}

static bool fail(Decoding *decoding, int code) {
    const char *cause = code == D_GIF_ERR_READ_FAILED ? "the file ends early" : GifErrorString(code);
    return decoding_fail(decoding, cause ? cause : "it has no frame");
}

static bool read_extension(Reader *reader) {
    int kind = 0;
    GifByteType *block = NULL;
    GraphicsControlBlock control;
    if (!DGifGetExtension(reader->gif, &kind, &block)) return false;
    if (kind == GRAPHICS_EXT_FUNC_CODE && block && DGifExtensionToGCB(block[0], block + 1, &control))
        reader->transparent = control.TransparentColor;
    while (block)
        if (!DGifGetExtensionNext(reader->gif, &block)) return false;
    return true;
}

static bool find_first_frame(Reader *reader) {
    for (GifRecordType type; DGifGetRecordType(reader->gif, &type) && type != TERMINATE_RECORD_TYPE;) {
        if (type == IMAGE_DESC_RECORD_TYPE) return DGifGetImageDesc(reader->gif);
        if (!read_extension(reader)) break;
    }
    return false;
}

/* Fills in the frame's palette indices. Each code above `clear` stands for a stretch of the earlier ones. */
static bool expand(Reader *reader, uint8_t *indices, size_t count) {
    struct Stretch {
        size_t start, length;
    } stretches[CODE_LIMIT], last = {0, 0};
    /* The last byte that giflib has read of the frame's header is the size of a plain index, in bits. */
    int clear = 1 << reader->decoding->bytes[reader->offset - 1], next = clear + 2, code = 0;
    size_t done = 0;
    while (DGifGetLZCodes(reader->gif, &code) && code != END_OF_CODES) {
        if (code == clear) {
            next = clear + 2, last.length = 0;
            continue;
        }
        if (done == count && code == 0) continue; /* Padding, where an encoder has left out the end code. */
        if (last.length && next < CODE_LIMIT)
            stretches[next++] = (struct Stretch){last.start, last.length + 1};
        if (code >= next) return decoding_fail(reader->decoding, "its pixels are unreadable");
        last = (struct Stretch){done, code < clear ? 1 : stretches[code].length};
        if (last.length > count - done) return decoding_fail(reader->decoding, "it has too many pixels");
        for (size_t i = 0; i < last.length; i++)
            indices[done++] = code < clear ? (uint8_t)code : indices[stretches[code].start + i];
    }
    return done == count || decoding_fail(reader->decoding, "it has too few pixels");
}

/* Paints the frame at its place on the GIF's screen. */
static bool paint(const Reader *reader, const uint8_t *index) {
    static const struct {
        int first, step;
    } passes[] = {{0, 1}, /* Interlaced: */ {0, 8}, {4, 8}, {2, 4}, {1, 2}};
    const GifImageDesc *frame = &reader->gif->Image;
    const ColorMapObject *palette = frame->ColorMap ? frame->ColorMap : reader->gif->SColorMap;
    Decoding *decoding = reader->decoding;
    for (int pass = frame->Interlace; pass <= (frame->Interlace ? 4 : 0); pass++)
        for (int y = passes[pass].first; y < frame->Height; y += passes[pass].step) {
            uint32_t *row =
                decoding->pixels + (size_t)(frame->Top + y) * (size_t)decoding->width + frame->Left;
            for (int x = 0; x < frame->Width; x++, index++) {
                if (*index == reader->transparent) continue;
                if (!palette || *index >= palette->ColorCount)
                    return decoding_fail(decoding, "a pixel's colour is not in its palette");
                GifColorType color = palette->Colors[*index];
                row[x] = 0xff000000 | (uint32_t)(color.Red << 16 | color.Green << 8 | color.Blue);
            }
        }
    return true;
}

static bool read_first_frame(Reader *reader) {
    const GifFileType *gif = reader->gif;
    bool found = find_first_frame(reader);
    int right = gif->Image.Left + gif->Image.Width, bottom = gif->Image.Top + gif->Image.Height;
    if (!decoding_allocate(reader->decoding, right > gif->SWidth ? right : gif->SWidth,
                           bottom > gif->SHeight ? bottom : gif->SHeight))
        return false;
    if (!found) return fail(reader->decoding, gif->Error);
    size_t count = (size_t)gif->Image.Width * (size_t)gif->Image.Height;
    if (count == 0) return decoding_fail(reader->decoding, "its frame has no pixels");
    uint8_t *indices = calloc(count, 1);
    bool read = indices ? expand(reader, indices, count) && paint(reader, indices)
                        : fail(reader->decoding, D_GIF_ERR_NOT_ENOUGH_MEM);
    free(indices);
    return read;
}

bool decode_gif(Decoding *decoding) {
    int code = 0;
    Reader reader = {.decoding = decoding, .transparent = NO_TRANSPARENT_COLOR};
    reader.gif = DGifOpen(&reader, read_bytes, &code);
    if (!reader.gif) return fail(decoding, code ? code : D_GIF_ERR_READ_FAILED);
    bool read = read_first_frame(&reader);
    DGifCloseFile(reader.gif, &code);
    return read;
}
