#include "audio/load.h"

#include "assets/cache.h"
#include "audio/device.h"
#include "audio/samples.h"
#include "audio/sdl_mixer.h"
#include "audio/sound_file.h"
#include "base/maths.h"
#include "platform/byte_order.h"
#include "platform/quiet.h"

#include <assert.h>
#include <string.h>

enum { WAV_HEADER_SIZE = 44 };

/* About what an open stream's decoder keeps. */
enum { DECODER_BYTES = 256 << 10 };

static bool decoder_error(Error *error) {
    return error_set(error, "it is damaged, or of a kind that cannot be decoded (%s)", SDL_GetError());
}

static SDL_RWops *reader_of(const FileData *data) {
    return SDL_RWFromConstMem(data->bytes, (int)data->size);
}

static Mix_Music *open_stream(const FileData *data, double *seconds, Error *error) {
    Mix_Music *stream = mix.LoadMUS_RW(reader_of(data), true);
    if (stream)
        *seconds = mix.MusicDuration(stream);
    else
        decoder_error(error);
    return stream;
}

static bool decode(const FileData *data, SoundFormat format, Clip *clip, Error *error) {
    if (format != SOUND_MP3) return samples_decode(data, clip, error);
    double seconds = 0;
    Mix_Music *stream = open_stream(data, &seconds, error);
    mix.FreeMusic(stream);
    if (!stream || !samples_check_length(seconds, error)) return false;
    Mix_Chunk *chunk = mix.LoadWAV_RW(reader_of(data), true);
    if (!chunk) return decoder_error(error);
    Clip decoded = {(Frame *)(void *)chunk->abuf, chunk->alen / sizeof(Frame)};
    bool whole = decoded.count > 0;
    if (whole) *clip = decoded, chunk->allocated = false;
    mix.FreeChunk(chunk);
    return whole || error_set(error, "it is cut short");
}

/* Rewrites a WAV or FLAC file as a WAV in the mix's own format, which SDL2_mixer can always stream. */
static bool rewrite_wav(FileData *data, Error *error) {
    Clip clip = {0};
    if (!samples_decode(data, &clip, error)) return false;
    Uint32 size = (Uint32)(clip.count * sizeof(Frame));
    FileData plain;
    bool allocated = file_data_allocate(&plain, WAV_HEADER_SIZE + size, FILE_SIZE_LIMIT, error);
    if (allocated) {
        const Uint32 header[] = {SDL_FOURCC('R', 'I', 'F', 'F'),
                                 WAV_HEADER_SIZE - 8 + size,
                                 SDL_FOURCC('W', 'A', 'V', 'E'),
                                 SDL_FOURCC('f', 'm', 't', ' '),
                                 16,
                                 /* PCM, in two channels */ 1 | 2 << 16,
                                 MIX_RATE,
                                 MIX_RATE * sizeof(Frame),
                                 /* of 16 bits */ sizeof(Frame) | 16 << 16,
                                 SDL_FOURCC('d', 'a', 't', 'a'),
                                 size};
        static_assert(sizeof header == WAV_HEADER_SIZE && IS_LITTLE_ENDIAN, "a WAV file is little-endian");
        memcpy(plain.bytes, header, sizeof header);
        memcpy(plain.bytes + sizeof header, clip.frames, size);
        free(data->bytes);
        *data = plain;
    }
    SDL_free(clip.frames);
    return allocated;
}

static void replace_clip(Clip *clip, Clip other) {
    mixer_exchange_clip(clip, &other);
    SDL_free(other.frames);
}

static void replace_track(Track *track, Track other) {
    mixer_exchange_track(track, &other);
    mix.FreeMusic(other.stream);
    free(other.bytes);
}

static bool fill_clip(void *asset, FileData *data, SoundFormat format, Error *error) {
    Clip clip = {0};
    if (!decode(data, format, &clip, error)) return false;
    replace_clip(asset, clip);
    return true;
}

static bool fill_track(void *asset, FileData *data, SoundFormat format, Error *error) {
    double seconds = 0;
    if ((format == SOUND_WAV || format == SOUND_FLAC) && !rewrite_wav(data, error)) return false;
    Mix_Music *stream = open_stream(data, &seconds, error);
    if (!stream || !samples_check_length(lesser(seconds, 1), error)) {
        mix.FreeMusic(stream);
        return false;
    }
    replace_track(asset, (Track){stream, data->bytes, data->size});
    data->bytes = NULL;
    return true;
}

typedef bool Filler(void *asset, FileData *data, SoundFormat format, Error *error);

static bool load_with(Filler *fill, void *asset, const char *path, FileData *data, Error *error) {
    Error cause;
    SoundFormat format = SOUND_WAV;
    if (sound_file_identify(data, &format, &cause) && device_open(&cause)) {
        int saved = quiet_begin(stderr);
        bool filled = fill(asset, data, format, &cause);
        quiet_end(stderr, saved);
        if (filled) return true;
    }
    return error_set(error, "cannot load the sound '%s': %s", path, cause.message);
}

static bool load_clip(void *asset, const char *path, FileData *data, Error *error) {
    return load_with(fill_clip, asset, path, data, error);
}

static bool load_track(void *asset, const char *path, FileData *data, Error *error) {
    return load_with(fill_track, asset, path, data, error);
}

static void dispose_clip(void *asset) {
    replace_clip(asset, (Clip){0});
}

static void dispose_track(void *asset) {
    replace_track(asset, (Track){0});
}

static size_t clip_bytes(const void *asset) {
    return ((const Clip *)asset)->count * sizeof(Frame);
}

static size_t track_bytes(const void *asset) {
    return ((const Track *)asset)->size + DECODER_BYTES;
}

static bool clip_is_playing(const void *asset) {
    return mixer_uses_clip(asset);
}

static bool track_is_playing(const void *asset) {
    return mixer_uses_track(asset);
}

Clip *clip_get(const char *path, Error *error) {
    static const AssetKind kind = {sizeof(Clip),    load_clip, dispose_clip, clip_bytes,
                                   clip_is_playing, NULL,      NULL,         NULL};
    return cache_get(&kind, path, error);
}

Track *track_get(const char *path, Error *error) {
    static const AssetKind kind = {sizeof(Track),    load_track, dispose_track, track_bytes,
                                   track_is_playing, NULL,       NULL,          NULL};
    return cache_get(&kind, path, error);
}
