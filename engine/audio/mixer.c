#include "audio/mixer.h"

#include "base/maths.h"
#include "platform/lock.h"

#include <math.h>
#include <string.h>

enum { BLOCK_FRAMES = 256, POSITION_BITS = 32 };

static const double SHORTEST_FADE = 0.005; /* Seconds. A faster change of volume is heard as a click. */
static const float LIMITER_RECOVERY = 5.0F / MIX_RATE;

typedef struct Voice {
    Cue cue;
    uint64_t position; /* In frames, with POSITION_BITS of fraction. */
    Stereo gain;       /* Reaches what the cue asks within one block. */
    bool stopping;
} Voice;

/* The lock guards all below it, and the stream of the track that is playing. */
static Lock lock;
static Voice voices[VOICE_LIMIT]; /* Oldest first. */
static size_t voice_count;
static Music wanted, playing;
static Stream *streaming; /* Of the track that is playing or fading out, until it ends. */
static bool music_was_requested;
static double music_gain, music_slope;
static float wanted_volume = 1, volume = 1, limiter = 1;

static Stereo gain_of(Tone tone) {
    return (Stereo){(float)(tone.volume * lesser(1, 1 - tone.pan)),
                    (float)(tone.volume * lesser(1, 1 + tone.pan))};
}

static void drop_oldest_voice(void) {
    size_t oldest = 0;
    while (oldest < voice_count && voices[oldest].cue.loops && !voices[oldest].stopping) oldest++;
    if (oldest == voice_count) oldest = 0;
    voice_count--;
    memmove(voices + oldest, voices + oldest + 1, (voice_count - oldest) * sizeof *voices);
}

void mixer_play(Cue cue) {
    lock_acquire(&lock);
    if (voice_count == VOICE_LIMIT) drop_oldest_voice();
    voices[voice_count++] = (Voice){.cue = cue, .gain = gain_of(cue.tone)};
    lock_release(&lock);
}

void mixer_adjust(Cue cue) {
    lock_acquire(&lock);
    for (Voice *voice = voices; voice < voices + voice_count; voice++)
        if (voice->cue.source == cue.source && voice->cue.adjustable && !voice->stopping) voice->cue = cue;
    lock_release(&lock);
}

void mixer_stop(uint64_t source, bool only_adjustable) {
    lock_acquire(&lock);
    for (Voice *voice = voices; voice < voices + voice_count; voice++)
        if (voice->cue.source == source && (voice->cue.adjustable || !only_adjustable))
            voice->stopping = true;
    lock_release(&lock);
}

static bool is_playing_the_wanted_track(void) {
    return playing.track && playing.track == wanted.track && playing.loops == wanted.loops;
}

static double music_goal(void) {
    return is_playing_the_wanted_track() ? wanted.volume : 0;
}

static void aim_music(void) {
    music_slope = fabs(music_goal() - music_gain) / (greater(wanted.fade, SHORTEST_FADE) * MIX_RATE);
}

void mixer_set_music(Music music) {
    lock_acquire(&lock);
    wanted = music;
    music_was_requested = true;
    aim_music();
    lock_release(&lock);
}

void mixer_stop_all(void) {
    mixer_set_music((Music){0});
    lock_acquire(&lock);
    for (size_t i = 0; i < voice_count; i++) voices[i].stopping = true;
    playing.track = NULL; /* So that the same track, asked for at once, starts again. */
    lock_release(&lock);
}

void mixer_set_volume(double new_volume) {
    lock_acquire(&lock);
    wanted_volume = (float)new_volume;
    if (voice_count == 0 && music_gain == 0) volume = wanted_volume;
    lock_release(&lock);
}

bool mixer_uses_clip(const Clip *clip) {
    lock_acquire(&lock);
    bool used = false;
    for (size_t i = 0; i < voice_count && !used; i++) used = voices[i].cue.clip == clip;
    lock_release(&lock);
    return used;
}

bool mixer_uses_track(const Track *track) {
    lock_acquire(&lock);
    bool used = playing.track == track || wanted.track == track;
    lock_release(&lock);
    return used;
}

void mixer_exchange_clip(Clip *clip, Clip *other) {
    lock_acquire(&lock);
    Clip old = *clip;
    *clip = *other;
    *other = old;
    size_t kept = 0;
    for (size_t i = 0; i < voice_count; i++)
        if (voices[i].cue.clip->count > 0) voices[kept++] = voices[i];
    voice_count = kept;
    lock_release(&lock);
}

void mixer_exchange_track(Track *track, Track *other) {
    lock_acquire(&lock);
    Track old = *track;
    *track = *other;
    *other = old;
    if (streaming == old.stream) streaming = NULL;
    if (playing.track == track) playing.track = NULL, music_gain = 0, music_was_requested = true;
    if (wanted.track == track && !track->stream) wanted.track = NULL;
    lock_release(&lock);
}

/* Adds the voice to the block. False once it has ended. */
static bool add_voice(Voice *voice, Stereo *block, size_t count) {
    const Frame *frames = voice->cue.clip->frames;
    uint64_t length = voice->cue.clip->count, end = length << POSITION_BITS, position = voice->position;
    uint64_t stride = (uint64_t)ldexp(voice->cue.tone.pitch, POSITION_BITS);
    Stereo gain = voice->gain, goal = voice->stopping ? (Stereo){0, 0} : gain_of(voice->cue.tone);
    Stereo slope = {(goal.left - gain.left) / (float)count, (goal.right - gain.right) / (float)count};
    for (size_t i = 0; i < count; i++, position += stride) {
        if (position >= end && !voice->cue.loops) return false;
        if (position >= end) position %= end;
        uint64_t at = position >> POSITION_BITS;
        Frame a = frames[at], b = at + 1 < length    ? frames[at + 1]
                                  : voice->cue.loops ? frames[0]
                                                     : (Frame){0, 0};
        float between = (float)(uint32_t)position * 0x1p-32F;
        gain.left += slope.left;
        gain.right += slope.right;
        block[i].left += gain.left * ((float)a.left + between * (float)(b.left - a.left));
        block[i].right += gain.right * ((float)a.right + between * (float)(b.right - a.right));
    }
    voice->position = position;
    voice->gain = goal;
    return !voice->stopping;
}

static void add_voices(Stereo *block, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < voice_count; i++)
        if (add_voice(&voices[i], block, count)) voices[kept++] = voices[i];
    voice_count = kept;
}

static void begin_with_music(Stereo *block, size_t count) {
    Frame frames[BLOCK_FRAMES] = {0};
    if (streaming && stream_read(streaming, frames, count) < count) streaming = NULL;
    double goal = music_goal();
    for (size_t i = 0; i < count; i++) {
        music_gain = clamp(goal, music_gain - music_slope, music_gain + music_slope);
        block[i] = (Stereo){(float)(frames[i].left * music_gain), (float)(frames[i].right * music_gain)};
    }
}

/* Turns a peak down at once, and the volume up again slowly, instead of cutting the peak off. */
static void write_limited(Frame *frames, const Stereo *block, size_t count) {
    float slope = (wanted_volume - volume) / (float)count;
    for (size_t i = 0; i < count; i++) {
        volume += slope;
        float peak = volume * fmaxf(fabsf(block[i].left), fabsf(block[i].right));
        limiter = fminf(limiter + LIMITER_RECOVERY * limiter, 1);
        if (peak * limiter > INT16_MAX) limiter = INT16_MAX / peak;
        float gain = volume * limiter;
        frames[i] = (Frame){(int16_t)(block[i].left * gain), (int16_t)(block[i].right * gain)};
    }
    volume = wanted_volume;
}

static void follow_music_request(void) {
    if (!music_was_requested) return;
    bool goes_on = is_playing_the_wanted_track();
    if (streaming && !goes_on && music_gain > 0) return; /* It is fading out. */
    music_was_requested = false;
    if (streaming && goes_on) return;
    playing = wanted;
    music_gain = wanted.track && wanted.fade == 0 ? wanted.volume : 0;
    aim_music();
    streaming = wanted.track ? wanted.track->stream : NULL;
    if (streaming) stream_restart(streaming, wanted.loops);
}

void mixer_fill(Frame *frames, size_t count) {
    lock_acquire(&lock);
    for (size_t done = 0; done < count; done += BLOCK_FRAMES) {
        Stereo block[BLOCK_FRAMES];
        size_t size = count - done < BLOCK_FRAMES ? count - done : BLOCK_FRAMES;
        follow_music_request();
        begin_with_music(block, size);
        add_voices(block, size);
        write_limited(frames + done, block, size);
    }
    lock_release(&lock);
}
