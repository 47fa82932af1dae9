/* Searches of a Celdas: shortest ways, the Campo, and sight. */
#include "api/caminos.h"

#include "api/celdas.h"
#include "core/check.h"
#include "core/collector.h"
#include "core/handle.h"
#include "core/raise.h"
#include "scene/flow_field.h"
#include "scene/tile_grid.h"
#include "scene/tile_path.h"
#include "scene/tile_sight.h"

/* As check_object, which would also pin the handle. */
static void *check_self(lua_State *lua, const Type *type) {
    void *self = handle_test(lua, 1, type);
    return self ? self : check_object(argument(lua, 1), type);
}

static _Noreturn void refuse_layer(lua_State *lua, const TileLayer *layer) {
    PixelBox box = layer->written;
    if (tile_walls_fit(layer)) raise_error(lua, "out of memory");
    raise_error(lua,
                "the grid is too large to search: its written cells span %d x %d, and the limit is %d cells",
                box.right - box.left, box.bottom - box.top, WALLS_CELL_LIMIT);
}

/* The list is in the game's heap, where an error leaves it until the game ends. */
static int push_and_free_cells(lua_State *lua, CellList *cells) {
    lua_createtable(lua, (int)cells->count * 2, 0);
    for (size_t i = 0; i < cells->count; i++) {
        lua_pushinteger(lua, cells->items[i].column);
        lua_rawseti(lua, -2, (lua_Integer)i * 2 + 1);
        lua_pushinteger(lua, cells->items[i].row);
        lua_rawseti(lua, -2, (lua_Integer)i * 2 + 2);
    }
    array_free(cells);
    return 1;
}

static bool check_flag(lua_State *lua, int index) {
    return !is_absent(argument(lua, index)) && check_boolean(argument(lua, index));
}

static int find_way(lua_State *lua) {
    TileLayer *layer = check_self(lua, &celdas_type);
    CellPlace start = check_cell_place(lua, 2), goal = check_cell_place(lua, 4);
    bool diagonals = check_flag(lua, 6), into_wall = check_flag(lua, 7);
    TileWalls *walls = tile_walls_of(layer);
    if (!walls) refuse_layer(lua, layer);
    CellList way = {.heap = &object_store(layer)->heap};
    tile_path_find(walls, &layer->layout, start, goal, diagonals, into_wall, &way);
    if (way.count) return push_and_free_cells(lua, &way);
    lua_pushnil(lua);
    return 1;
}

/* They lie in a userdata, which is left on the stack. */
static OpaqueTiles push_opaque_tiles(Argument list) {
    lua_State *lua = list.lua;
    check_table(list);
    size_t count = lua_rawlen(lua, list.index);
    if (count > GRID_TILE_LIMIT) refuse_list(list, "a list of at most %d tiles", GRID_TILE_LIMIT);
    Cell *numbers = lua_newuserdatauv(lua, count * sizeof *numbers, 0);
    for (size_t i = 0; i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, list.index, (lua_Integer)i + 1);
        lua_Integer number = lua_type(lua, -1) == LUA_TNUMBER ? lua_tointeger(lua, -1) : 0;
        if (number < 1 || number > CELL_NUMBER)
            refuse_item(list, (lua_Integer)i + 1, "a list of tiles' numbers");
        numbers[i] = (Cell)number;
    }
    return (OpaqueTiles){numbers, count};
}

static int find_visible(lua_State *lua) {
    const TileLayer *layer = check_self(lua, &celdas_type);
    CellPlace eye = check_cell_place(lua, 2);
    double radius = check_between(argument(lua, 4), 0, SIGHT_RADIUS_LIMIT);
    OpaqueTiles opaque = is_absent(argument(lua, 5)) ? (OpaqueTiles){0} : push_opaque_tiles(argument(lua, 5));
    CellList seen = {.heap = &object_store(layer)->heap};
    tile_sight_find(layer, eye, radius, opaque.numbers ? &opaque : NULL, &seen);
    return push_and_free_cells(lua, &seen);
}

static FlowField *updated(lua_State *lua, FlowField *field) {
    if (!flow_field_update(field)) refuse_layer(lua, field->layer);
    return field;
}

static int create_field(lua_State *lua) {
    collector_before_load(lua);
    TileLayer *layer = check_object(argument(lua, 1), &celdas_type);
    CellPlace goal = check_cell_place(lua, 2);
    FlowField *field = handle_create(lua, &campo_type);
    handle_pin(lua, 1); /* Making a handle unpins those that the engine does not yet hold. */
    object_assign(&field->layer, layer);
    field->goal = goal;
    updated(lua, field);
    return 1;
}

static int aim(lua_State *lua) {
    FlowField *field = check_self(lua, &campo_type);
    CellPlace goal = check_cell_place(lua, 2);
    if (goal.column != field->goal.column || goal.row != field->goal.row)
        store_note_edit(object_store(field), field);
    field->goal = goal;
    return 0;
}

static int distance_from(lua_State *lua) {
    FlowField *field = check_self(lua, &campo_type);
    CellPlace place = check_cell_place(lua, 2);
    updated(lua, field);
    int32_t distance = flow_field_distance(field, tile_walls_index(field->walls, place));
    if (distance == FLOW_NO_WAY)
        lua_pushnil(lua);
    else
        lua_pushinteger(lua, distance);
    return 1;
}

static int next_cell(lua_State *lua) {
    FlowField *field = check_self(lua, &campo_type);
    CellPlace place = check_cell_place(lua, 2);
    bool diagonals = check_flag(lua, 4);
    int32_t cell = tile_walls_index(updated(lua, field)->walls, place);
    int32_t next = diagonals ? flow_field_next(field, cell, false) : flow_field_next_straight(field, cell);
    if (next == cell) {
        lua_pushnil(lua);
        return 1;
    }
    place = tile_walls_place(field->walls, next);
    lua_pushinteger(lua, place.column);
    lua_pushinteger(lua, place.row);
    return 2;
}

static int list_nearest(lua_State *lua) {
    FlowField *field = check_self(lua, &campo_type);
    Argument limit = argument(lua, 2);
    int32_t distance = is_absent(limit) ? INT32_MAX : (int32_t)check_integer(limit, 0, INT32_MAX);
    int32_t count = flow_field_count_within(updated(lua, field), distance);
    CellList cells = {.heap = &object_store(field)->heap};
    for (int32_t i = 0; i < count; i++)
        *array_push(&cells) = tile_walls_place(field->walls, field->reached[i]);
    return push_and_free_cells(lua, &cells);
}

static int direction_at(lua_State *lua) {
    FlowField *field = check_self(lua, &campo_type);
    double point[2];
    check_numbers(lua, 2, 2, point);
    int32_t cell = flow_field_cell_at(updated(lua, field), (Vector){point[0], point[1]});
    int32_t next = flow_field_next(field, cell, false);
    Vector target = flow_field_aim(field, cell, next), way = {target.x - point[0], target.y - point[1]};
    double length = next == cell ? 0 : sqrt(way.x * way.x + way.y * way.y);
    lua_pushnumber(lua, length > 0 ? way.x / length : 0);
    lua_pushnumber(lua, length > 0 ? way.y / length : 0);
    return 2;
}

static void get_count(lua_State *lua, void *self) {
    FlowField *field = self;
    lua_pushinteger(lua, field->layer && flow_field_update(field) ? flow_field_count(field) : 0);
}

#define GOAL(member) \
    VALUE_INTEGER, 0, offsetof(FlowField, goal.member), -TILE_COORDINATE_LIMIT, TILE_COORDINATE_LIMIT

const Type campo_type = {
    .name = "Campo",
    .doc = "The way to one cell, its goal, from all the others. It follows changes to its grid.",
    .class = &flow_field_class,
    .properties =
        (const Property[]){
            {"celdas", "Its grid.", VALUE_OBJECT, PROPERTY_REQUIRED, offsetof(FlowField, layer),
             .type = &celdas_type},
            {"columna", "The goal's.", GOAL(column), .guesses = "column x"},
            {"fila", "The goal's.", GOAL(row), .guesses = "row y"},
            {"alcance", "How many cells have a way to the goal, counting the goal.", VALUE_CUSTOM,
             PROPERTY_READ_ONLY, .lua_type = "integer", .guesses = "count size", .get = get_count},
            {0},
        },
    .methods =
        (const Function[]){
            {"Distancia", "columna: integer, fila: integer", "integer?",
             "The fewest straight moves from the cell to the goal; nil if there is no way.",
             .call = distance_from},
            {"Direccion", "x: number, y: number", "number, number",
             "A vector of length 1, from a point of the grid toward the next cell on the way. "
             "It is 0, 0 in the goal and where there is no way.",
             .call = direction_at},
            {"Siguiente", "columna: integer, fila: integer, diagonales?: boolean", "integer?, integer?",
             "The next cell on the way from that one; nil in the goal, and if there is no way.",
             .call = next_cell, .guesses = "next"},
            {"Cercanas", "distancia?: integer", "integer[]",
             "The cells that have a way, or one of at most that many moves, as `{ c, f, ... }`: the nearest "
             "to the goal first.",
             .call = list_nearest, .guesses = "nearest reachable Alcanzables"},
            {"Apuntar", "columna: integer, fila: integer", .doc = "Moves the goal.", .call = aim},
            {0},
        },
};

const Module caminos_module = {
    .title = "Paths and sight",
    .types = (const Type *const[]){&campo_type, NULL},
    .extends = &celdas_type,
    .methods =
        (const Function[]){
            {"Camino",
             "c1: integer, f1: integer, c2: integer, f2: integer, diagonales?: boolean, hastaPared?: boolean",
             "integer[]?",
             "A shortest way between the solid cells, as `{ c1, f1, ..., c2, f2 }`; nil if there is none. It "
             "cuts no corner, and stays within one cell of those ever written. With `hastaPared` its last "
             "cell may be solid.",
             .call = find_way},
            {"Campo", "columna: integer, fila: integer", "Campo", "The way to that cell from all the others.",
             .call = create_field},
            {"Visibles", "columna: integer, fila: integer, radio: number, opacas?: integer[]", "integer[]",
             "The cells in sight within `radio` cells, as `{ c, f, ... }`: that one first, and solid ones "
             "too. With `opacas`, those tiles block sight in place of the solid ones.",
             .call = find_visible},
            {0},
        },
};
