#include "base/page_copy.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    GROUP_SIZE = 64 * 8,
    GROUPS = PAGE_COPY_SIZE / GROUP_SIZE,
    LONGEST_DIFFERENCE = 1 + GROUPS * (8 + 64 * 9),
    MALLOC_OVERHEAD = 16,
};

/* `data` is either the bytes themselves, or their difference from a copy that has those. A collector's marks
 * change one byte of each object, so few pages of a Lua heap stay exactly the same.
 *
 * A difference is a byte with a bit for each group of 64 words that differs. Each such group has a mask of
 * its words that do. Each such word has a byte, with the place and the count of its bytes to be flipped, and
 * then the bits to flip in them. Eight bytes of padding follow, so that any word can be read whole. */
struct PageCopy {
    PageCopy *base; /* NULL unless it is a difference. */
    uint32_t references;
    uint16_t size, data_size;
    uint8_t data[];
};

static size_t total_size;

static size_t footprint(size_t data_size) {
    return sizeof(PageCopy) + data_size + MALLOC_OVERHEAD;
}

static PageCopy *create(PageCopy *base, size_t size, const void *data, size_t data_size) {
    PageCopy *copy = malloc(sizeof *copy + data_size);
    if (!copy) return NULL;
    *copy = (PageCopy){page_copy_retain(base), 1, (uint16_t)size, (uint16_t)data_size};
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

static uint8_t *encode_group(const char *bytes, const uint8_t *base, size_t size, uint8_t *out) {
    uint64_t mask = 0;
    for (size_t at = 0; at < size; at += 8)
        mask |= (uint64_t)(load_word(bytes, at, size) != load_word(base, at, size)) << at / 8;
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
static size_t encode(const char *bytes, const PageCopy *base, uint8_t *difference, size_t limit) {
    uint8_t *out = difference + 1;
    difference[0] = 0;
    for (size_t at = 0; at < base->size && (size_t)(out - difference) <= limit; at += GROUP_SIZE) {
        size_t size = base->size - at < GROUP_SIZE ? base->size - at : GROUP_SIZE;
        if (memcmp(bytes + at, base->data + at, size) == 0) continue;
        difference[0] |= (uint8_t)(1 << at / GROUP_SIZE);
        out = encode_group(bytes + at, base->data + at, size, out);
    }
    memset(out, 0, 8);
    return (size_t)(out - difference) + 8;
}

static void apply(const uint8_t *in, char *bytes, size_t size) {
    for (unsigned groups = *in++; groups; groups &= groups - 1) {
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

PageCopy *page_copy(const char *bytes, size_t size, PageCopy *like) {
    if (!like || like->size != size) return create(NULL, size, bytes, size);
    PageCopy *base = like->base ? like->base : like;
    if (memcmp(bytes, base->data, size) == 0) return page_copy_retain(base);
    uint8_t difference[LONGEST_DIFFERENCE + 8];
    size_t limit = size / 2, length = encode(bytes, base, difference, limit);
    if (length > limit) return create(NULL, size, bytes, size);
    bool is_same = like->base && like->data_size == length && memcmp(like->data, difference, length) == 0;
    return is_same ? page_copy_retain(like) : create(base, size, difference, length);
}

void page_copy_restore(const PageCopy *copy, char *bytes) {
    memcpy(bytes, (copy->base ? copy->base : copy)->data, copy->size);
    if (copy->base) apply(copy->data, bytes, copy->size);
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
