/* Imagen: an image file, and the sprite that slices it. */
#include "api/imagen.h"

#include "api/sprite.h"
#include "assets/cache.h"
#include "assets/image.h"
#include "core/check.h"
#include "core/collector.h"
#include "core/handle.h"
#include "core/property.h"
#include "core/raise.h"
#include "scene/picture.h"

static void get_source(lua_State *lua, void *self) {
    const Bitmap *file = ((Picture *)self)->file;
    lua_pushstring(lua, file ? cache_path_of(file) : NULL);
}

static void set_source(void *self, Argument value) {
    const Picture *other = handle_test(value.lua, value.index, &imagen_type);
    if (other && other->surface) {
        picture_set_source(self, NULL, other->surface);
        return;
    }
    if (is_absent(value) && ((Picture *)self)->surface) return;
    if (!other) collector_before_load(value.lua);
    Error error;
    Bitmap *bitmap = other ? other->file : image_get(check_string(value, NULL), &error);
    if (!bitmap) raise_error(value.lua, "%s", other ? "the Imagen has no file" : error.message);
    picture_set_source(self, bitmap, NULL);
}

static void get_width(lua_State *lua, void *self) {
    lua_pushinteger(lua, picture_bitmap(self)->width);
}

static void get_height(lua_State *lua, void *self) {
    lua_pushinteger(lua, picture_bitmap(self)->height);
}

static int create(lua_State *lua);

const Type imagen_type = {
    .name = "Imagen",
    .doc = "What an `imagen` figure shows. A file is decoded once, however many use it.",
    .class = &picture_class,
    .construct = create,
    .properties =
        (const Property[]){
            {"src", "The path of a PNG, JPEG, GIF, BMP or WebP file; nil for a Lienzo.", VALUE_CUSTOM,
             PROPERTY_REQUIRED, .lua_type = "string", .guesses = "path file ruta", .get = get_source,
             .set = set_source},
            {"sprite", "Shows one frame of the file at a time. Assign another to change the animation.",
             VALUE_OBJECT, PROPERTY_OPTIONAL, offsetof(Picture, sprite), .type = &sprite_type},
            {"anchura", "The whole file's width in pixels.", VALUE_CUSTOM, PROPERTY_READ_ONLY,
             .lua_type = "integer", .guesses = "width w", .get = get_width},
            {"altura", "Its height.", VALUE_CUSTOM, PROPERTY_READ_ONLY, .lua_type = "integer",
             .guesses = "height h", .get = get_height},
            {0},
        },
};

static int create(lua_State *lua) {
    construct_positional(lua, &imagen_type, (const char *const[]){"src", "sprite", NULL});
    return 1;
}

const Module imagen_module = {
    .title = "Images",
    .types = (const Type *const[]){&imagen_type, NULL},
    .functions = (const Function[]){{"Imagen", "src: string|Imagen, sprite?: Sprite", "Imagen",
                                     "Loads an image, or shares the file or Lienzo of another Imagen.",
                                     .call = create, .overload = "campos: ImagenInit"},
                                    {0}},
    .transform_properties =
        (const Property[]){{"imagen",
                            "What an `imagen` figure shows, or each particle of a `particulas` figure.",
                            VALUE_OBJECT, PROPERTY_OPTIONAL, offsetof(Transform, picture),
                            .type = &imagen_type, .guesses = "image img texture sprite src"},
                           {0}},
};
