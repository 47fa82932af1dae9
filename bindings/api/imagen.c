/* Imagen: an image file, the part of it that is shown, and how that fills a figure. */
#include "api/imagen.h"

#include "api/atlas.h"
#include "api/sprite.h"
#include "assets/cache.h"
#include "assets/image.h"
#include "core/check.h"
#include "core/collector.h"
#include "core/handle.h"
#include "core/property.h"
#include "core/raise.h"
#include "scene/picture.h"

#include <math.h>

static void get_source(lua_State *lua, void *self) {
    const Bitmap *file = picture_file(self);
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
    const Bitmap *bitmap = other ? picture_file(other) : image_get(check_string(value, NULL), &error);
    if (!bitmap) raise_error(value.lua, "%s", other ? "the Imagen has no file" : error.message);
    picture_set_source(self, bitmap, NULL);
}

static void get_width(lua_State *lua, void *self) {
    lua_pushinteger(lua, picture_sheet(self).full_width);
}

static void get_height(lua_State *lua, void *self) {
    lua_pushinteger(lua, picture_sheet(self).full_height);
}

static const char *const region_names[] = {"x", "y", "anchura", "altura", NULL};
static const char *const border_names[] = {"izquierda", "arriba", "derecha", "abajo", NULL};

static void push_four(lua_State *lua, const char *const *names, const int32_t numbers[4]) {
    lua_createtable(lua, 0, 4);
    for (int i = 0; i < 4; i++) {
        lua_pushinteger(lua, numbers[i]);
        lua_setfield(lua, -2, names[i]);
    }
}

/* Raises unless the four numbers are whole, not negative, and add up in pairs to no more than `room`. The
 * last two must be at least `least`. */
static void check_fit(const Picture *picture, Argument value, const double numbers[4], int least,
                      SubImage room) {
    bool fits = numbers[0] + numbers[2] <= room.full_width && numbers[1] + numbers[3] <= room.full_height;
    for (int i = 0; i < 4; i++)
        fits = fits && numbers[i] >= (i < 2 ? 0 : least) && numbers[i] == floor(numbers[i]);
    if (fits) return;
    const void *file = picture->atlas ? (const void *)picture->atlas->atlas : picture->file;
    raise_error(value.lua, "Imagen.%s must be whole pixels within the %d x %d of '%s', got {%g, %g, %g, %g}",
                value.property->name, room.full_width, room.full_height,
                file ? cache_path_of(file) : "Lienzo", numbers[0], numbers[1], numbers[2], numbers[3]);
}

static void get_region(lua_State *lua, void *self) {
    PixelBox box = ((Picture *)self)->region;
    if (box.right)
        push_four(lua, region_names,
                  (int32_t[]){box.left, box.top, box.right - box.left, box.bottom - box.top});
    else
        lua_pushnil(lua);
}

static void set_region(void *self, Argument value) {
    Picture *picture = self;
    double box[4] = {0};
    if (!is_absent(value)) {
        check_record(value, "{ x, y, anchura, altura }", region_names, 4, box);
        check_fit(picture, value, box, 1, picture_source(picture));
    }
    picture->region = (PixelBox){(int)box[0], (int)box[1], (int)(box[0] + box[2]), (int)(box[1] + box[3])};
}

static void get_borders(lua_State *lua, void *self) {
    Borders borders = picture_borders(self);
    if (((Picture *)self)->has_borders || borders_are_set(borders))
        push_four(lua, border_names, (int32_t[]){borders.left, borders.top, borders.right, borders.bottom});
    else
        lua_pushnil(lua);
}

static void set_borders(void *self, Argument value) {
    Picture *picture = self;
    double sides[4] = {0};
    if (lua_type(value.lua, value.index) == LUA_TNUMBER)
        sides[0] = sides[1] = sides[2] = sides[3] = check_number(value);
    else if (!is_absent(value))
        check_record(value, "a number or { izquierda, arriba, derecha, abajo }", border_names, 4, sides);
    check_fit(picture, value, sides, 0, picture_sheet(picture));
    picture->borders = (Borders){(int32_t)sides[0], (int32_t)sides[1], (int32_t)sides[2], (int32_t)sides[3]};
    picture->has_borders = !is_absent(value);
}

static int find_slice(lua_State *lua) {
    const Picture *picture = check_object(argument(lua, 1), &imagen_type);
    const char *name = check_string(argument(lua, 2), NULL);
    if (!picture->atlas) raise_error(lua, "Imagen:Zona needs an Imagen made by atlas:Imagen");
    const TextureAtlas *atlas = picture->atlas->atlas;
    if (!texture_atlas_slice(atlas, name, INT32_MAX))
        raise_error(lua, "%s has no slice '%.200s'%s", cache_path_of(atlas), name,
                    push_suggestion(lua, texture_atlas_nearest_slice(atlas, name)));
    const SliceKey *key = texture_atlas_slice(atlas, name, picture_frame(picture)->number);
    if (!key || pixel_box_is_empty(key->bounds)) return 0;
    PixelBox box = key->bounds;
    int32_t results[] = {box.left,     box.top,     box.right - box.left, box.bottom - box.top,
                         key->pivot_x, key->pivot_y};
    int count = key->has_pivot ? 6 : 4;
    for (int i = 0; i < count; i++) lua_pushinteger(lua, results[i]);
    return count;
}

static const Function methods[] = {
    {"Zona", "nombre: string", "integer?, integer?, integer?, integer?, integer?, integer?",
     "The x, y, width and height of an atlas's slice in the frame being shown, and its pivot if it has one. "
     "Nothing if the slice is not in that frame.",
     .call = find_slice},
    {0},
};

static int create(lua_State *lua);

const Type imagen_type = {
    .name = "Imagen",
    .doc = "What an `imagen` figure shows. A file is decoded once, however many use it.",
    .class = &picture_class,
    .construct = create,
    .properties =
        (const Property[]){
            {"atlas", "The Atlas that it shows a part of. Setting `src` to another file ends that.",
             VALUE_OBJECT, PROPERTY_OPTIONAL, offsetof(Picture, atlas), .type = &atlas_type,
             .set = imagen_set_atlas},
            {"src", "The path of a PNG, JPEG, GIF, BMP or WebP file; nil for a Lienzo.", VALUE_CUSTOM,
             PROPERTY_REQUIRED, .lua_type = "string", .guesses = "path file ruta", .get = get_source,
             .set = set_source},
            {"animacion",
             "The atlas's tag, frame or slice. Another starts from its beginning; the present one plays on.",
             VALUE_CUSTOM, PROPERTY_OPTIONAL, .lua_type = "string?", .guesses = "animation tag",
             .get = imagen_get_animation, .set = imagen_set_animation},
            {"region",
             "The part of the file or frame that is shown, by name or by position. Reading gives a copy.",
             VALUE_CUSTOM, PROPERTY_OPTIONAL,
             .lua_type = "{x: integer, y: integer, anchura: integer, altura: integer}|integer[]|nil",
             .guesses = "quad crop rect", .get = get_region, .set = set_region},
            {"sprite", "Shows one frame of the file at a time. Assign another to change the animation.",
             VALUE_OBJECT, PROPERTY_OPTIONAL, offsetof(Picture, sprite), .type = &sprite_type},
            {"bordes", "Nine slices: sides this many pixels wide keep their width, and corners their size.",
             VALUE_CUSTOM, PROPERTY_OPTIONAL,
             .lua_type = "integer|{izquierda: integer, arriba: integer, derecha: integer, abajo: integer}|"
                         "integer[]|nil",
             .guesses = "borders nineSlice slices", .get = get_borders, .set = set_borders},
            {"repetir", "Tiles over its figure instead of stretching; with `bordes`, between the corners.",
             VALUE_BOOLEAN, .offset = offsetof(Picture, repeats), .guesses = "repeat tile wrap"},
            {"anchura", "The width in pixels of the file, atlas frame or region; not of a sprite's cell.",
             VALUE_CUSTOM, PROPERTY_READ_ONLY, .lua_type = "integer", .guesses = "width w", .get = get_width},
            {"altura", "Its height.", VALUE_CUSTOM, PROPERTY_READ_ONLY, .lua_type = "integer",
             .guesses = "height h", .get = get_height},
            {0},
        },
    .methods = methods,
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
