#include "audio/load.h"

#include "base/memory.h"
#include "platform/speaker.h"

#include <stdlib.h>

static void fill_speaker(int16_t *samples, size_t frames) {
    mixer_fill((Frame *)(void *)samples, frames);
}

enum { CLIP_MINUTES_LIMIT = 20, CLIP_FRAME_LIMIT = CLIP_MINUTES_LIMIT * 60 * MIX_RATE };

/* About a millisecond's decoding. */
enum { FRAMES_AT_A_TIME = 8192 };

/* About what an open stream keeps. */
enum { STREAM_BYTES = 256 << 10 };

static bool refuse_length(double seconds, Error *error) {
    return error_set(error, "it lasts %.0f minutes or more, and the limit is %d unless it is played as music",
                     seconds / 60, CLIP_MINUTES_LIMIT);
}

typedef struct ClipWork {
    const char *path;
    Stream *stream;
    Clip clip;
    size_t room; /* In `clip.frames`. */
    Error cause;
    bool has_failed, has_ended;
} ClipWork;

static bool make_room(ClipWork *work) {
    double seconds = stream_seconds(work->stream);
    if (seconds > CLIP_MINUTES_LIMIT * 60) return refuse_length(seconds, &work->cause);
    work->room = work->room ? work->room + work->room / 2 : (size_t)((seconds + 0.1) * MIX_RATE);
    Frame *frames = realloc(work->clip.frames, work->room * sizeof *frames);
    if (!frames) return error_set(&work->cause, "there is no room for its %zu samples", work->room);
    work->clip.frames = frames;
    return true;
}

static bool read_some(ClipWork *work) {
    Clip *clip = &work->clip;
    if (clip->count == work->room && !make_room(work)) return false;
    size_t wanted = work->room - clip->count < FRAMES_AT_A_TIME ? work->room - clip->count : FRAMES_AT_A_TIME;
    size_t count = stream_read(work->stream, clip->frames + clip->count, wanted);
    clip->count += count;
    if (clip->count > CLIP_FRAME_LIMIT) return refuse_length((double)clip->count / MIX_RATE, &work->cause);
    if (count == wanted) return true;
    work->has_ended = true;
    if (stream_failed(work->stream) || clip->count == 0)
        return error_set(&work->cause, "it is damaged or cut short");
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

static void *begin_clip(const char *path, const FileData *data) {
    ClipWork *work = memory_zeroed(1, sizeof *work);
    work->path = path;
    work->stream = open_stream(data, &work->cause);
    return work;
}

static double proceed_with_clip(void *self) {
    ClipWork *work = self;
    work->has_failed = !work->stream || !read_some(work);
    return work->has_failed || work->has_ended ? 1 : (double)work->clip.count / (double)(work->room + 1);
}

static bool end_clip(void *self, void *asset, Error *error) {
    ClipWork *work = self;
    bool loaded = asset && (!work->has_failed || refuse(work->path, &work->cause, error));
    stream_close(work->stream);
    if (loaded)
        replace_clip(asset, work->clip);
    else
        free(work->clip.frames);
    free(work);
    return loaded;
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

const AssetKind clip_kind = {.size = sizeof(Clip),
                             .dispose = dispose_clip,
                             .bytes = clip_bytes,
                             .is_busy = clip_is_playing,
                             .decoder = &(const AssetDecoder){begin_clip, proceed_with_clip, end_clip}};

Clip *clip_get(const char *path, Error *error) {
    return cache_get(&clip_kind, path, error);
}

Track *track_get(const char *path, Error *error) {
    static const AssetKind kind = {.size = sizeof(Track),
                                   .load = load_track,
                                   .dispose = dispose_track,
                                   .bytes = track_bytes,
                                   .is_busy = track_is_playing};
    return cache_get(&kind, path, error);
}
