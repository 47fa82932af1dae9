/* Reads a C function's arguments straight from the stack. Through lua.h, checking them takes longer than most
 * of the functions that a game calls thousands of times a step. */
#include "vm/internals.h"

#include "vm/fields.h"
#include "vm/vm.h"

#include <math.h>

static inline StkId slot_at(lua_State *lua, int index) {
    return index > 0 ? lua->ci->func.p + index : lua->top.p + index;
}

int vm_read_numbers(lua_State *lua, int first, int count, double limit, double *numbers) {
    StkId slot = slot_at(lua, first);
    if (count > lua->top.p - slot) count = (int)(lua->top.p - slot);
    for (int i = 0; i < count; i++) {
        const TValue *value = s2v(slot + i);
        if (!ttisnumber(value)) return i;
        numbers[i] = nvalue(value);
        if (!(fabs(numbers[i]) <= limit)) return i;
    }
    return count < 0 ? 0 : count;
}

void *vm_handle_object(lua_State *lua, int index) {
    StkId slot = slot_at(lua, index);
    if (slot >= lua->top.p || !ttisfulluserdata(s2v(slot))) return NULL;
    Udata *handle = uvalue(s2v(slot));
    const TValue *method = fasttm(lua, handle->metatable, TM_INDEX);
    bool is_handle = method && ttislcf(method) && fvalue(method) == vm_handle_index;
    return is_handle ? *(void **)(void *)getudatamem(handle) : NULL;
}
