#include "audio/codecs/codecs.h"
#include "audio/codecs/tags.h"
#include "base/memory.h"

#include <miniaudio_decoders.h>
#include <stdio.h>
#include <stdlib.h>

enum { RIFF_HEADER = 12, CHUNK_HEADER = 8, RF64_DATA_LENGTH_AT = 28 };
enum { ENCODING_MP2 = 0x50, ENCODING_MP3 = 0x55 };

/* A program that writes a WAV file to a pipe cannot know its length, and claims about this or more. */
static const uint32_t UNKNOWN_LENGTH = 0x7fff0000;

typedef struct Wav {
    Decoder decoder;
    ma_dr_wav reader;
    char speakers[CHANNEL_LIMIT + 1];
} Wav;

typedef struct Chunk {
    ByteSpan body;
    bool big_endian, is_whole;
} Chunk;

/* One that is missing is empty and not whole. */
static Chunk find_chunk(ByteSpan file, const char *name) {
    bool big_endian = bytes_match(file, 0, "RIFX");
    for (uint64_t at = RIFF_HEADER; at + CHUNK_HEADER <= file.size;) {
        uint64_t length = bytes_number(file, at + 4, 4, big_endian);
        if (bytes_match(file, 0, "RF64") && bytes_match(file, at, "data"))
            length = bytes_number(file, RF64_DATA_LENGTH_AT, 4, false);
        ByteSpan body = bytes_part(file, at + CHUNK_HEADER, length);
        if (bytes_match(file, at, name))
            return (Chunk){body, big_endian, body.size == length || length >= UNKNOWN_LENGTH};
        at += CHUNK_HEADER + length + length % 2;
    }
    return (Chunk){0};
}

static uint32_t field(Chunk chunk, unsigned at, unsigned size) {
    return bytes_number(chunk.body, at, size, chunk.big_endian);
}

/* The first loop of a sampler chunk, which gives its last frame and not its end. */
static LoopTags loop_of(Chunk sampler) {
    enum { LOOP_COUNT_AT = 28, FIRST_FRAME_AT = 44, LAST_FRAME_AT = 48 };
    if (field(sampler, LOOP_COUNT_AT, 4) == 0 || field(sampler, LAST_FRAME_AT, 4) == 0) return (LoopTags){0};
    return (LoopTags){field(sampler, FIRST_FRAME_AT, 4), (uint64_t)field(sampler, LAST_FRAME_AT, 4) + 1, 0};
}

/* The channels are in the order of the mask's bits. A mask that names too few is ignored. */
static void assign_speakers(Wav *wav) {
    static const char by_bit[] = "LRCBlrLRclrCLCRlcr";
    unsigned count = 0;
    for (unsigned bit = 0; by_bit[bit] && count < CHANNEL_LIMIT; bit++)
        if (wav->reader.fmt.channelMask >> bit & 1) wav->speakers[count++] = by_bit[bit];
    if (count >= wav->decoder.channels) wav->decoder.speakers = wav->speakers;
}

static size_t read_block(Decoder *decoder, float *samples) {
    ma_dr_wav *reader = &((Wav *)decoder)->reader;
    return (size_t)ma_dr_wav_read_pcm_frames_f32(reader, DECODER_BLOCK / decoder->channels, samples);
}

static bool seek(Decoder *decoder, uint64_t frame) {
    ma_dr_wav *reader = &((Wav *)decoder)->reader;
    return ma_dr_wav_seek_to_pcm_frame(reader, frame);
}

static void close_decoder(Decoder *decoder) {
    ma_dr_wav_uninit(&((Wav *)decoder)->reader);
    free(decoder);
}

static bool is_decodable(unsigned encoding) {
    return encoding == MA_DR_WAVE_FORMAT_PCM || encoding == MA_DR_WAVE_FORMAT_IEEE_FLOAT ||
           encoding == MA_DR_WAVE_FORMAT_ADPCM || encoding == MA_DR_WAVE_FORMAT_DVI_ADPCM ||
           encoding == MA_DR_WAVE_FORMAT_ALAW || encoding == MA_DR_WAVE_FORMAT_MULAW;
}

Decoder *wav_open(ByteSpan file, Error *error) {
    enum { SUBFORMAT_AT = 24 };
    Chunk format = find_chunk(file, "fmt "), data = find_chunk(file, "data");
    if (!data.is_whole) return refuse_as_cut_short(error);
    unsigned encoding = field(format, 0, 2);
    if (encoding == MA_DR_WAVE_FORMAT_EXTENSIBLE) encoding = field(format, SUBFORMAT_AT, 2);
    if (encoding == ENCODING_MP2 || encoding == ENCODING_MP3) return mp3_open(data.body, error);
    Wav *wav = memory_zeroed(1, sizeof *wav);
    ma_dr_wav *reader = &wav->reader;
    if (!is_decodable(encoding) || !ma_dr_wav_init_memory(reader, file.start, file.size, NULL)) {
        free(wav);
        char detail[32];
        snprintf(detail, sizeof detail, "WAV encoding 0x%04x", encoding);
        return refuse_as_undecodable(detail, error);
    }
    wav->decoder =
        (Decoder){read_block, seek, close_decoder, .channels = reader->channels, .rate = reader->sampleRate};
    if (reader->dataChunkDataSize == data.body.size) wav->decoder.length = reader->totalPCMFrameCount;
    assign_speakers(wav);
    tags_set_loop(&wav->decoder, loop_of(find_chunk(file, "smpl")));
    return &wav->decoder;
}
