/* SDL2_image decodes a GIF's first frame. It paints whatever corrupt data gives, and can crash on it, so
 * giflib judges the data first. A GIF has no checksum: damage shows only as too few or too many pixels, a
 * colour beyond the palette, or an LZW code that stands for nothing. Both libraries can let such a code pass,
 * but each makes up other pixels for it. */
#include "assets/codecs/sdl_image.h"
#include "base/memory.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

/* Places in a frame's descriptor. */
enum { HEIGHT_AT = 6, FLAGS_AT = 8, DESCRIPTOR_SIZE, INTERLACED = 0x40 };

typedef struct Reader {
    Decoding *decoding;
    uint8_t *bytes; /* A copy of the file, whose first frame is altered to suit each library. */
    size_t offset;
    GifFileType *gif;
    GifImageDesc frame;
    int transparent; /* An index into the palette, or NO_TRANSPARENT_COLOR. */
} Reader;

static int read_bytes(GifFileType *gif, GifByteType *into, int wanted) {
    Reader *reader = gif->UserData;
    if ((size_t)wanted > reader->decoding->size - reader->offset) return 0;
    memcpy(into, reader->bytes + reader->offset, (size_t)wanted);
    reader->offset += (size_t)wanted;
    return wanted;
}

static bool fail(Decoding *decoding, int code) {
    const char *cause = code == D_GIF_ERR_READ_FAILED    ? "the file ends early"
                        : code == D_GIF_ERR_EOF_TOO_SOON ? "it has too few pixels"
                        : code == D_GIF_ERR_IMAGE_DEFECT ? "its pixels are unreadable, or too few"
                                                         : GifErrorString(code);
    return decoding_fail(decoding, cause ? cause : "it has no frame");
}

static bool read_extension(Reader *reader) {
    int kind = 0;
    GifByteType *block = NULL;
    GraphicsControlBlock control;
    if (!DGifGetExtension(reader->gif, &kind, &block)) return false;
    if (kind == GRAPHICS_EXT_FUNC_CODE && !block) return false; /* SDL2_image would read on past its end. */
    if (kind == GRAPHICS_EXT_FUNC_CODE && DGifExtensionToGCB(block[0], block + 1, &control))
        reader->transparent = control.TransparentColor;
    while (block)
        if (!DGifGetExtensionNext(reader->gif, &block)) return false;
    return true;
}

static bool read_descriptor(Reader *reader) {
    if (reader->decoding->size - reader->offset < DESCRIPTOR_SIZE) return DGifGetImageDesc(reader->gif);
    /* giflib skips what follows a frame's last pixel, so it is told of a taller frame. */
    uint8_t *descriptor = reader->bytes + reader->offset, height[2];
    memcpy(height, descriptor + HEIGHT_AT, sizeof height);
    memset(descriptor + HEIGHT_AT, 0xff, sizeof height);
    if (!DGifGetImageDesc(reader->gif)) return false;
    memcpy(descriptor + HEIGHT_AT, height, sizeof height);
    reader->frame = reader->gif->Image;
    reader->frame.Height = height[0] | height[1] << 8;
    /* SDL2_image loses rows of an interlaced frame under five high, so it is to leave them as stored. */
    descriptor[FLAGS_AT] &= (uint8_t)~INTERLACED;
    return true;
}

static bool find_first_frame(Reader *reader) {
    for (GifRecordType type; DGifGetRecordType(reader->gif, &type) && type != TERMINATE_RECORD_TYPE;) {
        if (type == IMAGE_DESC_RECORD_TYPE) return read_descriptor(reader);
        if (!read_extension(reader)) break;
    }
    return false;
}

/* SDL2_image misreads a code that spans three blocks, so the copy gets the frame's data in full ones.
 * False if the file ends first. */
static bool join_blocks(const Reader *reader) {
    const uint8_t *file = reader->decoding->bytes;
    size_t size = reader->decoding->size, block = reader->offset, end = block, at = block;
    for (; at < size && file[at]; at += 1 + (size_t)file[at])
        for (size_t i = at + 1; i <= at + file[at] && i < size; i++) {
            if (end == block || end - block > UINT8_MAX) block = end++;
            reader->bytes[block] = (uint8_t)(end - block);
            reader->bytes[end++] = file[i];
        }
    if (at >= size) return false;
    reader->bytes[end] = 0;
    return true;
}

/* Some encoders leave out the end code, and the last byte's spare bits then read as up to two pixels of 0.
 * Data that is all zeros looks the same, but for the clear code that should come first. */
static bool check_end(const Reader *reader, size_t data_at) {
    GifPixelType pixel = 0;
    int spare = 0;
    while (spare <= 2 && pixel == 0 && DGifGetLine(reader->gif, &pixel, 1)) spare++;
    bool has_end_code = reader->gif->Error == D_GIF_ERR_EOF_TOO_SOON;
    if (pixel != 0 || spare > (has_end_code ? 0 : 2))
        return decoding_fail(reader->decoding, "it has too many pixels");
    int clear_bit = reader->bytes[data_at - 1];
    bool starts_clear = reader->bytes[data_at + 1 + (size_t)clear_bit / 8] >> clear_bit % 8 & 1;
    return has_end_code || starts_clear || decoding_fail(reader->decoding, "its pixels are unreadable");
}

/* Fills in the frame's palette indices, as giflib reads them. */
static bool read_indices(const Reader *reader, uint8_t *indices, size_t count) {
    const ColorMapObject *palette = reader->frame.ColorMap ? reader->frame.ColorMap : reader->gif->SColorMap;
    size_t data_at = reader->offset;
    /* The format forbids narrower codes, and the libraries read them differently. */
    if (reader->bytes[data_at - 1] < 2) return decoding_fail(reader->decoding, "its codes are too narrow");
    if (!join_blocks(reader)) return fail(reader->decoding, D_GIF_ERR_READ_FAILED);
    if (!DGifGetLine(reader->gif, indices, (int)count)) return fail(reader->decoding, reader->gif->Error);
    for (size_t i = 0; i < count; i++)
        if (indices[i] != reader->transparent && (!palette || indices[i] >= palette->ColorCount))
            return decoding_fail(reader->decoding, "a pixel's colour is not in its palette");
    return check_end(reader, data_at);
}

static bool agrees(const SDL_Surface *surface, const GifImageDesc *frame, const uint8_t *indices) {
    if (surface->w != frame->Width || surface->h != frame->Height || surface->format->BitsPerPixel != 8)
        return false;
    const uint8_t *row = surface->pixels;
    for (int y = 0; y < surface->h; y++, row += surface->pitch, indices += surface->w)
        if (memcmp(row, indices, (size_t)surface->w) != 0) return false;
    return true;
}

/* Puts the frame at its place on the GIF's screen, which SDL2_image does not give. */
static bool paste(Decoding *decoding, SDL_Surface *surface, const GifImageDesc *frame) {
    static const struct { int first, step; } passes[] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}};
    if (!frame->Interlace) return sdl_image_paste(decoding, surface, NULL, frame->Left, frame->Top);
    SDL_Rect row = {0, 0, frame->Width, 1};
    for (size_t pass = 0; pass < COUNT_OF(passes); pass++)
        for (int y = passes[pass].first; y < frame->Height; y += passes[pass].step, row.y++)
            if (!sdl_image_paste(decoding, surface, &row, frame->Left, frame->Top + y)) return false;
    return true;
}

static bool paint(const Reader *reader, const uint8_t *indices) {
    Decoding altered = *reader->decoding;
    altered.bytes = reader->bytes;
    SDL_Surface *surface = sdl_image_load(&altered, SDL_IMAGE_GIF);
    if (!surface) return false;
    bool painted = agrees(surface, &reader->frame, indices)
                       ? paste(reader->decoding, surface, &reader->frame)
                       : decoding_fail(reader->decoding, "its pixels are unreadable");
    SDL_FreeSurface(surface);
    return painted;
}

static bool read_first_frame(Reader *reader) {
    const GifFileType *gif = reader->gif;
    const GifImageDesc *frame = &reader->frame;
    bool found = find_first_frame(reader);
    if (!decoding_allocate(reader->decoding, SDL_max(frame->Left + frame->Width, gif->SWidth),
                           SDL_max(frame->Top + frame->Height, gif->SHeight)))
        return false;
    if (!found) return fail(reader->decoding, gif->Error);
    size_t count = (size_t)frame->Width * (size_t)frame->Height;
    if (count == 0) return decoding_fail(reader->decoding, "its frame has no pixels");
    uint8_t *indices = calloc(count, 1);
    bool read = indices ? read_indices(reader, indices, count) && paint(reader, indices)
                        : fail(reader->decoding, D_GIF_ERR_NOT_ENOUGH_MEM);
    free(indices);
    return read;
}

bool decode_gif(Decoding *decoding) {
    int code = 0;
    Reader reader = {decoding, .bytes = malloc(decoding->size), .transparent = NO_TRANSPARENT_COLOR};
    if (!reader.bytes) return fail(decoding, D_GIF_ERR_NOT_ENOUGH_MEM);
    memcpy(reader.bytes, decoding->bytes, decoding->size);
    reader.gif = DGifOpen(&reader, read_bytes, &code);
    bool read = reader.gif ? read_first_frame(&reader) : fail(decoding, code ? code : D_GIF_ERR_READ_FAILED);
    if (reader.gif) DGifCloseFile(reader.gif, &code);
    free(reader.bytes);
    return read;
}
