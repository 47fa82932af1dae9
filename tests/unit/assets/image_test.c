#define _POSIX_C_SOURCE 200809L

#include "assets/cache.h"
#include "assets/codecs/codecs.h"
#include "assets/image.h"
#include "base/array.h"
#include "base/random.h"
#include "unit.h"

#include <SDL_image.h>
#include <png.h>
#include <stdio.h>
#include <unistd.h>
#include <webp/encode.h>

#include <jpeglib.h>

enum { WIDTH = 32, HEIGHT = 16 };
static const Color RED = 0xffff0000, GREEN = 0xff00ff00, BLUE = 0xff0000ff;

static char path[] = "/tmp/enginejs-image-XXXXXX";
static Error error;

static FILE *create(void) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    return file;
}

static void write_bytes(const void *bytes, size_t size) {
    FILE *file = create();
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
}

static FileData read_back(void) {
    FileData data;
    assert_true(files_read(path, &data, &error));
    return data;
}

static const Bitmap *load(void) {
    cache_free();
    return image_get(path, &error);
}

static const Bitmap *loaded(void) {
    const Bitmap *bitmap = load();
    if (!bitmap) fail_msg("%s", error.message);
    return bitmap;
}

static void assert_refused(const char *cause) {
    assert_null(load());
    if (!strstr(error.message, path) || !strstr(error.message, cause)) fail_msg("%s", error.message);
}

/* Red and green above blue and white. */
static Color quadrant_color(int x, int y) {
    return y < HEIGHT / 2 ? (x < WIDTH / 2 ? RED : GREEN) : (x < WIDTH / 2 ? BLUE : COLOR_WHITE);
}

/* The corners in reading order, as the initials of their colours. */
static const char *corners(const Bitmap *bitmap) {
    static char initials[5];
    for (int i = 0; i < 4; i++) {
        Color color =
            bitmap->pixels[(i / 2) * (bitmap->height - 1) * bitmap->width + (i % 2) * (bitmap->width - 1)];
        initials[i] = "kbgcrmyw"[(color >> 21 & 4) | (color >> 14 & 2) | (color >> 7 & 1)];
    }
    return initials;
}

typedef struct PngFlavour {
    int type, depth;
    uint8_t row[16]; /* Two pixels. */
    bool keyed;      /* A tRNS chunk makes the first one transparent. */
    Color expected[2];
} PngFlavour;

static void write_png(const PngFlavour *flavour, int interlace) {
    FILE *file = create();
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, 2, 3, flavour->depth, flavour->type, interlace, 0, 0);
    if (flavour->type == PNG_COLOR_TYPE_PALETTE)
        png_set_PLTE(png, info, (png_color[]){{255, 0, 0}, {0, 0, 255}}, 2);
    if (flavour->keyed) png_set_tRNS(png, info, (png_byte[]){0}, 1, &(png_color_16){.red = 1, .gray = 1});
    png_bytep row = (png_bytep)flavour->row;
    png_write_info(png, info);
    png_write_image(png, (png_bytep[]){row, row, row});
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static const PngFlavour flavours[] = {
    {PNG_COLOR_TYPE_RGBA, 8, {255, 0, 0, 128, 1, 2, 3, 255}, false, {0x80800000, 0xff010203}},
    {PNG_COLOR_TYPE_RGBA,
     16,
     {255, 255, 0, 0, 0, 0, 128, 128, 1, 1, 2, 2, 3, 3, 255, 255},
     false,
     {0x80800000, 0xff010203}},
    {PNG_COLOR_TYPE_RGB, 8, {1, 0, 0, 2, 0, 0}, true, {0, 0xff020000}},
    {PNG_COLOR_TYPE_RGB, 16, {0, 1, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0}, true, {0, 0xff000000}},
    {PNG_COLOR_TYPE_GRAY, 1, {0x40}, false, {0xff000000, 0xffffffff}},
    {PNG_COLOR_TYPE_GRAY, 2, {0x60}, true, {0, 0xffaaaaaa}},
    {PNG_COLOR_TYPE_GRAY, 16, {0x40, 0x40, 0x80, 0x80}, false, {0xff404040, 0xff808080}},
    {PNG_COLOR_TYPE_GRAY_ALPHA, 8, {255, 64, 7, 255}, false, {0x40404040, 0xff070707}},
    {PNG_COLOR_TYPE_PALETTE, 4, {0x01}, false, {0xffff0000, 0xff0000ff}},
    {PNG_COLOR_TYPE_PALETTE, 8, {0, 1}, true, {0, 0xff0000ff}},
};

enum { EXIF_SIZE = 32, EXIF_PREFIX_SIZE = 6 };

static uint8_t *exif_of(uint8_t orientation) {
    static uint8_t exif[EXIF_SIZE] = "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1";
    exif[25] = orientation;
    return exif;
}

/* An orientation of 0 writes no EXIF. */
static void write_jpeg(bool inks, bool progressive, uint8_t orientation) {
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    FILE *file = create();
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = WIDTH;
    jpeg.image_height = HEIGHT;
    jpeg.input_components = 4;
    jpeg.in_color_space = inks ? JCS_CMYK : JCS_EXT_RGBX;
    jpeg_set_defaults(&jpeg);
    if (progressive) jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    if (orientation) jpeg_write_marker(&jpeg, JPEG_APP0 + 1, exif_of(orientation), EXIF_SIZE);
    for (int y = 0; y < HEIGHT; y++) {
        uint8_t row[WIDTH * 4];
        for (int i = 0; i < WIDTH * 4; i++)
            row[i] = i % 4 == 3 ? 255 : (uint8_t)(quadrant_color(i / 4, y) >> (16 - i % 4 * 8));
        jpeg_write_scanlines(&jpeg, (JSAMPROW[]){row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    fclose(file);
}

static uint32_t *quadrants(void) {
    static uint32_t pixels[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++) pixels[i] = quadrant_color(i % WIDTH, i / WIDTH);
    return pixels;
}

static void write_bmp(void) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormatFrom(quadrants(), WIDTH, HEIGHT, 32, WIDTH * 4, SDL_PIXELFORMAT_RGB888);
    assert_int_equal(SDL_SaveBMP(surface, path), 0);
    SDL_FreeSurface(surface);
}

static void write_webp(void) {
    uint8_t *bytes = NULL;
    size_t size = WebPEncodeLosslessBGRA((const uint8_t *)quadrants(), WIDTH, HEIGHT, WIDTH * 4, &bytes);
    write_bytes(bytes, size);
    WebPFree(bytes);
}

static void write_turned_png(uint8_t orientation, bool exif_comes_last) {
    FILE *file = create();
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, WIDTH, HEIGHT, 8, PNG_COLOR_TYPE_RGBA, 0, 0, 0);
    png_write_info(png, info);
    png_set_bgr(png);
    for (int last = 0; last < 2; last++) {
        for (size_t y = 0; last && y < HEIGHT; y++) png_write_row(png, (png_bytep)(quadrants() + y * WIDTH));
        if (last == exif_comes_last)
            png_write_chunk(png, (png_const_bytep) "eXIf", exif_of(orientation) + EXIF_PREFIX_SIZE,
                            EXIF_SIZE - EXIF_PREFIX_SIZE);
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(file);
}

static void write_turned_webp(uint8_t orientation, bool prefixed) {
    uint8_t *plain = NULL, skipped = prefixed ? 0 : EXIF_PREFIX_SIZE;
    size_t size = WebPEncodeLosslessBGRA((const uint8_t *)quadrants(), WIDTH, HEIGHT, WIDTH * 4, &plain);
    const uint8_t features[10] = {/* It has EXIF. */ 8, [4] = WIDTH - 1, [7] = HEIGHT - 1};
    const uint32_t exif_size = EXIF_SIZE - skipped;
    const uint32_t start[] = {
        SDL_FOURCC('R', 'I', 'F', 'F'), (uint32_t)(size + sizeof features) + 8 + exif_size,
        SDL_FOURCC('W', 'E', 'B', 'P'), SDL_FOURCC('V', 'P', '8', 'X'), sizeof features};
    FILE *file = create();
    fwrite(start, sizeof start, 1, file);
    fwrite(features, sizeof features, 1, file);
    fwrite(plain + 12, size - 12, 1, file);
    fwrite((uint32_t[]){SDL_FOURCC('E', 'X', 'I', 'F'), exif_size}, 4, 2, file);
    fwrite(exif_of(orientation) + skipped, exif_size, 1, file);
    fclose(file);
    WebPFree(plain);
}

static void write_turned_jpeg(uint8_t orientation, bool progressive) {
    write_jpeg(false, progressive, orientation);
}

/* A screen of 3x2 with a frame of 2x1 at (1, 1): one transparent pixel, then a blue one. */
static void write_gif(void) {
    static const char gif[] = "GIF89a\3\0\2\0\x80\0\0"
                              "\xff\0\0\0\0\xff"
                              "!\xf9\4\1\0\0\0\0"
                              ",\1\0\1\0\2\0\1\0\0"
                              "\2\2\x44\x0a\0;";
    write_bytes(gif, sizeof gif - 1);
}

static void write_a_png(void) {
    write_png(&flavours[1], PNG_INTERLACE_ADAM7);
}

static void write_a_jpeg(void) {
    write_jpeg(false, true, 6);
}

static void write_a_turned_png(void) {
    write_turned_png(3, true);
}

static void write_a_turned_webp(void) {
    write_turned_webp(3, false);
}

static void (*const writers[])(void) = {write_a_png, write_a_turned_png, write_a_jpeg,       write_gif,
                                        write_bmp,   write_webp,         write_a_turned_webp};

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

/* ImageMagick's noise, which is large enough to fill the table of codes. */
static void write_noise(const char *options_and_format) {
    char command[256];
    snprintf(command, sizeof command,
             "convert -seed 1 -size 161x120 xc:gray +noise Random -channel RGB -threshold 50%% %s:%s",
             options_and_format, path);
    assert_int_equal(system(command), 0);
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
        cmocka_unit_test(finds_the_orientation_in_any_exif_block_and_reads_nothing_outside_it),
        cmocka_unit_test(turns_a_picture_as_its_exif_asks),
        cmocka_unit_test(sdl_image_alone_leaves_a_webp_unturned),
        cmocka_unit_test(reads_bmp_and_webp_exactly),
        cmocka_unit_test(places_a_gif_frame_on_its_screen),
        cmocka_unit_test(reads_compressed_gifs_and_bmps_exactly),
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
        cmocka_unit_test(reloads_in_place_with_its_keyed_copies),
    };
    if (close(mkstemp(path)) != 0 || !files_mount_folder(".", &error)) return 1;
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    cache_free();
    remove(path);
    return failed;
}
