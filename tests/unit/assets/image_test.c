#include "image_files.h"

TEST(reads_every_type_of_png) {
    for (size_t i = 0; i < COUNT_OF(flavours) * 2; i++) {
        write_png(&flavours[i / 2], i % 2 ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE);
        const Bitmap *bitmap = loaded();
        for (int at = 0; at < 6; at++) assert_int_equal(bitmap->pixels[at], flavours[i / 2].expected[at % 2]);
        assert_int_equal(bitmap->opaque, flavours[i / 2].expected[0] >> 24 == 0xff);
    }
}

TEST(reads_progressive_and_cmyk_jpegs) {
    for (int kind = 0; kind < 4; kind++) {
        write_jpeg(kind & 1, kind & 2, 0);
        assert_string_equal(corners(loaded()), "rgbw");
    }
}

TEST(reads_bmp_and_webp_exactly) {
    write_bmp();
    assert_memory_equal(loaded()->pixels, quadrants(), sizeof(uint32_t) * WIDTH * HEIGHT);
    write_webp();
    assert_memory_equal(loaded()->pixels, quadrants(), sizeof(uint32_t) * WIDTH * HEIGHT);
}

TEST(places_a_gif_frame_on_its_screen) {
    const uint32_t expected[] = {0, 0, 0, 0, 0, BLUE};
    write_gif();
    const Bitmap *bitmap = loaded();
    assert_int_equal(bitmap->width * bitmap->height, COUNT_OF(expected));
    assert_memory_equal(bitmap->pixels, expected, sizeof expected);
}

TEST(reads_compressed_gifs_and_bmps_exactly) {
    static uint32_t expected[161 * 120];
    write_noise("png24");
    memcpy(expected, loaded()->pixels, sizeof expected);
    const char *kinds[] = {"gif", "-interlace GIF gif", "-type Palette -compress RLE bmp3"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        write_noise(kinds[i]);
        assert_memory_equal(loaded()->pixels, expected, sizeof expected);
    }
}

TEST(reloads_in_place_with_its_keyed_copies) {
    write_gif();
    const Bitmap *plain = loaded(), *keyed = image_get_keyed(path, RED, &error);
    Bitmap before = *plain;
    write_bmp();
    assert_true(cache_reload(path, &error));
    write_bytes("BM", 2);
    assert_false(cache_reload(path, &error));
    assert_int_equal(plain->id, before.id);
    assert_int_not_equal(plain->revision, before.revision);
    assert_string_equal(corners(plain), "rgbw");
    assert_string_equal(corners(keyed), "kgbw");
    assert_true(plain->opaque && !keyed->opaque && keyed->pixels[0] == 0);
    assert_ptr_equal(image_get_keyed(path, RED, &error), keyed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_every_type_of_png),
        cmocka_unit_test(reads_progressive_and_cmyk_jpegs),
        cmocka_unit_test(reads_bmp_and_webp_exactly),
        cmocka_unit_test(places_a_gif_frame_on_its_screen),
        cmocka_unit_test(reads_compressed_gifs_and_bmps_exactly),
        cmocka_unit_test(reloads_in_place_with_its_keyed_copies),
    };
    return RUN_IMAGE_TESTS(tests);
}
