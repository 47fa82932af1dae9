/* What a spec can see of the canvas. */
#include "api/figura.h"
#include "app/capture.h"
#include "assets/codecs/codecs.h"
#include "core/handle.h"
#include "core/raise.h"
#include "render/image_diff.h"
#include "render/png.h"
#include "scene/camera.h"

static uint32_t *capture(lua_State *lua) {
    Error error;
    uint32_t *pixels = capture_scene(scene_of(lua), NULL, &error);
    if (!pixels) raise_error(lua, "%s", error.message);
    return pixels;
}

static int canvas_pixel(lua_State *lua) {
    const Settings *settings = scene_of(lua)->settings;
    double x = luaL_checknumber(lua, 1), y = luaL_checknumber(lua, 2);
    if (!(x >= 0 && y >= 0 && x < settings->width && y < settings->height))
        raise_error(lua, "%g, %g is outside the canvas", x, y);
    uint32_t *pixels = capture(lua);
    lua_pushinteger(lua, pixels[(size_t)y * (size_t)settings->width + (size_t)x]);
    free(pixels);
    return 1;
}

static int write_canvas(lua_State *lua) {
    const Settings *settings = scene_of(lua)->settings;
    const char *path = luaL_checkstring(lua, 1);
    Error error;
    uint32_t *pixels = capture(lua);
    bool written = png_write(path, pixels, settings->width, settings->height, &error);
    free(pixels);
    if (!written) raise_error(lua, "%s", error.message);
    return 0;
}

static bool read_picture(Decoding *picture) {
    FileData file = {0};
    if (!files_read(picture->path, &file, picture->error)) return false;
    picture->bytes = (const uint8_t *)file.bytes;
    picture->size = file.size;
    bool decoded = decode_png(picture);
    free(file.bytes);
    return decoded;
}

static bool compare(Scene *scene, const Decoding *picture, int tolerance, size_t allowed,
                    const char *output) {
    int width = scene->settings->width, height = scene->settings->height;
    if (width != picture->width || height != picture->height)
        return error_set(picture->error, "the canvas is %d×%d, but %s is %d×%d", width, height, picture->path,
                         picture->width, picture->height);
    uint32_t *pixels = capture_scene(scene, NULL, picture->error);
    if (!pixels) return false;
    size_t differing = image_diff(pixels, picture->pixels, (size_t)width * (size_t)height, tolerance);
    if (differing > allowed && png_write(output, pixels, width, height, picture->error))
        error_write(picture->error, "%zu pixels differ from %s; they are red in %s", differing, picture->path,
                    output);
    free(pixels);
    return differing <= allowed;
}

static int compare_canvas(lua_State *lua) {
    Error error;
    Decoding picture = {.path = luaL_checkstring(lua, 1), .format = "PNG", .error = &error};
    int tolerance = (int)luaL_checkinteger(lua, 2);
    size_t allowed = (size_t)luaL_checkinteger(lua, 3);
    const char *output = luaL_checkstring(lua, 4);
    bool matches = read_picture(&picture) && compare(scene_of(lua), &picture, tolerance, allowed, output);
    free(picture.pixels);
    lua_pushboolean(lua, matches);
    lua_pushstring(lua, matches ? NULL : error.message);
    return 2;
}

static int canvas_centre(lua_State *lua) {
    const Figure *figure = handle_test(lua, 1, &figura_type);
    if (!figure) return 0;
    GlobalTransform global = figure_global_transform(figure, NULL);
    View view = camera_view(scene_of(lua));
    Placement camera = view_placement(&view, global.parallax);
    Vector centre = figure_world_centre(figure);
    if (!global.hud) centre = placement_apply(&camera, centre);
    lua_pushnumber(lua, centre.x);
    lua_pushnumber(lua, centre.y);
    return 2;
}

const Module testing_canvas_module = {
    .native_name = "enginejs.game.native.testing_canvas",
    .natives = (const luaL_Reg[]){{"pixel", canvas_pixel},
                                  {"write", write_canvas},
                                  {"compare", compare_canvas},
                                  {"centre_of", canvas_centre},
                                  {0}},
};
