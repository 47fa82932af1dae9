/* What the physics bindings share. */
#pragma once

#include "core/runtime.h"

static inline World *world_of(lua_State *lua) {
    return runtime_of(lua)->simulation->world;
}

/* A `capa` or a `mascara`. */
uint32_t check_layer_bits(Argument value);

/* Whether the table in argument 1 has this field. */
bool has_field(lua_State *lua, const char *name);
