/* Fuente, and measuring text. */
#include "api/fuente.h"

#include "api/transform.h"
#include "assets/cache.h"
#include "assets/text/layouts.h"
#include "assets/text/markup.h"
#include "core/check.h"
#include "core/collector.h"
#include "core/handle.h"
#include "core/raise.h"
#include "scene/extent.h"
#include "scene/font_holder.h"

#include <math.h>

static void get_source(lua_State *lua, void *self) {
    lua_pushstring(lua, cache_path_of(((FontHolder *)self)->font));
}

static int create(lua_State *lua);

static const Type fuente_type = {
    .name = "Fuente",
    .doc = "A TrueType or OpenType font, for text of any size. The same files always give the same Fuente.",
    .class = &font_holder_class,
    .construct = create,
    .properties = (const Property[]){{"src", "The path of its first file.", VALUE_CUSTOM, PROPERTY_READ_ONLY,
                                      .lua_type = "string", .guesses = "path file", .get = get_source},
                                     {0}},
};

static void make_fonts_weak(lua_State *lua) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_FONTS);
    lua_createtable(lua, 0, 1);
    lua_pushliteral(lua, "v");
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
}

static void get_font(lua_State *lua, void *self) {
    handle_push(lua, transform_style(self)->font_holder);
}

static void set_font(void *self, Argument value) {
    FontHolder *holder = is_absent(value) ? NULL : check_component(value, &fuente_type);
    object_assign(&((Style *)or_out_of_memory(value.lua, transform_own_style(self)))->font_holder, holder);
}

/* Pushes the one Fuente for a font and the fallback, which may be NULL. `spare` is a new one, on top. */
static FontHolder *push_shared(lua_State *lua, FontHolder *spare, FontHolder *fallback) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_FONTS);
    lua_pushfstring(lua, "%p %p", (void *)spare->font, (void *)fallback);
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, -3) == LUA_TNIL) {
        object_assign(&spare->fallback, fallback);
        lua_copy(lua, -4, -1);
        lua_rawset(lua, -3);
        lua_pop(lua, 1);
    } else {
        lua_replace(lua, -4);
        lua_pop(lua, 2);
    }
    return check_object(argument(lua, lua_gettop(lua)), &fuente_type);
}

/* The handle is made first, since making one can run a finalizer, which could free an unheld font. */
static FontHolder *push_with_fallback(lua_State *lua, const char *path, Font *font, FontHolder *fallback) {
    if (path) collector_before_load(lua);
    FontHolder *spare = handle_create(lua, &fuente_type);
    Error error;
    if (path && !(font = font_get(path, &error))) raise_error(lua, "%s", error.message);
    object_set_asset(spare, font);
    return push_shared(lua, spare, fallback);
}

static int create(lua_State *lua) {
    if (lua_type(lua, 2) == LUA_TNUMBER)
        raise_error(lua, "a Fuente has no size; set transform.tamano instead");
    if (lua_istable(lua, 1)) {
        if (lua_rawlen(lua, 1) > 0)
            raise_error(lua, "g.Fuente takes its files as arguments and not as a list, as in "
                             "g.Fuente(\"a.ttf\", \"b.ttf\")");
        lua_getfield(lua, 1, "src");
        lua_replace(lua, 1);
    }
    struct {
        const char *path;
        Font *font;
    } files[FONT_LIST_LIMIT];
    int count = 0;
    for (int i = 1; i == 1 || i <= lua_gettop(lua); i++) {
        if (i > 1 && lua_isnil(lua, i)) continue;
        const FontHolder *holder = handle_test(lua, i, &fuente_type);
        do {
            if (count == FONT_LIST_LIMIT) raise_error(lua, "a Fuente has at most %d files", FONT_LIST_LIMIT);
            files[count].path = holder ? NULL : check_string(argument(lua, i), NULL);
            files[count++].font = holder ? holder->font : NULL;
        } while (holder && (holder = holder->fallback));
    }
    luaL_checkstack(lua, count + LUA_MINSTACK, NULL);
    for (FontHolder *fallback = NULL; count-- > 0;)
        fallback = push_with_fallback(lua, files[count].path, files[count].font, fallback);
    return 1;
}

const char *fuente_check_words(Argument value, size_t *length) {
    if (lua_type(value.lua, value.index) == LUA_TNUMBER) lua_tostring(value.lua, value.index);
    return check_string(value, length);
}

Text fuente_check_text(lua_State *lua) {
    size_t length = 0;
    const char *bytes = fuente_check_words(argument(lua, 1), &length);
    const Transform *transform = lua_isnoneornil(lua, 2) ? transform_class.defaults
                                                         : check_component(argument(lua, 2), &transform_type);
    Text text;
    transform_text(transform, bytes, length, &text);
    return text;
}

static int measure(lua_State *lua) {
    Text text = fuente_check_text(lua);
    Vector size = text_layout(&text)->size;
    lua_pushnumber(lua, size.x);
    lua_pushnumber(lua, size.y);
    return 2;
}

static int count_letters(lua_State *lua) {
    Text text = fuente_check_text(lua);
    const TextLayout *layout = text_layout(&text);
    lua_pushinteger(lua, layout->letters[layout->letter_count - 1].number);
    return 1;
}

static int escape(lua_State *lua) {
    size_t length = 0;
    const char *bytes = fuente_check_words(argument(lua, 1), &length);
    luaL_Buffer buffer;
    luaL_buffinit(lua, &buffer);
    /* U+2063 shows nothing, is not counted, and begins no mark. */
    if (markup_may_follow_bracket(bytes, length)) luaL_addstring(&buffer, "\xe2\x81\xa3");
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] == '[') luaL_addchar(&buffer, '[');
        luaL_addchar(&buffer, bytes[i]);
    }
    luaL_pushresult(&buffer);
    return 1;
}

static void get_letter_limit(lua_State *lua, void *self) {
    double limit = transform_style(self)->letter_limit;
    if (isinf(limit))
        lua_pushnil(lua);
    else
        lua_pushnumber(lua, limit);
}

static void set_letter_limit(void *self, Argument value) {
    bool shows_all = is_absent(value) || lua_tonumber(value.lua, value.index) == INFINITY;
    double limit = shows_all ? INFINITY : greater(check_number(value), 0);
    ((Style *)or_out_of_memory(value.lua, transform_own_style(self)))->letter_limit = limit;
}

#define STYLED "texto: string|number, estilo?: Transform|TransformInit"

const Module fuente_module = {
    .title = "Text",
    .open = make_fonts_weak,
    .types = (const Type *const[]){&fuente_type, NULL},
    .functions =
        (const Function[]){
            {"Fuente", "src: string|Fuente, ...: string|Fuente", "Fuente",
             "Loads a font. A letter that one lacks comes from the next, and last from the built-in font.",
             .call = create},
            {"MedirTexto", STYLED, "number, number",
             "The width and height of text in the style's `fuente` and `tamano`, wrapped at its `anchura`.",
             .call = measure},
            {"ContarLetras", STYLED, "integer", "How many letters the text has, as `letras` counts them.",
             .call = count_letters},
            {"Literal", "texto: string|number", "string",
             "The text escaped, so that no part of it is a mark where `marcado` is set.", .call = escape},
            {0}},
    .transform_properties =
        (const Property[]){
            {"fuente", "The font of a `texto` figure; nil for the built-in one.", VALUE_CUSTOM,
             PROPERTY_OPTIONAL, .lua_type = "Fuente?", .guesses = "font", .get = get_font, .set = set_font},
            {"interlineado", "Multiplies the distance from each line of text to the next.", VALUE_NUMBER,
             STYLE(line_spacing), 0, 100, .guesses = "lineHeight lineSpacing leading"},
            {"letras", "Shows only so many letters of the text, in their final places; nil for all.",
             VALUE_CUSTOM, PROPERTY_OPTIONAL, .lua_type = "number?",
             .guesses = "visibleCharacters maxVisibleCharacters", .get = get_letter_limit,
             .set = set_letter_limit},
            {"marcado", "Whether `[color=]`, `[tamano=]`, `[fuente=]` and `[imagen=]` in the text are marks.",
             VALUE_BOOLEAN, STYLE(is_marked), .guesses = "markup richText bbcode"},
            {0}},
};
