#pragma once

#include "base/error.h"

#include <stdint.h>

/* Writes pixels (0xAARRGGBB with straight alpha, row after row) as a PNG file. */
bool png_write(const char *disk_path, const uint32_t *pixels, int width, int height, Error *error);
