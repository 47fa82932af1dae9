#include "base/page_copy.h"

#include <stdlib.h>
#include <string.h>

enum {
    GROUP_SIZE = 64 * 8,
    LONGEST_GROUP = 8 + 64 * 9,
    PADDING = 8,
    EMPTY_DIFFERENCE = sizeof(uint32_t) + PADDING,
    /* Each difference from a base repeats all that changed earlier. So once those in a row add up to this
     * many times the base, a new base costs little beside them, and may save much. */
    SPENDING_LIMIT = 3,
    MALLOC_OVERHEAD = 16,
};

/* `data` is the difference from `base`. A copy without one is a base itself, and has either the bytes or, if
 * that is shorter, their difference from zeros.
 *
 * A difference is 32 bits, one for each group of 64 words that differs. Each such group has a mask of its
 * words that do. Each such word has a byte, with the place and the count of its bytes to be flipped, and
 * then the bits to flip in them. Padding follows, so that any word can be read whole. */
struct PageCopy {
    PageCopy *base;
    uint32_t references;
    uint32_t spent; /* The size of this difference from the base, and of those that led to it. */
    uint16_t size, data_size;
    uint8_t data[];
};

_Static_assert(PAGE_COPY_SIZE <= 32 * GROUP_SIZE, "each group has a bit");

static size_t total_size;

static size_t footprint(size_t data_size) {
    return sizeof(PageCopy) + data_size + MALLOC_OVERHEAD;
}

static PageCopy *create(PageCopy *base, size_t spent, size_t size, const void *data, size_t data_size) {
    PageCopy *copy = malloc(sizeof *copy + data_size);
    if (!copy) return NULL;
    *copy = (PageCopy){page_copy_retain(base), 1, (uint32_t)spent, (uint16_t)size, (uint16_t)data_size};
    memcpy(copy->data, data, data_size);
    total_size += footprint(data_size);
    return copy;
}

/* The last word of a page may be short. */
static uint64_t load_word(const void *page, size_t at, size_t size) {
    uint64_t word = 0;
    at + 8 <= size ? memcpy(&word, (const char *)page + at, 8)
                   : memcpy(&word, (const char *)page + at, size - at);
    return word;
}

static void store_word(void *page, size_t at, size_t size, uint64_t word) {
    at + 8 <= size ? memcpy((char *)page + at, &word, 8) : memcpy((char *)page + at, &word, size - at);
}

static uint8_t *encode_group(const char *bytes, const uint8_t *base, size_t size, uint64_t spare,
                             uint8_t *out) {
    uint64_t mask = 0, words = UINT64_MAX >> (64 - (size + 7) / 8);
    for (uint64_t used = words & ~spare; used; used &= used - 1) {
        size_t at = (size_t)__builtin_ctzll(used) * 8;
        mask |= load_word(bytes, at, size) != load_word(base, at, size) ? used & -used : 0;
    }
    if (!mask) return out;
    memcpy(out, &mask, 8);
    for (out += 8; mask; mask &= mask - 1) {
        size_t at = (size_t)__builtin_ctzll(mask) * 8;
        uint64_t flips = load_word(bytes, at, size) ^ load_word(base, at, size);
        int first = __builtin_ctzll(flips) / 8, count = 8 - __builtin_clzll(flips) / 8 - first;
        *out++ = (uint8_t)(first << 4 | count);
        flips >>= first * 8;
#pragma GCC unroll 8
        for (int i = 0; i < 8; i++) out[i] = (uint8_t)(flips >> i * 8);
        out += count;
    }
    return out;
}

/* Returns the size of the difference; any that is over `limit` once it has passed that. */
static size_t encode(const char *bytes, size_t size, const WordSet *spare, const uint8_t *base,
                     uint8_t *difference, size_t limit) {
    uint32_t groups = 0;
    uint8_t *out = difference + sizeof groups;
    for (size_t at = 0; at < size; at += GROUP_SIZE) {
        size_t group = at / GROUP_SIZE, length = size - at < GROUP_SIZE ? size - at : GROUP_SIZE;
        if (!spare->bits[group] && memcmp(bytes + at, base + at, length) == 0) continue;
        uint8_t *end = encode_group(bytes + at, base + at, length, spare->bits[group], out);
        groups |= (uint32_t)(end != out) << group;
        out = end;
        if (groups && (size_t)(out - difference) > limit) break;
    }
    memcpy(difference, &groups, sizeof groups);
    memset(out, 0, PADDING);
    return (size_t)(out - difference) + PADDING;
}

static void apply(const uint8_t *in, char *bytes, size_t size) {
    uint32_t groups = 0;
    memcpy(&groups, in, sizeof groups);
    for (in += sizeof groups; groups; groups &= groups - 1) {
        uint64_t mask = 0;
        memcpy(&mask, in, 8);
        for (in += 8; mask; mask &= mask - 1) {
            size_t at = (size_t)__builtin_ctz(groups) * GROUP_SIZE + (size_t)__builtin_ctzll(mask) * 8;
            int first = *in >> 4, count = *in & 15;
            uint64_t flips = 0;
#pragma GCC unroll 8 /* So that it becomes one load. */
            for (int i = 0; i < 8; i++) flips |= (uint64_t)in[1 + i] << i * 8;
            flips = (flips & UINT64_MAX >> (64 - count * 8)) << first * 8;
            store_word(bytes, at, size, load_word(bytes, at, size) ^ flips);
            in += 1 + count;
        }
    }
}

/* A difference is always shorter. */
static bool has_bytes(const PageCopy *copy) {
    return copy->data_size == copy->size;
}

/* NOLINTNEXTLINE(misc-no-recursion): a base has no base. */
void page_copy_restore(const PageCopy *copy, char *bytes) {
    if (has_bytes(copy)) {
        memcpy(bytes, copy->data, copy->size);
        return;
    }
    copy->base ? page_copy_restore(copy->base, bytes) : (void)memset(bytes, 0, copy->size);
    apply(copy->data, bytes, copy->size);
}

PageCopy *page_copy(const char *bytes, size_t size, const WordSet *spare, PageCopy *like) {
    static uint8_t zeros[PAGE_COPY_SIZE], unpacked[PAGE_COPY_SIZE];
    static uint8_t difference[PAGE_COPY_SIZE / 2 + EMPTY_DIFFERENCE + LONGEST_GROUP + PADDING];
    size_t limit = size / 2;
    if (like && like->size == size) {
        PageCopy *base = like->base ? like->base : like;
        if (!has_bytes(base)) page_copy_restore(base, (char *)unpacked);
        size_t length =
            encode(bytes, size, spare, has_bytes(base) ? base->data : unpacked, difference, limit);
        if (length == EMPTY_DIFFERENCE) return page_copy_retain(base);
        if (length <= limit && like->base && like->data_size == length &&
            memcmp(like->data, difference, length) == 0)
            return page_copy_retain(like);
        size_t spent = like->spent + length;
        if (length <= limit && spent <= (size_t)SPENDING_LIMIT * base->data_size)
            return create(base, spent, size, difference, length);
    }
    size_t length = encode(bytes, size, spare, zeros, difference, limit);
    return length <= limit ? create(NULL, 0, size, difference, length) : create(NULL, 0, size, bytes, size);
}

PageCopy *page_copy_retain(PageCopy *copy) {
    if (copy) copy->references++;
    return copy;
}

void page_copy_release(PageCopy *copy) {
    while (copy && --copy->references == 0) {
        PageCopy *base = copy->base;
        total_size -= footprint(copy->data_size);
        free(copy);
        copy = base;
    }
}

size_t page_copies_size(void) {
    return total_size;
}
