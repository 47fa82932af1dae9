/* No device is open, so each test asks for the mix itself, and knows every sample's time. */
#include "scratch.h"

#include "audio/audio.h"
#include "audio/clip.h"
#include "audio/track.h"
#include "base/maths.h"

#include <SDL_timer.h>
#include <unistd.h>

enum { HEIGHT = 16384 };

static Store store;
static Audio audio;
static Frame mix[MIX_RATE];

static int start(void **state) {
    store = (Store){0};
    audio_init(&audio, &store, false);
    return scratch_open(state);
}

static int stop(void **state) {
    audio_free(&audio);
    mixer_fill(mix, MIX_RATE / 10);
    store_free(&store);
    return scratch_close(state);
}

/* Gives the last sample. */
static int run_for(double seconds) {
    size_t count = (size_t)lround(seconds * MIX_RATE);
    mixer_fill(mix, count);
    audio_pass_time(&audio, seconds);
    return mix[count - 1].left;
}

/* Each frame's value is its time in ten-thousandths of a second. */
static void make_clock(void) {
    in_scratch("sox -D -r 44100 -n -b 16 clock.wav trim 0 3");
    FILE *file = fopen(scratch_path("clock.wav"), "r+b");
    fseek(file, 44, SEEK_SET);
    for (int i = 0; i < 3 * MIX_RATE; i++) fwrite(&(int16_t){(int16_t)(i * 1e4 / MIX_RATE)}, 2, 1, file);
    fclose(file);
}

static Sound *play(const char *path, double pitch, const char *bus) {
    Sound *sound = object_create(&store, &sound_class);
    object_set_asset(sound, clip_get(path, &(Error){0}));
    sound->bus = bus ? blob_create(&store, bus, strlen(bus)) : NULL;
    sound->looping = LOOP_ALWAYS;
    sound->tone.pitch = pitch;
    audio_play(&audio, sound, sound->tone);
    object_release(sound);
    return sound;
}

static void play_music(const char *path, double fade, bool loops) {
    const Track *track = track_get(path, true, &(Error){0});
    audio_set_music(&audio, (Music){track, 1, fade, loops});
}

static void stop_all(void) {
    audio_stop_all(&audio);
    run_for(0.02);
}

/* The most by which a second of the mix differs from that tone, after its abrupt start. */
static int error_from(double hertz, double height) {
    run_for(1);
    double most = 0;
    for (int i = 500; i < MIX_RATE; i++)
        most = greater(most, fabs(mix[i].left - height * cos(2 * PI * hertz * i / MIX_RATE)));
    return (int)most;
}

static void make_tone(int rate, int hertz, char *name, size_t size) {
    char command[160];
    snprintf(name, size, "%d-%d.wav", rate, hertz);
    snprintf(command, sizeof command, "sox -D -r %d -n -b 16 %s synth 0.1 sine %d 0 25 vol 0.5", rate, name,
             hertz);
    in_scratch(command);
}

TEST(a_looping_sound_is_a_pure_tone_at_any_rate_and_pitch) {
    const int rates[] = {8000, 22050, 32000, 44100, 48000, 96000};
    const double pitches[] = {0.05, 0.77, 1, 1.31, 4};
    for (size_t i = 0; i < COUNT_OF(rates) * COUNT_OF(pitches); i++) {
        char name[32];
        make_tone(rates[i / COUNT_OF(pitches)], 2500, name, sizeof name);
        double pitch = pitches[i % COUNT_OF(pitches)];
        play(name, pitch, NULL);
        run_for(1);
        assert_in_range(error_from(2500 * pitch, HEIGHT), 0, 30);
        stop_all();
    }
}

TEST(what_the_mix_cannot_hold_is_removed_and_not_folded_back) {
    char name[32];
    make_tone(44100, 15000, name, sizeof name);
    play(name, 2, NULL);
    assert_in_range(error_from(0, 0), 0, 10);
    stop_all();
    make_tone(96000, 25000, name, sizeof name);
    play_music(name, 0, true);
    assert_in_range(error_from(0, 0), 0, 10);
    stop_all();
    make_tone(48000, 16000, name, sizeof name);
    play_music(name, 0, true);
    assert_in_range(error_from(16000, HEIGHT), 0, 30);
}

TEST(a_sound_repeats_the_part_that_its_file_marks_until_it_is_let_go) {
    in_scratch("sox -D -r 48000 -n -b 16 in.wav synth 0.5 sine 400 0 25 vol 0.5 pad 0 0.5 &&"
               "flac -s -T LOOPSTART=4800 -T LOOPEND=19200 in.wav -o marked.flac");
    Sound *sound = play("marked.flac", 1, NULL);
    assert_in_range(error_from(400, HEIGHT), 0, 10);
    sound->looping = LOOP_NEVER;
    audio_refresh(&audio, sound); /* A second in, it is at 0.1 s. */
    assert_in_range(run_for(0.35), HEIGHT - 100, HEIGHT + 10);
    assert_int_equal(run_for(0.1), 0);
}

TEST(a_loop_of_one_frame_plays_at_any_pitch) {
    in_scratch("sox -D -r 768000 -n -b 16 dot.wav trim 0 1s dcshift 0.030517578125");
    play("dot.wav", 100, NULL);
    play("dot.wav", 0.01, NULL);
    assert_int_equal(run_for(0.1), 2000);
}

TEST(a_bus_turns_down_and_pauses_its_own_sounds_alone) {
    make_clock();
    audio_set_bus(&audio, (Bus){bus_id("voces"), 0.5, false});
    play("clock.wav", 1, "voces");
    play("clock.wav", 1, NULL);
    assert_in_range(run_for(0.2), 2995, 3000);
    audio_set_bus(&audio, (Bus){EFFECTS_BUS, 1, true});
    assert_in_range(run_for(0.4), 2995, 3000);
    for (int i = 1; i < MIX_RATE / 10; i++) assert_in_range(abs(mix[i].left - mix[i - 1].left), 0, 10);
    audio_set_bus(&audio, (Bus){bus_id("voces"), 0, false});
    audio_set_bus(&audio, (Bus){EFFECTS_BUS, 1, false});
    assert_in_range(run_for(0.1), 3000, 3100);
}

static void assert_music_at(double seconds, int heard) {
    assert_float_equal(audio_music_position(&audio), seconds, 1e-6);
    assert_float_equal(heard / 1e4, seconds, 0.015);
}

TEST(the_music_is_heard_at_its_position_through_seeks_pauses_and_loops) {
    make_clock();
    play_music("clock.wav", 0, true);
    assert_music_at(0.5, run_for(0.5));
    audio_seek_music(&audio, 2);
    assert_music_at(2.25, run_for(0.25));
    for (int i = 1; i < MIX_RATE / 4; i++) assert_in_range(abs(mix[i].left - mix[i - 1].left), 0, 100);
    audio_set_bus(&audio, (Bus){MUSIC_BUS, 1, true});
    assert_int_equal(run_for(1), 0);
    audio_set_bus(&audio, (Bus){MUSIC_BUS, 1, false});
    assert_music_at(0.25, run_for(1));
    audio_seek_music(&audio, 7);
    assert_music_at(1.5, run_for(0.5));
}

TEST(music_starts_when_the_last_has_faded_and_can_be_sought_back_from_its_end) {
    make_clock();
    play_music("clock.wav", 0, true);
    run_for(1);
    play_music("clock.wav", 0.4, false);
    assert_music_at(0.6, run_for(1));
    audio_seek_music(&audio, 2.9);
    assert_int_equal(run_for(0.5), 0);
    assert_float_equal(audio_music_position(&audio), 3, 0);
    audio_seek_music(&audio, 1);
    assert_music_at(1.5, run_for(0.5));
}

TEST(music_comes_back_at_its_position_after_being_muted) {
    make_clock();
    play_music("clock.wav", 0, false);
    audio_set_muted(&audio, true);
    assert_int_equal(run_for(1), 0);
    audio_set_muted(&audio, false);
    assert_music_at(1.5, run_for(0.5));
}

TEST(music_waits_for_the_first_turn) {
    make_clock();
    audio_set_muted(&audio, true);
    audio.awaits_turn = true;
    audio_set_muted(&audio, false);
    play_music("clock.wav", 0, true);
    mixer_fill(mix, MIX_RATE);
    audio_pass_time(&audio, 0);
    assert_music_at(0.5, run_for(0.5));
}

/* Gives how far ahead of its position the music is heard, after that many steps of 0.02 s. */
static double lead_after(int steps, bool reads_position) {
    int heard = 0;
    for (int step = 0; step < steps; step++) {
        if (reads_position) audio_keep_music_in_step(&audio);
        heard = run_for(0.02);
    }
    return heard / 1e4 - audio_music_position(&audio);
}

TEST(music_plays_on_through_a_stall_and_comes_back_for_a_game_that_follows_it) {
    make_clock();
    play_music("clock.wav", 0, true);
    mixer_fill(mix, MIX_RATE * 3 / 10);
    assert_float_equal(lead_after(40, false), 0.3, 0.015);
    assert_float_equal(lead_after(20, true), 0.3, 0.015);
    assert_float_equal(lead_after(10, true), 0, 0.015);
    audio_pass_time(&audio, 0.2);
    assert_float_equal(lead_after(30, true), 0, 0.015);
}

TEST(steps_that_come_late_and_catch_up_do_not_move_the_music) {
    make_clock();
    play_music("clock.wav", 0, true);
    for (int burst = 0; burst < 14; burst++) {
        mixer_fill(mix, MIX_RATE / 5);
        for (int i = 1; i < MIX_RATE / 5; i++) assert_in_range(mix[i].left - mix[i - 1].left, 0, 1);
        for (int step = 0; step < 10; step++) audio_pass_time(&audio, 0.02), audio_keep_music_in_step(&audio);
    }
}

#define MAKE_LARGE "sox -D -r 44100 -n -c 2 -b 16 large.wav trim 0 20 dcshift 0.030517578125"

TEST(a_large_file_sounds_once_it_has_been_read_from_a_folder_or_an_archive) {
    in_scratch(MAKE_LARGE " && cp large.wav packed.wav && zip -q game.zip packed.wav");
    for (int packed = 0; packed < 2; packed++) {
        if (packed) assert_true(files_mount_archive(scratch_path("game.zip"), &(Error){0}));
        const Track *track = track_get(packed ? "packed.wav" : "large.wav", false, &(Error){0});
        audio_set_music(&audio, (Music){track, 1, 0, true});
        while (run_for(0.01) != 1000) SDL_Delay(1);
        assert_float_equal(track_position(track, 25, true), 5, 1e-9);
        stop_all();
    }
}

TEST(a_large_bad_file_is_silent_and_is_an_error_to_whoever_waits) {
    in_scratch(MAKE_LARGE " && truncate -s -100 large.wav");
    const Track *track = track_get("large.wav", false, &(Error){0});
    audio_set_music(&audio, (Music){track, 1, 0, true});
    assert_float_equal(track_position(track, 5, true), 0, 0);
    assert_int_equal(run_for(0.1), 0);
    Error error;
    assert_null(track_get("large.wav", true, &error));
    assert_says(&error, "'large.wav': it is cut short");
}

#define playback_test(name) cmocka_unit_test_setup_teardown(name, start, stop)

int main(void) {
    speaker_go_headless();
    alarm(300);
    const struct CMUnitTest tests[] = {
        playback_test(a_looping_sound_is_a_pure_tone_at_any_rate_and_pitch),
        playback_test(what_the_mix_cannot_hold_is_removed_and_not_folded_back),
        playback_test(a_sound_repeats_the_part_that_its_file_marks_until_it_is_let_go),
        playback_test(a_loop_of_one_frame_plays_at_any_pitch),
        playback_test(a_bus_turns_down_and_pauses_its_own_sounds_alone),
        playback_test(the_music_is_heard_at_its_position_through_seeks_pauses_and_loops),
        playback_test(music_starts_when_the_last_has_faded_and_can_be_sought_back_from_its_end),
        playback_test(music_comes_back_at_its_position_after_being_muted),
        playback_test(music_waits_for_the_first_turn),
        playback_test(music_plays_on_through_a_stall_and_comes_back_for_a_game_that_follows_it),
        playback_test(steps_that_come_late_and_catch_up_do_not_move_the_music),
        playback_test(a_large_file_sounds_once_it_has_been_read_from_a_folder_or_an_archive),
        playback_test(a_large_bad_file_is_silent_and_is_an_error_to_whoever_waits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
