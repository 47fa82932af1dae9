#include "base/suggest.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_WORD = 255, MOST_SLIPS = 3 };

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* The edit distance, or `limit` when it is that or more. The small limit bounds the branching. */
static size_t slips_between(const char *a, const char *b, size_t limit) {
    while (*a && same_letter(*a, *b)) a++, b++;
    if (!*a || !*b) return least(strlen(*a ? a : b), limit);
    if (limit <= 1) return limit;
    size_t rest = slips_between(a + 1, b + 1, limit - 1);
    rest = slips_between(a + 1, b, rest);
    rest = slips_between(a, b + 1, rest);
    if (same_letter(a[0], b[1]) && same_letter(a[1], b[0])) rest = slips_between(a + 2, b + 2, rest);
    return rest + 1;
}

const char *suggest_nearest(const char *word, const char *const *candidates, size_t count) {
    size_t length = strlen(word);
    if (length > LONGEST_WORD) return NULL;
    const char *nearest = NULL;
    size_t fewest = least(length / 3, MOST_SLIPS) + 1;
    for (size_t i = 0; i < count; i++) {
        size_t slips = slips_between(word, candidates[i], fewest);
        if (slips < fewest) nearest = candidates[i], fewest = slips;
    }
    return nearest;
}
