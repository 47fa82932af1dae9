/* The work for each byte, tile and cell of importing a map. enginejs/game/tiled has checked what it passes
 * here. */
#include "api/celdas.h"
#include "assets/cache.h"
#include "assets/image.h"
#include "assets/tile_data.h"
#include "core/check.h"
#include "core/collector.h"
#include "core/handle.h"
#include "core/raise.h"
#include "scene/tile_layer.h"

/* A TileImage holds a bitmap from when it is loaded until a tile set does. */
static const char tile_image_name[] = "TileImage";

static const Bitmap **check_tile_image(lua_State *lua, int index) {
    return (const Bitmap **)luaL_checkudata(lua, index, tile_image_name);
}

static int release_tile_image(lua_State *lua) {
    const Bitmap **held = check_tile_image(lua, 1);
    held_assets_release(store_assets(&runtime_of(lua)->store), image_asset(*held));
    *held = NULL;
    return 0;
}

static const Bitmap **push_tile_image(lua_State *lua) {
    const Bitmap **held = (const Bitmap **)lua_newuserdatauv(lua, sizeof(Bitmap *), 0);
    *held = NULL;
    if (luaL_newmetatable(lua, tile_image_name))
        luaL_setfuncs(lua, (const luaL_Reg[]){{"__gc", release_tile_image}, {0}}, 0);
    lua_setmetatable(lua, -2);
    return held;
}

static int load_tile_image(lua_State *lua) {
    const char *path = luaL_checkstring(lua, 1);
    lua_settop(lua, 2);
    const Bitmap **held = push_tile_image(lua);
    collector_before_load(lua);
    Error error;
    const Bitmap *bitmap = lua_isnil(lua, 2) ? image_get(path, &error)
                                             : image_get_keyed(path, check_color(argument(lua, 2)), &error);
    if (!bitmap) return push_failure(lua, &error);
    held_assets_retain(store_assets(&runtime_of(lua)->store), image_asset(bitmap));
    *held = bitmap;
    lua_pushinteger(lua, bitmap->width);
    lua_pushinteger(lua, bitmap->height);
    return 3;
}

/* These read the table on top of the stack. What is missing is 0, and true is 1. */

static double pop_number(lua_State *lua) {
    double value = lua_isboolean(lua, -1) ? lua_toboolean(lua, -1) : lua_tonumber(lua, -1);
    lua_pop(lua, 1);
    return value;
}

static double field(lua_State *lua, const char *name) {
    lua_getfield(lua, -1, name);
    return pop_number(lua);
}

static double item(lua_State *lua, size_t index) {
    lua_rawgeti(lua, -1, (lua_Integer)index);
    return pop_number(lua);
}

/* Pops a run of tiles, and returns the end of those made from it. */
static Tile *expand_run(lua_State *lua, Tile *tiles) {
    Tile first = {.x = (int32_t)field(lua, "x"),
                  .y = (int32_t)field(lua, "y"),
                  .width = (int32_t)field(lua, "width"),
                  .height = (int32_t)field(lua, "height"),
                  .drawn_width = (float)field(lua, "drawn_width"),
                  .drawn_height = (float)field(lua, "drawn_height"),
                  .offset_x = (float)field(lua, "offset_x"),
                  .offset_y = (float)field(lua, "offset_y"),
                  .inset_x = (float)field(lua, "inset_x"),
                  .inset_y = (float)field(lua, "inset_y"),
                  .number = (uint32_t)field(lua, "number")};
    int32_t count = (int32_t)field(lua, "count"), columns = greater_int((int32_t)field(lua, "columns"), 1);
    int32_t spacing = (int32_t)field(lua, "spacing");
    lua_getfield(lua, -1, "bitmap");
    first.bitmap = lua_isnil(lua, -1) ? NULL : *check_tile_image(lua, -1);
    lua_pop(lua, 2);
    for (int32_t i = 0; i < count; i++, tiles++) {
        *tiles = first;
        tiles->number += (uint32_t)i;
        tiles->x += i % columns * (first.width + spacing);
        tiles->y += i / columns * (first.height + spacing);
    }
    return tiles;
}

/* Leaves the memory on the stack, below the table on top. */
static void *scratch(lua_State *lua, size_t count, size_t size) {
    void *memory = lua_newuserdatauv(lua, count * size, 0);
    lua_insert(lua, -2);
    return memory;
}

static Tile *tile_numbered(lua_State *lua, const TileSet *set, double number) {
    const Tile *tile = tile_set_find(set, (Cell)number);
    if (!tile) raise_error(lua, "there is no tile %.0f", number);
    return (Tile *)tile;
}

static void read_tiles(lua_State *lua, TileSet *set) {
    set->tile_count = (size_t)field(lua, "count");
    lua_getfield(lua, 1, "runs");
    Tile *end = scratch(lua, set->tile_count, sizeof(Tile));
    set->tiles = end;
    for (lua_Integer i = 1; lua_rawgeti(lua, -1, i) == LUA_TTABLE; i++) end = expand_run(lua, end);
    lua_pop(lua, 2);
}

static void read_frames(lua_State *lua, TileSet *set) {
    lua_getfield(lua, 1, "frames");
    set->frame_count = lua_rawlen(lua, -1) / 3;
    TileFrame *frames = scratch(lua, set->frame_count, sizeof(TileFrame));
    set->frames = frames;
    for (size_t i = 0; i < set->frame_count; i++) {
        Tile *owner = tile_numbered(lua, set, item(lua, i * 3 + 1));
        if (owner->frame_count++ == 0) owner->first_frame = (uint32_t)i;
        frames[i].tile = (uint32_t)(tile_numbered(lua, set, item(lua, i * 3 + 2)) - set->tiles);
        frames[i].end = item(lua, i * 3 + 3);
    }
    lua_pop(lua, 1);
}

static void read_pieces(lua_State *lua, TileSet *set) {
    enum { NUMBER, FLIPS, ONE_WAY, LEFT, RIGHT, TOP_AT_LEFT, TOP_AT_RIGHT, BOTTOM, STRIDE };
    lua_getfield(lua, 1, "pieces");
    set->piece_count = lua_rawlen(lua, -1) / STRIDE;
    TilePiece *pieces = scratch(lua, set->piece_count, sizeof(TilePiece));
    set->pieces = pieces;
    for (size_t i = 0; i < set->piece_count; i++) {
        double row[STRIDE];
        for (size_t k = 0; k < STRIDE; k++) row[k] = item(lua, i * STRIDE + k + 1);
        Tile *owner = row[NUMBER] ? tile_numbered(lua, set, row[NUMBER]) : NULL;
        if (owner && owner->piece_count++ == 0) owner->first_piece = (uint32_t)i;
        set->cell_piece_count += !owner;
        SolidShape shape = row[TOP_AT_LEFT] == row[TOP_AT_RIGHT] ? SOLID_BOX : SOLID_SLOPE;
        Box box = {row[LEFT], lesser(row[TOP_AT_LEFT], row[TOP_AT_RIGHT]), row[RIGHT], row[BOTTOM]};
        pieces[i] = (TilePiece){{box, row[TOP_AT_LEFT], row[TOP_AT_RIGHT], shape, row[ONE_WAY] != 0},
                                (uint32_t)row[FLIPS]};
    }
    lua_getfield(lua, 1, "shaped");
    for (size_t i = 1; i <= lua_rawlen(lua, -1); i++) tile_numbered(lua, set, item(lua, i))->shaped = true;
    lua_pop(lua, 2);
}

static int new_tile_set(lua_State *lua) {
    TileSet set = {.tiles = NULL};
    lua_settop(lua, 1);
    read_tiles(lua, &set);
    read_frames(lua, &set);
    read_pieces(lua, &set);
    TileLayer *layer = handle_create(lua, &celdas_type);
    layer->tile_set = or_out_of_memory(lua, tile_set_create(&runtime_of(lua)->store, &set));
    return 1;
}

static TileLayer *layer_at(lua_State *lua, int index) {
    return check_object(argument(lua, index), &celdas_type);
}

static int new_cells(lua_State *lua) {
    const TileLayer *source = layer_at(lua, 1);
    TileLayer *layer = handle_create(lua, &celdas_type);
    object_assign(&layer->tile_set, source->tile_set);
    lua_pushvalue(lua, 2);
    layer->layout = (TileLayout){.width = field(lua, "width"),
                                 .height = field(lua, "height"),
                                 .origin = {field(lua, "origin_x"), field(lua, "origin_y")},
                                 .skew = {field(lua, "skew_x"), field(lua, "skew_y")},
                                 .side = field(lua, "side"),
                                 .arrangement = (uint8_t)field(lua, "arrangement"),
                                 .shifts_even = field(lua, "shifts_even") != 0,
                                 .hexagonal = field(lua, "hexagonal") != 0};
    layer->order = (uint8_t)field(lua, "order");
    layer->solidity = (uint8_t)field(lua, "solidity");
    layer->stretched = field(lua, "stretched") != 0;
    layer->repeats_across = field(lua, "repeats_across") != 0;
    layer->repeats_down = field(lua, "repeats_down") != 0;
    lua_pop(lua, 1);
    return 1;
}

static bool store_row(TileLayer *layer, CellPlace place, Cell *cells, size_t count, Error *error) {
    const TileSet *set = tile_set_of(layer->tile_set);
    Cell unused = layer->layout.hexagonal ? 0 : CELL_TURN_120;
    for (size_t i = 0; i < count; i++) {
        Cell number = cells[i] & CELL_NUMBER;
        if (number && !tile_set_find(set, number))
            return error_set(error, "column %d, row %d holds tile %u, which is in no tileset",
                             place.column + (int32_t)i, place.row, number);
        cells[i] &= number ? ~unused : 0;
    }
    return tile_layer_write(layer, place, cells, count) ||
           error_set(error, "its tiles lie in more than %d blocks of %d x %d, or memory ran out",
                     TILE_CHUNK_LIMIT, TILE_CHUNK_SIDE, TILE_CHUNK_SIDE);
}

static int fill_cells(lua_State *lua) {
    static const char *const encodings[] = {"csv", "base64", "zlib", "gzip", "zstd", NULL};
    TileLayer *layer = layer_at(lua, 1);
    size_t length = 0;
    const char *text = luaL_checklstring(lua, 2, &length);
    TileEncoding encoding = (TileEncoding)luaL_checkoption(lua, 3, NULL, encodings);
    lua_settop(lua, 4);
    CellPlace corner = {(int32_t)field(lua, "x"), (int32_t)field(lua, "y")};
    size_t width = (size_t)field(lua, "width"), height = (size_t)field(lua, "height");
    Cell *cells = or_out_of_memory(lua, malloc(width * height * sizeof *cells + 1));
    Error error;
    bool filled = tile_data_decode(text, length, encoding, cells, width * height, &error);
    for (size_t row = 0; filled && width > 0 && row < height; row++)
        filled = store_row(layer, (CellPlace){corner.column, corner.row + (int32_t)row}, cells + row * width,
                           width, &error);
    free(cells);
    if (!filled) return push_failure(lua, &error);
    lua_pushinteger(lua, (lua_Integer)tile_layer_chunk_count(layer));
    return 1;
}

static int merge_cells(lua_State *lua) {
    TileLayer *layer = layer_at(lua, 1);
    if (!tile_layer_merge(layer, layer_at(lua, 2), layer_at(lua, 3))) raise_error(lua, "out of memory");
    store_note_edit(object_store(layer), NULL);
    return 0;
}

static int have_same_cells(lua_State *lua) {
    lua_pushboolean(lua, layer_at(lua, 1)->digest == layer_at(lua, 2)->digest);
    return 1;
}

const Module tile_import_module = {
    .native_name = "enginejs.game.native.tile_import",
    .natives = (const luaL_Reg[]){{"load_tile_image", load_tile_image},
                                  {"new_tile_set", new_tile_set},
                                  {"new_cells", new_cells},
                                  {"fill_cells", fill_cells},
                                  {"merge_cells", merge_cells},
                                  {"have_same_cells", have_same_cells},
                                  {0}},
};
