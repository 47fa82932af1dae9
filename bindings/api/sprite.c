/* Sprite: how a sheet is sliced into frames and played. */
#include "api/sprite.h"

#include "api/figura.h"
#include "core/check.h"
#include "core/handle.h"
#include "core/property.h"
#include "core/raise.h"
#include "scene/sprite.h"

#include <math.h>
#include <string.h>

enum { FRAME_LIMIT = 1000000 };

static void set_columns(void *self, Argument value) {
    Sprite *sprite = self;
    property_set_stored(self, value);
    if (sprite->frame >= sprite_length(sprite)) sprite_seek(sprite, 0);
}

static void set_column(void *self, Argument value) {
    Sprite *sprite = self;
    sprite_seek(sprite, (int32_t)check_integer(value, 0, sprite_length(sprite) - 1));
}

static void get_changed_at(lua_State *lua, void *self) {
    const Sprite *sprite = self;
    if (sprite->changed_at < 0)
        lua_pushnil(lua);
    else
        lua_pushnumber(lua, sprite->changed_at * 1000);
}

static void set_changed_at(void *self, Argument value) {
    Sprite *sprite = self;
    sprite->changed_at = is_absent(value) ? -1 : check_between(value, 0, NUMBER_LIMIT) / 1000;
    sprite->elapsed = is_absent(value) ? 0 : scene_of(value.lua)->time - sprite->changed_at;
}

static void push_list(lua_State *lua, Blob *const *list, bool whole) {
    if (!*list) {
        lua_pushnil(lua);
        return;
    }
    lua_newtable(lua);
    for (size_t i = 0; *list && i < (*list)->size / sizeof(double); i++) {
        double number = ((const double *)(const void *)(*list)->bytes)[i];
        whole ? lua_pushinteger(lua, (lua_Integer)number) : lua_pushnumber(lua, number);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
}

/* Returns whether the list has changed. */
static bool store_list(Blob **list, Argument value, bool whole) {
    lua_State *lua = value.lua;
    Blob *fresh = NULL;
    if (!is_absent(value)) {
        check_table(value);
        size_t count = lua_rawlen(lua, value.index), size = count * sizeof(double);
        if (count < 1 || count > FRAME_LIMIT) refuse(value, "a list of 1 to %d numbers", FRAME_LIMIT);
        double *numbers = lua_newuserdatauv(lua, size, 0);
        for (size_t i = 0; i < count; i++, lua_pop(lua, 1)) {
            lua_rawgeti(lua, value.index, (lua_Integer)i + 1);
            numbers[i] = whole ? (double)check_integer(part_of(value, -1), 0, FRAME_LIMIT)
                               : check_between(part_of(value, -1), 0, NUMBER_LIMIT);
        }
        bool is_same = *list && (*list)->size == size && memcmp((*list)->bytes, numbers, size) == 0;
        fresh = is_same ? object_retain(*list)
                        : or_out_of_memory(lua, blob_create(&runtime_of(lua)->store, numbers, size));
        lua_pop(lua, 1);
    }
    bool changes = fresh != *list;
    object_assign((void *)list, fresh);
    object_release(fresh);
    return changes;
}

static void get_cells(lua_State *lua, void *self) {
    push_list(lua, &((Sprite *)self)->cells, true);
}

static void set_cells(void *self, Argument value) {
    if (store_list(&((Sprite *)self)->cells, value, true)) sprite_seek(self, 0);
}

static void get_durations(lua_State *lua, void *self) {
    push_list(lua, &((Sprite *)self)->durations, false);
}

static void set_durations(void *self, Argument value) {
    store_list(&((Sprite *)self)->durations, value, false);
}

#define OWN(member) .offset = offsetof(Sprite, member)

static const Type frame_type = {
    .name = "SpriteFrame",
    .doc = "Where a sprite is in its animation.",
    .properties =
        (const Property[]){
            {"valor",
             "The column being shown, or the place in `cuadros` or a tag, from 0. Setting it plays on from "
             "there.",
             VALUE_INTEGER, PROPERTY_DERIVED, OWN(frame), .guesses = "value index", .set = set_column},
            {"ultimo", "When the frame last changed, in milliseconds of simulated time; nil before any step.",
             VALUE_CUSTOM, PROPERTY_DERIVED | PROPERTY_OPTIONAL, .lua_type = "number?", .guesses = "last",
             .get = get_changed_at, .set = set_changed_at},
            {0},
        },
};

static void get_frame(lua_State *lua, __attribute__((unused)) void *self) {
    handle_push_view(lua, 1, &frame_type);
}

static int restart(lua_State *lua) {
    Sprite *sprite = check_object(argument(lua, 1), &sprite_type);
    store_note_edit(&runtime_of(lua)->store, sprite);
    sprite_seek(sprite, 0);
    return 0;
}

static const Property properties[] = {
    {"row", "The row of the sheet to play, from 0.", VALUE_INTEGER, OWN(row), 0, FRAME_LIMIT,
     .guesses = "fila"},
    {"cols", "How many frames the row has.", VALUE_INTEGER, PROPERTY_REQUIRED, OWN(columns), 1, FRAME_LIMIT,
     .guesses = "columns columnas frames", .set = set_columns},
    {"altura", "One frame's height, which is also its figure's.", VALUE_NUMBER, PROPERTY_REQUIRED,
     OWN(height), 0, NUMBER_LIMIT, .guesses = "height h alto"},
    {"anchura", "One frame's width, which is also its figure's.", VALUE_NUMBER, PROPERTY_REQUIRED, OWN(width),
     0, NUMBER_LIMIT, .guesses = "width w ancho"},
    {"velocidad", "Seconds per frame. 0 holds the frame.", VALUE_NUMBER, OWN(seconds_per_frame), 0,
     NUMBER_LIMIT, .guesses = "speed duration fps"},
    {"margen", "Pixels around the sheet.", VALUE_INTEGER, OWN(margin), 0, FRAME_LIMIT, .guesses = "margin"},
    {"espacio", "Pixels between its cells.", VALUE_INTEGER, OWN(spacing), 0, FRAME_LIMIT,
     .guesses = "spacing padding"},
    {"cuadros",
     "The cells to play in place of `row`, counted from 0 along rows of `cols`. Another list starts from its "
     "beginning. Reading gives a copy.",
     VALUE_CUSTOM, PROPERTY_OPTIONAL, .lua_type = "integer[]", .guesses = "cells sequence", .get = get_cells,
     .set = set_cells},
    {"duraciones", "Each frame's seconds; those past its end take `velocidad`. Reading gives a copy.",
     VALUE_CUSTOM, PROPERTY_OPTIONAL, .lua_type = "number[]", .guesses = "durations", .get = get_durations,
     .set = set_durations},
    {"bucle", "If false, it plays once, stays on its last frame and calls `spriteListener`.", VALUE_BOOLEAN,
     OWN(loops), .guesses = "loop once repetir"},
    {"columna", "`frame.valor`, in a form that a constructor can set.", VALUE_INTEGER, OWN(frame),
     .guesses = "column", .set = set_column},
    {"terminado", "Whether it has played once to its end.", VALUE_BOOLEAN, PROPERTY_READ_ONLY, OWN(finished),
     .guesses = "finished done"},
    {"frame", "The state of the animation.", VALUE_CUSTOM, PROPERTY_READ_ONLY, .lua_type = "SpriteFrame",
     .get = get_frame},
    {0},
};

static int create(lua_State *lua);

const Type sprite_type = {
    .name = "Sprite",
    .doc = "Cells of a sprite sheet, or an atlas's tag, played on simulated time. Figures that share it move "
           "in step.",
    .class = &sprite_class,
    .construct = create,
    .properties = properties,
    .methods =
        (const Function[]){{"Reiniciar", "", NULL, "Plays again from the first frame.", .call = restart},
                           {0}},
    .has_views = true,
};

static int create(lua_State *lua) {
    static const char *const positions[] = {"row", "cols", "altura", "anchura", "velocidad", NULL};
    bool gives_duration = !lua_istable(lua, 1);
    for (int index = 1; gives_duration && index <= 2; index++) { /* Engine.js reads these with parseInt. */
        if (lua_type(lua, index) != LUA_TNUMBER || lua_isinteger(lua, index)) continue;
        lua_pushnumber(lua, trunc(lua_tonumber(lua, index)));
        lua_replace(lua, index);
    }
    Sprite *sprite = construct_positional(lua, &sprite_type, positions);
    if (gives_duration) sprite->seconds_per_frame /= sprite->columns;
    return 1;
}

void announce_ended(lua_State *lua, FigureKind kind, const char *listener) {
    const Simulation *simulation = runtime_of(lua)->simulation;
    const Scene *scene = &simulation->scene;
    uint64_t stops = simulation->stops;
    for (size_t i = 0; i < scene->ended_animations.count && simulation->stops == stops; i++) {
        Figure *figure = figure_follow(scene->ended_animations.items[i]);
        if (!figure || !figure_in_scene(figure) || figure->kind != kind) continue;
        handle_push(lua, figure);
        figura_announce(lua, listener);
    }
}

static void announce(lua_State *lua) {
    announce_ended(lua, FIGURE_IMAGE, "spriteListener");
}

static const Property listener[] = {
    {"spriteListener", "Called when a figure's sprite that does not loop has shown its last frame.",
     VALUE_LISTENER, .lua_type = "fun(figura: Figura)"},
    {0},
};

const Module sprite_module = {
    .title = "Sprites",
    .types = (const Type *const[]){&sprite_type, &frame_type, NULL},
    .functions =
        (const Function[]){{"Sprite",
                            "row: integer, cols: integer, altura: number, anchura: number, velocidad: number",
                            "Sprite",
                            "Makes a Sprite. As an argument, `velocidad` is the whole loop's duration; in a "
                            "table, one frame's.",
                            .call = create, .overload = "campos: SpriteInit"},
                           {0}},
    .properties = listener,
    .figure_properties = listener,
    .on_phase[PHASE_END] = announce,
};
