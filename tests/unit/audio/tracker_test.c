/* One song in each format: two patterns of 64 rows at 0.12 s, with a note and then its octave. */
#include "unit.h"

#include "audio/stream.h"
#include "base/array.h"
#include "base/random.h"

#include <math.h>
#include <string.h>

enum { WAVE = 32, PATTERN_FRAMES = 64 * 5292 };

static const double PATTERN_SECONDS = 7.68, HERTZ = 8363.0 / WAVE;

static uint8_t song[8192];
static size_t song_size;

static void put(size_t at, const char *bytes, size_t size) {
    memcpy(song + at, bytes, size);
    if (at + size > song_size) song_size = at + size;
}

#define PUT(at, text) put(at, text, sizeof(text) - 1)

static void begin(void) {
    memset(song, 0, sizeof song);
    song_size = 0;
}

static void put_wave(size_t at, bool as_differences) {
    for (int i = 0, last = 0; i < WAVE; i++) {
        int sample = (int)lround(100 * sin(i * 6.2831853 / WAVE));
        put(at + (size_t)i, &(char){(char)(sample - (as_differences ? last : 0))}, 1);
        last = sample;
    }
}

static void make_mod(void) {
    begin();
    PUT(42, "\0\20\0\100\0\0\0\20");
    PUT(950, "\2\177\0\1");
    PUT(1080, "M.K.\1\254\20\0");
    PUT(1084 + 1024, "\0\326\20\0");
    put_wave(1084 + 2048, false);
}

static void make_long_mod(void) {
    make_mod();
    PUT(1080, "M!K!");
}

static void make_xm(void) {
    begin();
    PUT(0, "Extended Module: ");
    PUT(37, "\32");
    PUT(58, "\4\1\24\1\0\0\2\0\0\0\1\0\2\0\1\0\1\0\6\0\175\0\0\1");
    for (size_t i = 0, at = 336; i < 2; i++, at += 75) {
        PUT(at, "\11\0\0\0\0\100\0\102\0\203\61\1");
        song[at + 10] += 12 * i;
        memset(song + at + 12, 0x80, 63);
    }
    PUT(486, "\7\1\0\0");
    PUT(486 + 27, "\1\0\50\0\0\0");
    PUT(486 + 263, "\40\0\0\0\0\0\0\0\40\0\0\0\100\0\1\200");
    put_wave(486 + 303, true);
}

static void make_s3m(void) {
    begin();
    PUT(28, "\32\20\0\0\2\0\1\0\2\0\0\0\40\23\1\0SCRM\100\6\175\60");
    memset(song + 65, 255, 31);
    PUT(96, "\0\1\7\0\14\0\21\0");
    PUT(112, "\1");
    PUT(112 + 14, "\26\0\40\0\0\0\0\0\0\0\40\0\0\0\100\0\0\1\253\40");
    PUT(112 + 76, "SCRS");
    PUT(192, "\105\0\40\100\1");
    PUT(272, "\105\0\40\120\1");
    put_wave(352, false);
}

static void make_it(void) {
    begin();
    PUT(0, "IMPM");
    PUT(32, "\2\0\0\0\1\0\2\0\24\2\24\2\11\0\0\0\200\60\6\175\200");
    memset(song + 64, 32, 64);
    memset(song + 128, 64, 64);
    PUT(192, "\0\1\320\0\0\0\40\1\0\0\160\1\0\0");
    PUT(208, "IMPS");
    PUT(208 + 17, "\100\21\100");
    PUT(208 + 46, "\1\0\40\0\0\0\0\0\0\0\40\0\0\0\253\40");
    PUT(208 + 72, "\300\1");
    PUT(288, "\104\0\100\0\0\0\0\0\201\3\74\1");
    PUT(368, "\104\0\100\0\0\0\0\0\201\3\110\1");
    put_wave(448, false);
}

static void (*const makers[])(void) = {make_mod, make_long_mod, make_xm, make_s3m, make_it};

static Stream *open_song(void) {
    Error error;
    Stream *stream = stream_open((ByteSpan){song, song_size}, MIX_RATE, &error);
    if (!stream) fail_msg("%s", error.message);
    return stream;
}

/* Of the next half second, in multiples of the first note's. */
static double pitch(Stream *stream) {
    static Frame frames[MIX_RATE / 2];
    size_t count = stream_read(stream, frames, COUNT_OF(frames)), rises = 0;
    for (size_t i = 1; i < count; i++) rises += frames[i - 1].left < 200 && frames[i].left >= 200;
    return 2 * (double)rises / HERTZ;
}

TEST(each_format_plays_in_tune_seeks_ends_and_loops) {
    for (size_t i = 0; i < COUNT_OF(makers); i++) {
        makers[i]();
        Stream *stream = open_song();
        assert_in_range(stream_timing(stream).length, 2 * PATTERN_FRAMES - 50, 2 * PATTERN_FRAMES + 50);
        assert_int_equal(stream_timing(stream).loop_start, 0);
        assert_float_equal(pitch(stream), 1, 0.03);
        stream_seek(stream, PATTERN_SECONDS - 0.25, false);
        assert_float_equal(pitch(stream), 1.5, 0.03);
        stream_seek(stream, 2 * PATTERN_SECONDS - 0.25, false);
        assert_float_equal(pitch(stream), 1, 0.03); /* Half of it is the octave, and half is past the end. */
        assert_float_equal(pitch(stream), 0, 0);
        stream_seek(stream, 2 * PATTERN_SECONDS - 0.25, true);
        assert_float_equal(pitch(stream), 1.5, 0.03);
        assert_float_equal(pitch(stream), 1, 0.03);
        stream_close(stream);
    }
}

TEST(a_module_loops_to_its_own_restart_position) {
    make_xm();
    PUT(66, "\1");
    Stream *stream = open_song();
    assert_in_range(stream_timing(stream).loop_start, PATTERN_FRAMES - 100, PATTERN_FRAMES + 100);
    stream_seek(stream, 2 * PATTERN_SECONDS - 0.25, true);
    assert_float_equal(pitch(stream), 2, 0.03);
    stream_close(stream);
}

TEST(a_damaged_module_plays_or_is_refused_with_a_cause) {
    Random random = {3};
    for (size_t round = 0; round < 60 * COUNT_OF(makers); round++) {
        makers[round % COUNT_OF(makers)]();
        for (int i = 0; i < 6; i++) song[random_bits(&random) % song_size] = (uint8_t)random_bits(&random);
        Error error = {0};
        size_t size = round % 4 ? song_size : random_bits(&random) % song_size;
        Stream *stream = stream_open((ByteSpan){song, size}, MIX_RATE, &error);
        assert_true(stream || error.message[0]);
        if (stream) stream_seek(stream, 1, true), pitch(stream);
        stream_close(stream);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_format_plays_in_tune_seeks_ends_and_loops),
                                       cmocka_unit_test(a_module_loops_to_its_own_restart_position),
                                       cmocka_unit_test(a_damaged_module_plays_or_is_refused_with_a_cause)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
