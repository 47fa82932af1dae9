#include "audio/codecs/codecs.h"
#include "audio/codecs/tags.h"
#include "base/memory.h"

#include <stdlib.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

typedef struct Vorbis {
    Decoder decoder;
    OggVorbis_File ogg;
    ByteSpan file;
    size_t at;
} Vorbis;

static size_t read_file(void *into, size_t size, size_t count, void *self) {
    Vorbis *vorbis = self;
    ByteSpan part = bytes_part(vorbis->file, vorbis->at, size * count);
    memcpy(into, part.start, part.size);
    vorbis->at += part.size;
    return part.size / size;
}

static int seek_file(void *self, ogg_int64_t offset, int whence) {
    Vorbis *vorbis = self;
    offset += (ogg_int64_t)(whence == SEEK_SET ? 0 : whence == SEEK_CUR ? vorbis->at : vorbis->file.size);
    if (offset < 0 || (uint64_t)offset > vorbis->file.size) return -1;
    vorbis->at = (size_t)offset;
    return 0;
}

static long tell_file(void *self) {
    return (long)((Vorbis *)self)->at;
}

static void describe_link(Vorbis *vorbis, int link) {
    static const char speakers[CHANNEL_LIMIT + 1][CHANNEL_LIMIT + 1] = {
        "", "C", "LR", "LCR", "LRlr", "LCRlr", "LCRlrB", "LCRlrcB", "LCRlrlrB"};
    const vorbis_info *info = ov_info(&vorbis->ogg, link);
    vorbis->decoder.channels = (unsigned)info->channels;
    vorbis->decoder.rate = (unsigned)info->rate;
    if (info->channels <= CHANNEL_LIMIT)
        memcpy(vorbis->decoder.speakers, speakers[info->channels], sizeof *speakers);
}

static size_t read_block(Decoder *decoder, float *samples) {
    Vorbis *vorbis = (Vorbis *)decoder;
    float **channels = NULL;
    int link = 0;
    long count = OV_HOLE;
    while (count == OV_HOLE)
        count = ov_read_float(&vorbis->ogg, &channels, DECODER_BLOCK / CHANNEL_LIMIT, &link);
    if (count > 0) describe_link(vorbis, link);
    decoder->failed = count < 0 || decoder->channels > CHANNEL_LIMIT;
    if (decoder->failed) return 0;
    for (long frame = 0; frame < count; frame++)
        for (unsigned channel = 0; channel < decoder->channels; channel++)
            *samples++ = channels[channel][frame];
    return (size_t)count;
}

static bool seek(Decoder *decoder, uint64_t frame) {
    return ov_pcm_seek(&((Vorbis *)decoder)->ogg, (ogg_int64_t)frame) == 0;
}

static void close_decoder(Decoder *decoder) {
    ov_clear(&((Vorbis *)decoder)->ogg);
    free(decoder);
}

Decoder *vorbis_open(ByteSpan file, Error *error) {
    Vorbis *vorbis = memory_zeroed(1, sizeof *vorbis);
    vorbis->file = file;
    ov_callbacks access = {.read_func = read_file, .seek_func = seek_file, .tell_func = tell_file};
    if (ov_open_callbacks(vorbis, &vorbis->ogg, NULL, 0, access) != 0) {
        free(vorbis);
        return refuse_as_undecodable("its Vorbis headers are wrong", error);
    }
    Decoder *decoder = &vorbis->decoder;
    *decoder = (Decoder){read_block, seek, close_decoder, .length = (uint64_t)ov_pcm_total(&vorbis->ogg, -1)};
    describe_link(vorbis, 0);
    seek(decoder, 0); /* Opening a chain of streams can leave it past the first. */
    const vorbis_comment *comments = ov_comment(&vorbis->ogg, 0);
    Tags tags = {0};
    for (int i = 0; i < comments->comments; i++) {
        ByteSpan comment = {(const uint8_t *)comments->user_comments[i],
                            (size_t)comments->comment_lengths[i]};
        tags_read_comment(&tags, comment, decoder->rate);
    }
    tags_set_loop(decoder, tags);
    return decoder;
}
