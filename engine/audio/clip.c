#include "audio/clip.h"

#include "audio/mixer.h"
#include "base/memory.h"

#include <SDL.h>
#include <stdlib.h>

/* A file at a higher rate may have no more frames than one at this rate. */
enum { MINUTES_LIMIT = 20, USUAL_RATE = 48000 };

/* About a millisecond's decoding. */
enum { FRAMES_AT_A_TIME = 8192 };

typedef struct ClipWork {
    const char *path;
    Stream *stream;
    Clip clip;
    size_t count, room; /* In `clip.frames`. */
    Error cause;
    bool has_failed, has_ended;
} ClipWork;

static bool check_length(uint64_t frames, unsigned rate, Error *error) {
    double minutes = (double)frames / rate / 60,
           limit = MINUTES_LIMIT * SDL_min(1, (double)USUAL_RATE / rate);
    return minutes <= limit ||
           error_set(error,
                     "it lasts %.0f minutes or more, and the limit is %.3g unless it is played as music",
                     minutes, limit);
}

static bool make_room(ClipWork *work) {
    Timing declared = stream_timing(work->stream);
    if (!check_length(SDL_max(declared.length, work->count), declared.rate, &work->cause)) return false;
    work->room = work->room ? work->room + work->room / 2 : (size_t)declared.length + FRAMES_AT_A_TIME;
    Frame *frames = realloc(work->clip.frames, work->room * sizeof *frames);
    if (!frames) return error_set(&work->cause, "there is no room for its %zu samples", work->room);
    work->clip.frames = frames;
    return true;
}

static bool finish(ClipWork *work) {
    Clip *clip = &work->clip;
    Timing *timing = &clip->timing;
    work->has_ended = true;
    if (stream_failed(work->stream) || work->count == 0)
        return error_set(&work->cause, "it is damaged or cut short");
    Frame *fitted = realloc(clip->frames, work->count * sizeof *fitted);
    if (fitted) clip->frames = fitted;
    *timing = stream_timing(work->stream);
    if (timing->loop_end == timing->length || timing->loop_end > work->count) timing->loop_end = work->count;
    if (timing->loop_start >= timing->loop_end) timing->loop_start = 0;
    timing->length = work->count;
    return check_length(timing->length, timing->rate, &work->cause);
}

static bool read_some(ClipWork *work) {
    if (work->count == work->room && !make_room(work)) return false;
    Frame *frames = work->clip.frames + work->count;
    size_t wanted = SDL_min(work->room - work->count, FRAMES_AT_A_TIME);
    size_t count = stream_read(work->stream, frames, wanted);
    work->count += count;
    for (size_t i = 0; i < count && work->clip.is_mono; i++)
        work->clip.is_mono = frames[i].left == frames[i].right;
    return count == wanted || finish(work);
}

static void replace(Clip *clip, Clip other) {
    mixer_exchange_clip(clip, &other);
    free(other.frames);
}

static void *begin(const char *path, const FileData *data) {
    ClipWork *work = memory_zeroed(1, sizeof *work);
    work->path = path;
    work->clip.is_mono = true;
    work->stream = stream_open((ByteSpan){(const uint8_t *)data->bytes, data->size}, OWN_RATE, &work->cause);
    return work;
}

static double proceed(void *self) {
    ClipWork *work = self;
    work->has_failed = !work->stream || !read_some(work);
    return work->has_failed || work->has_ended ? 1 : (double)work->count / (double)(work->room + 1);
}

static bool end(void *self, void *asset, Error *error) {
    ClipWork *work = self;
    bool loaded = asset && !work->has_failed && mixer_open(&work->cause);
    if (loaded) replace(asset, work->clip);
    if (!loaded) free(work->clip.frames);
    if (asset && !loaded) error_set(error, "cannot load the sound '%s': %s", work->path, work->cause.message);
    stream_close(work->stream);
    free(work);
    return loaded;
}

static void dispose(void *asset) {
    replace(asset, (Clip){0});
}

static size_t bytes(const void *asset) {
    return (size_t)((const Clip *)asset)->timing.length * sizeof(Frame);
}

static bool is_playing(const void *asset) {
    return mixer_uses_clip(asset);
}

const AssetKind clip_kind = {.size = sizeof(Clip),
                             .dispose = dispose,
                             .bytes = bytes,
                             .is_busy = is_playing,
                             .decoder = &(const AssetDecoder){begin, proceed, end}};

Clip *clip_get(const char *path, Error *error) {
    return cache_get(&clip_kind, path, error);
}
