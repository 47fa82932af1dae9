/* SDL's disk driver writes the mix to a pipe, so it advances only as fast as a test listens. */
#include "scratch.h"

#include "app/checkpoint.h"
#include "audio/audio.h"
#include "audio/clip.h"
#include "audio/track.h"
#include "scene/body.h"

#include <math.h>
#include <signal.h>
#include <unistd.h>

/* More than the pipe and the driver hold. */
static const double LAG = 0.6;

/* A steady level makes the mix easy to add up: this is 1,000 for a tenth of a second. */
#define MAKE_LEVEL "sox -D -r 44100 -n -c 2 -b 16 level.wav trim 0 0.1 dcshift 0.030517578125"

static FILE *speaker;
static int speaker_input;
static Audio audio;
static Store store;
static Scene scene;

typedef struct Heard {
    double left, right; /* In plays of level.wav. */
    double seconds;     /* That are not silent. */
    int peak, last, largest_step, cycles;
} Heard;

static Heard listen_for(double seconds) {
    Heard heard = {0};
    bool below = false;
    for (int i = 0; i < seconds * MIX_RATE; i++) {
        Frame frame;
        assert_int_equal(fread(&frame, sizeof frame, 1, speaker), 1);
        heard.left += frame.left / (100.0 * MIX_RATE);
        heard.right += frame.right / (100.0 * MIX_RATE);
        heard.seconds += (frame.left || frame.right) / (double)MIX_RATE;
        heard.peak = (int)greater(heard.peak, abs(frame.left));
        if (i > 0) heard.largest_step = (int)greater(heard.largest_step, abs(frame.left - heard.last));
        if (below && frame.left > 1000) heard.cycles++;
        if (abs(frame.left) > 1000) below = frame.left < 0;
        heard.last = frame.left;
    }
    return heard;
}

static int level_after_lag(void) {
    return listen_for(LAG).last;
}

static int start(void **state) {
    int ends[2];
    char name[32];
    if (scratch_open(state) != 0 || pipe(ends) != 0) return 1;
    speaker = fdopen(ends[0], "rb");
    speaker_input = ends[1];
    snprintf(name, sizeof name, "/dev/fd/%d", speaker_input);
    setenv("SDL_DISKAUDIOFILE", name, true);
    in_scratch(MAKE_LEVEL);
    store = (Store){0};
    scene_init(&scene, &store);
    audio_init(&audio, &store, false);
    return clip_get("level.wav", &(Error){0}) ? 0 : 1;
}

/* Closing the pipe first loses the device in mid-play, which every test thus survives. */
static int stop(void **state) {
    fclose(speaker);
    close(speaker_input);
    audio_free(&audio);
    scene_free(&scene);
    assert_int_equal(store_count(&store, &sound_class), 0);
    store_free(&store);
    assert_int_equal(cache_held_bytes(), 0);
    return scratch_close(state);
}

static Sound *make_sound(const char *path) {
    Error error = {0};
    Sound *sound = object_create(&store, &sound_class);
    object_set_asset(sound, clip_get(path, &error));
    assert_string_equal(error.message, "");
    return sound;
}

static void play_and_drop(const char *path, Tone tone, SoundLooping looping) {
    Sound *sound = make_sound(path);
    sound->looping = looping;
    audio_play(&audio, sound, tone);
    object_release(sound);
}

static void play(const char *path) {
    play_and_drop(path, (Tone){1, 0, 1}, LOOP_NEVER);
}

static Music music_of(const char *path, double fade, bool loops) {
    Error error = {0};
    Music music = {track_get(path, true, &error), 1, fade, loops};
    assert_string_equal(error.message, "");
    return music;
}

static Figure *add_figure(SoundTrigger trigger) {
    Figure *figure = scene_create_figure(&scene, FIGURE_CIRCLE);
    figure->transform = object_create(&store, &transform_class);
    figure->body = object_create(&store, &body_class);
    transform_own_style(figure->transform)->sound = make_sound("level.wav");
    sound_set_trigger(figure->transform->style->sound, trigger);
    figure_list_append(&scene.figures, figure);
    object_release(figure);
    return figure;
}

static void step(Figure *figure, bool standing) {
    figure->body->sides = standing ? SIDE_BELOW : 0;
    audio_after_step(&audio, &scene);
}

TEST(every_format_plays_at_its_pitch_and_length_as_a_sound_and_as_music) {
    const char *kinds[][2] = {
        {"-r 44100 -b 16", "a.wav"},
        {"-r 8000 -b 8", "b.wav"},
        {"-r 96000 -b 24 -c 2", "c.wav"},
        {"-r 48000 -e float -b 32 -c 6", "d.wav"},
        {"-r 22050 -e ms-adpcm", "e.wav"},
        {"-r 22050 -e ima-adpcm", "f.wav"},
        {"-r 8000 -e u-law", "g.wav"},
        {"-r 48000", "h.ogg"},
        {"-r 44100 -c 2", "i.mp3"},
        {"-r 44100 -b 24", "j.flac"},
        {"-r 48000 -b 8", "narrow.flac"},
        {"-r 22050 -e floating-point -b 64", "wide.wav"},
        {"-r 44100 -b 16 -B", "big-endian.wav"},
        {"-r 44100 -t ogg", "mislabelled.wav"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        char command[128];
        snprintf(command, sizeof command, "sox -D -n %s %s synth 0.5 sine 440 vol 0.5", kinds[i][0],
                 kinds[i][1]);
        in_scratch(command);
        play(kinds[i][1]);
        assert_in_range(listen_for(1 + LAG).cycles, 218, 222);
        audio_set_music(&audio, music_of(kinds[i][1], 0, false));
        assert_in_range(listen_for(1 + LAG).cycles, 218, 222);
    }
}

TEST(thirty_dropped_sounds_overlap_and_play_to_their_ends) {
    for (int i = 0; i < 30; i++) play("level.wav");
    assert_float_equal(listen_for(LAG * 2).left, 30, 0.01);
}

TEST(volume_pan_and_pitch_belong_to_one_play) {
    play_and_drop("level.wav", (Tone){0.5, 1, 2}, LOOP_NEVER);
    Heard heard = listen_for(LAG);
    assert_float_equal(heard.left, 0, 0.001);
    assert_float_equal(heard.right, 0.25, 0.001);
    assert_float_equal(heard.seconds, 0.05, 0.001);
    play("level.wav");
    assert_float_equal(listen_for(LAG).left, 1, 0.001);
}

TEST(the_master_volume_scales_sounds_and_music) {
    audio_set_volume(&audio, 0.25);
    play_and_drop("level.wav", (Tone){1, 0, 1}, LOOP_ALWAYS);
    audio_set_music(&audio, music_of("level.wav", 0, true));
    assert_int_equal(level_after_lag(), 500);
}

TEST(a_loud_mix_is_turned_down_without_wrapping_or_flattening) {
    in_scratch("sox -D -n -r 44100 -b 16 loud.wav synth 2 sine 100 vol 0.9");
    play_and_drop("loud.wav", (Tone){10, 0, 1}, LOOP_NEVER);
    listen_for(LAG);
    Heard heard = listen_for(0.5);
    assert_in_range(heard.peak, 32000, INT16_MAX);
    assert_in_range(heard.largest_step, 400, 550); /* That of a full-scale sine is 467. */
}

TEST(at_the_voice_limit_a_loop_outlasts_the_one_shots) {
    play_and_drop("level.wav", (Tone){1, 0, 1}, LOOP_ALWAYS);
    for (int i = 0; i < VOICE_LIMIT * 3; i++) play_and_drop("level.wav", (Tone){0, 0, 1}, LOOP_NEVER);
    assert_int_equal(level_after_lag(), 1000);
}

TEST(a_loop_has_no_gap_follows_its_fields_and_stops_without_a_click) {
    Sound *sound = make_sound("level.wav");
    sound->looping = LOOP_ALWAYS;
    for (int i = 0; i < 2; i++) audio_play(&audio, sound, sound->tone);
    assert_int_equal(level_after_lag(), 1000);
    assert_int_equal(listen_for(1).largest_step, 0);
    sound->tone.volume = 0.5;
    audio_refresh(&audio, sound);
    assert_int_equal(level_after_lag(), 500);
    audio_stop(&audio, sound);
    Heard heard = listen_for(LAG);
    assert_int_equal(heard.last, 0);
    assert_in_range(heard.largest_step, 1, 3);
    object_release(sound);
}

TEST(music_loops_and_fades_from_one_track_to_the_next) {
    in_scratch("sox -D level.wav half.flac vol 0.5");
    audio_set_music(&audio, music_of("level.wav", 1, true));
    Heard heard = listen_for(1 + LAG);
    assert_int_equal(heard.largest_step, 1);
    assert_int_equal(heard.last, 1000);
    audio_set_music(&audio, music_of("half.flac", 1, true));
    assert_in_range(level_after_lag(), 350, 900);
    heard = listen_for(2);
    assert_int_equal(heard.largest_step, 1);
    assert_int_equal(heard.last, 500);
    audio_set_music(&audio, (Music){.fade = 0.1});
    assert_int_equal(listen_for(0.1 + LAG).last, 0);
}

TEST(asking_for_the_music_that_plays_does_not_restart_it) {
    in_scratch("sox -D level.wav long.wav repeat 19");
    audio_set_music(&audio, music_of("long.wav", 0, false));
    double total = listen_for(1).left;
    audio_set_music(&audio, music_of("long.wav", 0, false));
    assert_float_equal(total + listen_for(3).left, 20, 0.01);
    audio_pass_time(&audio, 2);
    audio_set_music(&audio, music_of("long.wav", 0, false));
    assert_float_equal(listen_for(3).left, 20, 0.01);
}

TEST(a_running_sound_plays_from_the_start_to_the_stop) {
    add_figure(TRIGGER_RUNNING);
    assert_int_equal(level_after_lag(), 0);
    audio_start(&audio, &scene);
    assert_int_equal(level_after_lag(), 1000);
    audio_stop_all(&audio);
    assert_int_equal(level_after_lag(), 0);
}

TEST(a_landing_sound_starts_once_per_landing) {
    Figure *figure = add_figure(TRIGGER_LANDING);
    for (const char *standing = "00111101100"; *standing; standing++) step(figure, *standing == '1');
    assert_float_equal(listen_for(LAG).left, 2, 0.001);
}

TEST(an_airborne_sound_loops_until_its_figure_lands_or_goes) {
    Figure *figure = add_figure(TRIGGER_AIRBORNE);
    for (int i = 0; i < 3; i++) step(figure, false);
    assert_int_equal(level_after_lag(), 1000);
    step(figure, true);
    assert_int_equal(level_after_lag(), 0);
    step(figure, false);
    assert_int_equal(level_after_lag(), 1000);
    figure_list_remove(&scene.figures, figure);
    audio_after_step(&audio, &scene);
    assert_int_equal(level_after_lag(), 0);
}

TEST(a_muted_game_logs_what_it_plays_and_resumes_only_its_loops) {
    audio_set_muted(&audio, true);
    play("level.wav");
    play_and_drop("level.wav", (Tone){1, 0, 1}, LOOP_ALWAYS);
    audio_set_music(&audio, music_of("level.wav", 0, true));
    assert_int_equal(listen_for(LAG).peak, 0);
    assert_int_equal(audio.log.count, 3);
    audio_set_muted(&audio, false);
    assert_int_equal(listen_for(LAG).peak, 2000);
}

TEST(a_restored_checkpoint_plays_its_own_loops_and_no_others) {
    Audio *copied = heap_zeroed(&store.heap, sizeof *copied);
    audio_init(copied, &store, false);
    Sound *before = make_sound("level.wav");
    before->looping = LOOP_ALWAYS;
    audio_play(copied, before, before->tone);
    Checkpoint *checkpoint = checkpoint_take(&store, &store, sizeof store, HUGE_VAL);
    Sound *after = object_clone(before);
    after->tone.volume = 2;
    audio_stop(copied, before);
    audio_play(copied, after, after->tone);
    assert_int_equal(level_after_lag(), 2000);
    audio_set_muted(copied, true);
    checkpoint_restore(checkpoint);
    audio_after_restore(copied, false);
    assert_int_equal(level_after_lag(), 1000);
    checkpoint_free(checkpoint);
    object_release(before);
    audio_free(copied);
}

TEST(a_reload_changes_the_music_only_if_the_edit_did) {
    Audio staged;
    audio_init(&staged, &store, true);
    audio_set_music(&audio, music_of("level.wav", 0, true));
    audio_end_top_level(&audio);
    audio_set_music(&audio, (Music){0});
    for (int edited = 0; edited < 2; edited++) {
        Music music = music_of("level.wav", 0, true);
        music.volume = edited ? 0.5 : 1;
        audio_set_music(&staged, music);
        audio_end_top_level(&staged);
        audio_merge(&audio, &staged);
        assert_int_equal(level_after_lag(), edited ? 500 : 0);
    }
    audio_free(&staged);
}

TEST(a_changed_file_is_heard_in_place_and_a_bad_one_changes_nothing) {
    play_and_drop("level.wav", (Tone){1, 0, 1}, LOOP_ALWAYS);
    audio_set_music(&audio, music_of("level.wav", 0, true));
    assert_int_equal(level_after_lag(), 2000);
    in_scratch("sox -D level.wav new.wav trim 0 0.01 vol 0.5 && mv new.wav level.wav");
    assert_true(cache_reload("level.wav", &(Error){0}));
    assert_int_equal(level_after_lag(), 1000);
    in_scratch("truncate -s 100 level.wav");
    assert_false(cache_reload("level.wav", &(Error){0}));
    assert_int_equal(level_after_lag(), 1000);
}

static bool load_nothing(void *asset, const char *path, FileData *data, Error *error) {
    (void)asset, (void)path, (void)data, (void)error;
    return true;
}

static void dispose_nothing(__attribute__((unused)) void *asset) {}

static size_t whole_cache(__attribute__((unused)) const void *asset) {
    return CACHE_UNUSED_BYTES;
}

/* Frees every sound that may be freed, and tells whether there was one. */
static bool crowd_out_sounds(void) {
    static const AssetKind filler = {1, load_nothing, dispose_nothing, .bytes = whole_cache};
    assert_non_null(cache_get(&filler, "level.wav", &(Error){0}));
    return cache_trim() > 0;
}

TEST(a_dropped_sound_is_freed_only_when_it_has_played_to_its_end) {
    in_scratch("sox -D level.wav long.wav repeat 19");
    assert_true(crowd_out_sounds());
    play("long.wav");
    assert_false(crowd_out_sounds());
    assert_float_equal(listen_for(2 + LAG).left, 20, 0.01);
    assert_true(crowd_out_sounds());
    assert_string_equal(audio.log.items[0].path, "long.wav");
}

TEST(music_is_freed_only_when_it_has_faded_out) {
    audio_set_music(&audio, music_of("level.wav", 0, true));
    crowd_out_sounds();
    assert_int_equal(level_after_lag(), 1000);
    audio_set_music(&audio, (Music){.fade = 2});
    assert_false(crowd_out_sounds());
    assert_in_range(level_after_lag(), 500, 999);
    assert_int_equal(listen_for(2).last, 0);
    assert_true(crowd_out_sounds());
}

TEST(a_muted_game_holds_its_music_and_the_music_of_its_top_level) {
    audio_set_muted(&audio, true);
    crowd_out_sounds();
    audio_set_music(&audio, music_of("level.wav", 0, true));
    assert_false(crowd_out_sounds());
    audio_end_top_level(&audio);
    audio_stop_all(&audio);
    assert_false(crowd_out_sounds());
    audio_end_top_level(&audio);
    assert_true(crowd_out_sounds());
}

#define mix_test(name) cmocka_unit_test_setup_teardown(name, start, stop)

int main(void) {
    setenv("SDL_AUDIODRIVER", "disk", true);
    setenv("SDL_DISKAUDIODELAY", "0", true);
    signal(SIGPIPE, SIG_IGN);
    alarm(120); /* A failed teardown leaves the next test with no one to listen to. */
    const struct CMUnitTest tests[] = {
        mix_test(every_format_plays_at_its_pitch_and_length_as_a_sound_and_as_music),
        mix_test(thirty_dropped_sounds_overlap_and_play_to_their_ends),
        mix_test(volume_pan_and_pitch_belong_to_one_play),
        mix_test(the_master_volume_scales_sounds_and_music),
        mix_test(a_loud_mix_is_turned_down_without_wrapping_or_flattening),
        mix_test(at_the_voice_limit_a_loop_outlasts_the_one_shots),
        mix_test(a_loop_has_no_gap_follows_its_fields_and_stops_without_a_click),
        mix_test(music_loops_and_fades_from_one_track_to_the_next),
        mix_test(asking_for_the_music_that_plays_does_not_restart_it),
        mix_test(a_running_sound_plays_from_the_start_to_the_stop),
        mix_test(a_landing_sound_starts_once_per_landing),
        mix_test(an_airborne_sound_loops_until_its_figure_lands_or_goes),
        mix_test(a_muted_game_logs_what_it_plays_and_resumes_only_its_loops),
        mix_test(a_restored_checkpoint_plays_its_own_loops_and_no_others),
        mix_test(a_reload_changes_the_music_only_if_the_edit_did),
        mix_test(a_changed_file_is_heard_in_place_and_a_bad_one_changes_nothing),
        mix_test(a_dropped_sound_is_freed_only_when_it_has_played_to_its_end),
        mix_test(music_is_freed_only_when_it_has_faded_out),
        mix_test(a_muted_game_holds_its_music_and_the_music_of_its_top_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
