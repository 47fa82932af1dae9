#include "base/page_copy.h"

#include <stdlib.h>
#include <string.h>

enum {
    GROUP_SIZE = 64 * 8,
    LONGEST_GROUP = 8 + 64 * 9,
    PADDING = 8,
    EMPTY_DIFFERENCE = sizeof(uint32_t) + PADDING,
    /* Each difference from a base repeats all that changed earlier. So once those in a row add up to this
     * many pages, a new base costs little beside them, and may save much. */
    PAGES_BEFORE_NEW_BASE = 3,
    MALLOC_OVERHEAD = 16,
};

/* `data` is either the bytes themselves, or their difference from a base that has those.
 *
 * A difference is 32 bits, one for each group of 64 words that differs. Each such group has a mask of its
 * words that do. Each such word has a byte, with the place and the count of its bytes to be flipped, and
 * then the bits to flip in them. Padding follows, so that any word can be read whole. */
struct PageCopy {
    PageCopy *base; /* NULL for a difference from zeros, too. */
    uint32_t references;
    uint32_t spent; /* The size of this difference and of those that led to it; 0 if it is none. */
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

static const uint8_t *bytes_of(const PageCopy *base) {
    static uint8_t zeros[PAGE_COPY_SIZE];
    return base ? base->data : zeros;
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
    uint64_t mask = 0;
    for (size_t at = 0; at < size; at += 8)
        mask |= (uint64_t)(load_word(bytes, at, size) != load_word(base, at, size)) << at / 8;
    mask &= ~spare;
    if (!mask) return out;
    memcpy(out, &mask, 8);
    for (out += 8; mask; mask &= mask - 1) {
        size_t at = (size_t)__builtin_ctzll(mask) * 8;
        uint64_t flips = load_word(bytes, at, size) ^ load_word(base, at, size);
        int first = __builtin_ctzll(flips) / 8, count = 8 - __builtin_clzll(flips) / 8 - first;
        *out++ = (uint8_t)(first << 4 | count);
        flips >>= first * 8;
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
    for (size_t at = 0; at < size && (size_t)(out - difference) <= limit; at += GROUP_SIZE) {
        size_t group = at / GROUP_SIZE, length = size - at < GROUP_SIZE ? size - at : GROUP_SIZE;
        if (spare->bits[group] == UINT64_MAX || memcmp(bytes + at, base + at, length) == 0) continue;
        uint8_t *end = encode_group(bytes + at, base + at, length, spare->bits[group], out);
        groups |= (uint32_t)(end != out) << group;
        out = end;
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
            for (int i = 0; i < 8; i++) flips |= (uint64_t)in[1 + i] << i * 8;
            flips = (flips & UINT64_MAX >> (64 - count * 8)) << first * 8;
            store_word(bytes, at, size, load_word(bytes, at, size) ^ flips);
            in += 1 + count;
        }
    }
}

PageCopy *page_copy(const char *bytes, size_t size, const WordSet *spare, PageCopy *like) {
    if (like && like->size != size) like = NULL;
    PageCopy *base = like && like->spent ? like->base : like;
    uint8_t difference[PAGE_COPY_SIZE / 2 + EMPTY_DIFFERENCE + LONGEST_GROUP + PADDING];
    size_t limit = size / 2 + EMPTY_DIFFERENCE,
           length = encode(bytes, size, spare, bytes_of(base), difference, limit);
    if (length > limit) return create(NULL, 0, size, bytes, size);
    if (base && length == EMPTY_DIFFERENCE) return page_copy_retain(base);
    if (like && like->spent && like->data_size == length && memcmp(like->data, difference, length) == 0)
        return page_copy_retain(like);
    size_t spent = (like ? like->spent : 0) + length;
    if (spent > PAGES_BEFORE_NEW_BASE * size) return create(NULL, 0, size, bytes, size);
    return create(base, spent, size, difference, length);
}

void page_copy_restore(const PageCopy *copy, char *bytes) {
    memcpy(bytes, bytes_of(copy->spent ? copy->base : copy), copy->size);
    if (copy->spent) apply(copy->data, bytes, copy->size);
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
