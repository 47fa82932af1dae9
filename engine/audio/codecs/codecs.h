/* The formats behind audio/sound_file.h, whose contract each `open` keeps. */
#pragma once

#include "audio/decoder.h"

typedef Decoder *DecoderOpener(ByteSpan file, Error *error);

DecoderOpener riff_open, aiff_open, au_open, caf_open, flac_open, mp3_open, ogg_open, tracker_open;

/* For ogg_open(), which has checked the pages. */
DecoderOpener vorbis_open, opus_open, ogg_flac_open;

enum { ENCODING_PCM = 1, ENCODING_FLOAT = 3, ENCODING_A_LAW = 6, ENCODING_MU_LAW = 7 };

/* A WAV, AIFF, AU or CAF file's samples, and what its header says of them, in WAV's terms. */
typedef struct WavData {
    ByteSpan samples;
    unsigned encoding, channels, rate, block_size, sample_bits;
    uint32_t speaker_mask;
    uint32_t length; /* In frames, from the fact chunk, or 0. */
    bool big_endian;
    bool has_signed_bytes; /* If its samples are 8-bit integers. */
} WavData;

/* For those containers. They give NULL for an encoding or a layout that they cannot decode. */
Decoder *wav_open(const WavData *data);
Decoder *gsm_open(const WavData *data);

/* A compressed file's last block is padded. Its declared length is believed if it differs by no more. */
static inline uint64_t wav_length(const WavData *data, uint64_t padded, unsigned block_frames) {
    return data->length > 0 && padded - data->length < block_frames ? data->length : padded;
}

bool tracker_recognise(ByteSpan file);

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
