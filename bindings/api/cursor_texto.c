/* What a text field needs: carets, selections, and the ends of letters and words. A position counts the bytes
 * before it. */
#include "api/fuente.h"
#include "assets/text/carets.h"
#include "core/check.h"

static size_t check_position(lua_State *lua, int index, size_t length) {
    return (size_t)check_integer(argument(lua, index), 0, (lua_Integer)length);
}

static int caret(lua_State *lua) {
    Text text = fuente_check_text(lua);
    Box box = text_caret(&text, check_position(lua, 3, text.length));
    lua_pushnumber(lua, box.left);
    lua_pushnumber(lua, box.top);
    lua_pushnumber(lua, box.bottom - box.top);
    return 3;
}

static int position(lua_State *lua) {
    Text text = fuente_check_text(lua);
    Vector point = {check_number(argument(lua, 3)), check_number(argument(lua, 4))};
    lua_pushinteger(lua, (lua_Integer)text_position_at(&text, point));
    return 1;
}

/* Making Lua values can run a finalizer, which may lay out other text: so the boxes are first copied. */
static int selection(lua_State *lua) {
    Text text = fuente_check_text(lua);
    size_t from = check_position(lua, 3, text.length), to = check_position(lua, 4, text.length);
    size_t room = text_selection(&text, from, to, NULL, 0);
    Box *boxes = lua_newuserdatauv(lua, room * sizeof *boxes, 0);
    text = fuente_check_text(lua);
    size_t count = text_selection(&text, from, to, boxes, room);
    lua_newtable(lua);
    lua_Integer length = 0;
    for (size_t i = 0; i < count && i < room; i++) {
        Box box = boxes[i];
        const double numbers[] = {box.left, box.top, box.right - box.left, box.bottom - box.top};
        for (size_t part = 0; part < COUNT_OF(numbers); part++) {
            lua_pushnumber(lua, numbers[part]);
            lua_rawseti(lua, -2, ++length);
        }
    }
    return 1;
}

static int boundary(lua_State *lua) {
    static const char *const units[] = {"letra", "palabra", NULL};
    size_t length = 0;
    const char *bytes = fuente_check_words(argument(lua, 1), &length);
    size_t from = check_position(lua, 2, length);
    lua_Integer direction = check_integer(argument(lua, 3), LUA_MININTEGER, LUA_MAXINTEGER);
    if (direction != 1 && direction != -1) refuse(argument(lua, 3), "1 or -1");
    bool by_word = !is_absent(argument(lua, 4)) && check_choice(argument(lua, 4), units);
    lua_pushinteger(lua, (lua_Integer)text_boundary(bytes, length, from, direction > 0, by_word));
    return 1;
}

#define STYLED "texto: string|number, estilo: Transform|TransformInit|nil, "

const Module cursor_texto_module = {
    .title = "Editing text",
    .functions =
        (const Function[]){
            {"CursorTexto", STYLED "posicion: integer", "number, number, number",
             "The x, top and height of a caret after that many bytes, from the figure's (x, y).",
             .call = caret},
            {"PosicionTexto", STYLED "x: number, y: number", "integer",
             "The position whose caret is nearest to a point, which is measured from the figure's (x, y).",
             .call = position},
            {"SeleccionTexto", STYLED "desde: integer, hasta: integer", "number[]",
             "The rectangles that cover the text between two positions, as `{x, y, anchura, altura, ...}`.",
             .call = selection},
            {"LimiteTexto",
             "texto: string|number, posicion: integer, sentido: integer, unidad?: \"letra\"|\"palabra\"",
             "integer",
             "The next end of a letter or word if `sentido` is 1, or the last start of one if it is -1; or "
             "else "
             "that end of the text.",
             .call = boundary},
            {0}},
};
