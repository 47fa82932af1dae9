/* Whether a letter is shown as an emoji or as text, by Unicode's UTS #51. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* `codes` are the characters of one letter. */
bool letter_is_emoji(const uint32_t *codes, size_t count);
