/* Breaks a text into lines, and orders each by the bidirectional algorithm. A paragraph runs the way of its
 * first letter that has a direction. */
#pragma once

#include "assets/text/markup.h"

/* `marked` is what markup_read has made of the text. The result is valid until the next call. */
TextLayout lines_lay_out(const Text *text, MarkedText *marked);
