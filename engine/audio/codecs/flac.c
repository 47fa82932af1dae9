#include "audio/codecs/codecs.h"
#include "audio/codecs/flac_frames.h"
#include "audio/codecs/ogg_pages.h"
#include "audio/codecs/tags.h"
#include "base/memory.h"

#include <miniaudio_decoders.h>
#include <stdlib.h>

enum { SIGNATURE_SIZE = 4, BLOCK_HEADER = 4, STREAM_INFO_END = 42, LAST_BLOCK = 0x80 };

/* The most that a frame can take: 65,535 samples of 32 bits in each channel, and headers. */
enum { LARGEST_FRAME = (CHANNEL_LIMIT * 4 + 1) << 16 };

typedef struct Flac {
    Decoder decoder;
    ma_dr_flac *reader;
} Flac;

static size_t read_block(Decoder *decoder, float *samples) {
    ma_dr_flac *reader = ((Flac *)decoder)->reader;
    uint64_t count = DECODER_BLOCK / decoder->channels, left = decoder->length - reader->currentPCMFrame;
    if (decoder->length && left < count) count = left;
    count = ma_dr_flac_read_pcm_frames_f32(reader, count, samples);
    decoder->failed = count == 0 && reader->currentPCMFrame < decoder->length;
    return (size_t)count;
}

static bool seek(Decoder *decoder, uint64_t frame) {
    return ma_dr_flac_seek_to_pcm_frame(((Flac *)decoder)->reader, frame);
}

static void close_decoder(Decoder *decoder) {
    ma_dr_flac_close(((Flac *)decoder)->reader);
    free(decoder);
}

static Decoder *open_unchecked(ByteSpan file, Error *error) {
    ma_dr_flac *reader = ma_dr_flac_open_memory(file.start, file.size, NULL);
    if (!reader) return refuse_as_undecodable("its FLAC headers are wrong", error);
    Flac *flac = memory_zeroed(1, sizeof *flac);
    flac->reader = reader;
    flac->decoder = (Decoder){read_block,
                              seek,
                              close_decoder,
                              .channels = reader->channels,
                              .rate = reader->sampleRate,
                              .length = reader->totalPCMFrameCount};
    return &flac->decoder;
}

/* Gives where the blocks of metadata end. */
static size_t find_comments(ByteSpan file, ByteSpan *comments) {
    size_t at = SIGNATURE_SIZE;
    for (unsigned kind = 0; !(kind & LAST_BLOCK) && at < file.size;) {
        kind = bytes_at(file, at);
        ByteSpan block = bytes_part(file, at + BLOCK_HEADER, bytes_number(file, at + 1, 3, true));
        if (kind % LAST_BLOCK == MA_DR_FLAC_METADATA_BLOCK_TYPE_VORBIS_COMMENT) *comments = block;
        at += BLOCK_HEADER + block.size;
    }
    return at;
}

/* The block holds the encoder's name, a count and the comments. Each text follows its length. */
static void read_comments(Decoder *decoder, ByteSpan comments) {
    Tags tags = {0};
    for (uint64_t at = 8 + (uint64_t)bytes_number(comments, 0, 4, false); at < comments.size;) {
        ByteSpan comment = bytes_part(comments, at + 4, bytes_number(comments, at, 4, false));
        tags_read_comment(&tags, comment, decoder->rate);
        at += 4 + comment.size;
    }
    tags_set_loop(decoder, tags);
    tags_set_speakers(decoder, tags.speaker_mask);
}

/* A page gives the number of frames up to its end, or -1. */
static uint64_t length_by_pages(ByteSpan file) {
    enum { POSITION_AT = 6 };
    uint64_t length = 0;
    for (size_t at = 0; at < file.size; at += ogg_header_size(file, at) + ogg_body_size(file, at)) {
        uint64_t high = bytes_number(file, at + POSITION_AT + 4, 4, false);
        if (high >> 4 == 0) length = high << 32 | bytes_number(file, at + POSITION_AT, 4, false);
    }
    return length;
}

/* The comments are the second packet, which starts the second page. Only that page's share of them is read.
 */
Decoder *ogg_flac_open(ByteSpan file, Error *error) {
    Decoder *decoder = open_unchecked(file, error);
    if (!decoder) return NULL;
    if (decoder->length == 0)
        decoder->length = ((Flac *)decoder)->reader->totalPCMFrameCount = length_by_pages(file);
    ByteSpan first = ogg_body(file, 0);
    ByteSpan block = ogg_body(file, (size_t)(first.start - file.start) + first.size);
    if (bytes_at(block, 0) % LAST_BLOCK == MA_DR_FLAC_METADATA_BLOCK_TYPE_VORBIS_COMMENT)
        read_comments(decoder, bytes_part(block, BLOCK_HEADER, bytes_number(block, 1, 3, true)));
    return decoder;
}

/* Decodes the one frame, as a file of its own. */
static bool is_whole_frame(ByteSpan file, size_t at) {
    ByteSpan frame = bytes_part(file, at, LARGEST_FRAME);
    uint8_t *alone = memory_zeroed(STREAM_INFO_END + frame.size, 1);
    memcpy(alone, file.start, STREAM_INFO_END);
    memcpy(alone + STREAM_INFO_END, frame.start, frame.size);
    alone[SIGNATURE_SIZE] |= LAST_BLOCK;
    ma_dr_flac *reader = ma_dr_flac_open_memory(alone, STREAM_INFO_END + frame.size, NULL);
    bool whole = ma_dr_flac_read_pcm_frames_f32(reader, 1, (float[CHANNEL_LIMIT]){0}) == 1;
    ma_dr_flac_close(reader);
    free(alone);
    return whole;
}

Decoder *flac_open(ByteSpan file, Error *error) {
    ByteSpan comments = {0};
    size_t first = find_comments(file, &comments);
    if (first >= file.size) return refuse_as_cut_short(error);
    Decoder *decoder = open_unchecked(file, error);
    if (!decoder) return NULL;
    FlacRun run = flac_frames_follow(file, first);
    /* A file that was written to a pipe declares no length. */
    bool complete = run.length > 0 && (decoder->length ? run.length >= decoder->length : !run.more_after_gap);
    bool starts_well = run.length > 0 && (run.last == first || is_whole_frame(file, first));
    if (complete && starts_well && is_whole_frame(file, run.last)) {
        if (decoder->length == 0)
            decoder->length = ((Flac *)decoder)->reader->totalPCMFrameCount = run.length;
        read_comments(decoder, comments);
        return decoder;
    }
    int bits = ((Flac *)decoder)->reader->bitsPerSample;
    close_decoder(decoder);
    if (bits > 24) {
        error_set(error, "it has %d bits a sample, and the limit for FLAC is 24", bits);
        return NULL;
    }
    if (!starts_well || run.more_after_gap) return refuse_as_damaged(starts_well ? run.last : first, error);
    error_set(error, "it is cut short, or damaged near its end");
    return NULL;
}
