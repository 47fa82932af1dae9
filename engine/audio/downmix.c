#include "audio/downmix.h"

#include <math.h>

/* A file of floats can hold anything. This leaves room for a lossy decoder's overshoot. */
static const float LARGEST_SAMPLE = 4;

/* The centre and the surround channels are 3 dB down, as is usual. */
static Stereo weight_of(char speaker) {
    const float side = 0.7071F;
    switch (speaker) {
    case 'L': return (Stereo){1, 0};
    case 'R': return (Stereo){0, 1};
    case 'C': return (Stereo){side, side};
    case 'l': return (Stereo){side, 0};
    case 'r': return (Stereo){0, side};
    case 'c': return (Stereo){0.5F, 0.5F};
    default: return (Stereo){0.25F, 0.25F};
    }
}

static float bounded(float sample) {
    if (fabsf(sample) <= LARGEST_SAMPLE) return sample;
    return isnan(sample) ? 0 : copysignf(LARGEST_SAMPLE, sample);
}

void downmix(const Decoder *decoder, const float *samples, size_t count, float *left, float *right) {
    static const char *const usual[CHANNEL_LIMIT + 1] = {"",      "C",      "LR",      "LRC",     "LRlr",
                                                         "LRClr", "LRCBlr", "LRCBclr", "LRCBlrlr"};
    unsigned channels = decoder->channels;
    const char *speakers = decoder->speakers[0] && channels > 2 ? decoder->speakers : usual[channels];
    Stereo weights[CHANNEL_LIMIT], total = {0, 0};
    for (unsigned i = 0; i < channels; i++) {
        weights[i] = weight_of(speakers[i]);
        total = (Stereo){total.left + weights[i].left, total.right + weights[i].right};
    }
    float most = fmaxf(total.left, total.right);
    for (unsigned i = 0; i < channels; i++)
        weights[i] = (Stereo){weights[i].left / most * 32768, weights[i].right / most * 32768};
    for (size_t frame = 0; frame < count; frame++) {
        Stereo sum = {0, 0};
        for (unsigned i = 0; i < channels; i++) {
            float sample = bounded(*samples++);
            sum = (Stereo){sum.left + sample * weights[i].left, sum.right + sample * weights[i].right};
        }
        left[frame] = sum.left;
        right[frame] = sum.right;
    }
}
