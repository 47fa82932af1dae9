/* GSM 06.10 as WAV files pack it: two of its frames to a block, in mono. */
#include "audio/codecs/codecs.h"
#include "base/memory.h"

#include <SDL.h>
#include <gsm.h>
#include <stdlib.h>

enum { BLOCK_SIZE = 65, SECOND_HALF_AT = 33, BLOCK_FRAMES = 320 };

typedef struct Gsm {
    Decoder decoder;
    ByteSpan blocks;
    gsm state;
    uint64_t position;
} Gsm;

static size_t read_block(Decoder *decoder, float *samples) {
    Gsm *self = (Gsm *)decoder;
    if (self->position >= decoder->length) return 0;
    gsm_byte *block = (gsm_byte *)self->blocks.start + self->position / BLOCK_FRAMES * BLOCK_SIZE;
    gsm_signal decoded[BLOCK_FRAMES];
    gsm_decode(self->state, block, decoded);
    gsm_decode(self->state, block + SECOND_HALF_AT, decoded + BLOCK_FRAMES / 2);
    size_t first = (size_t)(self->position % BLOCK_FRAMES);
    size_t count = (size_t)SDL_min(BLOCK_FRAMES - first, decoder->length - self->position);
    for (size_t i = 0; i < count; i++) samples[i] = (float)decoded[first + i] / 32768;
    self->position += count;
    return count;
}

static bool seek(Decoder *decoder, uint64_t frame) {
    Gsm *self = (Gsm *)decoder;
    gsm_destroy(self->state);
    self->state = gsm_create();
    if (!self->state) memory_exhausted();
    gsm_option(self->state, GSM_OPT_WAV49, &(int){true});
    self->position = frame;
    return true;
}

static void close_decoder(Decoder *decoder) {
    gsm_destroy(((Gsm *)decoder)->state);
    free(decoder);
}

Decoder *gsm_open(const WavData *data) {
    if (data->channels != 1 || data->block_size != BLOCK_SIZE) return NULL;
    uint64_t length =
        wav_length(data, (uint64_t)(data->samples.size / BLOCK_SIZE) * BLOCK_FRAMES, BLOCK_FRAMES);
    Gsm *self = memory_zeroed(1, sizeof *self);
    *self = (Gsm){.decoder = {read_block, seek, close_decoder, 1, data->rate, .length = length},
                  .blocks = data->samples};
    seek(&self->decoder, 0);
    return &self->decoder;
}
