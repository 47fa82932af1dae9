/* A Type as one Lua state knows it: its metatable, and its members by the address of their interned names,
 * so that an access compares no text. */
#pragma once

#include "core/game.h"

/* What shortcut.c can do with a property, which then has no hooks in its way. */
typedef enum Shortcut { SHORTCUT_NONE, SHORTCUT_NUMBER, SHORTCUT_NONZERO, SHORTCUT_COMPONENT } Shortcut;

typedef struct Member {
    const void *key;          /* The interned name. NULL in an empty slot. */
    const Property *property; /* One of these two is set. */
    const Function *function;
    uint8_t rank; /* A property's place in `properties`. */
    uint8_t shortcut;
    uint16_t offset;
    double low, high; /* What the shortcut may write: an empty range if nothing. */
} Member;

enum { BINDING_SLOT_COUNT = 256, BINDING_PROPERTY_LIMIT = 64 };

typedef struct Binding {
    const Type *type;
    int metatable; /* Its place in the registry. */
    const void *metatable_address;
    ARRAY(const Property *) properties; /* In declared order, with what other modules add. */
    ARRAY(const Function *) functions;
    uint64_t required; /* A bit for each rank. */
    Member members[BINDING_SLOT_COUNT];
} Binding;

void bindings_open(lua_State *lua);
void bindings_free(Game *game);

__attribute__((returns_nonnull)) Binding *binding_of(const Game *game, const Type *type);

/* NULL if scripts never see objects of its class. */
static inline const Binding *binding_of_object(const void *object) {
    return ((const ClassPool *)pool_of(object))->script_type;
}

/* The member that `key`, from lua_topointer, names; else an empty one. */
static inline const Member *binding_member(const Binding *binding, const void *key) {
    size_t slot = (uintptr_t)key / 8 % BINDING_SLOT_COUNT;
    while (binding->members[slot].key != key && binding->members[slot].key)
        slot = (slot + 1) % BINDING_SLOT_COUNT;
    return &binding->members[slot];
}

/* The declaration of a C function, and the type it belongs to; else NULL. */
const Function *binding_find_function(const Game *game, lua_CFunction call, const Type **owner);

/* Raises "Transform has no field 'width'; did you mean 'anchura'?" for the key at `index`. */
_Noreturn void binding_refuse_key(lua_State *lua, const Binding *binding, int index);
