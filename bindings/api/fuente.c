/* Fuente, and measuring text. */
#include "api/transform.h"
#include "assets/cache.h"
#include "core/check.h"
#include "core/handle.h"
#include "core/property.h"
#include "core/raise.h"
#include "scene/extent.h"

/* Gives a font, which is an asset and so not counted, a handle. */
typedef struct FontHolder {
    Object object;
    Font *font;
} FontHolder;

static const ObjectClass holder_class = {
    .size = sizeof(FontHolder),
    .state_end = sizeof(FontHolder),
    .defaults = &(const FontHolder){.font = NULL},
};

static void get_source(lua_State *lua, void *self) {
    lua_pushstring(lua, cache_path_of(((FontHolder *)self)->font));
}

static const Type fuente_type = {
    .name = "Fuente",
    .doc = "A TrueType or OpenType font, for text of any size. Each file has one Fuente.",
    .class = &holder_class,
    .properties = (const Property[]){{"src", "The path of its file.", VALUE_CUSTOM, PROPERTY_READ_ONLY,
                                      .lua_type = "string", .guesses = "path file", .get = get_source},
                                     {0}},
};

/* The registry keeps each font's handle under the font's address. */
static void push_font(lua_State *lua, Font *font) {
    if (lua_rawgetp(lua, LUA_REGISTRYINDEX, font) != LUA_TNIL) return;
    lua_pop(lua, 1);
    ((FontHolder *)handle_create(lua, &fuente_type))->font = font;
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, font);
}

static Font *load_font(Given path) {
    Error error;
    Font *font = font_get(check_string(path, NULL), &error);
    if (!font) raise_error(path.lua, "%s", error.message);
    return font;
}

static void get_font(lua_State *lua, void *self) {
    Font *font = transform_style(self)->font;
    if (font)
        push_font(lua, font);
    else
        lua_pushnil(lua);
}

static void set_font(void *self, Given value) {
    Font *font = is_absent(value) ? NULL : ((FontHolder *)check_object(value, &fuente_type))->font;
    ((Style *)or_out_of_memory(value.lua, transform_own_style(self)))->font = font;
}

static int create(lua_State *lua) {
    if (!is_absent(argument(lua, 2))) raise_error(lua, "a Fuente has no size; set transform.tamano instead");
    push_font(lua, load_font(argument(lua, 1)));
    return 1;
}

static int measure(lua_State *lua) {
    if (lua_type(lua, 1) == LUA_TNUMBER) lua_tostring(lua, 1);
    size_t length = 0;
    const char *bytes = check_string(argument(lua, 1), &length);
    lua_settop(lua, 2);
    Transform *transform = handle_test(lua, 2, &transform_type);
    if (!transform) {
        if (!lua_isnil(lua, 2)) check_table(argument(lua, 2));
        transform = handle_create(lua, &transform_type);
        lua_insert(lua, 1);
        construct_from(lua, &transform_type, 3);
    }
    Vector size = text_measure(transform_text(transform, bytes, length));
    lua_pushnumber(lua, size.x);
    lua_pushnumber(lua, size.y);
    return 2;
}

const Module fuente_module = {
    .title = "Text",
    .types = (const Type *const[]){&fuente_type, NULL},
    .functions =
        (const Function[]){
            {"Fuente", "src: string", "Fuente", "Loads a font.", .call = create},
            {"MedirTexto", "texto: string|number, estilo?: Transform|TransformInit", "number, number",
             "The width and height of text in the style's `fuente` and `tamano`, wrapped at its `anchura`.",
             .call = measure},
            {0}},
    .transform_properties =
        (const Property[]){{"fuente", "The font of a `texto` figure; nil for the built-in one.", VALUE_CUSTOM,
                            PROPERTY_OPTIONAL, .lua_type = "Fuente?", .guesses = "font", .get = get_font,
                            .set = set_font},
                           {0}},
};
