/* A picture at the sizes that a desktop shows a program's icon in. */
#pragma once

#include "assets/bitmap.h"

/* Fits the picture into the middle of a transparent square, each pixel of which is the mean of what it
 * covers. Gives side * side pixels of 0xAARRGGBB, with alpha that is not premultiplied. Release with free().
 */
uint32_t *icon_from_bitmap(const Bitmap *picture, int side);
