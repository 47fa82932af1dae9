/* How the interpreter takes a turn of a `for` over `ipairs` or `pairs` of a table: without a call. */
#pragma once

#include "vm/internals.h"

#include "vm/lists.h"
#include "vm/table.h"

/* `call` has the iterator, its state and its control value, and receives the `wanted` results. False if Lua
 * must make the call: the iterator is another, a metamethod may have the item, or a hook is set. */
__attribute__((always_inline)) static inline bool step_iterator(lua_State *lua, StkId call, int wanted) {
    if (!ttislcf(s2v(call)) || !ttistable(s2v(call + 1)) || l_unlikely(wanted > 2 || lua->hookmask))
        return false;
    Table *table = hvalue(s2v(call + 1));
    bool has_item = false;
    if (fvalue(s2v(call)) == vm_ipairs_iterator && ttisinteger(s2v(call + 2))) {
        lua_Unsigned place = l_castS2U(ivalue(s2v(call + 2)));
        const TValue *item =
            place < table->alimit ? &table->array[place] : luaH_getint(table, l_castU2S(place + 1));
        has_item = !isempty(item);
        if (!has_item && table->metatable) return false;
        setivalue(s2v(call), l_castU2S(place + 1));
        if (has_item) setobj2s(lua, call + 1, item);
    } else if (fvalue(s2v(call)) == vm_pairs_iterator) {
        setobjs2s(lua, call, call + 2);
        has_item = luaH_next(lua, table, call);
    } else {
        return false;
    }
    if (!has_item) {
        setnilvalue(s2v(call));
        setnilvalue(s2v(call + 1));
    }
    lua->top.p = call + wanted;
    return true;
}
