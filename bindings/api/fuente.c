/* Fuente, and measuring text. */
#include "api/transform.h"
#include "assets/cache.h"
#include "core/check.h"
#include "core/collector.h"
#include "core/handle.h"
#include "core/raise.h"
#include "scene/extent.h"
#include "scene/font_holder.h"

static void get_source(lua_State *lua, void *self) {
    lua_pushstring(lua, cache_path_of(((FontHolder *)self)->font));
}

static int create(lua_State *lua);

static const Type fuente_type = {
    .name = "Fuente",
    .doc = "A TrueType or OpenType font, for text of any size. Each file has one Fuente.",
    .class = &font_holder_class,
    .construct = create,
    .properties = (const Property[]){{"src", "The path of its file.", VALUE_CUSTOM, PROPERTY_READ_ONLY,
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

/* A spare handle is made first, since making one can run a finalizer, which could free an unheld font. */
static int create(lua_State *lua) {
    if (!is_absent(argument(lua, 2))) raise_error(lua, "a Fuente has no size; set transform.tamano instead");
    if (lua_istable(lua, 1)) {
        lua_getfield(lua, 1, "src");
        lua_replace(lua, 1);
    }
    const char *path = check_string(argument(lua, 1), NULL);
    collector_before_load(lua);
    FontHolder *spare = handle_create(lua, &fuente_type);
    Error error;
    Font *font = font_get(path, &error);
    if (!font) raise_error(lua, "%s", error.message);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_FONTS);
    if (lua_rawgetp(lua, -1, font) != LUA_TNIL) return 1;
    object_set_asset(spare, font);
    lua_pushvalue(lua, -3);
    lua_rawsetp(lua, -3, font);
    lua_pop(lua, 2);
    return 1;
}

static int measure(lua_State *lua) {
    if (lua_type(lua, 1) == LUA_TNUMBER) lua_tostring(lua, 1);
    size_t length = 0;
    const char *bytes = check_string(argument(lua, 1), &length);
    lua_settop(lua, 2);
    const Transform *transform =
        lua_isnil(lua, 2) ? transform_class.defaults : check_component(argument(lua, 2), &transform_type);
    Vector size = text_measure(transform_text(transform, bytes, length));
    lua_pushnumber(lua, size.x);
    lua_pushnumber(lua, size.y);
    return 2;
}

const Module fuente_module = {
    .title = "Text",
    .open = make_fonts_weak,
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
