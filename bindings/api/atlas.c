/* Atlas: named frames, tags and slices of one image. */
#include "api/atlas.h"

#include "assets/image.h"
#include "core/check.h"
#include "core/collector.h"
#include "core/handle.h"
#include "core/raise.h"
#include "scene/picture.h"

#include <string.h>

/* No name is that of all the frames. */
static const AtlasClip *check_clip(const AtlasHolder *holder, Argument value) {
    const char *name = is_absent(value) ? "" : check_string(value, NULL);
    const AtlasClip *clip = texture_atlas_find(holder->atlas, name);
    if (clip) return clip;
    raise_error(value.lua, "%s has no tag, frame or slice '%.200s'%s", cache_path_of(holder->atlas), name,
                push_suggestion(value.lua, texture_atlas_nearest(holder->atlas, name)));
}

static void play(lua_State *lua, Picture *picture, const AtlasClip *clip) {
    if (!picture_play(picture, clip)) raise_error(lua, "out of memory");
}

/* In another atlas, the picture plays on under the same name if there is one. */
static void take_atlas(lua_State *lua, Picture *picture, AtlasHolder *holder) {
    const AtlasClip *same = picture->clip ? texture_atlas_find(holder->atlas, picture->clip->name) : NULL;
    if (same)
        picture->clip = same;
    else
        play(lua, picture, texture_atlas_find(holder->atlas, ""));
    object_set_asset(picture, holder->sheet->file);
    object_assign(&picture->surface, NULL);
    object_assign(&picture->atlas, holder);
}

void imagen_set_atlas(void *self, Argument value) {
    if (is_absent(value))
        picture_leave_atlas(self);
    else
        take_atlas(value.lua, self, check_object(value, &atlas_type));
}

void imagen_get_animation(lua_State *lua, void *self) {
    const AtlasClip *clip = ((Picture *)self)->clip;
    lua_pushstring(lua, clip && clip->name[0] ? clip->name : NULL);
}

void imagen_set_animation(void *self, Argument value) {
    Picture *picture = self;
    if (!picture->atlas && is_absent(value)) return;
    if (!picture->atlas) raise_error(value.lua, "Imagen.animacion needs an Imagen made by atlas:Imagen");
    if (!is_absent(value) && strcmp(check_string(value, NULL), picture->clip->name) == 0) return;
    const AtlasClip *clip = check_clip(picture->atlas, value);
    if (clip != picture->clip) play(value.lua, picture, clip);
}

static int make_image(lua_State *lua) {
    AtlasHolder *holder = check_object(argument(lua, 1), &atlas_type);
    const AtlasClip *clip = check_clip(holder, argument(lua, 2));
    Picture *picture = or_out_of_memory(lua, object_create(object_store(holder), &picture_class));
    handle_push(lua, picture);
    object_release(picture);
    play(lua, picture, clip);
    take_atlas(lua, picture, holder);
    return 1;
}

static int list_names(lua_State *lua) {
    static const char *const kinds[] = {
        [CLIP_TAG] = "animaciones", [CLIP_FRAME] = "cuadros", [CLIP_SLICE] = "zonas", NULL};
    const AtlasHolder *holder = check_object(argument(lua, 1), &atlas_type);
    int kind = check_choice(argument(lua, 2), kinds);
    const AtlasContent *content = &holder->atlas->content;
    lua_newtable(lua);
    for (size_t i = 0, count = 0; i < content->plans.count; i++) {
        if (content->plans.items[i].kind != kind || !content->plans.items[i].name[0]) continue;
        lua_pushstring(lua, content->plans.items[i].name);
        lua_rawseti(lua, -2, (lua_Integer)++count);
    }
    return 1;
}

static void get_source(lua_State *lua, void *self) {
    lua_pushstring(lua, cache_path_of(((AtlasHolder *)self)->atlas));
}

const Type atlas_type = {
    .name = "Atlas",
    .doc = "The frames, tags and slices that Aseprite or TexturePacker has packed into one image.",
    .class = &atlas_holder_class,
    .properties = (const Property[]){{"src", "The path of its JSON file.", VALUE_CUSTOM, PROPERTY_READ_ONLY,
                                      .lua_type = "string", .get = get_source},
                                     {0}},
    .methods = (const Function[]){{"Imagen", "nombre?: string", "Imagen",
                                   "A new Imagen that plays that tag, or shows that frame or slice. With no "
                                   "name, it plays every frame.",
                                   .call = make_image},
                                  {"Nombres", "tipo: \"animaciones\"|\"cuadros\"|\"zonas\"", "string[]",
                                   "The names of its tags, frames or slices, in the file's order.",
                                   .call = list_names},
                                  {0}},
};

/* Each asset is held as soon as it is loaded, since loading the next may free what is not. */
static int create(lua_State *lua) {
    const char *path = check_string(argument(lua, 1), NULL);
    collector_before_load(lua);
    AtlasHolder *holder = handle_create(lua, &atlas_type);
    holder->sheet = or_out_of_memory(lua, object_create(object_store(holder), &picture_class));
    Error error;
    TextureAtlas *atlas = texture_atlas_get(path, &error);
    if (!atlas) raise_error(lua, "%s", error.message);
    object_set_asset(holder, atlas);
    const Bitmap *bitmap = image_get(atlas->content.image, &error);
    if (!bitmap) raise_error(lua, "%s: meta.image: %s", path, error.message);
    object_set_asset(holder->sheet, bitmap);
    if (!atlas_content_fits(&atlas->content, path, (PixelSize){bitmap->width, bitmap->height}, &error))
        raise_error(lua, "%s", error.message);
    return 1;
}

const Module atlas_module = {
    .title = "Atlases",
    .types = (const Type *const[]){&atlas_type, NULL},
    .functions =
        (const Function[]){{"Atlas", "ruta: string", "Atlas",
                            "Loads Aseprite's or TexturePacker's JSON, hash or array, and its image.",
                            .call = create},
                           {0}},
};
