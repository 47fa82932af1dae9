/* A sine shows every fault of a decoder or a resampler: each of its samples is known. */
#include "scratch.h"

#include "audio/stream.h"
#include "base/random.h"

#include <math.h>

enum { HERTZ = 400, HEIGHT = 16384, ROOM = 2 * MIX_RATE };

/* A whole number of waves, at any of the rates. It starts at a crest, where a gap is heard most. */
#define SINE(rate, options, name) \
    "sox -V1 -D -r " #rate " -n " options " " name " synth 0.25 sine 400 0 25 vol 0.5"
#define SOURCE(rate) SINE(rate, "-c 2 -b 16", "in.wav") " && "

typedef struct Kind {
    const char *make; /* A command that writes out.*. */
    int tolerance;    /* Of a sample. */
} Kind;

static const Kind kinds[] = {
    {SINE(44100, "-b 16", "out.wav"), 1},
    {SINE(8000, "-b 8", "out.wav"), 250},
    {SINE(24000, "-b 16 -B", "out.wav"), 10},
    {SINE(96000, "-b 24 -c 2", "out.wav"), 10},
    {SINE(768000, "-b 32", "out.wav"), 10},
    {SINE(48000, "-e float -b 32 -B", "out.wav"), 10},
    {SINE(32000, "-e float -b 64 -c 6", "out.wav"), 10},
    {SINE(8000, "-e a-law", "out.wav"), 700},
    {SINE(8000, "-e u-law", "out.wav"), 700},
    {SINE(44100, "-e ms-adpcm -c 2", "out.wav"), 300},
    {SINE(44100, "-e ima-adpcm", "out.wav"), 300},
    {SINE(48000, "-b 24", "out.flac"), 10},
    {SINE(32000, "-C 10", "out.ogg"), 400},
    {SOURCE(48000) "flac -s --ogg in.wav -o out.oga", 10},
    {SOURCE(48000) "flac -s --blocksize=1000 in.wav -o out.flac", 10},
    {SOURCE(
         44100) "sox in.wav -t raw - | sox -t raw -r 44100 -e signed -b 16 -c 2 - -t flac - | cat > out.flac",
     1},
    {SOURCE(44100) "flac -s in.wav && (printf 'ID3\\3\\0\\0\\0\\0\\0\\2ab'; cat in.flac) > out.flac", 1},
    {SOURCE(48000) "opusenc --quiet --bitrate 256 in.wav out.opus", 400},
    {SOURCE(48000) "lame --quiet -b 320 --tt title --add-id3v2 in.wav out.mp3", 400},
    {SOURCE(24000) "lame --quiet -V 0 -p -m m in.wav out.mp3", 400},
    {SOURCE(44100) "lame --quiet --freeformat -b 400 in.wav out.mp3", 400},
    {SOURCE(44100) "lame --quiet -b 320 in.wav in.mp3 && (head -c 300 /dev/zero; cat in.mp3) > out.mp3", 400},
};

static Frame frames[ROOM];
static FileData file;
static Stream *stream;

static void make_file(const char *command) {
    stream_close(stream);
    stream = NULL;
    free(file.bytes);
    in_scratch("rm -f ./*");
    in_scratch(command);
    in_scratch("mv out.* sound");
    assert_true(files_read("sound", &file, &(Error){0}));
}

static void open_stream(const char *command, bool loops) {
    Error error;
    make_file(command);
    stream = stream_open((ByteSpan){(uint8_t *)file.bytes, file.size}, &error);
    if (!stream) fail_msg("%s: %s", command, error.message);
    stream_restart(stream, loops);
}

/* In pieces of many sizes, as devices ask. */
static size_t read_frames(void) {
    size_t count = 0;
    for (size_t size = 1, given = 1; given > 0; count += given, size = size * 7 % 1009)
        given = stream_read(stream, frames + count, size < ROOM - count ? size : ROOM - count);
    return count;
}

static void assert_sine(size_t from, size_t to, Kind kind) {
    for (size_t i = from; i < to; i++) {
        double wanted = HEIGHT * cos(2 * M_PI * HERTZ * (double)i / MIX_RATE);
        if (fabs(frames[i].left - wanted) > kind.tolerance || fabs(frames[i].right - wanted) > kind.tolerance)
            fail_msg("%s: frame %zu is %d, not %.0f", kind.make, i, frames[i].left, wanted);
    }
}

TEST(every_kind_of_file_gives_its_samples_and_its_length_each_time) {
    enum { EDGE = 900, LENGTH = MIX_RATE / 4 };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        open_stream(kinds[i].make, false);
        for (int play = 0; play < 2; play++, stream_restart(stream, false)) {
            assert_in_range(read_frames(), LENGTH - 1, LENGTH + 1);
            assert_false(stream_failed(stream));
            assert_sine(EDGE, LENGTH - EDGE, kinds[i]);
        }
    }
}

/* Lossy encoders blur a file's two ends, so for them only the time that each round takes is checked. */
TEST(a_loop_keeps_its_phase_and_has_no_seam) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        open_stream(kinds[i].make, true);
        assert_int_equal(read_frames(), ROOM);
        assert_sine(ROOM - 6000, ROOM - 5000, kinds[i]);
    }
    const Kind exact[] = {{SINE(24000, "-b 16", "out.wav"), 10}, {SINE(48000, "-b 16", "out.flac"), 10}};
    for (size_t i = 0; i < COUNT_OF(exact); i++) {
        open_stream(exact[i].make, true);
        assert_sine(500, read_frames(), exact[i]);
    }
}

TEST(gsm_keeps_a_tones_pitch_and_loudness) {
    open_stream(SINE(8000, "-e gsm", "out.wav"), false);
    assert_in_range(read_frames(), MIX_RATE / 4 - 1, MIX_RATE / 4 + 1);
    assert_sine(5000, 10000, (Kind){"GSM", HEIGHT / 4});
}

/* One second at 48 kHz, whose second half is silent. The loops are from 0.1 s to 0.4 s. */
#define MARKED "sox -V1 -D -r 48000 -n -b 16 in.wav synth 0.5 sine 400 0 25 vol 0.5 pad 0 0.5 && "

TEST(a_loop_repeats_the_part_that_the_file_marks_and_a_single_play_ignores_it) {
    const Kind marked[] = {
        {MARKED "flac -s -T LOOPSTART=4800 -T LOOPEND=19200 in.wav -o out.flac", 10},
        {MARKED "flac -s -T loop_start=0:00.1 -T Loop-Length=0.3 in.wav -o out.flac", 10},
        {MARKED "sox in.wav -C 10 --comment LOOPSTART=4800 --add-comment LOOPLENGTH=14400 out.ogg", 400},
        {MARKED
         "opusenc --quiet --bitrate 256 --comment LOOPSTART=4800 --comment LOOPEND=19200 in.wav out.opus",
         400},
        {MARKED "(cat in.wav; printf "
                "'smpl\\74\\0\\0\\0%28s\\1\\0\\0\\0%12s\\300\\22\\0\\0\\377\\112\\0\\0%8s') > out.wav",
         10},
    };
    for (size_t i = 0; i < COUNT_OF(marked); i++) {
        open_stream(marked[i].make, true);
        assert_int_equal(read_frames(), ROOM);
        assert_sine(2000, ROOM, marked[i]);
        stream_restart(stream, false);
        assert_in_range(read_frames(), MIX_RATE - 1, MIX_RATE + 1);
    }
}

TEST(marks_that_make_no_loop_are_ignored) {
    const char *commands[] = {SOURCE(44100) "flac -s -T LOOPSTART=99999 in.wav -o out.flac",
                              SOURCE(44100) "flac -s -T LOOPSTART=70 -T LOOPEND=30 in.wav -o out.flac",
                              SOURCE(44100) "flac -s -T LOOPSTART=-7 -T LOOPEND=1e99 in.wav -o out.flac"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        open_stream(commands[i], true);
        assert_int_equal(read_frames(), ROOM);
        assert_sine(0, ROOM, (Kind){commands[i], 1});
    }
}

TEST(joined_files_play_one_after_the_other_each_at_its_own_rate) {
    const char *commands[] = {
        SOURCE(48000) "sox -R in.wav a.ogg && sox in.wav -r 32000 -c 1 b.ogg && cat a.ogg b.ogg > out.ogg",
        SOURCE(44100) "lame --quiet --tt a in.wav a.mp3 && lame --quiet -m m --resample 32 in.wav b.mp3 &&"
                      "cat a.mp3 b.mp3 > out.mp3"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        open_stream(commands[i], false);
        assert_in_range(read_frames(), MIX_RATE / 2 - 50, MIX_RATE / 2 + 50);
    }
}

/* Vorbis orders the channels of 5.1 otherwise than WAV and FLAC do. */
TEST(each_speaker_of_a_surround_file_keeps_its_side) {
    const char *layouts[][2] = {{"wav", "LRCCLR"}, {"flac", "LRCCLR"}, {"ogg", "LCRLRC"}};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        for (size_t channel = 0; channel < 6; channel++) {
            char command[128], sources[] = "0 0 0 0 0 0", side = layouts[i][1][channel];
            sources[2 * channel] = '1';
            snprintf(command, sizeof command,
                     "sox -D -r 44100 -n -b 16 -V1 out.%s synth 0.1 sine 100 remix %s", layouts[i][0],
                     sources);
            open_stream(command, false);
            read_frames();
            Frame crest = frames[MIX_RATE / 20 + MIX_RATE / 400];
            assert_true(side == 'R' ? abs(crest.left) < 100 : crest.left > 2000);
            assert_true(side == 'L' ? abs(crest.right) < 100 : crest.right > 2000);
        }
    }
}

#define PATCH(at, bytes) "printf '" bytes "' | dd of=out.wav bs=1 seek=" #at " conv=notrunc status=none"

TEST(a_wav_file_with_a_careless_header_plays) {
    const char *commands[] = {
        SOURCE(44100) "cp in.wav out.wav && " PATCH(32, "\\0\\0"),
        SOURCE(44100) "cp in.wav out.wav && " PATCH(4, "\\10\\0\\0\\0") " && " PATCH(40, "\\0\\0\\0\\0")};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        open_stream(commands[i], false);
        assert_int_equal(read_frames(), MIX_RATE / 4);
        assert_sine(0, MIX_RATE / 4, (Kind){commands[i], 1});
    }
}

/* Plays a copy of just that size, so that ASan sees a read past it. */
static bool plays(size_t size, size_t changed_at, uint8_t change) {
    uint8_t *copy = memcpy(malloc(size), file.bytes, size);
    copy[changed_at] ^= change;
    Error error = {0};
    Stream *damaged = stream_open((ByteSpan){copy, size}, &error);
    bool opened = damaged != NULL;
    assert_true(opened || error.message[0]);
    if (opened) stream_restart(damaged, true);
    if (opened) stream_read(damaged, frames, MIX_RATE / 2);
    stream_close(damaged);
    free(copy);
    return opened;
}

TEST(any_cut_or_changed_byte_in_the_sound_of_a_flac_or_ogg_file_is_refused_at_once) {
    const char *commands[] = {SOURCE(44100) "flac -s --no-padding -b 576 in.wav -o out.flac",
                              SINE(44100, "", "out.ogg")};
    enum { HEADERS = 200 };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        make_file(commands[i]);
        assert_true(plays(file.size, 0, 0));
        for (size_t at = HEADERS; at < file.size; at++)
            if (plays(at, 0, 0) || plays(file.size, at, 1 << at % 8))
                fail_msg("%s: byte %zu", commands[i], at);
    }
}

TEST(a_damaged_file_of_any_kind_plays_or_is_refused_with_a_cause) {
    Random random = {14};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        make_file(kinds[i].make);
        for (int round = 0; round < 40; round++) {
            size_t size = round % 4 ? file.size : 1 + random_bits(&random) % file.size;
            size_t at = random_bits(&random) % (round % 2 && size > 64 ? 64 : size);
            plays(size, at, (uint8_t)random_bits(&random));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(every_kind_of_file_gives_its_samples_and_its_length_each_time),
        scratch_test(a_loop_keeps_its_phase_and_has_no_seam),
        scratch_test(gsm_keeps_a_tones_pitch_and_loudness),
        scratch_test(a_loop_repeats_the_part_that_the_file_marks_and_a_single_play_ignores_it),
        scratch_test(marks_that_make_no_loop_are_ignored),
        scratch_test(joined_files_play_one_after_the_other_each_at_its_own_rate),
        scratch_test(each_speaker_of_a_surround_file_keeps_its_side),
        scratch_test(a_wav_file_with_a_careless_header_plays),
        scratch_test(any_cut_or_changed_byte_in_the_sound_of_a_flac_or_ogg_file_is_refused_at_once),
        scratch_test(a_damaged_file_of_any_kind_plays_or_is_refused_with_a_cause),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    stream_close(stream);
    free(file.bytes);
    return failures;
}
