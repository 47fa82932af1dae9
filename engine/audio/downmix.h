/* Any decoder's channels as two. */
#pragma once

#include "audio/decoder.h"
#include "audio/frame.h"

/* Converts the block that the decoder last gave. Mono is as loud on each side as it was; more than two
 * channels are scaled so that they cannot clip together. Samples that are no numbers become 0. */
void downmix(const Decoder *decoder, const float *samples, size_t count, float *left, float *right);
