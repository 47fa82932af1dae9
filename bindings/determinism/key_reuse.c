#include "determinism/key_reuse.h"

#include "core/heap.h"

#include <stdbool.h>

/* Node, and the beginnings of Table and TString, from Lua's lobject.h. */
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
    Node *nodes;
} Table;

typedef struct String {
    void *next;
    unsigned char type, marked, extra, length;
    unsigned hash;
} String;

enum { TAG_ABSENT_KEY = LUA_TNIL | 2 << 4, TAG_DEAD_KEY = LUA_NUMTYPES + 2, MARKED_BLACK = 1 << 5 };

void luaC_barrierback_(lua_State *lua, void *object);

static Node *home_of(const Table *table, const String *key) {
    return &table->nodes[key->hash & ((1U << table->node_bits) - 1)];
}

static bool is_vacant(const Node *node) {
    return (node->value_tag & 15) == LUA_TNIL;
}

/* The first vacant node of the chain, where a key that is cleared and set again during a traversal stood.
 * NULL if the chain has merged with another, whose head that node might be. */
static Node *vacancy_after(const Table *table, Node *home) {
    Node *first = NULL;
    for (Node *node = home;; node += node->next) {
        if (!is_vacant(node)) {
            if (node->key_tag != TAG_SHORT_STRING || home_of(table, node->key) != home) return NULL;
        } else if ((node->key_tag & 15) != LUA_TSTRING && node->key_tag != TAG_DEAD_KEY) {
            return NULL;
        } else if (!first) {
            first = node;
        }
        if (!node->next) return first;
    }
}

const TaggedValue *key_reuse_slot(lua_State *lua, void *table, const TaggedValue *key,
                                  const TaggedValue *slot) {
    static const TaggedValue absent = {.tag = TAG_ABSENT_KEY};
    if (slot->tag != TAG_ABSENT_KEY) ((Node *)slot)->key_tag = TAG_DEAD_KEY;
    /* A dead key may once have been an object, if the table is marked. */
    if (key->tag != TAG_SHORT_STRING || *heap_table_marks(table)) return &absent;
    Node *home = home_of(table, key->value.pointer);
    Node *vacancy = is_vacant(home) ? NULL : vacancy_after(table, home);
    if (!vacancy) return &absent;
    vacancy->key = key->value.pointer;
    vacancy->key_tag = TAG_SHORT_STRING;
    if (((const Table *)table)->marked & MARKED_BLACK) luaC_barrierback_(lua, table);
    return (const TaggedValue *)vacancy;
}
