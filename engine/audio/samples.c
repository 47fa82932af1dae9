#include "audio/samples.h"

#include "base/maths.h"

#include <SDL.h>
#include <math.h>
#include <sndfile.h>

enum { BLOCK_SAMPLES = 8192, CHANNEL_LIMIT = 8, LOWEST_RATE = 1000, HIGHEST_RATE = 768000 };

static sf_count_t file_size(void *reader) {
    return SDL_RWsize(reader);
}

static sf_count_t file_seek(sf_count_t offset, int whence, void *reader) {
    return SDL_RWseek(reader, offset, whence);
}

static sf_count_t file_read(void *bytes, sf_count_t size, void *reader) {
    return size > 0 ? (sf_count_t)SDL_RWread(reader, bytes, 1, (size_t)size) : 0;
}

static sf_count_t file_tell(void *reader) {
    return SDL_RWtell(reader);
}

bool samples_check_length(double seconds, Error *error) {
    if (!(seconds > 0)) return error_set(error, "it holds no sound, or does not say how much");
    if (seconds <= CLIP_MINUTES_LIMIT * 60) return true;
    return error_set(error, "it lasts %.0f minutes, and the limit is %d but for OGG or MP3 played as music",
                     seconds / 60, CLIP_MINUTES_LIMIT);
}

/* By way of floats, since libsndfile does not scale a file of floats when it is asked for integers. */
static bool read_samples(SNDFILE *file, int16_t *samples, size_t count, int channels) {
    float block[BLOCK_SAMPLES];
    for (size_t done = 0; done < count;) {
        size_t wanted = SDL_min(count - done, (size_t)(BLOCK_SAMPLES - BLOCK_SAMPLES % channels));
        if (sf_read_float(file, block, (sf_count_t)wanted) != (sf_count_t)wanted) return false;
        for (size_t i = 0; i < wanted; i++)
            samples[done++] =
                (int16_t)(isnan(block[i]) ? 0 : clamp(block[i] * 32768.0, INT16_MIN, INT16_MAX));
    }
    return true;
}

static bool convert(SNDFILE *file, const SF_INFO *info, Clip *clip, Error *error) {
    if (info->channels > CHANNEL_LIMIT || info->samplerate < LOWEST_RATE || info->samplerate > HIGHEST_RATE)
        return error_set(error, "it has %d channels at %d Hz, and the limits are %d, and %d to %d Hz",
                         info->channels, info->samplerate, CHANNEL_LIMIT, LOWEST_RATE, HIGHEST_RATE);
    if (!samples_check_length(info->frames == SF_COUNT_MAX ? 0 : (double)info->frames / info->samplerate,
                              error))
        return false;
    SDL_AudioCVT job;
    if (SDL_BuildAudioCVT(&job, AUDIO_S16SYS, (Uint8)info->channels, info->samplerate, AUDIO_S16SYS, 2,
                          MIX_RATE) < 0)
        return error_set(error, "it cannot be converted (%s)", SDL_GetError());
    size_t count = (size_t)info->frames * (size_t)info->channels,
           room = count * sizeof(int16_t) * (size_t)job.len_mult;
    job.buf = room <= INT32_MAX ? SDL_malloc(room) : NULL;
    if (!job.buf) return error_set(error, "there is no room for its %zu samples", count);
    job.len = (int)(count * sizeof(int16_t));
    if (!read_samples(file, (int16_t *)(void *)job.buf, count, info->channels) ||
        SDL_ConvertAudio(&job) < 0 || job.len_cvt < (int)sizeof(Frame)) {
        SDL_free(job.buf);
        return error_set(error, "it is damaged or cut short");
    }
    void *fitted = SDL_realloc(job.buf, (size_t)job.len_cvt);
    *clip = (Clip){fitted ? fitted : (void *)job.buf, (size_t)job.len_cvt / sizeof(Frame)};
    return true;
}

bool samples_decode(const FileData *data, Clip *clip, Error *error) {
    SDL_RWops *reader = SDL_RWFromConstMem(data->bytes, (int)data->size);
    if (!reader) return error_set(error, "%s", SDL_GetError());
    SF_VIRTUAL_IO access = {
        .get_filelen = file_size, .seek = file_seek, .read = file_read, .tell = file_tell};
    SF_INFO info = {0};
    SNDFILE *file = sf_open_virtual(&access, SFM_READ, &info, reader);
    bool decoded =
        file ? convert(file, &info, clip, error)
             : error_set(error, "it is damaged, or of a kind that cannot be decoded (%s)", sf_strerror(NULL));
    if (file) sf_close(file);
    SDL_RWclose(reader);
    return decoded;
}
