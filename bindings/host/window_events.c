/* The window's events, as the InputEvents of enginejs/host/native/window_events.meta.lua. */
#include "api/entrada.h"
#include "api/teclado.h"
#include "core/check.h"
#include "host/game.h"
#include "host/screen.h"
#include "platform/input.h"
#include "platform/keyboard.h"
#include "platform/window.h"

extern const Module window_events_module;

static Input *input_of(lua_State *host) {
    return module_state(runtime_of(host), &window_events_module);
}

static const char *const type_names[] = {
    [INPUT_KEY] = "key",     [INPUT_REPEAT] = "repeat",   [INPUT_TEXT] = "text",
    [INPUT_MOVE] = "move",   [INPUT_LEAVE] = "leave",     [INPUT_BUTTON] = "button",
    [INPUT_WHEEL] = "wheel", [INPUT_PAD] = "pad",         [INPUT_CONNECT] = "connect",
    [INPUT_FOCUS] = "focus", [INPUT_QUIT] = "quit",       [INPUT_REDRAW] = "redraw",
    [INPUT_TOUCH] = "touch", [INPUT_COMPOSE] = "compose", [INPUT_SUSPEND] = "suspend",
};

static void set_number(lua_State *host, const char *field, double number) {
    lua_pushnumber(host, number);
    lua_setfield(host, -2, field);
}

static void set_flag(lua_State *host, const char *field, bool flag) {
    lua_pushboolean(host, flag);
    lua_setfield(host, -2, field);
}

static int poll_event(lua_State *host) {
    InputEvent event;
    if (!screen_display(host) || !input_poll(input_of(host), &event)) return 0;
    if (event.kind == INPUT_TOUCH) {
        Vector size = display_window_size(screen_display(host));
        event.point = (Vector){event.point.x * size.x, event.point.y * size.y};
    }
    if (event.kind == INPUT_MOVE || event.kind == INPUT_BUTTON || event.kind == INPUT_TOUCH)
        event.point = display_to_canvas(screen_display(host), event.point);
    lua_createtable(host, 0, 10);
    lua_pushstring(host, type_names[event.kind]);
    lua_setfield(host, -2, "type");
    lua_pushstring(host, event.name ? event.name : "");
    lua_setfield(host, -2, "name");
    lua_pushstring(host, event.place);
    lua_setfield(host, -2, "place");
    set_flag(host, "shift", event.shift);
    set_flag(host, "is_move", event.is_move);
    set_flag(host, "on", event.on);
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

/* A tool's caret is in the window's units already. */
static int update_text_input(lua_State *host) {
    const Display *display = screen_display(host);
    if (!display) return 0;
    Caret caret = {0};
    if (lua_toboolean(host, 2)) {
        double box[4] = {0};
        check_record(argument(host, 2), "a rectangle", (const char *const[]){"x", "y", "w", "h", NULL}, 0,
                     box);
        caret = (Caret){{box[0], box[1]}, {box[0] + box[2], box[1] + box[3]}};
    } else if (teclado_takes_text(check_game(host, 1)->runtime, &caret)) {
        caret = (Caret){display_to_window(display, caret.start), display_to_window(display, caret.end)};
    } else {
        keyboard_take_text(NULL);
        return 0;
    }
    Vector size = display_window_size(display);
    keyboard_take_text(&(PixelBox){(int)clamp(caret.start.x, 0, size.x), (int)clamp(caret.start.y, 0, size.y),
                                   (int)clamp(caret.end.x, 0, size.x), (int)clamp(caret.end.y, 0, size.y)});
    lua_pushboolean(host, true);
    return 1;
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
                                  {"update_text_input", update_text_input},
                                  {"wanted_canvas_size", wanted_canvas_size},
                                  {"open_gamepads_if_used", open_gamepads_if_used},
                                  {0}},
};
