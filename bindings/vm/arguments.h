/* Reads a C function's arguments straight from the stack. Through lua.h, checking them takes longer than most
 * of the functions that a game calls thousands of times a step. So that these can be inlined without Lua's
 * private headers, the structs here repeat how Lua's begin; arguments.c asserts that they do. */
#pragma once

#include "vm/pins.h"

#include <lua.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A value on the stack. It may move whenever Lua allocates. */
typedef struct __attribute__((may_alias)) VmSlot {
    union {
        const void *object;
        lua_CFunction function;
        lua_Number number;
        lua_Integer integer;
    };
    uint8_t tag;
} VmSlot;

typedef struct __attribute__((may_alias)) VmThread {
    void *next;
    uint8_t tag, marked, status, allows_hook;
    unsigned short frame_count;
    VmSlot *top;
    void *global;
    const struct __attribute__((may_alias)) VmFrame { VmSlot *function; } * frame;
} VmThread;

typedef struct __attribute__((may_alias)) VmNode {
    lua_Integer value; /* With the tag, a VmSlot. */
    uint8_t tag, key_tag;
    int next;
    lua_Integer key;
} VmNode;

typedef struct __attribute__((may_alias)) VmTable {
    void *next;
    uint8_t tag, marked, flags, node_bits;
    unsigned array_limit;
    const VmSlot *array, *first_node;
    const VmNode *free_node; /* NULL if it has no hash part. */
} VmTable;

typedef struct __attribute__((may_alias)) VmUserdata {
    void *next;
    uint8_t tag, marked;
    unsigned short user_values;
    size_t size;
    const VmTable *metatable;
    void *next_gray; /* These two only with a user value. */
    VmSlot user_value;
} VmUserdata;

typedef struct __attribute__((may_alias)) VmString {
    void *next;
    uint8_t tag, marked, extra, short_length;
    unsigned hash;
    size_t long_length;
    char text[];
} VmString;

enum { VM_INTEGER = 3, VM_FLOAT = 19, VM_FUNCTION = 22, VM_SHORT_STRING = 68, VM_USERDATA = 71 };

/* Where the payload of a userdata begins, without a user value and with one. */
extern const uint8_t vm_payload_offsets[2];

/* The __index of handles. It must be the first key of their metatables, which is how one is recognised. */
extern lua_CFunction vm_handle_index;

static inline void **vm_payload(const VmUserdata *handle) {
    return (void **)(void *)((char *)handle + vm_payload_offsets[handle->user_values]);
}

/* The object of a handle that is no view; NULL for any other value. */
static inline void *vm_slot_object(const VmSlot *slot) {
    if (slot->tag != VM_USERDATA) return NULL;
    const VmUserdata *handle = slot->object;
    if (!handle->metatable) return NULL;
    const VmSlot *index = handle->metatable->first_node;
    if (index->tag != VM_FUNCTION || index->function != vm_handle_index) return NULL;
    return *vm_payload(handle);
}

static inline const VmSlot *pins_slot(const Pins *pins, uint32_t key) {
    return &pins->tables.items[key / PINS_PER_TABLE]->array[key % PINS_PER_TABLE];
}

/* The rest take an index of the running function's stack, and no pseudo-index. */

static inline int vm_argument_count(lua_State *lua) {
    const VmThread *thread = (const VmThread *)lua;
    return (int)(thread->top - thread->frame->function) - 1;
}

static inline VmSlot *vm_slot(lua_State *lua, int index) {
    const VmThread *thread = (const VmThread *)lua;
    return (index > 0 ? thread->frame->function : thread->top) + index;
}

static inline int vm_absolute(lua_State *lua, int index) {
    return index > 0 ? index : vm_argument_count(lua) + index + 1;
}

/* As lua_type, but what is past the top is nil. */
static inline int vm_type(lua_State *lua, int index) {
    return index > vm_argument_count(lua) ? LUA_TNIL : vm_slot(lua, index)->tag & 15;
}

static inline bool vm_is_absent(lua_State *lua, int index) {
    return vm_type(lua, index) == LUA_TNIL;
}

static inline void *vm_handle_object(lua_State *lua, int index) {
    return index <= vm_argument_count(lua) ? vm_slot_object(vm_slot(lua, index)) : NULL;
}

static inline bool vm_slot_number(const VmSlot *slot, double limit, double *number) {
    if (slot->tag != VM_FLOAT && slot->tag != VM_INTEGER) return false;
    *number = slot->tag == VM_FLOAT ? slot->number : (double)slot->integer;
    return fabs(*number) <= limit;
}

/* Whether the `count` values from `first` on are all numbers within `limit` of 0. */
__attribute__((always_inline)) static inline bool vm_read_numbers(lua_State *lua, int first, int count,
                                                                  double limit, double *numbers) {
    const VmSlot *slots = vm_slot(lua, first);
    if (count > ((const VmThread *)lua)->top - slots) return false;
#pragma GCC unroll 6
    for (int i = 0; i < count; i++)
        if (__builtin_expect(!vm_slot_number(slots + i, limit, numbers + i), 0)) return false;
    return true;
}

/* The text of a short string, and its length; NULL for any other value. */
static inline const char *vm_short_string(lua_State *lua, int index, size_t *length) {
    if (index > vm_argument_count(lua) || vm_slot(lua, index)->tag != VM_SHORT_STRING) return NULL;
    const VmString *string = vm_slot(lua, index)->object;
    *length = string->short_length;
    return string->text;
}

/* The length of a table that is just a list of at most `most` such numbers, as a constructor makes one; else
 * -1, with `numbers` as they were. */
int vm_slot_list(const VmSlot *slot, int most, double limit, double *numbers);
