#include "audio/load.h"

#include "assets/cache.h"
#include "platform/speaker.h"

#include <stdlib.h>

static void fill_speaker(int16_t *samples, size_t frames) {
    mixer_fill((Frame *)(void *)samples, frames);
}

enum { CLIP_MINUTES_LIMIT = 20, CLIP_FRAME_LIMIT = CLIP_MINUTES_LIMIT * 60 * MIX_RATE };

/* About what an open stream keeps. */
enum { STREAM_BYTES = 256 << 10 };

static bool refuse_length(double seconds, Error *error) {
    return error_set(error, "it lasts %.0f minutes or more, and the limit is %d unless it is played as music",
                     seconds / 60, CLIP_MINUTES_LIMIT);
}

/* The caller frees the frames, also after a failure. */
static bool read_clip(Stream *stream, Clip *clip, Error *error) {
    double seconds = stream_seconds(stream);
    if (seconds > CLIP_MINUTES_LIMIT * 60) return refuse_length(seconds, error);
    for (size_t room = (size_t)((seconds + 0.1) * MIX_RATE);; room += room / 2) {
        Frame *frames = realloc(clip->frames, room * sizeof *frames);
        if (!frames) return error_set(error, "there is no room for its %zu samples", room);
        clip->frames = frames;
        clip->count += stream_read(stream, frames + clip->count, room - clip->count);
        if (clip->count > CLIP_FRAME_LIMIT) return refuse_length((double)clip->count / MIX_RATE, error);
        if (clip->count < room) break;
    }
    if (stream_failed(stream) || clip->count == 0) return error_set(error, "it is damaged or cut short");
    Frame *fitted = realloc(clip->frames, clip->count * sizeof *fitted);
    if (fitted) clip->frames = fitted;
    return true;
}

static void replace_clip(Clip *clip, Clip other) {
    mixer_exchange_clip(clip, &other);
    free(other.frames);
}

static void replace_track(Track *track, Track other) {
    mixer_exchange_track(track, &other);
    stream_close(other.stream);
    free(other.bytes);
}

static Stream *open_stream(const FileData *data, Error *error) {
    Stream *stream = stream_open((ByteSpan){(const uint8_t *)data->bytes, data->size}, error);
    if (!stream || speaker_open(MIX_RATE, fill_speaker, error)) return stream;
    stream_close(stream);
    return NULL;
}

static bool refuse(const char *path, const Error *cause, Error *error) {
    return error_set(error, "cannot load the sound '%s': %s", path, cause->message);
}

static bool load_clip(void *asset, const char *path, FileData *data, Error *error) {
    Error cause;
    Clip clip = {0};
    Stream *stream = open_stream(data, &cause);
    bool loaded = stream && read_clip(stream, &clip, &cause);
    stream_close(stream);
    if (loaded)
        replace_clip(asset, clip);
    else
        free(clip.frames);
    return loaded || refuse(path, &cause, error);
}

static bool load_track(void *asset, const char *path, FileData *data, Error *error) {
    Error cause;
    Stream *stream = open_stream(data, &cause);
    if (!stream) return refuse(path, &cause, error);
    replace_track(asset, (Track){stream, data->bytes, data->size});
    data->bytes = NULL;
    return true;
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
    return ((const Track *)asset)->size + STREAM_BYTES;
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
