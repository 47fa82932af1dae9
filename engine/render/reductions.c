#include "render/reductions.h"

#include "base/memory.h"
#include "base/random.h"

#include <string.h>

/* In texels. */
enum { ENTRY_WEIGHT = 64, UNUSED_WEIGHT_ALLOWED = 4 << 20 };

typedef struct ReductionKey {
    uint32_t bitmap_id;
    int32_t x, y, width, height;
    int32_t reduced_width, reduced_height;
} ReductionKey;

struct Reduction {
    ReductionKey key;
    Bitmap bitmap;
    uint32_t source_revision;
    uint32_t region; /* Its index in the list of `frame`. */
    uint64_t frame;
};

/* Halves a size until it is at most twice what is drawn. */
static int32_t reduced_size(int32_t size, float drawn) {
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

static void reduce(Bitmap *reduced, const DrawRegion *region) {
    int stride = region->bitmap->width;
    uint32_t *pixel = reduced->pixels;
    for (int y = 0; y < reduced->height; y++) {
        int top = share_of(region->height, y, reduced->height),
            bottom = share_of(region->height, y + 1, reduced->height);
        const uint32_t *row = region->bitmap->pixels + (size_t)(region->y + top) * (size_t)stride + region->x;
        for (int x = 0, left = 0; x < reduced->width; x++) {
            int right = share_of(region->width, x + 1, reduced->width);
            *pixel++ = average_of(row + left, stride, right - left, bottom - top);
            left = right;
        }
    }
    reduced->revision = bitmap_new_revision();
}

static size_t weight_of(const Reduction *reduction) {
    return ENTRY_WEIGHT + (size_t)reduction->bitmap.width * (size_t)reduction->bitmap.height;
}

static Reduction **slot_for(const Reductions *reductions, const ReductionKey *key) {
    uint64_t place = (uint64_t)key->bitmap_id << 40 ^ (uint64_t)key->x << 20 ^ (uint64_t)key->y;
    for (size_t index =
             random_mix(place + ((uint64_t)key->reduced_width << 52) + ((uint64_t)key->reduced_height << 32));
         ; index++) {
        Reduction **slot = &reductions->table.items[index & (reductions->table.count - 1)];
        if (!*slot || memcmp(&(*slot)->key, key, sizeof *key) == 0) return slot;
    }
}

static void grow_table(Reductions *reductions) {
    Reduction **old = reductions->table.items;
    size_t old_count = reductions->table.count;
    reductions->table.count = reductions->table.capacity = old_count ? 2 * old_count : 64;
    reductions->table.items = (Reduction **)memory_zeroed(reductions->table.count, sizeof(Reduction *));
    for (size_t i = 0; i < old_count; i++)
        if (old[i]) *slot_for(reductions, &old[i]->key) = old[i];
    free((void *)old);
}

static Reduction *add_reduction(Reductions *reductions, const ReductionKey *key) {
    Reduction *reduction = memory_zeroed(1, sizeof *reduction);
    reduction->key = *key;
    Bitmap *bitmap = &reduction->bitmap;
    bitmap->id = bitmap_new_id();
    bitmap->width = key->reduced_width;
    bitmap->height = key->reduced_height;
    bitmap->pixels = memory_zeroed((size_t)bitmap->width * (size_t)bitmap->height, sizeof *bitmap->pixels);
    reductions->count++;
    reductions->weight += weight_of(reduction);
    return reduction;
}

static uint32_t reduced_region(Reductions *reductions, DrawList *list, const DrawCommand *command) {
    DrawRegion region = list->regions.items[command->region];
    ReductionKey key = {region.bitmap->id,
                        region.x,
                        region.y,
                        region.width,
                        region.height,
                        reduced_size(region.width, command->width),
                        reduced_size(region.height, command->height)};
    if (2 * reductions->count >= reductions->table.count) grow_table(reductions);
    Reduction **slot = slot_for(reductions, &key);
    bool is_new = !*slot;
    if (is_new) *slot = add_reduction(reductions, &key);
    Reduction *reduction = *slot;
    if (reduction->frame == reductions->frame) return reduction->region;
    if (is_new || reduction->source_revision != region.bitmap->revision) reduce(&reduction->bitmap, &region);
    reduction->source_revision = region.bitmap->revision;
    reduction->frame = reductions->frame;
    reduction->region = (uint32_t)list->regions.count;
    reductions->weight_in_use += weight_of(reduction);
    *array_push(&list->regions) =
        (DrawRegion){&reduction->bitmap, 0, 0, key.reduced_width, key.reduced_height};
    return reduction->region;
}

void reductions_free(Reductions *reductions) {
    for (size_t i = 0; i < reductions->table.count; i++) {
        Reduction *reduction = reductions->table.items[i];
        if (!reduction) continue;
        bitmap_free(&reduction->bitmap);
        free(reduction);
    }
    array_free(&reductions->table);
    reductions->count = reductions->weight = 0;
}

static inline bool needs_reduction(const DrawList *list, const DrawCommand *command) {
    if (command->shape != DRAW_IMAGE || command->flags & DRAW_NEAREST) return false;
    const DrawRegion *region = &list->regions.items[command->region];
    return (command->width * 2 < (float)region->width || command->height * 2 < (float)region->height) &&
           region->width > 0 && region->height > 0;
}

void reductions_apply(Reductions *reductions, DrawList *list) {
    if (reductions->weight > 2 * reductions->weight_in_use + UNUSED_WEIGHT_ALLOWED)
        reductions_free(reductions);
    reductions->weight_in_use = 0;
    reductions->frame++;
    for (size_t i = 0; list->regions.count && i < list->commands.count; i++) {
        DrawCommand *command = &list->commands.items[i];
        if (needs_reduction(list, command)) command->region = reduced_region(reductions, list, command);
    }
}
