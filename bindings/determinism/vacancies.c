#include "determinism/vacancies.h"

/* Node, and the beginnings of Table and TString, from Lua's lobject.h. They are only read. */
typedef struct Node {
    void *value;
    unsigned char value_tag, key_tag;
    int next; /* In nodes from this one; 0 ends the chain. */
    void *key;
} Node;

typedef struct Table {
    void *next;
    unsigned char type, marked, flags, node_bits;
    unsigned array_size;
    void *array;
    const Node *nodes;
} Table;

typedef struct String {
    void *next;
    unsigned char type, marked, extra, length;
    unsigned hash;
} String;

/* A vacancy at the head of the chain is taken either way, so only those after it count. */
bool key_may_be_returning(const void *table, const TaggedValue *key) {
    const Table *owner = table;
    const String *text = key->value.pointer;
    for (const Node *node = &owner->nodes[text->hash & ((1U << owner->node_bits) - 1)]; node->next;) {
        node += node->next;
        if ((node->value_tag & 15) == LUA_TNIL) return true;
    }
    return false;
}
