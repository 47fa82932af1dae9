/* The host's window: it shows a game's scene, under the host's own. */
#include "host/screen.h"

#include "api/pincel.h"
#include "api/precarga.h"
#include "app/capture.h"
#include "app/shading.h"
#include "assets/image.h"
#include "host/game.h"
#include "platform/window.h"
#include "render/png.h"

#include <math.h>

extern const Module screen_module;

typedef struct Screen {
    Display *display;
    Composer *overlay;
    Vector inset; /* The share of the window that the game is drawn in, if `is_inset`. */
    bool is_inset, connected;
} Screen;

static Screen *screen_of(lua_State *host) {
    return module_state(runtime_of(host), &screen_module);
}

Display *screen_display(lua_State *host) {
    return screen_of(host)->display;
}

static Display *check_display(lua_State *host) {
    if (!screen_display(host)) luaL_error(host, "no window is open");
    return screen_display(host);
}

static int push_outcome(lua_State *host, bool succeeded, const Error *error) {
    lua_pushboolean(host, succeeded);
    lua_pushstring(host, succeeded ? NULL : error->message);
    return 2;
}

static DisplayMode mode_of(const Scene *scene) {
    const Settings *settings = scene->settings;
    return (DisplayMode){
        .title = settings->title ? settings->title->bytes : "enginejs",
        .canvas_width = settings->width,
        .canvas_height = settings->height,
        .follows_window = settings->follows_window,
        .pixel_art = settings->pixel_art,
        .fullscreen = settings->fullscreen,
    };
}

static int connect_desktop(lua_State *host) {
    Error error;
    Screen *screen = screen_of(host);
    screen->connected = screen->connected || desktop_connect(&error);
    return push_outcome(host, screen->connected, &error);
}

static int choose_renderer(lua_State *host) {
    static const char *const renderers[] = {
        [RENDERER_AUTO] = "auto", [RENDERER_GPU] = "gpu", [RENDERER_CPU] = "cpu", NULL};
    shading_set_choice((RendererChoice)luaL_checkoption(host, 1, "auto", renderers));
    return 0;
}

static int open_window(lua_State *host) {
    DisplayMode mode = mode_of(&check_game(host, 1)->runtime->live->scene);
    Error error;
    Screen *screen = screen_of(host);
    if (!screen->display) screen->display = shading_open_display(&mode, lua_toboolean(host, 2), &error);
    if (screen->display) precarga_note_screen(0);
    if (!screen->overlay) screen->overlay = composer_create();
    return push_outcome(host, screen->display != NULL, &error);
}

static int set_icon(lua_State *host) {
    Display *display = check_display(host);
    Error error;
    const Bitmap *picture = image_get(luaL_checkstring(host, 1), &error);
    if (picture) display_set_icon(display, picture);
    return push_outcome(host, picture != NULL, &error);
}

/* The overlay's canvas covers the game's, in the window's own units, so that its text has one size. */
static void fit_overlay(Settings *overlay, const Display *display, const Settings *game) {
    Vector origin = display_to_canvas(display, (Vector){0, 0}),
           unit = display_to_canvas(display, (Vector){1, 1});
    Vector size = {game->width / (unit.x - origin.x), game->height / (unit.y - origin.y)};
    if (game->follows_window) size = display_window_size(display); /* A held game has yet to catch up. */
    overlay->width = (int32_t)clamp(round(size.x), 1, CANVAS_SIDE_LIMIT);
    overlay->height = (int32_t)clamp(round(size.y), 1, CANVAS_SIDE_LIMIT);
}

static int fit_window(lua_State *host) {
    Scene *scene = &check_game(host, 1)->runtime->live->scene;
    DisplayMode mode = mode_of(scene);
    mode.fills_window = screen_of(host)->is_inset;
    display_set_mode(check_display(host), &mode);
    fit_overlay(scene_of(host)->settings, screen_display(host), scene->settings);
    return 0;
}

static int inset_game(lua_State *host) {
    Screen *screen = screen_of(host);
    screen->is_inset = !lua_isnoneornil(host, 1);
    if (screen->is_inset)
        screen->inset =
            (Vector){clamp(luaL_checknumber(host, 1), 0, 1), clamp(luaL_checknumber(host, 2), 0, 1)};
    return 0;
}

static int run_draw_listeners(lua_State *host) {
    pincel_run_listeners(host);
    return 0;
}

static int present(lua_State *host) {
    Game *game = check_game(host, 1);
    Scene *scene = &game->runtime->live->scene, *overlay = scene_of(host);
    double blend = clamp(luaL_optnumber(host, 2, 1), 0, 1);
    DrawFrame *frame = display_begin_frame(check_display(host), scene->settings->background.color);
    const Screen *screen = screen_of(host);
    const Vector whole = {1, 1};
    PixelBox canvas = pass_area(&frame->passes.items[frame->passes.count - 1]);
    precarga_note_screen(greater((double)canvas.right / scene->settings->width,
                                 (double)canvas.bottom / scene->settings->height));
    compose_scene(game->composer, scene, blend, screen->is_inset ? screen->inset : whole, frame);
    if (figure_list_count(&overlay->figures)) compose_scene(screen->overlay, overlay, 1, whole, frame);
    lua_pushboolean(host, display_present(screen_display(host)));
    lua_pushstring(host, composer_refusal(game->composer));
    return 2;
}

static int finish_frame(lua_State *host) {
    if (screen_display(host)) display_finish(screen_display(host));
    return 0;
}

static int refresh_rate(lua_State *host) {
    lua_pushnumber(host, display_refresh_rate(check_display(host)));
    return 1;
}

static int renderer_name(lua_State *host) {
    lua_pushstring(host, screen_display(host) ? display_renderer_name(screen_display(host)) : NULL);
    return 1;
}

#ifndef ENGINEJS_PLAYS_ONLY
static int screenshot(lua_State *host) {
    Scene *scene = &check_game(host, 1)->runtime->live->scene;
    const char *path = luaL_checkstring(host, 2);
    Error error;
    uint32_t *pixels = capture_scene(scene, screen_display(host), &error);
    bool written = pixels && png_write(path, pixels, scene->settings->width, scene->settings->height, &error);
    free(pixels);
    return push_outcome(host, written, &error);
}
#endif

static void close_screen(void *state) {
    Screen *screen = state;
    if (screen->display) shading_close_display();
    if (screen->overlay) composer_destroy(screen->overlay);
    if (screen->connected) desktop_disconnect();
}

const Module screen_module = {
    .state_size = sizeof(Screen),
    .close = close_screen,
    .native_name = "enginejs.host.native.screen",
    .natives = (const luaL_Reg[]){{"connect_desktop", connect_desktop},
                                  {"choose_renderer", choose_renderer},
                                  {"open_window", open_window},
                                  {"set_icon", set_icon},
                                  {"fit_window", fit_window},
                                  {"present", present},
                                  {"run_draw_listeners", run_draw_listeners},
                                  {"inset_game", inset_game},
                                  {"finish_frame", finish_frame},
                                  {"refresh_rate", refresh_rate},
                                  {"renderer_name", renderer_name},
#ifndef ENGINEJS_PLAYS_ONLY
                                  {"screenshot", screenshot},
#endif
                                  {0}},
};
