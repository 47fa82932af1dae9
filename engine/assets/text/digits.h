/* What changes in a label is nearly always a number. Most fonts give their digits one width and no kerning,
 * and then "hp 12" and "hp 97" differ only in two glyphs, so one layout serves both. */
#pragma once

#include "assets/text/font.h"

/* Call it for each layout that is made of a text with digits. Once there have been enough to repay the work,
 * it fills in the font's `digits`: each one's glyph, and the lowest digit that shapes exactly as it does. */
void digits_note_layout(Font *font);
