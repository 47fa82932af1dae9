#include "assets/texture_atlas.h"

#include "assets/image.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/suggest.h"

#include <string.h>

static const AtlasFrame NO_FRAME = {.part = {.full_width = 1, .full_height = 1}};

static void empty_clip(AtlasClip *clip) {
    clip->frames = &NO_FRAME;
    clip->plan = (ClipPlan){.count = 1, .length = 1, .kind = CLIP_FRAME, .loops = true};
}

static AtlasClip *clip_named(TextureAtlas *atlas, const char *name) {
    AtlasClip *clip = path_table_find(&atlas->by_name, name, atlas);
    if (clip) return clip;
    size_t length = strlen(name);
    clip = *array_push(&atlas->clips) = memory_zeroed(1, sizeof *clip + length + 1);
    memcpy(clip->name, name, length + 1);
    clip->name_hash = hash_bytes(name, length);
    empty_clip(clip);
    path_table_add(&atlas->by_name, clip->name, atlas, clip);
    return clip;
}

static void fill_clips(TextureAtlas *atlas) {
    const AtlasContent *content = &atlas->content;
    for (size_t i = 0; i < atlas->clips.count; i++) empty_clip(atlas->clips.items[i]);
    for (int kind = 0; kind < CLIP_KINDS; kind++)
        for (size_t i = 0; i < content->plans.count; i++) {
            const ClipPlan *plan = &content->plans.items[i];
            AtlasClip *clip = plan->kind == kind ? clip_named(atlas, plan->name) : NULL;
            if (!clip || clip->frames != &NO_FRAME) continue;
            clip->frames = content->frames.items + plan->first;
            clip->plan = *plan;
        }
}

static void set_new_image(TextureAtlas *atlas, const Bitmap *image) {
    cache_retain(image);
    cache_release(atlas->new_image);
    atlas->new_image = image;
    for (size_t i = 0; i < atlas->clips.count; i++) atlas->clips.items[i]->new_image = image;
}

static void drop_new_image(void *asset) {
    set_new_image(asset, NULL);
}

static bool load(void *asset, const char *path, FileData *data, Error *error) {
    TextureAtlas *atlas = asset;
    AtlasContent content = {.image = NULL};
    const Bitmap *image = atlas->new_image;
    Error cause;
    bool loaded = atlas_json_read(&content, path, data->bytes, data->size, error);
    if (loaded && atlas->content.image && strcmp(content.image, atlas->content.image) != 0 &&
        !(image = image_get(content.image, &cause)))
        loaded = error_set(error, "%s: meta.image: %s", path, cause.message);
    atlas_content_free(loaded ? &atlas->content : &content);
    if (!loaded) return false;
    atlas->content = content;
    atlas->file_hash = hash_bytes(data->bytes, data->size);
    fill_clips(atlas);
    set_new_image(atlas, image);
    return true;
}

static void dispose(void *asset) {
    TextureAtlas *atlas = asset;
    drop_new_image(atlas);
    for (size_t i = 0; i < atlas->clips.count; i++) {
        path_table_remove(&atlas->by_name, atlas->clips.items[i]->name, atlas);
        free(atlas->clips.items[i]);
    }
    path_table_free(&atlas->by_name);
    array_free(&atlas->clips);
    atlas_content_free(&atlas->content);
}

static size_t bytes_of(const void *asset) {
    const TextureAtlas *atlas = asset;
    return atlas->content.frames.count * sizeof(AtlasFrame) + atlas->clips.count * 3 * sizeof(AtlasClip);
}

/* A game may point to any clip. */
static void keep_clips(void *asset) {
    drop_new_image(asset);
}

static uint64_t measures(const void *asset) {
    return ((const TextureAtlas *)asset)->file_hash;
}

const AssetKind texture_atlas_kind = {.size = sizeof(TextureAtlas),
                                      .load = load,
                                      .dispose = dispose,
                                      .bytes = bytes_of,
                                      .on_unused = drop_new_image,
                                      .evict = keep_clips,
                                      .measures = measures};

TextureAtlas *texture_atlas_get(const char *path, Error *error) {
    return cache_get(&texture_atlas_kind, path, error);
}

const AtlasClip *texture_atlas_find(const TextureAtlas *atlas, const char *name) {
    AtlasClip *clip = path_table_find(&atlas->by_name, name, atlas);
    if (!clip || clip->frames == &NO_FRAME) return NULL;
    clip->was_asked_for = true;
    return clip;
}

const char *texture_atlas_next_lost(const TextureAtlas *atlas, size_t *at) {
    while (*at < atlas->clips.count) {
        const AtlasClip *clip = atlas->clips.items[(*at)++];
        if (clip->was_asked_for && clip->frames == &NO_FRAME) return clip->name;
    }
    return NULL;
}

/* A frame's name without its ending is the likeliest slip. */
const char *texture_atlas_nearest(const TextureAtlas *atlas, const char *name) {
    size_t count = atlas->content.plans.count, length = strlen(name);
    const char **names = (const char **)memory_zeroed(count, sizeof *names), *nearest = NULL;
    for (size_t i = 0; i < count; i++) {
        names[i] = atlas->content.plans.items[i].name;
        if (!nearest && strncmp(names[i], name, length) == 0 && names[i][length] == '.') nearest = names[i];
    }
    if (!nearest) nearest = suggest_nearest(name, names, count);
    free((void *)names);
    return nearest && *nearest ? nearest : NULL;
}

const char *texture_atlas_nearest_slice(const TextureAtlas *atlas, const char *name) {
    size_t count = atlas->content.keys.count;
    const char **names = (const char **)memory_zeroed(count + 1, sizeof *names);
    for (size_t i = 0; i < count; i++) names[i] = atlas->content.keys.items[i].name;
    const char *nearest = suggest_nearest(name, names, count);
    free((void *)names);
    return nearest;
}

const SliceKey *texture_atlas_slice(const TextureAtlas *atlas, const char *name, int32_t frame) {
    const SliceKey *found = NULL;
    for (size_t i = 0; i < atlas->content.keys.count; i++) {
        const SliceKey *key = &atlas->content.keys.items[i];
        if (key->frame <= frame && (!found || key->frame > found->frame) && strcmp(key->name, name) == 0)
            found = key;
    }
    return found;
}
