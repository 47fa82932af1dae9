/* Remembers results by a 64-bit key, and forgets them all when it is full. Zeroed, it is empty. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { MEMO_LIMIT = 1 << 16 };

typedef struct MemoSlot {
    uint64_t key; /* 0 while the slot is free. */
    union {
        double number;
        size_t index;
    };
} MemoSlot;

typedef struct Memo {
    MemoSlot *slots; /* Linear probing, at most half full. */
    size_t count, capacity;
} Memo;

/* The slot that holds `key`, or the free one that would. The memo must have slots. */
static inline MemoSlot *memo_probe(const Memo *memo, uint64_t key) {
    for (size_t at = (size_t)(key * 0x9e3779b97f4a7c15U >> 47);; at++) {
        MemoSlot *slot = &memo->slots[at & (memo->capacity - 1)];
        if (slot->key == key || slot->key == 0) return slot;
    }
}

/* NULL if the key, which is never 0, is not remembered. */
static inline MemoSlot *memo_find(const Memo *memo, uint64_t key) {
    MemoSlot *slot = memo->slots ? memo_probe(memo, key) : NULL;
    return slot && slot->key ? slot : NULL;
}

/* A slot for a key that is not remembered, valid until the next addition. A full memo is emptied first. */
MemoSlot *memo_add(Memo *memo, uint64_t key);

void memo_free(Memo *memo);
