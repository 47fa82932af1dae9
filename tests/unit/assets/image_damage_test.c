#include "image_files.h"

/* Two pixels, from a palette of two colours, as two bytes of 3-bit codes: 4 clears the table and 5 ends. */
static void write_gif_codes(unsigned codes) {
    uint8_t gif[] = "GIF89a\2\0\1\0\x80\0\0\xff\0\0\0\0\xff,\0\0\0\0\2\0\1\0\0\2\2??\0;";
    gif[31] = (uint8_t)codes, gif[32] = (uint8_t)(codes >> 8);
    write_bytes(gif, sizeof gif - 1);
}

TEST(refuses_a_gif_whose_codes_do_not_make_its_frame) {
    write_gif_codes(05104); /* In octal, so the codes read from right to left. */
    assert_string_equal(corners(loaded()), "rbrb");
    write_gif_codes(0104);
    assert_string_equal(corners(loaded()), "rbrb");
    write_gif_codes(05704);
    assert_refused("too many");
    write_gif_codes(0);
    assert_refused("unreadable");
    write_gif_codes(0504);
    assert_refused("too few");
    write_gif_codes(05604);
    assert_refused("too many");
    write_gif_codes(05304);
    assert_refused("palette");
}

/* A frame with four colours, in one row or in an interlaced column, whose data is in blocks of one byte. */
static void write_gif_frame(uint8_t width, uint8_t height, uint8_t code_size, const char *data, size_t size) {
    FILE *file = create();
    fwrite("GIF89a\1\0\1\0\x81\0\0\xff\0\0\0\xff\0\0\0\xff\xff\xff\xff,\0\0\0\0", 30, 1, file);
    fwrite((uint8_t[]){width, 0, height, 0, height > 1 ? 0x40 : 0, code_size}, 6, 1, file);
    for (size_t i = 0; i < size; i++) fwrite((char[]){1, data[i]}, 2, 1, file);
    fwrite("\0;", 2, 1, file);
    fclose(file);
}

TEST(refuses_a_gif_that_the_libraries_read_differently) {
    write_gif_frame(3, 1, 2, "\x84\x0b", 2); /* Clear, 0, the first new code, end. */
    assert_string_equal(corners(loaded()), "rrrr");
    write_gif_frame(3, 1, 2, "\xc4\x0b", 2); /* The second new code, which stands for nothing yet. */
    assert_refused("unreadable");
    write_gif_frame(1, 1, 1, "\x32", 1);
    assert_refused("too narrow");
    static const char empty_control[] = "GIF89a\1\0\1\0\x80\0\0rgbrgb!\xf9\0,\0\0\0\0\1\0\1\0\0\2\2\x44\1\0;";
    write_bytes(empty_control, sizeof empty_control - 1);
    assert_refused("no frame");
}

TEST(reads_gifs_that_sdl_image_alone_misreads) {
    write_gif_frame(1, 3, 2, "\x44\x54", 2); /* Clear, 0, 1, 2, end. */
    assert_memory_equal(loaded()->pixels, ((Color[]){RED, BLUE, GREEN}), 3 * sizeof(Color));
    enum { COUNT = 16, CODE_BITS = 9, CLEAR = 256 };
    uint8_t data[(COUNT + 2) * CODE_BITS / 8 + 1] = {0};
    for (size_t bit = 0; bit < (size_t)(COUNT + 2) * CODE_BITS; bit++) {
        size_t place = bit / CODE_BITS, code = place == 0 ? CLEAR : place > COUNT ? CLEAR + 1 : 3;
        data[bit / 8] |= (uint8_t)((code >> bit % CODE_BITS & 1) << bit % 8);
    }
    write_gif_frame(COUNT, 1, 8, (const char *)data, sizeof data);
    const Bitmap *bitmap = loaded();
    for (size_t x = 0; x < COUNT; x++) assert_int_equal(bitmap->pixels[x], COLOR_WHITE);
}

TEST(refuses_overwritten_gif_data_that_sdl_image_alone_paints) {
    enum { ONES, ZEROS, NOISE, HALF_GONE, DAMAGES };
    Random random = {1};
    for (int damage = 0; damage < DAMAGES; damage++) {
        write_noise("gif");
        FileData data = read_back();
        uint8_t *bytes = (uint8_t *)data.bytes;
        size_t at = (size_t)((char *)memchr(bytes, ',', data.size) - data.bytes) + 11;
        for (; bytes[at] && (damage != HALF_GONE || at < data.size / 2); at += 1 + (size_t)bytes[at])
            for (size_t i = 1; i <= bytes[at] && damage != HALF_GONE; i++)
                bytes[at + i] = damage == NOISE ? (uint8_t)random_bits(&random) : damage == ONES ? 0xff : 0;
        bytes[at] = 0, bytes[at + 1] = ';';
        write_bytes(bytes, at + 2);
        assert_refused("GIF is damaged");
        free(bytes);
    }
    SDL_Surface *half = IMG_Load(path);
    assert_non_null(half);
    SDL_FreeSurface(half);
}

TEST(refuses_a_bmp_whose_runs_leave_the_picture) {
    write_noise("-type Palette -compress RLE bmp3");
    FileData data = read_back();
    memset(data.bytes + data.size / 2, 200, 4);
    write_bytes(data.bytes, data.size);
    assert_refused("run of pixels");
    free(data.bytes);
}

TEST(tells_padding_after_a_jpeg_scan_from_data_left_over) {
    write_jpeg(false, false, 0);
    FileData data = read_back();
    for (int filler = 0; filler < 2; filler++) {
        FILE *file = create();
        fwrite(data.bytes, data.size - 2, 1, file);
        for (int i = 0; i < 40; i++) fputc(filler * 'x', file);
        fputs("\xff\xd9 and a camera's own data", file);
        fclose(file);
        if (filler)
            assert_refused("extraneous");
        else
            assert_string_equal(corners(loaded()), "rgbw");
    }
    free(data.bytes);
}

/* A cut that loses only the trailer leaves every pixel, and may load. */
TEST(a_file_cut_short_never_loads_wrongly) {
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        writers[i]();
        FileData whole = read_back();
        const Bitmap *bitmap = loaded();
        uint32_t expected[WIDTH * HEIGHT];
        size_t size = sizeof(uint32_t) * (size_t)(bitmap->width * bitmap->height);
        memcpy(expected, bitmap->pixels, size);
        for (size_t length = 0; length < whole.size; length++) {
            write_bytes(whole.bytes, length);
            bitmap = load();
            if (bitmap)
                assert_memory_equal(bitmap->pixels, expected, size);
            else
                assert_non_null(strstr(error.message, path));
        }
        free(whole.bytes);
    }
}

TEST(a_damaged_file_loads_or_is_refused_by_name) {
    Random random = {3};
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        writers[i]();
        FileData data = read_back();
        for (int round = 0; round < 200; round++) {
            char *byte = &data.bytes[random_bits(&random) % SDL_min(data.size, 400)], old = *byte;
            *byte = (char)random_bits(&random);
            write_bytes(data.bytes, data.size);
            if (!load()) assert_non_null(strstr(error.message, path));
            *byte = old;
        }
        free(data.bytes);
    }
}

TEST(refuses_a_huge_size_from_the_header_alone) {
    FILE *file = create();
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, 30000, 30000, 8, PNG_COLOR_TYPE_RGBA, 0, 0, 0);
    png_write_info(png, info);
    png_write_chunk(png, (png_const_bytep) "IDAT", (png_const_bytep) "x", 1);
    png_destroy_write_struct(&png, &info);
    fclose(file);
    assert_refused("30000x30000");
    write_bytes("GIF89a\0\x40\0\x40\0\0\0", 13);
    assert_refused("16384x16384");
    write_bytes("BM0123456789ab\x28\0\0\0\1\0\0\0\0\0\0\x80", 26);
    assert_refused("1x2147483648");
}

TEST(refuses_what_is_no_image) {
    write_bytes("<html>Not found</html>", 22);
    assert_refused("not a PNG");
    write_bytes("", 0);
    assert_refused("empty");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refuses_a_gif_whose_codes_do_not_make_its_frame),
        cmocka_unit_test(refuses_a_gif_that_the_libraries_read_differently),
        cmocka_unit_test(reads_gifs_that_sdl_image_alone_misreads),
        cmocka_unit_test(refuses_overwritten_gif_data_that_sdl_image_alone_paints),
        cmocka_unit_test(refuses_a_bmp_whose_runs_leave_the_picture),
        cmocka_unit_test(tells_padding_after_a_jpeg_scan_from_data_left_over),
        cmocka_unit_test(a_file_cut_short_never_loads_wrongly),
        cmocka_unit_test(a_damaged_file_loads_or_is_refused_by_name),
        cmocka_unit_test(refuses_a_huge_size_from_the_header_alone),
        cmocka_unit_test(refuses_what_is_no_image),
    };
    return RUN_IMAGE_TESTS(tests);
}
