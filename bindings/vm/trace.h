/* The trace of what play writes. For each place that a game's statement has set, and each table that it has
 * constructed, it keeps the last such write: the instruction, and the locals of the innermost calls. From
 * those, hot reload works the value out again. It keeps nothing alive but strings, and lies outside the
 * collector's accounts. */
#pragma once

#include "vm/gates.h"

/* The interpreter calls these where a gate is open. They raise no error, and leave the stack alone. `next`
 * follows the instruction. */
void trace_store(lua_State *lua, const Instruction *next);
void trace_constructor(lua_State *lua, const Instruction *next, Table *table);
void trace_tail_call(lua_State *lua, const Instruction *next, const TValue *callee);
