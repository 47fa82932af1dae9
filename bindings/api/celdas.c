/* Celdas: the grid of a `mapa` figure. */
#include "api/celdas.h"

#include "api/imagen.h"
#include "api/transform.h"
#include "core/binding.h"
#include "core/check.h"
#include "core/handle.h"
#include "core/raise.h"
#include "scene/tile_grid.h"
#include "scene/tile_walls.h"

static TileLayer *check_self(lua_State *lua) {
    return check_object(argument(lua, 1), &celdas_type);
}

static int32_t check_coordinate(lua_State *lua, int index) {
    return (int32_t)check_integer(argument(lua, index), -TILE_COORDINATE_LIMIT, TILE_COORDINATE_LIMIT);
}

CellPlace check_cell_place(lua_State *lua, int first) {
    int32_t column = check_coordinate(lua, first);
    return (CellPlace){column, check_coordinate(lua, first + 1)};
}

static const Cell flips[] = {CELL_FLIP_X, CELL_FLIP_Y, CELL_FLIP_DIAGONAL, CELL_TURN_120};

static int count_flips(const TileLayer *layer) {
    return (int)COUNT_OF(flips) - !layer->layout.hexagonal;
}

static int read_cell(lua_State *lua) {
    const TileLayer *layer = check_self(lua);
    Cell cell = tile_layer_get(layer, check_cell_place(lua, 2));
    lua_pushinteger(lua, cell & CELL_NUMBER);
    for (int i = 0; i < count_flips(layer); i++) lua_pushboolean(lua, (cell & flips[i]) != 0);
    return 1 + count_flips(layer);
}

static bool is_tile(const TileLayer *layer, Cell number) {
    return !number || layer->takes_any_number || tile_set_find(tile_set_of(layer->tile_set), number);
}

static _Noreturn void refuse_full(lua_State *lua) {
    raise_error(lua, "the layer is full, or memory is: a layer's tiles lie in at most %d blocks of %d x %d",
                TILE_CHUNK_LIMIT, TILE_CHUNK_SIDE, TILE_CHUNK_SIDE);
}

static int write_cell(lua_State *lua) {
    TileLayer *layer = check_self(lua);
    CellPlace place = check_cell_place(lua, 2);
    Cell cell = (Cell)check_integer(argument(lua, 4), 0, CELL_NUMBER);
    if (!is_tile(layer, cell)) refuse(argument(lua, 4), "0 or the number of one of the map's tiles");
    for (int i = 0; i < count_flips(layer); i++)
        if (!is_absent(argument(lua, 5 + i)) && check_boolean(argument(lua, 5 + i)) && cell) cell |= flips[i];
    if (tile_layer_get(layer, place) == cell) {
        tile_layer_note_written(layer, place, 1);
        return 0;
    }
    if (!tile_walls_write(layer, place, cell)) refuse_full(lua);
    store_note_edit(object_store(layer), NULL);
    return 0;
}

/* The largest map that a file may hold has 4,096 x 4,096. */
enum { AREA_CELL_LIMIT = 1 << 24 };

typedef struct CellArea {
    CellPlace first;
    int32_t columns, rows;
} CellArea;

/* Arguments 2 to 5. */
static CellArea check_area(lua_State *lua) {
    CellPlace first = check_cell_place(lua, 2);
    lua_Integer columns = check_integer(argument(lua, 4), 0, TILE_COORDINATE_LIMIT + 1LL - first.column);
    lua_Integer rows = check_integer(argument(lua, 5), 0, TILE_COORDINATE_LIMIT + 1LL - first.row);
    if (columns * rows > AREA_CELL_LIMIT)
        raise_error(lua, "an area may have at most %d cells, and this has %lld x %lld", AREA_CELL_LIMIT,
                    columns, rows);
    return (CellArea){first, rows ? (int32_t)columns : 0, columns ? (int32_t)rows : 0};
}

static int read_area(lua_State *lua) {
    const TileLayer *layer = check_self(lua);
    CellArea area = check_area(lua);
    Cell *cells = lua_newuserdatauv(lua, (size_t)area.columns * sizeof *cells, 0);
    lua_createtable(lua, area.columns * area.rows, 0);
    for (int32_t row = 0; row < area.rows; row++) {
        tile_layer_read(layer, (CellPlace){area.first.column, area.first.row + row}, cells,
                        (size_t)area.columns);
        for (int32_t column = 0; column < area.columns; column++) {
            lua_pushinteger(lua, cells[column]);
            lua_rawseti(lua, -2, row * area.columns + column + 1);
        }
    }
    return 1;
}

/* Whether the value is a tile of the layer's, with only such flips as its grid has. */
static bool to_cell(lua_State *lua, int index, const TileLayer *layer, Cell *cell) {
    int is_whole = 0;
    lua_Integer number = lua_type(lua, index) == LUA_TNUMBER ? lua_tointegerx(lua, index, &is_whole) : 0;
    *cell = number & CELL_NUMBER ? (Cell)number : 0;
    return is_whole && number == *cell && is_tile(layer, *cell & CELL_NUMBER) &&
           (layer->layout.hexagonal || !(*cell & CELL_TURN_120));
}

/* The whole list is checked before any of it is written. */
static int write_area(lua_State *lua) {
    TileLayer *layer = check_self(lua);
    CellArea area = check_area(lua);
    Argument tiles = argument(lua, 6);
    lua_settop(lua, 6);
    bool is_list = lua_istable(lua, 6);
    size_t width = (size_t)area.columns, count = is_list ? width * (size_t)area.rows : width;
    Cell *cells = lua_newuserdatauv(lua, count * sizeof *cells, 0), filling = 0;
    if (is_list && lua_rawlen(lua, 6) != count) refuse_list(tiles, "a list of %zu tiles", count);
    if (!is_list && !to_cell(lua, 6, layer, &filling))
        refuse(tiles, "0, the number of one of the map's tiles, or a list of those");
    for (size_t i = 0; i < count; i++) {
        cells[i] = filling;
        if (!is_list) continue;
        lua_rawgeti(lua, 6, (lua_Integer)i + 1);
        if (!to_cell(lua, -1, layer, &cells[i]))
            refuse_item(tiles, (lua_Integer)i + 1, "a list of the map's tiles, with 0 for none");
        lua_pop(lua, 1);
    }
    store_note_edit(object_store(layer), NULL);
    for (int32_t row = 0; row < area.rows; row++, cells += is_list ? width : 0)
        if (!tile_layer_write(layer, (CellPlace){area.first.column, area.first.row + row}, cells, width))
            refuse_full(lua);
    return 0;
}

static int cell_at(lua_State *lua) {
    const TileLayer *layer = check_self(lua);
    double x = check_number(argument(lua, 2)), y = check_number(argument(lua, 3));
    CellPlace place = tile_layout_place_at(&layer->layout, (Vector){x, y});
    lua_pushinteger(lua, place.column);
    lua_pushinteger(lua, place.row);
    return 2;
}

static int centre_of(lua_State *lua) {
    const TileLayer *layer = check_self(lua);
    Vector centre = tile_layout_centre(&layer->layout, check_cell_place(lua, 2));
    lua_pushnumber(lua, centre.x);
    lua_pushnumber(lua, centre.y);
    return 2;
}

enum { OPTION_IMAGE, OPTION_WIDTH, OPTION_HEIGHT, OPTION_SOLIDS, CELL_SIDE_LIMIT = 16384 };

static const Type options_type = {
    .name = "OpcionesCeldas",
    .doc = "What `g.Celdas` takes.",
    .properties =
        (const Property[]){
            [OPTION_IMAGE] =
                {"imagen",
                 "The tiles, counted from 1 along its rows. Its `sprite`, if any, gives their size, "
                 "`margen` and `espacio`. Without it nothing is drawn, and any number is a tile.",
                 VALUE_CUSTOM, PROPERTY_OPTIONAL, .lua_type = "Imagen|ImagenInit|nil",
                 .guesses = "image tileset"},
            [OPTION_WIDTH] = {"anchura", "The width of a cell.", VALUE_CUSTOM, PROPERTY_REQUIRED,
                              .lua_type = "number", .guesses = "width"},
            [OPTION_HEIGHT] = {"altura", "The height of a cell.", VALUE_CUSTOM, PROPERTY_REQUIRED,
                               .lua_type = "number", .guesses = "height"},
            [OPTION_SOLIDS] = {"solidas", "The tiles that block, once the figure has a `rigido`.",
                               VALUE_CUSTOM, PROPERTY_OPTIONAL, .lua_type = "integer[]",
                               .guesses = "solid solids"},
            {0},
        },
};

/* Pushes a field of the table in argument 1. */
static Argument push_option(lua_State *lua, int option) {
    const Property *property = &options_type.properties[option];
    lua_pushstring(lua, property->name);
    lua_rawget(lua, 1);
    return (Argument){lua, lua_gettop(lua), &options_type, property};
}

static int count_tiles(lua_State *lua, const Picture *picture, Vector cell) {
    const char *path = picture->file ? cache_path_of(picture_file(picture)) : "Lienzo";
    if (picture_sheet(picture).rotated) raise_error(lua, "g.Celdas: imagen is a rotated frame of '%s'", path);
    PixelSize grid = tile_grid_measure(picture, cell);
    double count = (double)grid.width * grid.height;
    if (count < 1 || count > GRID_TILE_LIMIT)
        raise_error(
            lua, "g.Celdas: imagen must hold 1 to %d tiles of that anchura and altura, but '%s' holds %.0f",
            GRID_TILE_LIMIT, path, count);
    return (int)count;
}

static int create(lua_State *lua) {
    check_table(argument(lua, 1));
    lua_settop(lua, 1);
    const Binding *options = binding_of(runtime_of(lua), &options_type);
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1))
        if (!member_named(&options->members, lua_topointer(lua, 2))->property)
            binding_refuse_key(lua, options, 2);
    Vector cell = {check_between(push_option(lua, OPTION_WIDTH), 1, CELL_SIDE_LIMIT), 0};
    cell.y = check_between(push_option(lua, OPTION_HEIGHT), 1, CELL_SIDE_LIMIT);
    Argument image = push_option(lua, OPTION_IMAGE), list = push_option(lua, OPTION_SOLIDS);
    Picture *picture = is_absent(image) ? NULL : check_component(image, &imagen_type);
    if (!is_absent(list)) check_table(list);
    size_t count = lua_rawlen(lua, list.index);
    if (count > GRID_TILE_LIMIT) refuse(list, "a list of at most %d tiles", GRID_TILE_LIMIT);
    uint32_t *solids = lua_newuserdatauv(lua, count * sizeof *solids, 0);
    TileLayer *layer =
        handle_create(lua, &celdas_type); /* From here on, no finalizer can change the picture. */
    lua_Integer last = picture ? count_tiles(lua, picture, cell) : (lua_Integer)CELL_NUMBER;
    for (size_t i = 0; i < count; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, list.index, (lua_Integer)i + 1);
        solids[i] = (uint32_t)check_integer(part_of(list, -1), 1, last);
    }
    layer->tile_set =
        or_out_of_memory(lua, tile_grid_create(object_store(layer), picture, cell, solids, count));
    if (picture && picture->surface) object_assign(&layer->sheet, picture);
    layer->layout = (TileLayout){.width = cell.x, .height = cell.y};
    layer->solidity = TILES_SOLID;
    layer->takes_any_number = !picture;
    return 1;
}

const Type celdas_type = {
    .name = "Celdas",
    .doc = "A layer's grid of tiles. Columns and rows count from 0, as in Tiled, and the grid has no edges. "
           "Points are measured from the layer's (x, y).",
    .class = &tile_layer_class,
    .construct = create,
    .properties =
        (const Property[]){
            {"anchura", "The width of a cell.", VALUE_NUMBER, PROPERTY_READ_ONLY,
             offsetof(TileLayer, layout.width)},
            {"altura", "The height of a cell.", VALUE_NUMBER, PROPERTY_READ_ONLY,
             offsetof(TileLayer, layout.height)},
            {"lienzo", "The Lienzo that its tiles show parts of, if any. Another is cut at the same places.",
             VALUE_OBJECT, PROPERTY_OPTIONAL, offsetof(TileLayer, sheet), .type = &imagen_type},
            {0},
        },
    .methods =
        (const Function[]){
            {"Leer", "columna: integer, fila: integer", "integer, boolean, boolean, boolean, boolean?",
             "The number of the cell's tile, or 0; and whether it is flipped across, down and diagonally. In "
             "a hexagonal map the last two are whether it is turned by 60 and by 120 degrees.",
             .call = read_cell},
            {"Escribir",
             "columna: integer, fila: integer, tesela: integer, voltearX?: boolean, voltearY?: boolean, "
             "diagonal?: boolean, giro120?: boolean",
             .doc = "Puts a tile in the cell, or empties it with 0.", .call = write_cell},
            {"LeerArea", "columna: integer, fila: integer, columnas: integer, filas: integer", "integer[]",
             "The tiles of a rectangle, row by row. Flips are in a number's high bits, as in Tiled's files.",
             .call = read_area, .guesses = "getData"},
            {"EscribirArea",
             "columna: integer, fila: integer, columnas: integer, filas: integer, teselas: integer|integer[]",
             .doc = "Fills a rectangle with one tile, or with a list such as `LeerArea` gives.",
             .call = write_area, .guesses = "Rellenar Llenar fill"},
            {"Celda", "x: number, y: number", "integer, integer", "The column and row under a point.",
             .call = cell_at},
            {"Centro", "columna: integer, fila: integer", "number, number", "The point at a cell's centre.",
             .call = centre_of},
            {0},
        },
};

const Module celdas_module = {
    .title = "Maps",
    .types = (const Type *const[]){&celdas_type, &options_type, NULL},
    .functions =
        (const Function[]){
            {"Celdas", "campos: OpcionesCeldas", "Celdas", "Makes an empty grid, for a `mapa` figure.",
             .call = create},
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
