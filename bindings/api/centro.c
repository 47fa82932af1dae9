/* The middle of a figure, whichever point of it (x, y) is. */
#include "api/figura.h"
#include "core/check.h"
#include "core/handle.h"
#include "core/raise.h"
#include "scene/placement.h"

/* As check_object, which would also pin the handle. */
static const Figure *check_self(lua_State *lua) {
    const Figure *figure = handle_test(lua, 1, &figura_type);
    return figure ? figure : check_object(argument(lua, 1), &figura_type);
}

static int get_centre(lua_State *lua) {
    Vector centre = figure_world_centre(check_self(lua));
    lua_pushnumber(lua, centre.x);
    lua_pushnumber(lua, centre.y);
    return 2;
}

/* It writes the fields as a script would, so that all that follows a move does. */
static int set_centre(lua_State *lua) {
    const Figure *figure = check_self(lua), *parent = figure_parent(figure);
    double point[2];
    check_numbers(lua, 2, 2, point);
    Vector from = figure_world_centre(figure), to = {point[0], point[1]};
    if (parent) {
        Placement outer = figure_global_transform(parent, NULL).placement;
        if (!placement_is_usable(&outer)) raise_error(lua, "Figura:Centrar: its padre is scaled to nothing");
        from = placement_undo(&outer, from);
        to = placement_undo(&outer, to);
    }
    Vector place = {figure->transform->x + (to.x - from.x), figure->transform->y + (to.y - from.y)};
    lua_settop(lua, 1);
    handle_push(lua, figure->transform);
    lua_pushnumber(lua, place.x);
    lua_setfield(lua, 2, "x");
    lua_pushnumber(lua, place.y);
    lua_setfield(lua, 2, "y");
    lua_settop(lua, 1);
    return 1;
}

const Module centro_module = {
    .figure_methods =
        (const Function[]){
            {"Centro", "", "number, number",
             "The middle of what it draws, in the world, after its scale, rotation and parents; on the "
             "canvas, for a figure of the HUD.",
             .call = get_centre},
            {"Centrar", "x: number, y: number", "Figura",
             "Moves it so that its `Centro` is there, and returns it.", .call = set_centre},
            {0},
        },
};
