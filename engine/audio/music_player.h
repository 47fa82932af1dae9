/* Plays one track at a time, and fades from each to the next. */
#pragma once

#include "audio/stream.h"
#include "scene/sound.h"

/* A sound that is decoded as it plays. */
typedef struct Track {
    Stream *stream;         /* NULL until its file has been read. */
    struct TrackFile *file; /* See track.h. */
} Track;

typedef struct Music {
    const Track *track; /* NULL for silence. */
    double volume;
    double fade; /* Seconds that this music takes to reach its volume. */
    bool loops;
} Music;

/* Zeroed, it is silent, and its bus has no volume. */
typedef struct MusicPlayer {
    Music wanted;
    const Track *playing; /* Until it has ended or faded out. */
    double seconds;       /* That the wanted music has played for; below 0 while it waits. */
    double gain, slope;   /* Of the fade. */
    Bus bus;
    float level; /* Follows the bus, and dips to 0 around a seek. */
    bool is_changing, is_seeking;
    bool has_drifted;     /* At the last music_player_keep_to(), */
    double drifted_since; /* and at each since this time. */
} MusicPlayer;

/* Starts the music as if it had played for that long. Below 0, that is the time that the last has to fade
 * out.
 */
void music_player_start(MusicPlayer *player, Music music, double seconds);

/* Takes the music's volume and fade, and goes on from where it is. */
void music_player_adjust(MusicPlayer *player, Music music);

void music_player_seek(MusicPlayer *player, double seconds);

/* Says how long the music should have played for. It seeks once it has stayed away from that for a while, so
 * the uneven pace of steps and of the device's requests never moves it. */
void music_player_keep_to(MusicPlayer *player, double seconds);

/* Call it when a track has another stream, or none. If it is the wanted one, it goes on at the same time. */
void music_player_follow_track(MusicPlayer *player, const Track *track);

/* Writes up to BLOCK_FRAMES. */
void music_player_fill(MusicPlayer *player, Stereo *block, size_t count);
