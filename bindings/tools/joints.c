/* What the reloader and the inspector need of joints: a figure's, and the placement that scripts cannot
 * change. */
#include "api/figura.h"
#include "api/union.h"
#include "core/check.h"
#include "core/handle.h"
#include "core/raise.h"
#include "scene/joint.h"

static const size_t measures[] = {
    offsetof(Joint, anchor_a.x), offsetof(Joint, anchor_a.y), offsetof(Joint, anchor_b.x),
    offsetof(Joint, anchor_b.y), offsetof(Joint, axis.x),     offsetof(Joint, axis.y),
    offsetof(Joint, angle),
};

static double *measure_of(Joint *joint, size_t index) {
    return (double *)(void *)((char *)joint + measures[index]);
}

static void push_placement(lua_State *lua, Joint *joint) {
    lua_createtable(lua, COUNT_OF(measures), 3);
    for (size_t i = 0; i < COUNT_OF(measures); i++) {
        lua_pushnumber(lua, *measure_of(joint, i));
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    lua_pushinteger(lua, joint->kind);
    lua_setfield(lua, -2, "kind");
    handle_push(lua, figure_follow(joint->a));
    lua_setfield(lua, -2, "a");
    handle_push(lua, figure_follow(joint->b));
    lua_setfield(lua, -2, "b");
}

static int placements(lua_State *lua) {
    lua_settop(lua, 1);
    lua_newtable(lua);
    if (!store_count(&runtime_of(lua)->store, &joint_class)) return 1;
    for (lua_Integer i = 1; lua_rawgeti(lua, 1, i) != LUA_TNIL; i++, lua_settop(lua, 2)) {
        Joint *joint = handle_test(lua, 3, &union_type);
        if (!joint || !joint_holds(joint)) continue;
        push_placement(lua, joint);
        lua_rawset(lua, 2);
    }
    lua_settop(lua, 2);
    return 1;
}

static Figure *figure_named(lua_State *lua, const char *name) {
    lua_getfield(lua, 2, name);
    return handle_test(lua, lua_gettop(lua), &figura_type);
}

static int place(lua_State *lua) {
    Joint *joint = check_object(argument(lua, 1), &union_type);
    Figure *a = figure_named(lua, "a"), *b = figure_named(lua, "b");
    luaL_argcheck(lua, a, 2, "it has no figure");
    figura_extras(lua, a);
    joint_end(joint);
    joint->a = figure_link(a);
    joint->b = b ? figure_link(b) : (FigureLink){0};
    lua_getfield(lua, 2, "kind");
    joint->kind = (uint16_t)lua_tointeger(lua, -1);
    for (size_t i = 0; i < COUNT_OF(measures); i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, 2, (lua_Integer)i + 1);
        *measure_of(joint, i) = lua_tonumber(lua, -1);
    }
    handle_pin(lua, 1);
    if (!joint_attach(joint)) raise_error(lua, "its figure has too many joints");
    return 0;
}

static int of_figure(lua_State *lua) {
    const Figure *figure = check_object(argument(lua, 1), &figura_type);
    lua_newtable(lua);
    if (!store_count(&runtime_of(lua)->store, &joint_class)) return 1;
    FigureSpan figures = figure_list_pack(&scene_of(lua)->figures);
    for (size_t i = 0; i < figures.count; i++) FOR_EACH_JOINT(joint, figures.items[i]) {
            if (figures.items[i] != figure && figure_follow(joint->b) != figure) continue;
            if (!joint_has_figures(joint)) continue;
            handle_push(lua, joint);
            lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
        }
    return 1;
}

const Module joints_module = {
    .native_name = "enginejs.game.native.joints",
    .natives = (const luaL_Reg[]){{"placements", placements}, {"place", place}, {"of", of_figure}, {0}},
};
