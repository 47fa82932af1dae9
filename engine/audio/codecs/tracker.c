/* MOD, XM, S3M and IT modules, which libxmp plays. A module loops by itself, so that its notes ring on. */
#include "audio/codecs/codecs.h"
#include "audio/frame.h"
#include "base/array.h"
#include "base/memory.h"

#include <SDL.h>
#include <stdlib.h>
#include <xmp.h>

enum { MOD_SIGNATURE_AT = 1080, SIGNATURE_SIZE = 4 };

/* The most that is played unheard to reach a place within a pattern. A usual one has 384 ticks. */
enum { TICK_LIMIT = 8192 };

typedef struct Tracker {
    Decoder decoder;
    xmp_context player;
    struct xmp_frame_info tick; /* The last that was played. */
    size_t used, count;         /* Of its frames. */
} Tracker;

/* This build of libxmp knows each layout of MOD by only one of its signatures. NULL for those, and for
 * others. */
static const char *usual_signature(ByteSpan file) {
    static const char *const aliases[][2] = {{"M!K!", "M.K."}, {"M&K!", "M.K."}, {"N.T.", "M.K."},
                                             {"FLT4", "M.K."}, {"CD61", "6CHN"}, {"CD81", "8CHN"},
                                             {"OKTA", "8CHN"}, {"OCTA", "8CHN"}};
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (bytes_match(file, MOD_SIGNATURE_AT, aliases[i][0])) return aliases[i][1];
    return NULL;
}

bool tracker_recognise(ByteSpan file) {
    return usual_signature(file) || xmp_test_module_from_memory(file.start, (long)file.size, NULL) == 0;
}

static bool play_tick(Tracker *tracker) {
    tracker->used = tracker->count = 0;
    if (xmp_play_frame(tracker->player) != 0) return false;
    xmp_get_frame_info(tracker->player, &tracker->tick);
    tracker->count = (size_t)tracker->tick.buffer_size / sizeof(Frame);
    return tracker->count > 0;
}

static size_t read_block(Decoder *decoder, float *samples) {
    Tracker *tracker = (Tracker *)decoder;
    if (tracker->used == tracker->count && !play_tick(tracker)) return 0;
    if (tracker->tick.loop_count > 0 && !decoder->loops) return 0;
    size_t count = SDL_min(tracker->count - tracker->used, DECODER_BLOCK / 2);
    const int16_t *played = (const int16_t *)tracker->tick.buffer + 2 * tracker->used;
    for (size_t i = 0; i < 2 * count; i++) samples[i] = (float)played[i] / 32768;
    tracker->used += count;
    return count;
}

static bool restart(Tracker *tracker, int rate) {
    tracker->used = tracker->count = 0;
    tracker->tick.loop_count = 0;
    return xmp_start_player(tracker->player, rate, 0) == 0 &&
           xmp_set_player(tracker->player, XMP_PLAYER_INTERP, XMP_INTERP_SPLINE) == 0;
}

/* The time that the last tick ends at. */
static uint64_t frames_played(const Tracker *tracker) {
    return (uint64_t)SDL_max(tracker->tick.time, 0) * MIX_RATE / 1000;
}

/* libxmp seeks to the start of a pattern, and the rest is played unheard. */
static bool seek(Decoder *decoder, uint64_t frame) {
    Tracker *tracker = (Tracker *)decoder;
    if (!restart(tracker, MIX_RATE)) return false;
    if (frame == 0) return true;
    xmp_seek_time(tracker->player, (int)(frame * 1000 / MIX_RATE));
    for (int ticks = 0; ticks < TICK_LIMIT && play_tick(tracker) && tracker->tick.loop_count == 0; ticks++) {
        if (frames_played(tracker) <= frame) continue;
        tracker->used = tracker->count - (size_t)SDL_min(frames_played(tracker) - frame, tracker->count);
        break;
    }
    return true;
}

static void close_decoder(Decoder *decoder) {
    xmp_free_context(((Tracker *)decoder)->player);
    free(decoder);
}

static void mute(Tracker *tracker, bool muted) {
    for (int channel = 0; channel < XMP_MAX_CHANNELS; channel++)
        xmp_channel_mute(tracker->player, channel, muted);
}

/* Plays the last pattern silently, to see where it leads. */
static bool measure(Tracker *tracker) {
    if (!restart(tracker, XMP_MIN_SRATE)) return false;
    xmp_get_frame_info(tracker->player, &tracker->tick);
    int milliseconds = SDL_max(tracker->tick.total_time, 0);
    tracker->decoder.length = (uint64_t)milliseconds * MIX_RATE / 1000;
    mute(tracker, true);
    xmp_seek_time(tracker->player, milliseconds);
    for (int ticks = 0; ticks < TICK_LIMIT && tracker->tick.loop_count == 0 && play_tick(tracker);) ticks++;
    mute(tracker, false); /* A restart mutes again those that the module does. */
    int start = tracker->tick.time - tracker->tick.frame_time / 1000;
    if (tracker->tick.loop_count > 0 && start > 1 && start < milliseconds)
        tracker->decoder.loop_start = (uint64_t)start * MIX_RATE / 1000;
    return true;
}

/* libxmp keeps nothing of the file. */
static bool load(xmp_context player, ByteSpan file) {
    const char *signature = usual_signature(file);
    uint8_t *copy = signature ? memcpy(memory_zeroed(file.size, 1), file.start, file.size) : NULL;
    if (copy) memcpy(copy + MOD_SIGNATURE_AT, signature, SIGNATURE_SIZE);
    bool loaded = xmp_load_module_from_memory(player, copy ? copy : file.start, (long)file.size) == 0;
    free(copy);
    return loaded;
}

Decoder *tracker_open(ByteSpan file, Error *error) {
    Tracker *tracker = memory_zeroed(1, sizeof *tracker);
    *tracker =
        (Tracker){{read_block, seek, close_decoder, 2, .rate = MIX_RATE}, .player = xmp_create_context()};
    if (!tracker->player) memory_exhausted();
    if (load(tracker->player, file) && measure(tracker) && restart(tracker, MIX_RATE))
        return &tracker->decoder;
    close_decoder(&tracker->decoder);
    return refuse_as_undecodable("its patterns or instruments are wrong", error);
}
