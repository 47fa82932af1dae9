/* The bytes of the built-in font's file. They cost no memory until they are read. */
#pragma once

#include <stdint.h>

extern const char default_font_bytes[];
extern const uint32_t default_font_size;
