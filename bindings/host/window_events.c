/* The window's events, as the InputEvents of enginejs/host/native/window_events.meta.lua. */
#include "api/entrada.h"
#include "host/game.h"
#include "host/screen.h"
#include "platform/input.h"
#include "platform/window.h"

extern const Module window_events_module;

static Input *input_of(lua_State *host) {
    return module_state(runtime_of(host), &window_events_module);
}

static const char *const type_names[] = {
    [INPUT_KEY] = "key",     [INPUT_REPEAT] = "repeat", [INPUT_TEXT] = "text",
    [INPUT_MOVE] = "move",   [INPUT_LEAVE] = "leave",   [INPUT_BUTTON] = "button",
    [INPUT_WHEEL] = "wheel", [INPUT_PAD] = "pad",       [INPUT_CONNECT] = "connect",
    [INPUT_FOCUS] = "focus", [INPUT_QUIT] = "quit",     [INPUT_REDRAW] = "redraw",
};

static void set_number(lua_State *host, const char *field, double number) {
    lua_pushnumber(host, number);
    lua_setfield(host, -2, field);
}

static int poll_event(lua_State *host) {
    InputEvent event;
    if (!screen_display(host) || !input_poll(input_of(host), &event)) return 0;
    if (event.kind == INPUT_MOVE || event.kind == INPUT_BUTTON)
        event.point = display_to_canvas(screen_display(host), event.point);
    lua_createtable(host, 0, 7);
    lua_pushstring(host, type_names[event.kind]);
    lua_setfield(host, -2, "type");
    lua_pushstring(host, event.name);
    lua_setfield(host, -2, "name");
    lua_pushboolean(host, event.on);
    lua_setfield(host, -2, "on");
    lua_pushinteger(host, event.number);
    lua_setfield(host, -2, "number");
    set_number(host, "value", event.value);
    set_number(host, "x", event.point.x);
    set_number(host, "y", event.point.y);
    return 1;
}

static int wanted_canvas_size(lua_State *host) {
    const Settings *settings = check_game(host, 1)->runtime->live->scene.settings;
    if (!screen_display(host) || !settings->follows_window) return 0;
    Vector window = display_window_size(screen_display(host));
    int width = (int)clamp(window.x, 1, CANVAS_SIDE_LIMIT),
        height = (int)clamp(window.y, 1, CANVAS_SIDE_LIMIT);
    if (width == settings->width && height == settings->height) return 0;
    lua_pushinteger(host, width);
    lua_pushinteger(host, height);
    return 2;
}

static int open_gamepads_if_used(lua_State *host) {
    if (entrada_uses_gamepads(check_game(host, 1)->runtime)) input_open_gamepads(input_of(host));
    return 0;
}

static int update_cursor(lua_State *host) {
    if (screen_display(host))
        desktop_show_cursor(lua_toboolean(host, 2) || !entrada_hides_pointer(check_game(host, 1)->runtime));
    return 0;
}

static int prepare_input(__attribute__((unused)) lua_State *host) {
    input_prepare();
    return 0;
}

static void close_input(void *state) {
    input_close(state);
}

const Module window_events_module = {
    .state_size = sizeof(Input),
    .close = close_input,
    .native_name = "enginejs.host.native.window_events",
    .natives = (const luaL_Reg[]){{"prepare", prepare_input},
                                  {"poll", poll_event},
                                  {"update_cursor", update_cursor},
                                  {"wanted_canvas_size", wanted_canvas_size},
                                  {"open_gamepads_if_used", open_gamepads_if_used},
                                  {0}},
};
