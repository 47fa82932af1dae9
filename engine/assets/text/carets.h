/* Between a text's positions and its places. A position counts the bytes before it, and one inside a letter
 * stands for that letter's start. Places are from the figure's (x, y). */
#pragma once

#include "assets/text/text.h"

/* It has no width. Where two directions meet, it is beside the letter that runs the paragraph's way, so each
 * position has a place of its own. One at a wrap is on the later line. */
Box text_caret(const Text *text, size_t position);

/* The position on the nearest line whose caret is nearest. */
size_t text_position_at(const Text *text, Vector point);

/* The boxes that cover the letters between two positions, given in either order: from the top, then from the
 * left. It writes no more than `room`, and returns how many there are. */
size_t text_selection(const Text *text, size_t from, size_t to, Box *boxes, size_t room);

/* The next end of a letter or word, or else the last start of one; failing that, the text's own. */
size_t text_boundary(const char *bytes, size_t length, size_t position, bool forward, bool by_word);
