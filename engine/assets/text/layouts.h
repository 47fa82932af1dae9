/* The layouts of recent texts, which the whole process shares. One is the same whether or not it was kept. */
#pragma once

#include "assets/text/text.h"

/* The result is valid until the next call, or until the cache of assets is trimmed. It is for measuring: its
 * glyphs may be those of other digits. */
const TextLayout *text_layout(const Text *text);

/* Likewise, with the right glyphs. It is then kept however many there are, for a few scenes. */
const TextLayout *text_layout_to_draw(const Text *text);
