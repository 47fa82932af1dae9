/* Lays out the usual label without the shaper: one line, with no marks, in one of its first font's alphabets.
 */
#pragma once

#include "assets/text/text.h"

/* NULL for any other text. Otherwise it equals what lines_lay_out gives, and is valid until the next call. */
const TextLayout *plain_lay_out(const Text *text);
