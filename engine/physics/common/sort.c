#include "physics/common/sort.h"

enum { FEW = 48, RADIX = 256 };

static void insertion_sort(Keyed *entries, size_t count) {
    for (size_t i = 1; i < count; i++) {
        Keyed entry = entries[i];
        size_t place = i;
        for (; place > 0 && entries[place - 1].key > entry.key; place--) entries[place] = entries[place - 1];
        entries[place] = entry;
    }
}

/* A counting sort into `to`, by one byte of the keys. */
static void sort_by_byte(const Keyed *from, Keyed *to, size_t count, int shift) {
    uint32_t next[RADIX] = {0}, total = 0;
    for (size_t i = 0; i < count; i++) next[(from[i].key >> shift) % RADIX]++;
    for (int digit = 0; digit < RADIX; digit++) {
        uint32_t size = next[digit];
        next[digit] = total;
        total += size;
    }
    for (size_t i = 0; i < count; i++) to[next[(from[i].key >> shift) % RADIX]++] = from[i];
}

void sorter_sort_range(Sorter *sorter, size_t first, size_t count) {
    if (count < 2) return;
    Keyed *entries = sorter->entries.items + first;
    if (count <= FEW) {
        insertion_sort(entries, count);
        return;
    }
    uint64_t varying = 0;
    for (size_t i = 1; i < count; i++) varying |= entries[i].key ^ entries[0].key;
    array_reserve(&sorter->spare, count);
    Keyed *from = entries, *to = sorter->spare.items;
    for (int shift = 0; shift < 64; shift += 8) {
        if ((varying >> shift) % RADIX == 0) continue;
        sort_by_byte(from, to, count, shift);
        Keyed *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != entries) memcpy(entries, from, count * sizeof *entries);
}
