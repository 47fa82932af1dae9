/* A text's code points, and where Unicode lets it be divided. */
#pragma once

#include "base/array.h"

#include <stdbool.h>

typedef struct Characters {
    ARRAY(uint32_t) codes;
    ARRAY(uint32_t) offsets; /* Of each one's first byte. */
} Characters;

static inline void characters_add(Characters *characters, uint32_t code, size_t offset) {
    *array_push(&characters->codes) = code;
    *array_push(&characters->offsets) = (uint32_t)offset;
}

/* Adds those of the UTF-8 between two offsets. */
void characters_decode(Characters *characters, const char *bytes, size_t from, size_t to);

typedef enum Boundary {
    ENDS_LETTER = 1,
    ENDS_WORD = 2,
    MAY_END_LINE = 4,
    ENDS_PARAGRAPH = 8, /* It is a line feed or the like. */
} Boundary;

/* For each character, the boundaries that follow it: the first and last kinds, and those of `wanted`. The
 * result is valid until the next call. */
const uint8_t *characters_divide(const Characters *characters, unsigned wanted);

/* Whether it only steers layout, as U+200B and the marks of direction do. */
bool character_is_invisible(uint32_t code);

/* False for spaces, punctuation and controls. */
bool character_is_of_word(uint32_t code);
