#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* 0xAARRGGBB, with straight (not premultiplied) alpha. */
typedef uint32_t Color;

#define COLOR_TRANSPARENT 0x00000000U
#define COLOR_BLACK 0xff000000U
#define COLOR_WHITE 0xffffffffU

/* Reads a CSS colour: a name, #rgb[a], #rrggbb[aa], rgb[a]() or hsl[a](). False if the text is none. */
bool color_parse(const char *text, size_t length, Color *color);

/* The CSS colour names in alphabetical order, then NULL. */
const char *color_name(size_t index);

/* The colour with its alpha multiplied by `opacity`, which is from 0 to 1. */
static inline Color color_faded(Color color, double opacity) {
    return (color & 0xffffffU) | (uint32_t)((color >> 24) * opacity + 0.5) << 24;
}

/* As bitmaps hold it: each channel multiplied by the alpha, to the nearest. */
static inline uint32_t color_premultiplied(Color color) {
    uint32_t alpha = color >> 24;
    uint32_t even = (color & 0xff00ffU) * alpha + 0x800080U, green = (color & 0xff00U) * alpha + 0x8000U;
    even = (even + (even >> 8 & 0xff00ffU)) >> 8 & 0xff00ffU;
    return alpha << 24 | even | ((green + (green >> 8 & 0xff00U)) >> 8 & 0xff00U);
}

/* Each channel `part` 256ths of the way from one colour to the other. */
static inline Color color_mix(Color from, Color to, uint32_t part) {
    uint32_t even = (from & 0xff00ffU) * (256 - part) + (to & 0xff00ffU) * part;
    uint32_t odd = (from >> 8 & 0xff00ffU) * (256 - part) + (to >> 8 & 0xff00ffU) * part;
    return (even >> 8 & 0xff00ffU) | (odd & 0xff00ff00U);
}

enum { COLOR_HEX_SIZE = 9 };

/* Writes "#rrggbb", or "#rrggbbaa" unless it is opaque, with no NUL. Returns the length. */
static inline size_t color_to_hex(Color color, char text[COLOR_HEX_SIZE]) {
    uint32_t digits = color << 8 | color >> 24;
    text[0] = '#';
    for (int i = 0; i < 8; i++) text[8 - i] = "0123456789abcdef"[digits >> i * 4 & 15];
    return color >> 24 == 255 ? 7 : 9;
}
