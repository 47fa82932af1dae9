/* A texture atlas: the named frames, tags and slices of one image. It is an asset of the cache. */
#pragma once

#include "assets/atlas_json.h"
#include "assets/cache.h"
#include "assets/path_table.h"

/* What a name shows. It keeps its address for as long as its atlas does, through reloads. If a save takes the
 * name away, it is one frame with no pixels. */
typedef struct AtlasClip {
    const AtlasFrame *frames;
    const Bitmap *new_image; /* Its atlas's. */
    ClipPlan plan;
    uint64_t name_hash;
    bool was_asked_for;
    char name[];
} AtlasClip;

typedef struct TextureAtlas {
    AtlasContent content;
    ARRAY(AtlasClip *) clips;
    PathTable by_name;
    uint64_t file_hash;
    /* Held, once a save has named another image. It takes the place of the one that pictures hold. */
    const Bitmap *new_image;
} TextureAtlas;

extern const AssetKind texture_atlas_kind;

/* NULL on failure. It does not load the image. */
TextureAtlas *texture_atlas_get(const char *path, Error *error);

/* NULL if the file has no such name. */
const AtlasClip *texture_atlas_find(const TextureAtlas *atlas, const char *name);

/* The name that was most likely meant, or NULL. */
const char *texture_atlas_nearest(const TextureAtlas *atlas, const char *name);
const char *texture_atlas_nearest_slice(const TextureAtlas *atlas, const char *name);

/* The next name, from clip `*at` on, that has been asked for and that a save has taken away; else NULL. */
const char *texture_atlas_next_lost(const TextureAtlas *atlas, size_t *at);

/* The key of that slice which holds at a frame; NULL if there is none yet. */
const SliceKey *texture_atlas_slice(const TextureAtlas *atlas, const char *name, int32_t frame);

/* What is shown at a position in the order of play. Any position from 0 up will do. */
static inline const AtlasFrame *clip_frame(const AtlasClip *clip, int32_t position) {
    int32_t count = clip->plan.count, period = clip->plan.pingpong ? 2 * (count - 1) : count;
    if (position >= period) position %= period;
    if (position >= count) position = period - position;
    return &clip->frames[clip->plan.reversed ? count - 1 - position : position];
}
