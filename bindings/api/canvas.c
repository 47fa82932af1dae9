/* The canvas and the settings of the world. */
#include "api/canvas.h"

#include "core/check.h"
#include "core/property.h"

static void set_title(lua_State *lua) {
    lua_settop(lua, 3);
    if (!lua_isnil(lua, 1)) check_string(argument(lua, 1), NULL);
    property_set(scene_of(lua)->settings, (Argument){lua, 1, &environment_type, environment_type.properties});
}

static int init_canvas_static(lua_State *lua) {
    int32_t width = (int32_t)check_integer(argument(lua, 2), 1, CANVAS_SIDE_LIMIT);
    int32_t height = (int32_t)check_integer(argument(lua, 3), 1, CANVAS_SIDE_LIMIT);
    set_title(lua);
    Settings *settings = scene_of(lua)->settings;
    settings->width = width;
    settings->height = height;
    settings->follows_window = false;
    return 0;
}

static int init_canvas(lua_State *lua) {
    set_title(lua);
    scene_of(lua)->settings->follows_window = true;
    return 0;
}

static void get_steps_per_second(lua_State *lua, void *self) {
    double rate = ((Settings *)self)->steps_per_second;
    if (rate == (int)rate)
        lua_pushinteger(lua, (int)rate);
    else
        lua_pushnumber(lua, rate);
}

#define SETTING(member) .offset = offsetof(Settings, member)

const Type environment_type = {
    .name = "g",
    .doc =
        "The environment: the canvas, the scene and the loop. `Environment` and `require \"enginejs\"` are "
        "the same object.",
    .class = &settings_class,
    .properties =
        (const Property[]){
            {"titulo", "The window's title.", VALUE_TEXT, PROPERTY_OPTIONAL, SETTING(title),
             .guesses = "title"},
            {"anchura", "The canvas's width in pixels.", VALUE_INTEGER, SETTING(width), 1, CANVAS_SIDE_LIMIT,
             .guesses = "width ancho"},
            {"altura", "The canvas's height in pixels.", VALUE_INTEGER, SETTING(height), 1, CANVAS_SIDE_LIMIT,
             .guesses = "height alto"},
            {"adaptable", "Whether the canvas follows the window's size, as after `InitCanvas`.",
             VALUE_BOOLEAN, SETTING(follows_window)},
            {"fondo", "The background colour.", VALUE_COLOR, SETTING(background), .guesses = "background"},
            {"ambiente", "Once set, the world is multiplied by this colour plus its lights. The HUD is not.",
             VALUE_COLOR, PROPERTY_OPTIONAL, SETTING(ambient), .guesses = "ambient ambientLight"},
            {"pixelado", "Scales images and the canvas by their nearest pixel, for crisp pixel art.",
             VALUE_BOOLEAN, SETTING(pixel_art)},
            {"ordenY", "Within each `plano`, figures whose bottom edge is lower in the world are in front.",
             VALUE_BOOLEAN, SETTING(sorts_by_y), .guesses = "ySort sortY sortByY ordenarY"},
            {"pantallaCompleta", "Whether the window fills the screen.", VALUE_BOOLEAN, SETTING(fullscreen),
             .guesses = "fullscreen"},
            {"FPS", "Steps a second, whatever the monitor's rate.", VALUE_NUMBER, SETTING(steps_per_second),
             1, 10000, .get = get_steps_per_second},
            {"gravedad",
             "What a classic body's `valor` becomes when it lands on another. Arcade bodies accelerate by "
             "100 "
             "times this, in px/s².",
             VALUE_NUMBER, SETTING(gravity), .guesses = "gravity"},
            {"suelo", "Whether the canvas bottom is a floor.", VALUE_BOOLEAN, SETTING(has_floor),
             .guesses = "floor ground"},
            {"pausa",
             "Holds every step back without rewinding. Input listeners and `pauseListener` still run.",
             VALUE_BOOLEAN, SETTING(paused), .guesses = "pause paused pausado"},
            {"escalaTiempo",
             "Slow or fast motion: steps come this many times as often. `dt` and every result stay the same.",
             VALUE_NUMBER, SETTING(time_scale), 0.05, 20, .guesses = "timeScale"},
            {0},
        },
};

const Module canvas_module = {
    .title = "Canvas",
    .types = (const Type *const[]){&environment_type, NULL},
    .functions =
        (const Function[]){
            {"InitCanvasStatic", "titulo: string?, anchura: integer, altura: integer",
             .doc =
                 "Fixes the canvas's size. It is letterboxed into a resizable window. With no Init call the "
                 "canvas is 800×800.",
             .call = init_canvas_static},
            {"InitCanvas", "titulo?: string", .doc = "Makes the canvas follow the window's size.",
             .call = init_canvas},
            {0},
        },
};
