#include "audio/mixer.h"

#include "platform/lock.h"
#include "platform/speaker.h"

#include <math.h>
#include <string.h>

static const float LIMITER_RECOVERY = 5.0F / MIX_RATE;

/* The lock guards all below it, and the stream of the track that is playing. */
static Lock lock;
static Voice voices[VOICE_LIMIT]; /* Oldest first. */
static size_t voice_count;
static MusicPlayer player = {.bus = {.id = MUSIC_BUS, .volume = 1}};
static float wanted_volume = 1, volume = 1, limiter = 1;

static void fill_speaker(int16_t *samples, size_t frames) {
    mixer_fill((Frame *)(void *)samples, frames);
}

bool mixer_open(Error *error) {
    return speaker_open(MIX_RATE, fill_speaker, error);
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
    voices[voice_count++] = voice_start(cue);
    lock_release(&lock);
}

void mixer_adjust(Cue cue) {
    lock_acquire(&lock);
    for (Voice *voice = voices; voice < voices + voice_count; voice++)
        if (voice->cue.source == cue.source && voice->cue.adjustable && !voice->stopping)
            voice_adjust(voice, cue);
    lock_release(&lock);
}

void mixer_stop(uint64_t source, bool only_adjustable) {
    lock_acquire(&lock);
    for (Voice *voice = voices; voice < voices + voice_count; voice++)
        if (voice->cue.source == source && (voice->cue.adjustable || !only_adjustable))
            voice->stopping = true;
    lock_release(&lock);
}

void mixer_start_music(Music music, double seconds) {
    lock_acquire(&lock);
    music_player_start(&player, music, seconds);
    lock_release(&lock);
}

void mixer_adjust_music(Music music) {
    lock_acquire(&lock);
    music_player_adjust(&player, music);
    lock_release(&lock);
}

void mixer_seek_music(double seconds) {
    lock_acquire(&lock);
    music_player_seek(&player, seconds);
    lock_release(&lock);
}

void mixer_keep_music_to(double seconds) {
    lock_acquire(&lock);
    music_player_keep_to(&player, seconds);
    lock_release(&lock);
}

void mixer_stop_all(void) {
    lock_acquire(&lock);
    music_player_start(&player, (Music){0}, 0);
    for (size_t i = 0; i < voice_count; i++) voices[i].stopping = true;
    lock_release(&lock);
}

void mixer_set_bus(Bus bus) {
    lock_acquire(&lock);
    if (bus.id == MUSIC_BUS) player.bus = bus;
    for (Voice *voice = voices; voice < voices + voice_count; voice++)
        if (voice->cue.bus.id == bus.id) voice->cue.bus = bus;
    lock_release(&lock);
}

void mixer_set_volume(double new_volume) {
    lock_acquire(&lock);
    wanted_volume = (float)new_volume;
    if (voice_count == 0 && !player.playing) volume = wanted_volume;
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
    bool used = player.playing == track || player.wanted.track == track;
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
        if (voices[i].cue.clip->frames) voices[kept++] = voices[i];
    voice_count = kept;
    lock_release(&lock);
}

Stream *mixer_exchange_stream(Track *track, Stream *stream) {
    lock_acquire(&lock);
    Stream *old = track->stream;
    track->stream = stream;
    music_player_follow_track(&player, track);
    lock_release(&lock);
    return old;
}

static void add_voices(Stereo *block, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < voice_count; i++)
        if (voice_add(&voices[i], block, count)) voices[kept++] = voices[i];
    voice_count = kept;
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
        frames[i] = frame_rounded((Stereo){block[i].left * gain, block[i].right * gain});
    }
    volume = wanted_volume;
}

void mixer_fill(Frame *frames, size_t count) {
    lock_acquire(&lock);
    for (size_t done = 0; done < count; done += BLOCK_FRAMES) {
        Stereo block[BLOCK_FRAMES];
        size_t size = count - done < BLOCK_FRAMES ? count - done : BLOCK_FRAMES;
        music_player_fill(&player, block, size);
        add_voices(block, size);
        write_limited(frames + done, block, size);
    }
    lock_release(&lock);
}
