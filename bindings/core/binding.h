/* A Type as one Lua state knows it: its metatable, and its members by name. */
#pragma once

#include "core/runtime.h"
#include "vm/fields.h"

enum { BINDING_PROPERTY_LIMIT = 64 };

typedef struct Binding {
    MemberTable members; /* First, so that the interpreter finds it. */
    const Type *type;
    int metatable; /* Its place in the registry. */
    const void *metatable_address;
    ARRAY(const Property *) properties; /* In declared order, with what other modules add. */
    ARRAY(const Function *) functions;
    uint64_t required; /* A bit for each rank. */
} Binding;

__attribute__((returns_nonnull)) Binding *binding_of(Runtime *runtime, const Type *type);

/* NULL if scripts never see objects of its class. */
static inline const Binding *binding_of_object(const void *object) {
    return ((const ClassPool *)pool_of(object))->script_type;
}

/* The declaration of a C function, and the type it belongs to; else NULL. */
const Function *binding_find_function(const Runtime *runtime, lua_CFunction call, const Type **owner);

/* Describes one of the object's own fields; false past the last. */
static inline bool own_field_at(const Type *type, const void *self, size_t index, Property *property) {
    return type->own_fields && type->own_fields->describe(self, index, property);
}

/* The number of the object's own field that the key at `index` names, which it also describes; else -1. */
int own_field_named(lua_State *lua, const Type *type, const void *self, int index, Property *property);

/* Raises "Transform has no field 'width'; did you mean 'anchura'?" for the key at `index`. The
 * object's handle is at index 1. */
_Noreturn void binding_refuse_key(lua_State *lua, const Binding *binding, int index);
