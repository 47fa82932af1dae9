#include "image_files.h"

static void put_number(uint8_t *at, uint32_t number, int size, bool big_endian) {
    for (int i = 0; i < size; i++) at[big_endian ? size - 1 - i : i] = (uint8_t)(number >> 8 * i);
}

/* From a copy of just that size, so that ASan sees a read past it. */
static int orientation_in(const uint8_t *block, size_t size) {
    Decoding decoding = {0};
    uint8_t *copy = memcpy(malloc(size ? size : 1), block, size);
    decoding_read_exif(&decoding, copy, size);
    free(copy);
    return decoding.orientation;
}

TEST(finds_the_orientation_in_any_exif_block_and_reads_nothing_outside_it) {
    enum { ENTRY_SIZE = 12, ORIENTATION = 0x112, SHORT = 3 };
    Random random = {14};
    for (int round = 0; round < 5000; round++) {
        uint8_t block[512];
        for (size_t i = 0; i < sizeof block; i++) block[i] = (uint8_t)random_bits(&random);
        bool big_endian = round & 1, prefixed = round & 2;
        size_t offset = 8 + random_bits(&random) % 200, count = 1 + random_bits(&random) % 20;
        size_t place = random_bits(&random) % count, orientation = 1 + random_bits(&random) % 8;
        memcpy(block, "Exif\0", EXIF_PREFIX_SIZE);
        uint8_t *tiff = block + (prefixed ? EXIF_PREFIX_SIZE : 0), *entries = tiff + offset + 2;
        tiff[0] = tiff[1] = big_endian ? 'M' : 'I';
        put_number(tiff + 2, 42, 2, big_endian);
        put_number(tiff + 4, (uint32_t)offset, 4, big_endian);
        put_number(tiff + offset, (uint32_t)count, 2, big_endian);
        for (size_t i = 0; i < count; i++)
            put_number(entries + i * ENTRY_SIZE, (uint32_t)(ORIENTATION + i - place), 2, big_endian);
        uint8_t *entry = entries + place * ENTRY_SIZE;
        put_number(entry + 2, SHORT, 2, big_endian);
        put_number(entry + 4, 1, 4, big_endian);
        put_number(entry + 8, (uint32_t)orientation, 2, big_endian);
        size_t needed = (size_t)(entry + ENTRY_SIZE - block);
        assert_int_equal(orientation_in(block, sizeof block), orientation);
        assert_int_equal(orientation_in(block, needed), orientation);
        assert_int_equal(orientation_in(block, random_bits(&random) % needed), 0);
        put_number(tiff + offset, (uint32_t)place, 2, big_endian);
        assert_int_equal(orientation_in(block, sizeof block), 0);
        put_number(tiff + 4, UINT32_MAX - (uint32_t)(random_bits(&random) % 16), 4, big_endian);
        assert_int_equal(orientation_in(block, sizeof block), 0);
    }
}

TEST(turns_a_picture_as_its_exif_asks) {
    static const char *const expected[] = {"rgbw", "grwb", "wbgr", "bwrg", "rbgw", "brwg", "wgbr", "gwrb"};
    void (*const turners[])(uint8_t, bool) = {write_turned_jpeg, write_turned_png, write_turned_webp};
    for (size_t kind = 0; kind < COUNT_OF(turners) * 2; kind++)
        for (uint8_t orientation = 1; orientation <= 8; orientation++) {
            turners[kind / 2](orientation, kind % 2);
            const Bitmap *bitmap = loaded();
            assert_string_equal(corners(bitmap), expected[orientation - 1]);
            assert_int_equal(bitmap->width, orientation < 5 ? WIDTH : HEIGHT);
        }
}

TEST(sdl_image_alone_leaves_a_webp_unturned) {
    write_turned_webp(6, false);
    SDL_Surface *surface = IMG_Load(path);
    assert_non_null(surface);
    assert_int_equal(surface->w, WIDTH);
    assert_int_equal(loaded()->width, HEIGHT);
    SDL_FreeSurface(surface);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_the_orientation_in_any_exif_block_and_reads_nothing_outside_it),
        cmocka_unit_test(turns_a_picture_as_its_exif_asks),
        cmocka_unit_test(sdl_image_alone_leaves_a_webp_unturned),
    };
    return RUN_IMAGE_TESTS(tests);
}
