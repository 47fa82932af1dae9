#include "vm/internals.h"

#include "vm/literals.h"
#include "vm/stack.h"
#include "vm/table.h"

#include <lopcodes.h>

/* A finalizer or a hook can also run during that instruction, but not from its function's register. With
 * __call the first argument is another table, which has a metatable. */
void vm_discard_literal(lua_State *lua, int index) {
    const CallInfo *caller = lua->ci->previous;
    if (!isLua(caller)) return;
    Instruction call = caller->u.l.savedpc[-1];
    Table *table = hvalue(value_at(lua, index));
    if (GET_OPCODE(call) == OP_CALL && TESTARG_k(call) && !table->metatable &&
        lua->ci->func.p == caller->func.p + 1 + GETARG_A(call))
        table_discard_fields(lua, table);
}
