/* Precarga: loading ahead. Its bookkeeping is in enginejs/game/preload.lua. */
#include "api/precarga.h"

#include "api/transform.h"
#include "app/shading.h"
#include "assets/image.h"
#include "assets/preload.h"
#include "assets/texture_atlas.h"
#include "audio/clip.h"
#include "core/check.h"
#include "core/collector.h"
#include "core/runtime.h"
#include "platform/clock.h"
#include "render/compose/text.h"

/* The main thread gives it SLICE_SECONDS of every PERIOD_SECONDS at most, however many ask. */
static const double SLICE_SECONDS = 0.004, PERIOD_SECONDS = 0.012;

/* A process has one window, whichever game is on show. */
static bool has_screen;
static double screen_scale, slice_start;

void precarga_note_screen(double scale) {
    has_screen = true;
    screen_scale = scale;
}

static int begin_slice(__attribute__((unused)) lua_State *lua) {
    double now = clock_now();
    if (now - slice_start >= PERIOD_SECONDS) slice_start = now;
    return 0;
}

static bool is_out_of_time(void) {
    return clock_now() >= slice_start + SLICE_SECONDS;
}

/* NULL for a bad atlas, which g.Atlas will name. */
static const char *image_of_atlas(const char *path) {
    const TextureAtlas *atlas = texture_atlas_get(path, &(Error){0});
    return atlas ? atlas->content.image : NULL;
}

/* A bad file is left for g.Imagen to name. */
static double advance_image(const char *path, double deadline) {
    static const double DECODING_SHARE = 0.9;
    double decoded = preload_advance(&image_kind, path, deadline);
    if (decoded < 1) return DECODING_SHARE * decoded;
    Display *display = shading_shown_display();
    if (!display || !cache_has(&image_kind, path)) return 1;
    const Bitmap *bitmap = image_get(path, &(Error){0});
    double uploaded = bitmap ? display_upload_ahead(display, bitmap, deadline) : 1;
    return 1 - (1 - DECODING_SHARE) * (1 - uploaded);
}

static double advance_file(lua_State *lua, int kind, const char *path) {
    enum { IMAGE, ATLAS, SOUND, FONT, SHADER };
    if (!has_screen) return 1;
    if (is_out_of_time()) return 0;
    collector_before_load(lua);
    if (kind == ATLAS) path = image_of_atlas(path);
    if (kind == FONT || kind == SHADER || !path) return 1;
    double deadline = slice_start + SLICE_SECONDS;
    return kind == SOUND ? preload_advance(&clip_kind, path, deadline) : advance_image(path, deadline);
}

static int load_file(lua_State *lua) {
    static const char *const kinds[] = {"Imagen", "Atlas", "Sonido", "Fuente", "Sombreador", NULL};
    lua_pushnumber(lua, advance_file(lua, luaL_checkoption(lua, 1, NULL, kinds), luaL_checkstring(lua, 2)));
    return 1;
}

static int draw_glyphs(lua_State *lua) {
    const Transform *look = check_object(argument(lua, 1), &transform_type);
    const Style *style = transform_style(look);
    double scale = screen_scale * greater(fabs(style->scale_x), fabs(style->scale_y));
    double least = luaL_checknumber(lua, 2) * scale, most = luaL_checknumber(lua, 3) * scale;
    double share = has_screen ? clamp(luaL_checknumber(lua, 4), 0, 1) : 1;
    if (screen_scale > 0 && !is_out_of_time()) {
        share = text_draw_ahead(look, scene_of(lua)->settings->pixel_art, least, most, share,
                                slice_start + SLICE_SECONDS);
    }
    lua_pushnumber(lua, share);
    return 1;
}

static const Type precarga_type = {
    .name = "Precarga",
    .doc = "Files and glyphs that are being loaded ahead. It holds the files for as long as it is kept.",
    .properties =
        (const Property[]){
            {"progreso", "From 0 to 1, with each item counting alike. It is 1 only once all are ready.",
             VALUE_CUSTOM, PROPERTY_READ_ONLY, .lua_type = "number"},
            {"activo", "False once all are ready, or it has been cancelled.", VALUE_CUSTOM,
             PROPERTY_READ_ONLY, .lua_type = "boolean"},
            {0},
        },
    .methods = (const Function[]){{"Cancelar", "", .doc = "Loads no more."}, {0}},
};

const Module precarga_module = {
    .title = "Loading ahead",
    .types = (const Type *const[]){&precarga_type, NULL},
    .functions =
        (const Function[]){{"Precargar", "lista: any[], finListener?: fun(precarga: Precarga)", "Precarga",
                            "Loads in the background while the game runs. An item is the path of an image, "
                            "atlas, sound, font or shader; or "
                            "a text figure's Transform or its fields, perhaps with `zoom = { least, most }`, "
                            "for its glyphs.",
                            .script = "enginejs.game.preload"},
                           {0}},
    .native_name = "enginejs.game.native.preloading",
    .natives =
        (const luaL_Reg[]){
            {"begin_slice", begin_slice}, {"load_file", load_file}, {"draw_glyphs", draw_glyphs}, {0}},
};
