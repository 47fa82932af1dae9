/* Typed text, the layout and the clipboard. As for entrada.c, the rest is in scripts/enginejs/game/input. */
#include "api/teclado.h"

#include "core/check.h"
#include "core/scripts.h"
#include "platform/key_names.h"
#include "platform/keyboard.h"

#include <stdlib.h>

extern const Module teclado_module;

typedef struct TextState {
    bool has_asked;
    uint64_t asked_turn;
    Caret caret;
} TextState;

static TextState *state_of(const Runtime *runtime) {
    return module_state(runtime, &teclado_module);
}

bool teclado_takes_text(const Runtime *runtime, Caret *caret) {
    const TextState *state = state_of(runtime);
    *caret = state->caret;
    if (state->has_asked && state->asked_turn == runtime->live->turns) return true;
    if (!push_listener(runtime->lua, "textListener")) return false;
    lua_pop(runtime->lua, 1);
    return true;
}

static int ask_for_text(lua_State *lua) {
    Vector start = {check_number(argument(lua, 1)), check_number(argument(lua, 2))};
    Vector size = {check_between(argument(lua, 3), 0, NUMBER_LIMIT),
                   check_between(argument(lua, 4), 0, NUMBER_LIMIT)};
    const Runtime *runtime = runtime_of(lua);
    if (!runtime_is_dry_run(runtime))
        *state_of(runtime) =
            (TextState){true, runtime->live->turns, {start, {start.x + size.x, start.y + size.y}}};
    script_call(lua, "enginejs.game.input.text", "of_step", 0, 3);
    return 3;
}

static int get_caret(lua_State *lua) {
    Caret caret;
    if (!teclado_takes_text(runtime_of(lua), &caret)) return 0;
    lua_pushnumber(lua, caret.start.x);
    lua_pushnumber(lua, caret.start.y);
    lua_pushnumber(lua, caret.end.x - caret.start.x);
    lua_pushnumber(lua, caret.end.y - caret.start.y);
    return 4;
}

static int forget_caret(lua_State *lua) {
    *state_of(runtime_of(lua)) = (TextState){0};
    return 0;
}

static int list_places(lua_State *lua) {
    lua_newtable(lua);
    for (int scancode = 0; scancode < KEY_PLACE_COUNT; scancode++) {
        char place[KEY_NAME_SIZE];
        key_place(scancode, place);
        if (!*place) continue;
        lua_pushstring(lua, place);
        lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    }
    return 1;
}

static int find_label(lua_State *lua) {
    char label[KEY_NAME_SIZE];
    lua_pushstring(lua, key_label(luaL_checkstring(lua, 1), lua_toboolean(lua, 2), label) ? label : NULL);
    return 1;
}

static int push_borrowed_string(lua_State *lua) {
    lua_pushstring(lua, lua_touserdata(lua, 1));
    return 1;
}

static int read_clipboard(lua_State *lua) {
    char *text = clipboard_read();
    lua_pushcfunction(lua, push_borrowed_string);
    lua_pushlightuserdata(lua, text);
    int status = lua_pcall(lua, 1, 1, 0);
    free(text);
    return status == LUA_OK ? 1 : lua_error(lua);
}

static int write_clipboard(lua_State *lua) {
    clipboard_write(luaL_checkstring(lua, 1));
    return 0;
}

static const char desktop[] = "enginejs.game.input.desktop";

const Module teclado_module = {
    .title = "Typed text and the keyboard",
    .properties =
        (const Property[]){
            {"textListener",
             "Runs with typed text, in UTF-8, after the layout, Shift, dead keys and the input method have "
             "had their say. The game takes text while it is set.",
             VALUE_LISTENER, .lua_type = "fun(texto: string)", .guesses = "textinput"},
            {0},
        },
    .functions =
        (const Function[]){
            {"PedirTexto", "x: number, y: number, anchura: number, altura: number", "string, string, integer",
             "Takes text until the next step, with the caret in that rectangle of the canvas. Returns what "
             "was typed in this step, what the input method is composing, and how many characters of that "
             "lie before its caret.",
             ask_for_text},
            {"NombreTecla", "nombre: string", "string",
             "A key's label in the player's layout: `\"Z\"` for `\"pos:w\"` in France. Also of a button, or "
             "of an action's first input.",
             .script = desktop},
            {"Portapapeles", "texto?: string", "string",
             "Returns the text on the clipboard, after putting `texto` there if it is given.",
             .script = desktop},
            {0},
        },
    .state_size = sizeof(TextState),
    .native_name = "enginejs.game.native.keyboard",
    .natives = (const luaL_Reg[]){{"caret", get_caret},
                                  {"forget_caret", forget_caret},
                                  {"places", list_places},
                                  {"label", find_label},
                                  {"read_clipboard", read_clipboard},
                                  {"write_clipboard", write_clipboard},
                                  {0}},
};
