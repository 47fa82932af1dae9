#include "audio/codecs/codecs.h"
#include "audio/codecs/ogg_pages.h"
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
    uint8_t *copy; /* Of the file, if it had to be changed. */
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
    free(((Opus *)decoder)->copy);
    free(decoder);
}

/* opusfile refuses channels that are assigned to no speakers. Encoders leave those in the order of their WAV
 * source, so this gives a copy of the file that says so. NULL for any other file. */
static uint8_t *assign_speakers(ByteSpan file) {
    enum { CHANNELS_AT = 9, FAMILY_AT = 18, TABLE_AT = 21, UNASSIGNED = 255, VORBIS_ORDER = 1 };
    static const char *const sources[CHANNEL_LIMIT + 1] = {"",      "0",      "01",      "021",     "0123",
                                                           "02134", "021453", "0215643", "02167453"};
    ByteSpan head = ogg_body(file, 0);
    size_t channels = bytes_at(head, CHANNELS_AT), header_size = (size_t)(head.start - file.start);
    if (!bytes_match(head, 0, "OpusHead") || bytes_at(head, FAMILY_AT) != UNASSIGNED ||
        channels > CHANNEL_LIMIT || head.size < TABLE_AT + channels)
        return NULL;
    uint8_t *copy = memcpy(memory_zeroed(file.size, 1), file.start, file.size), *body = copy + header_size;
    body[FAMILY_AT] = VORBIS_ORDER;
    for (size_t i = 0; i < channels; i++)
        body[TABLE_AT + i] = head.start[TABLE_AT + sources[channels][i] - '0'];
    ogg_page_checksum_set(&(ogg_page){copy, (long)header_size, body, (long)head.size});
    return copy;
}

Decoder *opus_open(ByteSpan file, Error *error) {
    int status = 0;
    uint8_t *copy = assign_speakers(file);
    OggOpusFile *ogg = op_open_memory(copy ? copy : file.start, file.size, &status);
    if (!ogg) {
        free(copy);
        return refuse_as_undecodable(
            status == OP_EIMPL ? "its channels are not for speakers" : "its Opus headers are wrong", error);
    }
    Opus *opus = memory_zeroed(1, sizeof *opus);
    *opus = (Opus){{read_block, seek, close_decoder, 2, OPUS_RATE, .length = (uint64_t)op_pcm_total(ogg, -1)},
                   ogg,
                   copy};
    const OpusTags *comments = op_tags(ogg, 0);
    Tags tags = {0};
    for (int i = 0; i < comments->comments; i++) {
        ByteSpan comment = {(const uint8_t *)comments->user_comments[i],
                            (size_t)comments->comment_lengths[i]};
        tags_read_comment(&tags, comment, OPUS_RATE);
    }
    tags_set_loop(&opus->decoder, tags);
    return &opus->decoder;
}
