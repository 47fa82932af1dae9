/* A sine shows every fault of a decoder or a resampler: each of its samples is known. */
#include "scratch.h"

#include "audio/stream.h"
#include "base/random.h"

#include <math.h>
#include <ogg/ogg.h>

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
    {SINE(8000, "-b 8", "out.aiff"), 250},
    {SINE(48000, "-b 24 -c 2", "out.aiff"), 10},
    {SINE(44100, "-e float -b 32", "out.aifc"), 1},
    {SINE(44100, "-b 16 -t aiff", "-") " | cat > out.aiff", 1},
    {SINE(8000, "-e u-law", "out.au"), 700},
    {SINE(8000, "-b 8 -e signed", "out.au"), 250},
    {SINE(48000, "-b 24 -c 2", "out.au"), 10},
    {SINE(44100, "-b 16 -t au", "-") " | cat > out.au", 1},
    {SINE(48000, "-b 24 -c 2", "out.w64"), 10},
    {SINE(44100, "-e float -b 32", "out.w64"), 1},
    {SINE(48000, "-b 16 -c 2", "out.caf"), 10},
    {SINE(8000, "-b 8 -e signed", "out.caf"), 250},
    {SINE(8000, "-e a-law", "out.caf"), 700},
    {SINE(44100, "-b 32", "out.caf"), 1},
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
    stream = stream_open((ByteSpan){(uint8_t *)file.bytes, file.size}, MIX_RATE, &error);
    if (!stream) fail_msg("%s: %s", command, error.message);
    stream_seek(stream, 0, loops);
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
        for (int play = 0; play < 2; play++, stream_seek(stream, 0, false)) {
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

/* A sweep, unlike a sine, differs at every place. */
TEST(a_seek_gives_what_playing_up_to_there_would) {
#define SWEEP "sox -V1 -D -r 44100 -n -b 16 -c 2 in.wav synth 2 sine 100:900 vol 0.5 && "
    const Kind sweeps[] = {{SWEEP "cp in.wav out.wav", 0},
                           {SWEEP "sox in.wav -e ms-adpcm out.wav", 0},
                           {SWEEP "sox in.wav -e ima-adpcm out.wav", 0},
                           {SWEEP "sox in.wav -r 32000 out.ogg", 2},
                           {SWEEP "flac -s in.wav -o out.flac", 0},
                           {SWEEP "flac -s --ogg in.wav -o out.oga", 0},
                           {SWEEP
                            "tail -c +45 in.wav | flac -s --ogg --endian=little --sign=signed --channels=2 "
                            "--bps=16 --sample-rate=44100 -c - | cat > out.oga",
                            0},
                           {SWEEP "lame --quiet -V 5 in.wav out.mp3", 1},
                           {SWEEP "opusenc --quiet in.wav out.opus", 200}};
    for (size_t i = 0; i < COUNT_OF(sweeps); i++) {
        open_stream(sweeps[i].make, false);
        Timing timing = stream_timing(stream);
        assert_int_equal(timing.length, 2 * timing.rate);
        read_frames();
        for (int hundredths = 177; hundredths > 0; hundredths -= 58) {
            Frame heard[4000], *wanted = frames + hundredths * MIX_RATE / 100;
            stream_seek(stream, 4 + hundredths / 100.0, true);
            assert_int_equal(stream_read(stream, heard, COUNT_OF(heard)), COUNT_OF(heard));
            for (size_t at = 50; at < COUNT_OF(heard); at++)
                if (abs(heard[at].left - wanted[at].left) > sweeps[i].tolerance)
                    fail_msg("%s: %d, not %d", sweeps[i].make, heard[at].left, wanted[at].left);
        }
    }
}

/* LAME adds 576 frames, which only the comment tells of. */
TEST(an_mp3_is_trimmed_as_itunes_marks_it) {
    open_stream(SOURCE(44100) "lame --quiet -t -b 320 --id3v2-latin1 --tv "
                              "'COMM=iTunSMPB= 00000000 00000240 00000000 0000000000002B11' in.wav out.mp3",
                false);
    assert_int_equal(read_frames(), MIX_RATE / 4);
    assert_sine(900, 10000, (Kind){"iTunes", 400});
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
        {MARKED
         "sox in.wav in.aiff && (cat in.aiff; printf 'MARK\\0\\0\\0\\26\\0\\2\\0\\1\\0\\0\\22\\300\\2ab\\0"
         "\\0\\2\\0\\0\\113\\0\\3endINST\\0\\0\\0\\24%8s\\0\\1\\0\\1\\0\\2%6s') > out.aiff",
         10},
        {MARKED "flac -s --ogg -T LOOPSTART=4800 -T LOOPEND=19200 in.wav -o out.oga", 10},
        {MARKED
         "lame --quiet -b 320 --id3v2-latin1 --tv TXXX=LOOPSTART=4800 --tv TXXX=LOOPEND=19200 in.wav out.mp3",
         400},
        {MARKED
         "lame --quiet -V 0 --id3v2-utf16 --tv TXXX=LOOPSTART=4800 --tv TXXX=LOOPLENGTH=0.3 in.wav out.mp3",
         400},
    };
    for (size_t i = 0; i < COUNT_OF(marked); i++) {
        open_stream(marked[i].make, true);
        assert_int_equal(read_frames(), ROOM);
        assert_sine(2000, ROOM, marked[i]);
        stream_seek(stream, 0, false);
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

TEST(a_flac_file_may_name_its_speakers_and_an_opus_file_need_not) {
#define THIRD "sox -V1 -D -r 48000 -n -b 16 in.wav synth 0.1 sine 100 remix 0 0 1 0 && "
    open_stream(THIRD "flac --totally-silent in.wav -o out.flac && metaflac --remove-all-tags "
                      "--set-tag=WAVEFORMATEXTENSIBLE_CHANNEL_MASK=0x0107 out.flac",
                false);
    read_frames();
    Frame centre = frames[MIX_RATE / 20 + MIX_RATE / 400];
    assert_true(centre.left > 2000 && centre.right == centre.left);
    make_file("sox -V1 -D -r 48000 -n -b 16 in.wav synth 0.1 sine 100 remix 0 1 0 && opusenc --quiet in.wav "
              "out.opus");
    /* Makes it the file that leaves them in the source's order, left, right and centre, with no speakers. */
    enum { HEADER = 28, FAMILY_AT = HEADER + 18, TABLE_AT = HEADER + 21 };
    uint8_t *bytes = (uint8_t *)file.bytes, right = bytes[TABLE_AT + 2];
    bytes[FAMILY_AT] = 255;
    bytes[TABLE_AT + 2] = bytes[TABLE_AT + 1];
    bytes[TABLE_AT + 1] = right;
    ogg_page_checksum_set(&(ogg_page){bytes, HEADER, bytes + HEADER, bytes[HEADER - 1]});
    stream = stream_open((ByteSpan){bytes, file.size}, MIX_RATE, &(Error){0});
    assert_non_null(stream);
    read_frames();
    Frame side = frames[MIX_RATE / 20 + MIX_RATE / 400];
    assert_true(abs(side.left) < 100 && side.right > 2000);
}

TEST(a_caf_file_may_name_its_speakers) {
    open_stream(
        "sox -V1 -D -r 44100 -n -b 16 in.caf synth 0.1 sine 100 remix 0 0 1 0 0 0 && (head -c 52 in.caf;"
        "printf 'chan\\0\\0\\0\\0\\0\\0\\0\\14\\0\\174\\0\\6%8s'; tail -c +53 in.caf) > out.caf",
        false);
    read_frames();
    Frame third = frames[MIX_RATE / 20 + MIX_RATE / 400];
    assert_true(third.left == 0 && third.right > 2000);
}

#define PATCH(at, bytes) "printf '" bytes "' | dd of=out.wav bs=1 seek=" #at " conv=notrunc status=none"

TEST(a_wav_or_aiff_file_with_a_careless_header_plays) {
    const char *commands[] = {
        SOURCE(44100) "cp in.wav out.wav && " PATCH(32, "\\0\\0"),
        SOURCE(44100) "cp in.wav out.wav && " PATCH(40, "\\160\\254"),
        SOURCE(44100) "cp in.wav out.wav && " PATCH(4, "\\10\\0\\0\\0") " && " PATCH(40, "\\0\\0\\0\\0"),
        SOURCE(44100) "sox in.wav -t aiff out.wav && " PATCH(
            4, "\\0\\0\\0\\0") " && printf '\\0\\0\\0\\0' | dd of=out.wav bs=1 conv=notrunc status=none "
                               "seek=$(($(grep -abo SSND out.wav | cut -d: -f1) + 4))"};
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
    Stream *damaged = stream_open((ByteSpan){copy, size}, MIX_RATE, &error);
    bool opened = damaged != NULL;
    assert_true(opened || error.message[0]);
    if (opened) stream_seek(damaged, 0, true);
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

TEST(an_uncompressed_file_that_is_cut_short_is_refused) {
    const char *commands[] = {SINE(8000, "-b 16", "out.au"), SINE(8000, "-b 16", "out.caf"),
                              SINE(8000, "-b 16", "out.w64")};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        make_file(commands[i]);
        for (size_t size = 1; size < file.size - 8; size += 7) assert_false(plays(size, 0, 0));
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
        scratch_test(a_seek_gives_what_playing_up_to_there_would),
        scratch_test(an_mp3_is_trimmed_as_itunes_marks_it),
        scratch_test(a_flac_file_may_name_its_speakers_and_an_opus_file_need_not),
        scratch_test(gsm_keeps_a_tones_pitch_and_loudness),
        scratch_test(a_loop_repeats_the_part_that_the_file_marks_and_a_single_play_ignores_it),
        scratch_test(marks_that_make_no_loop_are_ignored),
        scratch_test(joined_files_play_one_after_the_other_each_at_its_own_rate),
        scratch_test(each_speaker_of_a_surround_file_keeps_its_side),
        scratch_test(a_caf_file_may_name_its_speakers),
        scratch_test(an_uncompressed_file_that_is_cut_short_is_refused),
        scratch_test(a_wav_or_aiff_file_with_a_careless_header_plays),
        scratch_test(any_cut_or_changed_byte_in_the_sound_of_a_flac_or_ogg_file_is_refused_at_once),
        scratch_test(a_damaged_file_of_any_kind_plays_or_is_refused_with_a_cause),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    stream_close(stream);
    free(file.bytes);
    return failures;
}
