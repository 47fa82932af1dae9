/* The formats behind audio/decoder.h, whose contract each `open` keeps. */
#pragma once

#include "audio/decoder.h"

typedef Decoder *DecoderOpener(ByteSpan file, Error *error);

DecoderOpener wav_open, flac_open, mp3_open, ogg_open;

/* For ogg_open(), which has checked the pages. */
DecoderOpener vorbis_open, opus_open, ogg_flac_open;

/* An MP3 has no signature, so ask this last. */
bool mp3_recognise(ByteSpan file);

/* These set the error and give NULL. */
static inline Decoder *refuse_as_cut_short(Error *error) {
    error_set(error, "it is cut short");
    return NULL;
}

static inline Decoder *refuse_as_damaged(size_t near_byte, Error *error) {
    error_set(error, "it is damaged, near byte %zu", near_byte);
    return NULL;
}

static inline Decoder *refuse_as_undecodable(const char *detail, Error *error) {
    error_set(error, "it is damaged, or of a kind that cannot be decoded (%s)", detail);
    return NULL;
}
