#include "audio/codecs/codecs.h"
#include "audio/codecs/tags.h"
#include "base/memory.h"

#include <SDL.h>
#include <opusfile.h>
#include <stdlib.h>

/* opusfile gives every file at this rate, and mixes it down to stereo itself. */
enum { OPUS_RATE = 48000 };

/* A decoder takes some time to settle after a seek. opusfile allows 80 ms, after which a held note is still a
 * sixth too quiet; this much more is decoded and dropped. */
enum { SETTLING_FRAMES = OPUS_RATE / 5 };

typedef struct Opus {
    Decoder decoder;
    OggOpusFile *ogg;
} Opus;

static size_t read_block(Decoder *decoder, float *samples) {
    int count = OP_HOLE;
    while (count == OP_HOLE) count = op_read_float_stereo(((Opus *)decoder)->ogg, samples, DECODER_BLOCK);
    decoder->failed = count < 0;
    return decoder->failed ? 0 : (size_t)count;
}

static bool seek(Decoder *decoder, uint64_t frame) {
    OggOpusFile *ogg = ((Opus *)decoder)->ogg;
    int early = (int)SDL_min(frame, SETTLING_FRAMES);
    if (op_pcm_seek(ogg, (ogg_int64_t)frame - early) != 0) return false;
    for (int count = 0; early > 0; early -= count) {
        float dropped[DECODER_BLOCK];
        count = op_read_float_stereo(ogg, dropped, SDL_min(early * 2, DECODER_BLOCK));
        if (count <= 0) return false;
    }
    return true;
}

static void close_decoder(Decoder *decoder) {
    op_free(((Opus *)decoder)->ogg);
    free(decoder);
}

Decoder *opus_open(ByteSpan file, Error *error) {
    int status = 0;
    OggOpusFile *ogg = op_open_memory(file.start, file.size, &status);
    if (!ogg)
        return refuse_as_undecodable(status == OP_EIMPL ? "its channels are not assigned to speakers"
                                                        : "its Opus headers are wrong",
                                     error);
    Opus *opus = memory_zeroed(1, sizeof *opus);
    *opus = (Opus){{read_block, seek, close_decoder, 2, OPUS_RATE, .length = (uint64_t)op_pcm_total(ogg, -1)},
                   ogg};
    const OpusTags *comments = op_tags(ogg, 0);
    LoopTags tags = {0};
    for (int i = 0; i < comments->comments; i++) {
        ByteSpan comment = {(const uint8_t *)comments->user_comments[i],
                            (size_t)comments->comment_lengths[i]};
        tags_read_comment(&tags, comment, OPUS_RATE);
    }
    tags_set_loop(&opus->decoder, tags);
    return &opus->decoder;
}
