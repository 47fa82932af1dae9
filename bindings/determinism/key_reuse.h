/* A key that is set to nil keeps its node until the collector marks it dead. Stock Lua puts a returning
 * string back in that node if it is still there and elsewhere if not, so the order of `pairs` would depend on
 * when the collector ran. Here a string's node is chosen without regard to that. */
#pragma once

#include "core/tagged_value.h"

/* Prepares the assignment of a value that is not nil to a string key that has none. `slot` is what luaH_get
 * gave. Returns the slot to give luaH_finishset in its place. */
const TaggedValue *key_reuse_slot(lua_State *lua, void *table, const TaggedValue *key,
                                  const TaggedValue *slot);
