/* Lua's tables, with a hash part that keeps its keys in the order in which they were added. That order, and
 * so what `pairs` and `#` give, then depends on nothing but what the script did: not on addresses, the hash
 * seed or the collector's timing.
 *
 * The nodes are filled one after another, up to `lastfree`. Before them in memory lie the buckets, one for
 * each node. A bucket, and a node's `next`, hold the number of a node in the same chain, counted from 1; or
 * 0. A removed key stays in its node as a tombstone until the table is next rebuilt, and gets that node back
 * if it is set again. */
#pragma once

#include "vm/internals.h"

#include "vm/vm.h"

extern const TValue table_absent;

static inline int32_t *table_bucket(const Table *table, uint32_t hash) {
    return (int32_t *)(void *)table->node + (int32_t)(hash | ~0U << table->lsizenode);
}

static inline const TValue *table_get_short_string(const Table *table, const TString *key) {
    for (int32_t number = *table_bucket(table, key->hash); number;) {
        const Node *node = gnode(table, number - 1);
        if (keyisshrstr(node) && keystrval(node) == key) return gval(node);
        number = gnext(node);
    }
    return &table_absent;
}

/* For the collector, which is about to stop keeping a removed key alive. */
void table_bury_key(Node *node);

/* What `#` would give now. */
lua_Unsigned table_border(Table *table);

/* `constructor` is the instruction that makes it, or NULL. */
Table *table_create(lua_State *lua, Site site, const Instruction *constructor);

/* The short way to add a short string that the table does not have, with a value other than nil. It sees to
 * the collector's barrier. False if the key must go the long way. */
bool table_add_field(lua_State *lua, Table *table, TString *name, const TValue *value);

/* Frees its hash part, and forgets its site. */
void table_discard_fields(lua_State *lua, Table *table);

/* The site that made it; 0 once its array has held 256 values. */
Site table_site(const Table *table);

/* It does nothing once the array has held 256 values. */
void table_set_site(Table *table, Site site);

/* Exchanges all that two tables hold, and their metatables. */
void table_swap_contents(lua_State *lua, Table *a, Table *b);

/* The node keeps its value and its place in the order. The caller sees to the collector's barrier. */
void table_change_key(Table *table, Node *node, const TValue *key);

/* Loops over the nodes that have a value. */
#define FOR_EACH_NODE(entry, table)                                                                \
    for (Node *entry = (table)->node; (table)->lastfree && (entry) < (table)->lastfree; (entry)++) \
        if (!isempty(gval(entry)))

/* Adds to a table that is a list. It makes no object, so the collector takes no step. */
void list_append(lua_State *lua, Table *list, TValue value);
