/* Reads and writes declared properties. While a property's hook runs, its handle is at stack index 1. */
#pragma once

#include "core/binding.h"

/* Pushes the property's value. */
void property_get(lua_State *lua, const Property *property, void *self);

/* Checks and stores `value.property`. */
void property_set(void *self, Argument value);

/* The access that the property's kind implies, for a `get` or `set` hook that only adds to it. */
void property_get_stored(lua_State *lua, const Property *property, void *self);
void property_set_stored(void *self, Argument value);

/* Sets a property of the handle at index 1 from another stack slot: a positional constructor's argument. */
void property_set_named(lua_State *lua, const Type *type, const char *name, int index);

/* A constructor: makes an object of the type, fills it from the table in argument 1 (or from nothing, if
 * that is absent) in declared order, and leaves its handle alone on the stack. Returns the object. */
void *construct(lua_State *lua, const Type *type);

/* The same, or with the named properties, which end with NULL, as positional arguments. */
void *construct_positional(lua_State *lua, const Type *type, const char *const *names);

/* The filling alone, for a stack that has just the table or nil, and then the new object's handle. */
void construct_new(lua_State *lua, const Type *type);
