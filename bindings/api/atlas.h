/* Atlas, and the properties of Imagen that concern one. */
#pragma once

#include "core/module.h"

extern const Type atlas_type;

void imagen_set_atlas(void *self, Argument value);
void imagen_get_animation(lua_State *lua, void *self);
void imagen_set_animation(void *self, Argument value);
