/* A rectangle as scripts write one: {x, y, anchura, altura}, by name. */
#pragma once

#include "core/module.h"

#define AREA_LUA_TYPE "{x: number?, y: number?, anchura: number, altura: number}"
#define AREA_FORM "{x = 0, y = 0, anchura = ..., altura = ...}"

Box area_check(Argument value);
void area_push(lua_State *lua, Box box);
