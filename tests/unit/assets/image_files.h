/* Writes small images in each format to one temporary file, and loads them. Include it first. */
#pragma once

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

static inline FILE *create(void) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    return file;
}

static inline void write_bytes(const void *bytes, size_t size) {
    FILE *file = create();
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    fclose(file);
}

static inline FileData read_back(void) {
    FileData data;
    assert_true(files_read(path, &data, &error));
    return data;
}

static inline const Bitmap *load(void) {
    cache_free();
    return image_get(path, &error);
}

static inline const Bitmap *loaded(void) {
    const Bitmap *bitmap = load();
    if (!bitmap) fail_msg("%s", error.message);
    return bitmap;
}

static inline void assert_refused(const char *cause) {
    assert_null(load());
    if (!strstr(error.message, path) || !strstr(error.message, cause)) fail_msg("%s", error.message);
}

/* Red and green above blue and white. */
static inline Color quadrant_color(int x, int y) {
    return y < HEIGHT / 2 ? (x < WIDTH / 2 ? RED : GREEN) : (x < WIDTH / 2 ? BLUE : COLOR_WHITE);
}

/* The corners in reading order, as the initials of their colours. */
static inline const char *corners(const Bitmap *bitmap) {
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

static inline void write_png(const PngFlavour *flavour, int interlace) {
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

static inline uint8_t *exif_of(uint8_t orientation) {
    static uint8_t exif[EXIF_SIZE] = "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1";
    exif[25] = orientation;
    return exif;
}

/* An orientation of 0 writes no EXIF. */
static inline void write_jpeg(bool inks, bool progressive, uint8_t orientation) {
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

static inline uint32_t *quadrants(void) {
    static uint32_t pixels[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++) pixels[i] = quadrant_color(i % WIDTH, i / WIDTH);
    return pixels;
}

static inline void write_bmp(void) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormatFrom(quadrants(), WIDTH, HEIGHT, 32, WIDTH * 4, SDL_PIXELFORMAT_RGB888);
    assert_int_equal(SDL_SaveBMP(surface, path), 0);
    SDL_FreeSurface(surface);
}

static inline void write_webp(void) {
    uint8_t *bytes = NULL;
    size_t size = WebPEncodeLosslessBGRA((const uint8_t *)quadrants(), WIDTH, HEIGHT, WIDTH * 4, &bytes);
    write_bytes(bytes, size);
    WebPFree(bytes);
}

static inline void write_turned_png(uint8_t orientation, bool exif_comes_last) {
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

static inline void write_turned_webp(uint8_t orientation, bool prefixed) {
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

static inline void write_turned_jpeg(uint8_t orientation, bool progressive) {
    write_jpeg(false, progressive, orientation);
}

/* A screen of 3x2 with a frame of 2x1 at (1, 1): one transparent pixel, then a blue one. */
static inline void write_gif(void) {
    static const char gif[] = "GIF89a\3\0\2\0\x80\0\0"
                              "\xff\0\0\0\0\xff"
                              "!\xf9\4\1\0\0\0\0"
                              ",\1\0\1\0\2\0\1\0\0"
                              "\2\2\x44\x0a\0;";
    write_bytes(gif, sizeof gif - 1);
}

static inline void write_a_png(void) {
    write_png(&flavours[1], PNG_INTERLACE_ADAM7);
}

static inline void write_a_jpeg(void) {
    write_jpeg(false, true, 6);
}

static inline void write_a_turned_png(void) {
    write_turned_png(3, true);
}

static inline void write_a_turned_webp(void) {
    write_turned_webp(3, false);
}

__attribute__((unused)) static void (*const writers[])(void) = {
    write_a_png, write_a_turned_png, write_a_jpeg, write_gif, write_bmp, write_webp, write_a_turned_webp};

/* ImageMagick's noise, which is large enough to fill the table of codes. */
static inline void write_noise(const char *options_and_format) {
    char command[256];
    snprintf(command, sizeof command,
             "convert -seed 1 -size 161x120 xc:gray +noise Random -channel RGB -threshold 50%% %s:%s",
             options_and_format, path);
    assert_int_equal(system(command), 0);
}

#define RUN_IMAGE_TESTS(tests) (begin_files() ? end_files(cmocka_run_group_tests(tests, NULL, NULL)) : 1)

static inline bool begin_files(void) {
    return close(mkstemp(path)) == 0 && files_mount_folder(".", &error);
}

static inline int end_files(int failed) {
    cache_free();
    remove(path);
    return failed;
}
