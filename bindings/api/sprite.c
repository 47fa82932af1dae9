/* Sprite: how a sheet is sliced into frames and played. */
#include "api/sprite.h"

#include "core/check.h"
#include "core/handle.h"
#include "core/property.h"
#include "scene/picture.h"

#include <math.h>

enum { FRAME_LIMIT = 1000000 };

static void set_columns(void *self, Argument value) {
    Sprite *sprite = self;
    property_set_stored(self, value);
    if (sprite->frame >= sprite->columns) sprite_seek(sprite, 0);
}

static void set_column(void *self, Argument value) {
    Sprite *sprite = self;
    sprite_seek(sprite, (int32_t)check_integer(value, 0, sprite->columns - 1));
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

#define OWN(member) .offset = offsetof(Sprite, member)

static const Type frame_type = {
    .name = "SpriteFrame",
    .doc = "Where a sprite is in its animation.",
    .properties =
        (const Property[]){
            {"valor", "The column being shown, from 0. Setting it plays on from there.", VALUE_INTEGER,
             PROPERTY_DERIVED, OWN(frame), .guesses = "value index", .set = set_column},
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
    .doc = "One row of a sprite sheet, played on simulated time. Figures that share it move in step.",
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
        if (push_figure_listener(lua, figure, listener)) {
            lua_pushvalue(lua, -2);
            lua_call(lua, 1, 0);
        }
        if (simulation->stops == stops && push_listener(lua, listener)) {
            lua_pushvalue(lua, -2);
            lua_call(lua, 1, 0);
        }
        lua_pop(lua, 1);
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
