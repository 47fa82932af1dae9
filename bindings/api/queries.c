/* Questions about where the bodies are. */
#include "api/rigido.h"
#include "core/check.h"
#include "core/handle.h"

static uint32_t optional_mask(lua_State *lua, int index) {
    return is_absent(argument(lua, index)) ? UINT32_MAX : check_layer_bits(argument(lua, index));
}

static Vector check_point(lua_State *lua, int index) {
    double x = check_number(argument(lua, index));
    return (Vector){x, check_number(argument(lua, index + 1))};
}

static double check_size(lua_State *lua, int index) {
    return check_between(argument(lua, index), 0, NUMBER_LIMIT);
}

static int cast_ray(lua_State *lua) {
    Vector from = check_point(lua, 1), to = check_point(lua, 3);
    RayHit hit = world_cast_ray(world_of(lua), from, to, optional_mask(lua, 5));
    handle_push(lua, hit.figure);
    if (!hit.figure) return 1;
    lua_pushnumber(lua, hit.point.x);
    lua_pushnumber(lua, hit.point.y);
    lua_pushnumber(lua, hit.normal.x);
    lua_pushnumber(lua, hit.normal.y);
    return 5;
}

/* `list` is the index of the optional argument that is to be filled. Making a handle may run a finalizer,
 * which may query too; so the findings are read one at a time. */
static int push_findings(lua_State *lua, size_t count, int list) {
    if (is_absent(argument(lua, list))) {
        lua_createtable(lua, (int)count, 0);
    } else {
        check_table(argument(lua, list));
        lua_pushvalue(lua, list);
    }
    lua_Integer length = 0;
    for (size_t i = 0; i < count; i++) {
        Figure *figure = world_finding(world_of(lua), i);
        if (!figure) continue;
        handle_push(lua, figure);
        __builtin_prefetch(vm_slot(lua, -1)->object); /* The script is about to read it. */
        lua_rawseti(lua, -2, ++length);
    }
    while (vm_slot_type(vm_item(vm_table(lua, -1), ++length)) != LUA_TNIL) {
        lua_pushnil(lua);
        lua_rawseti(lua, -2, length);
    }
    return 1;
}

static int find_at_point(lua_State *lua) {
    Vector point = check_point(lua, 1);
    return push_findings(lua, world_find_in_circle(world_of(lua), point, 0, optional_mask(lua, 3)), 4);
}

static int find_in_circle(lua_State *lua) {
    Vector centre = check_point(lua, 1);
    double radius = check_size(lua, 3);
    return push_findings(lua, world_find_in_circle(world_of(lua), centre, radius, optional_mask(lua, 4)), 5);
}

static int find_in_area(lua_State *lua) {
    Vector corner = check_point(lua, 1);
    double width = check_size(lua, 3), height = check_size(lua, 4);
    Box area = {corner.x, corner.y, corner.x + width, corner.y + height};
    return push_findings(lua, world_find_in_box(world_of(lua), area, optional_mask(lua, 5)), 6);
}

static int find_nearest(lua_State *lua) {
    Vector point = check_point(lua, 1);
    bool is_endless = lua_isnoneornil(lua, 3) || lua_tonumber(lua, 3) == INFINITY;
    double radius = is_endless ? 1e19 : check_size(lua, 3);
    Nearest nearest = world_find_nearest(world_of(lua), point, radius, optional_mask(lua, 4));
    handle_push(lua, nearest.figure);
    if (!nearest.figure) return 1;
    lua_pushnumber(lua, nearest.distance);
    return 2;
}

const Module queries_module = {
    .title = "Physics queries",
    .functions =
        (const Function[]){
            {"Rayo", "x1: number, y1: number, x2: number, y2: number, mascara?: integer",
             "Figura?, number, number, number, number",
             "The first solid body on the way from one point to another, with the point hit (x, y) and the "
             "normal "
             "there (nx, ny). It passes sensors, and a body that it starts inside.",
             .call = cast_ray},
            {"FigurasEnPunto", "x: number, y: number, mascara?: integer, lista?: Figura[]", "Figura[]",
             "The bodies whose colliders hold the point, in scene order. `lista` is refilled in place of a "
             "new list.",
             .call = find_at_point},
            {"FigurasEnArea",
             "x: number, y: number, anchura: number, altura: number, mascara?: integer, lista?: Figura[]",
             "Figura[]",
             "The bodies whose colliders overlap the rectangle, in scene order. `lista` is refilled in place "
             "of a new list.",
             .call = find_in_area},
            {"FigurasEnCirculo", "x: number, y: number, radio: number, mascara?: integer, lista?: Figura[]",
             "Figura[]",
             "The bodies whose colliders overlap the circle, in scene order. `lista` is refilled in place of "
             "a new list.",
             .call = find_in_circle},
            {"MasCercana", "x: number, y: number, radio?: number, mascara?: integer", "Figura?, number",
             "The body whose collider is nearest to the point, and that distance: 0 from inside it.",
             .call = find_nearest},
            {0},
        },
};
