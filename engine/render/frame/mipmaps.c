#include "render/frame/mipmaps.h"

#include "base/memory.h"
#include "base/random.h"

#include <math.h>
#include <string.h>

/* Sizes in the cache are in texels. It is emptied when too much of it goes unused. */
enum { ENTRY_OVERHEAD = 64, UNUSED_SIZE_ALLOWED = 4 << 20 };

typedef struct MipmapKey {
    uint32_t bitmap_id;
    int32_t x, y, width, height;
    int32_t level_width, level_height;
} MipmapKey;

struct Mipmap {
    MipmapKey key;
    Bitmap bitmap;
    uint32_t source_revision;
    uint32_t region; /* Its index among the regions of the last frame that used it. */
    uint64_t frame_number;
};

/* Halves a size until it is at most twice what is drawn. */
static int32_t level_size(int32_t size, float drawn) {
    while (size > 1 && drawn * 2 < (float)size) size = (size + 1) / 2;
    return size;
}

static uint32_t average_of(const uint32_t *corner, int stride, int width, int height) {
    uint64_t sums[4] = {0}, count = (uint64_t)width * (uint64_t)height;
    for (int y = 0; y < height; y++, corner += stride) {
        for (int x = 0; x < width; x++) {
            sums[0] += corner[x] & 255;
            sums[1] += corner[x] >> 8 & 255;
            sums[2] += corner[x] >> 16 & 255;
            sums[3] += corner[x] >> 24;
        }
    }
    uint32_t average = 0;
    for (int channel = 0; channel < 4; channel++)
        average |= (uint32_t)((sums[channel] + count / 2) / count) << 8 * channel;
    return average;
}

static int share_of(int size, int part, int parts) {
    return (int)(((int64_t)size * part + parts / 2) / parts);
}

static void downsample(Bitmap *level, const DrawRegion *region) {
    int stride = region->bitmap->width;
    uint32_t *pixel = level->pixels;
    for (int y = 0; y < level->height; y++) {
        int top = share_of(region->height, y, level->height),
            bottom = share_of(region->height, y + 1, level->height);
        const uint32_t *row = region->bitmap->pixels + (size_t)(region->y + top) * (size_t)stride + region->x;
        for (int x = 0, left = 0; x < level->width; x++) {
            int right = share_of(region->width, x + 1, level->width);
            *pixel++ = average_of(row + left, stride, right - left, bottom - top);
            left = right;
        }
    }
    level->revision = bitmap_new_revision();
}

static size_t cache_size_of(const Mipmap *mipmap) {
    return ENTRY_OVERHEAD + (size_t)mipmap->bitmap.width * (size_t)mipmap->bitmap.height;
}

static Mipmap **slot_for(const Mipmaps *mipmaps, const MipmapKey *key) {
    uint64_t place = (uint64_t)key->bitmap_id << 40 ^ (uint64_t)key->x << 20 ^ (uint64_t)key->y;
    for (size_t index =
             random_mix(place + ((uint64_t)key->level_width << 52) + ((uint64_t)key->level_height << 32));
         ; index++) {
        Mipmap **slot = &mipmaps->table.items[index & (mipmaps->table.count - 1)];
        if (!*slot || memcmp(&(*slot)->key, key, sizeof *key) == 0) return slot;
    }
}

static void grow_table(Mipmaps *mipmaps) {
    Mipmap **old = mipmaps->table.items;
    size_t old_count = mipmaps->table.count;
    mipmaps->table.count = mipmaps->table.capacity = old_count ? 2 * old_count : 64;
    mipmaps->table.items = (Mipmap **)memory_zeroed(mipmaps->table.count, sizeof(Mipmap *));
    for (size_t i = 0; i < old_count; i++)
        if (old[i]) *slot_for(mipmaps, &old[i]->key) = old[i];
    free((void *)old);
}

static Mipmap *add_mipmap(Mipmaps *mipmaps, const MipmapKey *key) {
    Mipmap *mipmap = memory_zeroed(1, sizeof *mipmap);
    mipmap->key = *key;
    Bitmap *bitmap = &mipmap->bitmap;
    bitmap->id = bitmap_new_id();
    bitmap->width = key->level_width;
    bitmap->height = key->level_height;
    bitmap->pixels = memory_zeroed((size_t)bitmap->width * (size_t)bitmap->height, sizeof *bitmap->pixels);
    mipmaps->count++;
    mipmaps->size += cache_size_of(mipmap);
    return mipmap;
}

static uint32_t mipmap_region(Mipmaps *mipmaps, DrawFrame *frame, const DrawInstance *instance) {
    DrawRegion region = frame->regions.items[instance->region];
    MipmapKey key = {region.bitmap->id,
                     region.x,
                     region.y,
                     region.width,
                     region.height,
                     level_size(region.width, instance->width),
                     level_size(region.height, instance->height)};
    if (2 * mipmaps->count >= mipmaps->table.count) grow_table(mipmaps);
    Mipmap **slot = slot_for(mipmaps, &key);
    bool is_new = !*slot;
    if (is_new) *slot = add_mipmap(mipmaps, &key);
    Mipmap *mipmap = *slot;
    if (mipmap->frame_number == mipmaps->frame_number) return mipmap->region;
    if (is_new || mipmap->source_revision != region.bitmap->revision) downsample(&mipmap->bitmap, &region);
    mipmap->source_revision = region.bitmap->revision;
    mipmap->frame_number = mipmaps->frame_number;
    mipmap->region = (uint32_t)frame->regions.count;
    mipmaps->size_in_use += cache_size_of(mipmap);
    *array_push(&frame->regions) = (DrawRegion){&mipmap->bitmap, 0, 0, key.level_width, key.level_height};
    return mipmap->region;
}

void mipmaps_free(Mipmaps *mipmaps) {
    for (size_t i = 0; i < mipmaps->table.count; i++) {
        Mipmap *mipmap = mipmaps->table.items[i];
        if (!mipmap) continue;
        bitmap_free(&mipmap->bitmap);
        free(mipmap);
    }
    array_free(&mipmaps->table);
    array_free(&mipmaps->choices);
    mipmaps->count = mipmaps->size = 0;
}

/* The sizes at which a side is drawn from the same level as at `drawn`. */
static void find_range(int32_t size, float drawn, float *low, float *high) {
    *high = INFINITY;
    for (int32_t level = level_size(size, drawn); size > level; size = (size + 1) / 2)
        *high = (float)size / 2;
    *low = size > 1 ? (float)size / 2 : -INFINITY;
}

/* Each region starts with the sizes at which it is drawn as it is. */
static void begin_choices(Mipmaps *mipmaps, const DrawFrame *frame) {
    array_resize(&mipmaps->choices, frame->regions.count);
    for (size_t i = 0; i < frame->regions.count; i++) {
        const DrawRegion *region = &frame->regions.items[i];
        bool has_levels = region->width > 0 && region->height > 0 && !frame_has_target(frame, region->bitmap);
        mipmaps->choices.items[i] = (LevelChoice){{has_levels ? (float)region->width / 2 : -INFINITY,
                                                   has_levels ? (float)region->height / 2 : -INFINITY},
                                                  {INFINITY, INFINITY},
                                                  .region = (uint32_t)i};
    }
}

static inline bool covers(const LevelChoice *choice, const DrawInstance *image) {
    return image->width >= choice->low[0] && image->width < choice->high[0] &&
           image->height >= choice->low[1] && image->height < choice->high[1];
}

static inline bool needs_mipmap(const Mipmaps *mipmaps, const DrawInstance *image) {
    const LevelChoice *first = &mipmaps->choices.items[image->region];
    return image->width < first->low[0] || image->height < first->low[1];
}

/* For an image that needs a mipmap. The result lasts until the next call. */
__attribute__((noinline)) static const LevelChoice *choose_level(Mipmaps *mipmaps, DrawFrame *frame,
                                                                 const DrawInstance *image) {
    LevelChoice *choices = mipmaps->choices.items, *first = &choices[image->region];
    for (uint32_t at = first->next; at; at = choices[at].next)
        if (covers(&choices[at], image)) return &choices[at];
    LevelChoice choice = {.next = first->next};
    const DrawRegion *region = &frame->regions.items[image->region];
    find_range(region->width, image->width, &choice.low[0], &choice.high[0]);
    find_range(region->height, image->height, &choice.low[1], &choice.high[1]);
    choice.region = mipmap_region(mipmaps, frame, image);
    first->next = (uint32_t)mipmaps->choices.count;
    return memcpy(array_push(&mipmaps->choices), &choice, sizeof choice);
}

/* The batch gets regions of its own, in the same order. */
static void apply_to_batch(Mipmaps *mipmaps, DrawFrame *frame, DrawBatch *batch) {
    uint32_t first = batch->first_region;
    for (uint32_t i = 0; i < batch->region_count; i++) {
        DrawInstance drawn = {.width = batch->sizes[i].x,
                              .height = batch->sizes[i].y,
                              .region = first + i,
                              .shape = DRAW_IMAGE};
        if (!needs_mipmap(mipmaps, &drawn)) continue;
        if (batch->first_region == first) {
            batch->first_region = (uint32_t)frame->regions.count;
            array_resize(&frame->regions, frame->regions.count + batch->region_count);
            memcpy(frame->regions.items + batch->first_region, frame->regions.items + first,
                   batch->region_count * sizeof(DrawRegion));
        }
        uint32_t level = choose_level(mipmaps, frame, &drawn)->region;
        frame->regions.items[batch->first_region + i] = frame->regions.items[level];
    }
}

/* Gives the choice for one image to those after it that are like it, and returns the next instance. */
static DrawInstance *apply_to_alike(LevelChoice choice, DrawInstance *image, const DrawInstance *end) {
    uint32_t original = image->region;
    do image++->region = choice.region;
    while (image < end && image->region == original && image->shape == DRAW_IMAGE && covers(&choice, image));
    return image;
}

static void apply_to_range(Mipmaps *mipmaps, DrawFrame *frame, size_t from, size_t to) {
    DrawInstance *instance = frame->instances.items + from;
    for (const DrawInstance *end = frame->instances.items + to; instance < end;) {
        if (instance->shape == DRAW_IMAGE && needs_mipmap(mipmaps, instance)) {
            instance = apply_to_alike(*choose_level(mipmaps, frame, instance), instance, end);
            continue;
        }
        if (instance->shape == DRAW_BATCH)
            apply_to_batch(mipmaps, frame, &frame->batches.items[instance->batch]);
        instance++;
    }
}

void mipmaps_apply(Mipmaps *mipmaps, DrawFrame *frame) {
    if (mipmaps->size > 2 * mipmaps->size_in_use + UNUSED_SIZE_ALLOWED) mipmaps_free(mipmaps);
    mipmaps->size_in_use = 0;
    mipmaps->frame_number++;
    begin_choices(mipmaps, frame);
    if (!frame->regions.count || !frame->instances.count) return;
    const DrawRun *runs = frame->runs.items;
    for (size_t i = 0, count = frame->runs.count; i < count; i++) {
        size_t first = i;
        while (i < count && runs[i].material.filter == FILTER_LINEAR) i++;
        if (i > first) apply_to_range(mipmaps, frame, runs[first].first, runs[i - 1].end);
    }
}
