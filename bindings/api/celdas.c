/* Celdas: the grid of a `mapa` figure. */
#include "api/celdas.h"

#include "api/transform.h"
#include "core/check.h"
#include "core/raise.h"
#include "scene/tile_layer.h"

static TileLayer *check_self(lua_State *lua) {
    return check_object(argument(lua, 1), &celdas_type);
}

static CellPlace check_place(lua_State *lua) {
    int32_t column = (int32_t)check_integer(argument(lua, 2), -TILE_COORDINATE_LIMIT, TILE_COORDINATE_LIMIT);
    int32_t row = (int32_t)check_integer(argument(lua, 3), -TILE_COORDINATE_LIMIT, TILE_COORDINATE_LIMIT);
    return (CellPlace){column, row};
}

static const Cell flips[] = {CELL_FLIP_X, CELL_FLIP_Y, CELL_FLIP_DIAGONAL};

static int read_cell(lua_State *lua) {
    const TileLayer *layer = check_self(lua);
    Cell cell = tile_layer_get(layer, check_place(lua));
    lua_pushinteger(lua, cell & CELL_NUMBER);
    for (size_t i = 0; i < COUNT_OF(flips); i++) lua_pushboolean(lua, (cell & flips[i]) != 0);
    return 1 + (int)COUNT_OF(flips);
}

static int write_cell(lua_State *lua) {
    TileLayer *layer = check_self(lua);
    CellPlace place = check_place(lua);
    Cell cell = (Cell)check_integer(argument(lua, 4), 0, CELL_NUMBER);
    if (cell && !tile_set_find(tile_set_of(layer->tile_set), cell))
        refuse(argument(lua, 4), "0 or the number of one of the map's tiles");
    for (int i = 0; i < (int)COUNT_OF(flips); i++)
        if (!is_absent(argument(lua, 5 + i)) && check_boolean(argument(lua, 5 + i)) && cell) cell |= flips[i];
    if (tile_layer_get(layer, place) == cell) return 0;
    if (!tile_layer_write(layer, place, &cell, 1))
        raise_error(lua,
                    "the layer is full, or memory is: a layer's tiles lie in at most %d blocks of %d x %d",
                    TILE_CHUNK_LIMIT, TILE_CHUNK_SIDE, TILE_CHUNK_SIDE);
    store_note_edit(object_store(layer), NULL);
    return 0;
}

static int cell_at(lua_State *lua) {
    const TileLayer *layer = check_self(lua);
    double x = check_number(argument(lua, 2)), y = check_number(argument(lua, 3));
    CellPlace place = tile_layer_place_at(layer, (Vector){x, y});
    lua_pushinteger(lua, place.column);
    lua_pushinteger(lua, place.row);
    return 2;
}

static int centre_of(lua_State *lua) {
    const TileLayer *layer = check_self(lua);
    Box box = tile_layer_cell_box(layer, check_place(lua));
    lua_pushnumber(lua, (box.left + box.right) / 2);
    lua_pushnumber(lua, (box.top + box.bottom) / 2);
    return 2;
}

const Type celdas_type = {
    .name = "Celdas",
    .doc = "A layer's grid of tiles. Columns and rows count from 0, as in Tiled, and the grid has no edges. "
           "Points are measured from the layer's (x, y).",
    .class = &tile_layer_class,
    .properties =
        (const Property[]){
            {"anchura", "The width of a cell.", VALUE_NUMBER, PROPERTY_READ_ONLY,
             offsetof(TileLayer, cell_width)},
            {"altura", "The height of a cell.", VALUE_NUMBER, PROPERTY_READ_ONLY,
             offsetof(TileLayer, cell_height)},
            {0},
        },
    .methods =
        (const Function[]){
            {"Leer", "columna: integer, fila: integer", "integer, boolean, boolean, boolean",
             "The number of the cell's tile, or 0; and whether it is flipped across, down and diagonally.",
             .call = read_cell},
            {"Escribir",
             "columna: integer, fila: integer, tesela: integer, voltearX?: boolean, voltearY?: boolean, "
             "diagonal?: boolean",
             .doc = "Puts a tile in the cell, or empties it with 0.", .call = write_cell},
            {"Celda", "x: number, y: number", "integer, integer", "The column and row under a point.",
             .call = cell_at},
            {"Centro", "columna: integer, fila: integer", "number, number", "The point at a cell's centre.",
             .call = centre_of},
            {0},
        },
};

const Module celdas_module = {
    .title = "Maps",
    .types = (const Type *const[]){&celdas_type, NULL},
    .functions =
        (const Function[]){
            {"CargarMapa", "ruta: string", "Figura",
             "Adds a Tiled map, in TMX or JSON, to the scene at the origin. Returns a `grupo` whose children "
             "are "
             "its layers, with the fields `capas`, `objetos`, `teselas` and `propiedades`.",
             .script = "enginejs.game.maps"},
            {0},
        },
    .transform_properties =
        (const Property[]){{"celdas", "The grid that a `mapa` figure draws and collides as.", VALUE_OBJECT,
                            PROPERTY_OPTIONAL, STYLE(tiles), .type = &celdas_type, .guesses = "tiles cells"},
                           {0}},
};
