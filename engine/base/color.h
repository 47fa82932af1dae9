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
