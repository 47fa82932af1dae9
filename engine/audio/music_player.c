#include "audio/music_player.h"

#include "audio/voice.h"
#include "base/maths.h"

static const double SHORTEST_FADE = 0.005; /* Seconds. A faster change of volume is heard as a click. */

/* In seconds: how far the music may be from where it should, and for how long it may be further. */
static const double DRIFT_LIMIT = 0.05, DRIFT_PATIENCE = 0.5;

static double gain_goal(const MusicPlayer *player) {
    return player->is_changing ? 0 : player->wanted.volume;
}

static float level_goal(const MusicPlayer *player) {
    return player->bus.paused || player->is_seeking ? 0 : (float)player->bus.volume;
}

static void aim(MusicPlayer *player) {
    double seconds = player->is_changing ? -player->seconds : player->wanted.fade;
    player->slope = fabs(gain_goal(player) - player->gain) / (greater(seconds, SHORTEST_FADE) * MIX_RATE);
}

void music_player_start(MusicPlayer *player, Music music, double seconds) {
    player->seconds = seconds;
    player->is_changing = true;
    player->has_drifted = false;
    music_player_adjust(player, music);
}

void music_player_adjust(MusicPlayer *player, Music music) {
    player->wanted = music;
    aim(player);
}

void music_player_seek(MusicPlayer *player, double seconds) {
    player->seconds = seconds;
    player->is_seeking = true;
    player->has_drifted = false;
}

void music_player_keep_to(MusicPlayer *player, double seconds) {
    bool is_settled = player->wanted.track && !player->is_changing && !player->is_seeking && seconds >= 0;
    if (!player->has_drifted) player->drifted_since = seconds;
    player->has_drifted = is_settled && fabs(player->seconds - seconds) > DRIFT_LIMIT;
    if (player->has_drifted && seconds - player->drifted_since >= DRIFT_PATIENCE)
        music_player_seek(player, seconds);
}

void music_player_follow_track(MusicPlayer *player, const Track *track) {
    if (player->playing == track) player->playing = NULL;
    if (player->wanted.track != track) return;
    player->is_changing = true;
    if (!track->stream) player->wanted.track = NULL;
}

/* A change waits for the last music to be silent and for the next one's file; a seek, for the dip. */
static void follow_requests(MusicPlayer *player) {
    if (!player->is_changing && !player->is_seeking) return;
    if (player->playing && player->gain > 0 && player->level > 0) return;
    const Music *wanted = &player->wanted;
    player->playing = NULL;
    if (!wanted->track || !wanted->track->stream || player->seconds < 0) return;
    if (player->is_changing) player->gain = wanted->fade == 0 ? wanted->volume : 0;
    bool was_changing = player->is_changing;
    player->is_changing = player->is_seeking = false;
    if (was_changing) aim(player);
    player->level = player->seconds > 0 ? 0 : level_goal(player);
    player->playing = wanted->track;
    stream_seek(wanted->track->stream, player->seconds, wanted->loops);
}

void music_player_fill(MusicPlayer *player, Stereo *block, size_t count) {
    follow_requests(player);
    memset(block, 0, count * sizeof *block);
    if (player->bus.paused && player->level == 0) return;
    Frame frames[BLOCK_FRAMES] = {0};
    if (player->playing && stream_read(player->playing->stream, frames, count) < count)
        player->playing = NULL;
    double goal = gain_goal(player), seconds = (double)count / MIX_RATE;
    float level = player->level, level_slope = (level_goal(player) - level) / (float)count;
    for (size_t i = 0; i < count; i++) {
        player->gain = clamp(goal, player->gain - player->slope, player->gain + player->slope);
        level += level_slope;
        float gain = (float)player->gain * level;
        block[i] = (Stereo){(float)frames[i].left * gain, (float)frames[i].right * gain};
    }
    player->level = level_goal(player);
    if (player->seconds < 0)
        player->seconds = lesser(0, player->seconds + seconds);
    else if (!player->is_changing && !player->is_seeking)
        player->seconds += seconds;
}
