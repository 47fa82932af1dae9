#include "api/area.h"

#include "core/check.h"

static const char *const names[] = {"x", "y", "anchura", "altura"};

Box area_check(Argument value) {
    lua_State *lua = value.lua;
    double values[COUNT_OF(names)] = {0};
    check_table(value);
    int fields = 0;
    for (lua_pushnil(lua); lua_next(lua, value.index); lua_pop(lua, 1)) fields++;
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        bool is_size = i >= 2;
        if (lua_getfield(lua, value.index, names[i]) != LUA_TNIL)
            values[i] = check_between(part_of(value, -1), is_size ? 0 : -NUMBER_LIMIT, NUMBER_LIMIT);
        else if (is_size)
            refuse(value, AREA_FORM ", with `%s`", names[i]);
        fields -= !lua_isnil(lua, -1);
        lua_pop(lua, 1);
    }
    if (fields > 0) refuse(value, AREA_FORM ", with no other field");
    return (Box){values[0], values[1], values[0] + values[2], values[1] + values[3]};
}

void area_push(lua_State *lua, Box box) {
    double values[] = {box.left, box.top, box.right - box.left, box.bottom - box.top};
    lua_createtable(lua, 0, (int)COUNT_OF(values));
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        lua_pushnumber(lua, values[i]);
        lua_setfield(lua, -2, names[i]);
    }
}
