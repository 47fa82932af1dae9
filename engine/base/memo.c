#include "base/memo.h"

#include "base/memory.h"

#include <stdlib.h>

static void grow(Memo *memo) {
    Memo old = *memo;
    memo->capacity = old.capacity ? old.capacity * 2 : 256;
    memo->slots = memory_zeroed(memo->capacity, sizeof *memo->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key) *memo_probe(memo, old.slots[i].key) = old.slots[i];
    free(old.slots);
}

MemoSlot *memo_add(Memo *memo, uint64_t key) {
    if (memo->count == MEMO_LIMIT) memo_free(memo);
    if (memo->count * 2 >= memo->capacity) grow(memo);
    MemoSlot *slot = memo_probe(memo, key);
    slot->key = key;
    memo->count++;
    return slot;
}

void memo_free(Memo *memo) {
    free(memo->slots);
    *memo = (Memo){0};
}
