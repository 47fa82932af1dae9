/* A table's values in place, for C that goes through thousands of small tables in a step. A pointer to one
 * holds only until Lua next allocates or runs a script. No metamethod is called. */
#pragma once

#include "vm/arguments.h"

enum { VM_FALSE = 1, VM_TRUE = 17, VM_TABLE = 69 };

/* The value under a key, or a nil that must not be written to. A number may be stored over any other. */
VmSlot *vm_find(const VmTable *table, const VmSlot *key);
VmSlot *vm_find_integer(const VmTable *table, lua_Integer key);

/* Likewise. `name` is a short string, from lua_topointer, that the caller keeps alive. */
VmSlot *vm_find_name(const VmTable *table, const void *name);

/* The slot must hold a string. */
const char *vm_slot_text(const VmSlot *slot, size_t *length);

static inline VmSlot *vm_item(const VmTable *table, lua_Integer index) {
    bool is_in_array = (lua_Unsigned)index - 1 < table->array_limit;
    return __builtin_expect(is_in_array, 1) ? (VmSlot *)table->array + index - 1
                                            : vm_find_integer(table, index);
}

/* The value at that index of the stack must be a table. */
static inline const VmTable *vm_table(lua_State *lua, int index) {
    return vm_slot(lua, index)->object;
}

static inline int vm_slot_type(const VmSlot *slot) {
    return slot->tag & 15;
}

static inline bool vm_slot_is_true(const VmSlot *slot) {
    return vm_slot_type(slot) != LUA_TNIL && slot->tag != VM_FALSE;
}

static inline double vm_slot_number_or(const VmSlot *slot, double otherwise) {
    return slot->tag == VM_FLOAT ? slot->number : slot->tag == VM_INTEGER ? (double)slot->integer : otherwise;
}

static inline void vm_slot_set_number(VmSlot *slot, double number) {
    slot->number = number;
    slot->tag = VM_FLOAT;
}

/* Only to the stack, or within one table: the collector is not told. */
static inline void vm_slot_copy(VmSlot *to, const VmSlot *from) {
    to->integer = from->integer;
    to->tag = vm_slot_type(from) == LUA_TNIL ? LUA_TNIL : from->tag;
}

/* There must be room on the stack. */
static inline void vm_push_slot(lua_State *lua, const VmSlot *slot) {
    vm_slot_copy(((VmThread *)lua)->top++, slot);
}

/* As lua_settop, for a stack that has at least that many values, and none to be closed. */
static inline void vm_keep(lua_State *lua, int count) {
    ((VmThread *)lua)->top = ((VmThread *)lua)->frame->function + count + 1;
}

/* A table's entries have places from 0 up to this, in the order of `next`. Some places are empty. */
static inline size_t vm_table_places(const VmTable *table) {
    return table->array_limit +
           (table->free_node ? (size_t)(table->free_node - (const VmNode *)table->first_node) : 0);
}

/* The value at a place, whose key it also gives; NULL if the place is empty. */
static inline const VmSlot *vm_table_entry(const VmTable *table, size_t place, VmSlot *key) {
    const VmSlot *value = NULL;
    if (place < table->array_limit) {
        *key = (VmSlot){.integer = (lua_Integer)place + 1, .tag = VM_INTEGER};
        value = &table->array[place];
    } else {
        const VmNode *node = (const VmNode *)table->first_node + (place - table->array_limit);
        key->integer = node->key, key->tag = node->key_tag;
        value = (const VmSlot *)node;
    }
    return value->tag & 15 ? value : NULL;
}
