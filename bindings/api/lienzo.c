/* Lienzo: an Imagen that a game paints. And the pixels of any Imagen. */
#include "api/imagen.h"
#include "api/pincel.h"
#include "app/painting.h"
#include "core/check.h"
#include "core/collector.h"
#include "core/handle.h"
#include "core/raise.h"
#include "scene/picture.h"

static int create(lua_State *lua) {
    int width = (int)check_integer(argument(lua, 1), 1, SURFACE_SIDE_LIMIT);
    int height = (int)check_integer(argument(lua, 2), 1, SURFACE_SIDE_LIMIT);
    collector_before_load(lua);
    Picture *picture = handle_create(lua, &imagen_type);
    picture->surface = or_out_of_memory(lua, surface_create(object_store(picture), width, height));
    return 1;
}

static inline Picture *check_self(lua_State *lua) {
    Picture *picture = handle_test(lua, 1, &imagen_type);
    if (!picture) refuse(argument(lua, 1), "an Imagen");
    return picture;
}

static inline Surface *check_surface(lua_State *lua) {
    Picture *picture = check_self(lua);
    if (!picture->surface)
        raise_error(lua, "this Imagen is a file, which cannot be written to; paint it on a g.Lienzo first");
    store_note_edit(object_store(picture), picture);
    return picture->surface;
}

static void check_written(lua_State *lua, bool written) {
    if (!written) raise_error(lua, "out of memory");
}

/* `place` has arguments 2 and 3. A fraction lies in the pixel that holds it. */
static inline size_t check_index(lua_State *lua, const Bitmap *bitmap, const double *place) {
    const int sizes[] = {bitmap->width, bitmap->height};
    for (int i = 0; i < 2; i++)
        if (place[i] < 0 || place[i] >= sizes[i]) refuse(argument(lua, 2 + i), "from 0 to %d", sizes[i] - 1);
    return (size_t)(int)place[1] * (size_t)bitmap->width + (size_t)(int)place[0];
}

static int get_pixel(lua_State *lua) {
    const Bitmap *bitmap = picture_bitmap(check_self(lua));
    double place[2];
    check_numbers(lua, 2, 2, place);
    uint32_t pixel = bitmap->pixels[check_index(lua, bitmap, place)], alpha = pixel >> 24;
    for (int shift = 16; shift >= 0; shift -= 8)
        lua_pushnumber(lua, alpha ? lesser((double)(pixel >> shift & 255) / alpha, 1) : 0);
    lua_pushnumber(lua, alpha / 255.0);
    return 4;
}

static int set_pixel(lua_State *lua) {
    Surface *surface = check_surface(lua);
    double numbers[6] = {[5] = 1};
    check_numbers(lua, 2, 5, numbers);
    if (!vm_is_absent(lua, 7)) check_numbers(lua, 7, 1, numbers + 5);
    Color color = 0;
    int wrong = color_from_channels(numbers + 2, &color);
    if (wrong < 4) refuse(argument(lua, 4 + wrong), "from 0 to 1");
    check_written(lua, surface_set_pixel(surface, check_index(lua, surface_bitmap(surface), numbers), color));
    return 0;
}

static int set_pixels(lua_State *lua) {
    Surface *surface = check_surface(lua);
    const Bitmap *bitmap = surface_bitmap(surface);
    size_t length = 0, wanted = surface->pixels->blob.size;
    const char *bytes = check_string(argument(lua, 2), &length);
    if (length != wanted)
        raise_error(lua, "Imagen:PonerPixeles: bytes must be %zu long, 4 for each of %d x %d pixels, got %zu",
                    wanted, bitmap->width, bitmap->height, length);
    check_written(lua, surface_set_rgba(surface, (const uint8_t *)bytes));
    return 0;
}

static int paint(lua_State *lua) {
    const Bitmap *bitmap = surface_bitmap(check_surface(lua));
    Vector size = {bitmap->width, bitmap->height};
    check_function(argument(lua, 2));
    lua_settop(lua, 2);
    Drawing *drawing = pincel_record(lua, 0, size);
    Surface *surface = ((Picture *)handle_object(lua, 1))->surface; /* The function may have set `src`. */
    Error error;
    bool painted = !surface || paint_surface(surface, drawing, scene_of(lua), &error);
    object_release(drawing);
    if (!painted) raise_error(lua, "Pintar: %s", error.message);
    return 0;
}

static const Function methods[] = {
    {"Pintar", "pintor: fun(pincel: Pincel)",
     .doc = "Calls the function now, and once it returns paints what it drew over what the Lienzo holds.",
     .call = paint},
    {"Pixel", "x: number, y: number", "number, number, number, number",
     "The red, green, blue and alpha of a pixel of the whole file or Lienzo, from 0 to 1 and not "
     "premultiplied. (0, 0) is the top left.",
     .call = get_pixel},
    {"PonerPixel", "x: number, y: number, r: number, g: number, b: number, a?: number",
     .doc = "Replaces a pixel of a Lienzo, with channels from 0 to 1. It is opaque unless `a` is given.",
     .call = set_pixel},
    {"PonerPixeles", "bytes: string",
     .doc = "Replaces every pixel of a Lienzo: a byte each of red, green, blue and alpha, row after row.",
     .call = set_pixels},
    {0},
};

static const Surface *surface_at(lua_State *lua, int index) {
    const Picture *picture = handle_test(lua, index, &imagen_type);
    return picture ? picture->surface : NULL;
}

static int are_alike(lua_State *lua) {
    const Surface *a = surface_at(lua, 1), *b = surface_at(lua, 2);
    lua_pushboolean(lua, a && b && surface_equals(a, b));
    return 1;
}

static int merge(lua_State *lua) {
    Picture *picture = check_self(lua);
    const Surface *before = surface_at(lua, 2), *after = surface_at(lua, 3);
    luaL_argcheck(lua, after, 3, "not a Lienzo");
    if (before && picture->surface) {
        check_written(lua, surface_merge(picture->surface, before, after));
    } else if (!before) {
        Surface *surface = or_out_of_memory(lua, object_clone(after));
        picture_set_source(picture, NULL, surface);
        object_release(surface);
    }
    store_note_edit(object_store(picture), NULL);
    return 0;
}

const Module lienzo_module = {
    .title = "Lienzo",
    .functions = (const Function[]){{"Lienzo", "anchura: integer, altura: integer", "Imagen",
                                     "A transparent Imagen to paint on, of at most 8192 pixels a side.",
                                     .call = create},
                                    {0}},
    .extends = &imagen_type,
    .methods = methods,
    .native_name = "enginejs.game.native.surfaces",
    .natives = (const luaL_Reg[]){{"are_alike", are_alike}, {"merge", merge}, {0}},
};
