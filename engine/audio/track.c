#include "audio/track.h"

#include "assets/cache.h"
#include "audio/mixer.h"
#include "base/hash.h"
#include "base/memory.h"
#include "platform/thread.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* About what an open stream keeps. */
enum { STREAM_BYTES = 256 << 10 };

/* A large file is taken to play straight on for this long, so that asking early need not wait for it. */
static const double OPENING_SECONDS = 2;

/* While there is a thread, the main one touches only `size` and `thread`. */
typedef struct TrackFile {
    size_t size;
    Thread *thread;
    DetachedFile *source;
    char *path;
    FileData data; /* What the stream reads. */
    Timing timing;
    Error error;
} TrackFile;

/* Whether the request that is under way may leave the reading to a thread. */
static bool may_defer;

static Stream *open_stream(const FileData *data, const char *path, Error *error) {
    Error cause;
    Stream *stream = stream_open((ByteSpan){(const uint8_t *)data->bytes, data->size}, MIX_RATE, &cause);
    if (!stream) error_set(error, "cannot load the sound '%s': %s", path, cause.message);
    return stream;
}

static const TrackFile *await(TrackFile *file) {
    while (file->thread && !thread_finish(file->thread, 1)) continue;
    file->thread = NULL;
    return file;
}

static void replace(Track *track, Stream *stream, TrackFile *file) {
    if (track->file) await(track->file);
    stream_close(mixer_exchange_stream(track, stream));
    if (track->file) free(track->file->data.bytes), free(track->file->path);
    free(track->file);
    track->file = file;
}

static bool load(void *asset, const char *path, FileData *data, Error *error) {
    Stream *stream = open_stream(data, path, error);
    if (!stream) return false;
    TrackFile *file = memory_zeroed(1, sizeof *file);
    *file = (TrackFile){.size = data->size, .data = *data, .timing = stream_timing(stream)};
    data->bytes = NULL;
    replace(asset, stream, file);
    return true;
}

static void load_deferred(void *asset) {
    TrackFile *file = ((Track *)asset)->file;
    Error cause;
    Stream *stream = NULL;
    if (files_read_detached(file->source, &file->data, &cause))
        stream = open_stream(&file->data, file->path, &file->error);
    else
        error_set(&file->error, "cannot read '%s': %s", file->path, cause.message);
    if (!stream) return;
    file->timing = stream_timing(stream);
    mixer_exchange_stream(asset, stream);
}

static bool defer(void *asset, const char *path) {
    uint64_t size = 0;
    DetachedFile *source = may_defer ? files_detach(path, LARGE_TRACK_BYTES + 1, &size) : NULL;
    if (!source) return false;
    TrackFile *file = ((Track *)asset)->file = memory_zeroed(1, sizeof *file);
    *file = (TrackFile){(size_t)size, .source = source, .path = memory_copy_string(path), .timing.rate = 1};
    file->thread = thread_start(load_deferred, asset);
    if (!file->thread) load_deferred(asset);
    return true;
}

static void dispose(void *asset) {
    replace(asset, NULL, NULL);
}

static size_t bytes(const void *asset) {
    return ((const Track *)asset)->file->size + STREAM_BYTES;
}

static uint64_t measures(const void *asset) {
    Timing timing = await(((const Track *)asset)->file)->timing;
    char text[96];
    int size = snprintf(text, sizeof text, "%" PRIu64 " %" PRIu64 " %" PRIu64 " %u", timing.length,
                        timing.loop_start, timing.loop_end, timing.rate);
    return hash_bytes(text, (size_t)size);
}

static bool is_playing(const void *asset) {
    return mixer_uses_track(asset);
}

static bool is_good(const Track *track, Error *error) {
    const Error *found = &await(track->file)->error;
    if (found->message[0]) *error = *found;
    return !found->message[0];
}

Track *track_get(const char *path, bool waits, Error *error) {
    static const AssetKind kind = {.size = sizeof(Track),
                                   .load = load,
                                   .defer = defer,
                                   .dispose = dispose,
                                   .bytes = bytes,
                                   .is_busy = is_playing,
                                   .measures = measures};
    may_defer = !waits;
    Track *track = cache_get(&kind, path, error);
    may_defer = false;
    return track && (!waits || is_good(track, error)) && mixer_open(error) ? track : NULL;
}

static bool is_opening(const Track *track, double seconds) {
    return track->file->size > LARGE_TRACK_BYTES && seconds < OPENING_SECONDS;
}

double track_position(const Track *track, double seconds, bool loops) {
    return is_opening(track, seconds) ? seconds : timing_position(await(track->file)->timing, seconds, loops);
}

double track_seconds(const Track *track) {
    Timing timing = await(track->file)->timing;
    return (double)timing.length / timing.rate;
}

bool track_has_ended(const Track *track, double seconds) {
    return !is_opening(track, seconds) && seconds >= track_seconds(track);
}

bool track_check(const Track *track, double seconds, Error *error) {
    return is_opening(track, seconds) || is_good(track, error);
}
