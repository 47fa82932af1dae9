#include "scratch.h"

#include "audio/clip.h"
#include "audio/track.h"
#include "platform/speaker.h"

static void assert_refused(const char *path, const char *cause) {
    Error error;
    assert_null(clip_get(path, &error));
    assert_says(&error, path);
    assert_says(&error, cause);
}

TEST(a_file_that_is_no_sound_is_refused_by_name) {
    in_scratch("touch empty.wav && echo words > text.ogg && printf 'ID3 and no more' > tag.mp3 &&"
               "sox -n -r 44100 -b 16 header.wav trim 0 0");
    assert_refused("empty.wav", "empty");
    assert_refused("text.ogg", "not a WAV, OGG, MP3");
    assert_refused("tag.mp3", "damaged");
    assert_refused("header.wav", "no sound");
    assert_null(track_get("header.wav", true, &(Error){0}));
}

TEST(a_file_that_is_cut_short_is_refused) {
    in_scratch(
        "for f in a.wav a.ogg a.flac; do sox -R -n $f synth 2 noise vol 0.2 && truncate -s -9000 $f; done");
    const char *paths[] = {"a.wav", "a.ogg", "a.flac"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) assert_refused(paths[i], "cut short");
    assert_null(track_get("a.wav", true, &(Error){0}));
    assert_null(track_get("a.ogg", true, &(Error){0}));
}

static void assert_refused_as_sound_and_music(const char *path, const char *cause) {
    Error error;
    assert_refused(path, cause);
    assert_null(track_get(path, true, &error));
    assert_says(&error, cause);
}

TEST(an_mp3_or_a_big_endian_wav_that_is_cut_short_is_refused) {
    in_scratch(
        "sox -R -n -r 44100 a.mp3 synth 1 noise vol 0.2 && sox -R -n -B -b 16 a.wav synth 1 noise vol 0.2 &&"
        "sox -R -n -r 44100 -C -4.2 counted.mp3 synth 1 noise vol 0.2 && truncate -s -3000 a.* &&"
        "truncate -s 8000 counted.mp3 && head -c 20000 /dev/zero >> counted.mp3");
    const char *paths[] = {"a.mp3", "a.wav", "counted.mp3"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) assert_refused_as_sound_and_music(paths[i], "cut short");
}

TEST(a_file_with_damage_in_its_middle_is_refused) {
    in_scratch("for f in a.ogg a.flac a.mp3; do sox -R -n -r 44100 $f synth 3 noise vol 0.2 &&"
               "dd if=/dev/zero of=$f bs=1000 seek=12 count=1 conv=notrunc status=none; done");
    const char *paths[] = {"a.ogg", "a.flac", "a.mp3"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) assert_refused_as_sound_and_music(paths[i], "damaged");
}

TEST(an_ogg_that_lacks_a_page_is_refused) {
    in_scratch(
        "sox -R -n -r 44100 a.ogg synth 3 noise vol 0.2 && set -- $(grep -abo OggS a.ogg | cut -d: -f1) &&"
        "(head -c $4 a.ogg; tail -c +$(($5 + 1)) a.ogg) > gap.ogg");
    assert_refused_as_sound_and_music("gap.ogg", "damaged");
}

TEST(tags_padding_and_joined_files_load) {
    in_scratch("for f in a.flac a.mp3 a.wav; do sox -R -n -r 44100 $f synth 0.5 noise vol 0.2 &&"
               "(cat $f; printf 'TAG%125s' title) > tagged-$f; done;"
               "cat tagged-a.mp3 a.mp3 > joined.mp3; cat a.mp3 a.wav > trailed.mp3");
    const char *paths[] = {"tagged-a.flac", "tagged-a.mp3", "tagged-a.wav", "joined.mp3", "trailed.mp3"};
    Error error;
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        if (!clip_get(paths[i], &error) || !track_get(paths[i], true, &error)) fail_msg("%s", error.message);
}

TEST(a_flac_file_with_a_wrong_channel_count_is_refused) {
    in_scratch(
        "sox -D -n -r 44100 -b 8 narrow.flac synth 0.1 sine 440 && sox -D narrow.flac -b 16 lying.flac &&"
        "printf '\\116' | dd of=lying.flac bs=1 seek=20 conv=notrunc status=none");
    assert_refused("lying.flac", "damaged");
}

TEST(an_adpcm_block_that_points_outside_the_decoders_tables_is_refused) {
    in_scratch(
        "for e in ms ima; do sox -D -n -r 44100 -e $e-adpcm $e.wav synth 0.2 sine 440 vol 0.5 &&"
        "at=$(grep -abo data $e.wav | head -1 | cut -d: -f1) &&"
        "printf '\\377\\377\\377' | dd of=$e.wav bs=1 seek=$((at + 8)) conv=notrunc status=none; done");
    assert_refused_as_sound_and_music("ms.wav", "damaged");
    assert_refused_as_sound_and_music("ima.wav", "damaged");
}

TEST(a_wav_file_written_to_a_pipe_loads) {
    in_scratch("sox -V1 -n -r 44100 -b 16 -t wav - synth 1 sine 440 vol 0.5 | cat > piped.wav");
    const Clip *clip = clip_get("piped.wav", &(Error){0});
    assert_int_equal(clip ? clip->timing.length : 0, MIX_RATE);
}

TEST(a_long_file_is_refused_as_a_sound_and_accepted_as_music) {
    in_scratch("sox -D -r 2000 -n -r 2000 long.ogg trim 0 30:00");
    assert_refused("long.ogg", "30 minutes");
    assert_non_null(track_get("long.ogg", true, &(Error){0}));
}

int main(void) {
    speaker_go_headless();
    const struct CMUnitTest tests[] = {
        scratch_test(a_file_that_is_no_sound_is_refused_by_name),
        scratch_test(a_file_that_is_cut_short_is_refused),
        scratch_test(an_mp3_or_a_big_endian_wav_that_is_cut_short_is_refused),
        scratch_test(a_file_with_damage_in_its_middle_is_refused),
        scratch_test(an_ogg_that_lacks_a_page_is_refused),
        scratch_test(tags_padding_and_joined_files_load),
        scratch_test(a_flac_file_with_a_wrong_channel_count_is_refused),
        scratch_test(an_adpcm_block_that_points_outside_the_decoders_tables_is_refused),
        scratch_test(a_wav_file_written_to_a_pipe_loads),
        scratch_test(a_long_file_is_refused_as_a_sound_and_accepted_as_music),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
