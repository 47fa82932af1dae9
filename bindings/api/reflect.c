/* What the engine's own Lua may know of objects and tables, beyond the public API. */
#include "api/figura.h"
#include "core/binding.h"
#include "core/handle.h"

static int type_of(lua_State *lua) {
    const Type *type = handle_type(lua, 1);
    lua_pushstring(lua, type ? type->name : NULL);
    return 1;
}

static int fields_of(lua_State *lua) {
    return handle_test(lua, 1, &figura_type) && handle_push_fields(lua, 1, lua_toboolean(lua, 2));
}

static int scene_fields(lua_State *lua) {
    lua_newtable(lua);
    FigureCursor cursor = {0};
    for (Figure *figure = NULL; (figure = figure_list_next(&scene_of(lua)->figures, &cursor));) {
        handle_push(lua, figure);
        if (handle_push_fields(lua, -1, false))
            lua_rawset(lua, -3);
        else
            lua_pop(lua, 2);
    }
    return 1;
}

static int scene_figures(lua_State *lua) {
    lua_createtable(lua, (int)figure_list_count(&scene_of(lua)->figures), 0);
    FigureCursor cursor = {0};
    lua_Integer count = 0;
    for (Figure *figure = NULL; (figure = figure_list_next(&scene_of(lua)->figures, &cursor));) {
        handle_push(lua, figure);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

static int serial_of(lua_State *lua) {
    const Figure *figure = handle_test(lua, 1, &figura_type);
    if (figure) lua_pushinteger(lua, (lua_Integer)figure->serial);
    return figure != NULL;
}

static int listeners(lua_State *lua) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_LISTENERS);
    return 1;
}

static int assign_table(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checktype(lua, 2, LUA_TTABLE);
    vm_assign_table(lua, 1, 2);
    return 0;
}

static int swap_tables(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checktype(lua, 2, LUA_TTABLE);
    vm_swap_tables(lua, 1, 2);
    return 0;
}

static int copy_table(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_newtable(lua);
    vm_assign_table(lua, -1, 1);
    return 1;
}

static int method_names(lua_State *lua) {
    const Runtime *runtime = runtime_of(lua);
    lua_newtable(lua);
    for (size_t i = 0; i < runtime->bindings.count; i++) {
        const Binding *binding = runtime->bindings.items[i];
        for (size_t j = 0; binding->type->class && j < binding->functions.count; j++) {
            lua_pushboolean(lua, true);
            lua_setfield(lua, -2, binding->functions.items[j]->name);
        }
    }
    return 1;
}

const Module reflect_module = {
    .native_name = "enginejs.shared.native.reflect",
    .natives = (const luaL_Reg[]){{"type_of", type_of},
                                  {"fields_of", fields_of},
                                  {"scene_fields", scene_fields},
                                  {"scene_figures", scene_figures},
                                  {"serial_of", serial_of},
                                  {"listeners", listeners},
                                  {"method_names", method_names},
                                  {"assign_table", assign_table},
                                  {"swap_tables", swap_tables},
                                  {"copy_table", copy_table},
                                  {0}},
};
