#include "render/cpu/cpu_renderer.h"

#include "base/memory.h"
#include "base/workers.h"
#include "render/cpu/bins.h"
#include "render/cpu/painter.h"

#include <pixman.h>

enum {
    SHORTEST_RUN = 4096,       /* A longer frame is sorted into tiles as several runs side by side. */
    ITEMS_PER_OPAQUE_ITEM = 4, /* With more, too little is hidden to pay for painting topmost first. */
    PREFETCH_DISTANCE = 12,
};

typedef struct TileRecord {
    uint64_t hash; /* Of what the target shows there. */
    bool repainted;
} TileRecord;

struct CpuRenderer {
    const Painter *painter;
    Workers *workers;
    int thread_count;
    Tile *tiles[WORKERS_MOST_THREADS]; /* One for each thread. */
    Bins runs[WORKERS_MOST_THREADS];
    size_t run_count;
    WorkStage stages[2];
    const DrawFrame *frame;
    ARRAY(Source) sources;
    ARRAY(TileRecord) records;
    PixelView target;
    bool holds_last_frame;
    Damage damage;
};

const Painter *usable_painter(size_t index) {
#ifdef __x86_64__
    bool avx2 =
        __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    if (avx2 && index-- == 0) return &avx2_painter;
#endif
    return index == 0 ? &portable_painter : NULL;
}

CpuRenderer *cpu_renderer_create(int thread_count, const Painter *painter) {
    CpuRenderer *renderer = memory_zeroed(1, sizeof *renderer);
    renderer->painter = painter ? painter : usable_painter(0);
    renderer->thread_count = lesser_int(greater_int(thread_count, 1), WORKERS_MOST_THREADS);
    renderer->workers = workers_create(renderer->thread_count);
    for (int i = 0; i < renderer->thread_count; i++) {
        renderer->tiles[i] = aligned_alloc(_Alignof(Tile), sizeof(Tile));
        if (!renderer->tiles[i]) memory_exhausted();
    }
    return renderer;
}

void cpu_renderer_destroy(CpuRenderer *renderer) {
    if (!renderer) return;
    workers_destroy(renderer->workers);
    for (int i = 0; i < renderer->thread_count; i++) {
        free(renderer->tiles[i]);
        bins_free(&renderer->runs[i]);
    }
    array_free(&renderer->sources);
    array_free(&renderer->records);
    array_free(&renderer->damage);
    free(renderer);
}

static void sort_run(void *context, size_t run, int thread) {
    (void)thread;
    CpuRenderer *renderer = context;
    size_t count = renderer->frame->instances.count, runs = renderer->run_count;
    bins_fill(&renderer->runs[run], renderer->frame, renderer->sources.items, count * run / runs,
              count * (run + 1) / runs);
}

static PixelBox tile_box(const PixelView *target, size_t index) {
    int columns = tiles_across(target->width);
    int left = (int)index % columns * TILE_SIZE, top = (int)index / columns * TILE_SIZE;
    return (PixelBox){left, top, lesser_int(left + TILE_SIZE, target->width),
                      lesser_int(top + TILE_SIZE, target->height)};
}

static void begin_tile(Tile *tile, PixelBox box, uint32_t background) {
    tile->box = box;
    tile->stacked = 0;
    tile->open_count = (box.right - box.left) * (box.bottom - box.top);
    for (int y = 0; y < TILE_SIZE; y++) tile->open[y] = bit_range(0, box.right - box.left);
    for (size_t i = 0; i < COUNT_OF(tile->pixels); i++) tile->pixels[i] = background;
}

static inline void paint_item(const CpuRenderer *renderer, Tile *tile, const Bins *run, uint32_t item) {
    const Painter *painter = renderer->painter;
    if (item & ITEM_IS_STRIP) {
        painter->paint_strip(tile, &run->strips.strips.items[item & ~ITEM_IS_STRIP], run->strips.edges.items);
        return;
    }
    const DrawInstance *instance = &renderer->frame->instances.items[item];
    Quad quad;
    if (!find_quad(renderer->frame, instance, &quad)) return;
    if (instance->shape != DRAW_IMAGE) {
        painter->paint_shape(tile, instance, &quad);
        return;
    }
    PaintImage *paint_image = quad.fit == FIT_TEXELS ? painter->copy_image : painter->sample_image;
    paint_image(tile, instance, &quad, &renderer->sources.items[instance->region].texels);
}

/* A bin's instances are scattered over the frame, so each would otherwise be a cache miss. */
static inline void prefetch_item(const CpuRenderer *renderer, const Bin *bin, size_t index) {
    if (index < bin->items.count && !(bin->items.items[index] & ITEM_IS_STRIP))
        __builtin_prefetch(&renderer->frame->instances.items[bin->items.items[index]]);
}

/* Paints the first `count` of the tile's items. */
static void paint_bottommost_first(const CpuRenderer *renderer, Tile *tile, size_t index, size_t count) {
    tile->topmost_first = false;
    for (const Bins *run = renderer->runs; count; run++) {
        const Bin *bin = &run->tiles.items[index];
        for (size_t i = 0; i < bin->items.count && count; i++, count--) {
            prefetch_item(renderer, bin, i + PREFETCH_DISTANCE);
            paint_item(renderer, tile, run, bin->items.items[i]);
        }
    }
}

/* Returns how many of the tile's `count` items are left to paint. */
static size_t paint_topmost_first(const CpuRenderer *renderer, Tile *tile, size_t index, size_t count) {
    tile->topmost_first = true;
    for (size_t number = renderer->run_count; number-- > 0;) {
        const Bins *run = &renderer->runs[number];
        const Bin *bin = &run->tiles.items[index];
        for (size_t i = bin->items.count; i-- > 0; count--) {
            if (!tile->open_count) return 0;
            if (!tile_has_room_for_an_instance(tile)) return count;
            prefetch_item(renderer, bin, i - PREFETCH_DISTANCE);
            paint_item(renderer, tile, run, bin->items.items[i]);
        }
    }
    return 0;
}

static void copy_to_target(Tile *tile, const PixelView *target) {
    PixelBox box = tile->box;
    int width = box.right - box.left, height = box.bottom - box.top;
    pixman_image_t *from =
        pixman_image_create_bits(PIXMAN_a8r8g8b8, width, height, tile->pixels, TILE_SIZE * 4);
    pixman_image_t *to = pixman_image_create_bits(
        PIXMAN_a8r8g8b8, width, height, target->pixels + (ptrdiff_t)box.top * target->stride + box.left,
        target->stride * 4);
    if (!from || !to) memory_exhausted();
    pixman_image_composite32(PIXMAN_OP_SRC, from, NULL, to, 0, 0, 0, 0, 0, 0, width, height);
    pixman_image_unref(from);
    pixman_image_unref(to);
}

static void draw_tile(void *context, size_t index, int thread) {
    CpuRenderer *renderer = context;
    uint32_t background = background_color(renderer->frame);
    uint64_t hash = hash_add(1, background);
    size_t item_count = 0, opaque_count = 0;
    for (size_t run = 0; run < renderer->run_count; run++) {
        const Bin *bin = &renderer->runs[run].tiles.items[index];
        hash = hash_add(hash, bin->hash);
        item_count += bin->items.count;
        opaque_count += bin->opaque_count;
    }
    TileRecord *record = &renderer->records.items[index];
    *record = (TileRecord){hash, !renderer->holds_last_frame || record->hash != hash};
    if (!record->repainted) return;

    const PixelView *target = &renderer->target;
    PixelBox box = tile_box(target, index);
    if (!item_count) {
        pixman_fill(target->pixels, target->stride, 32, box.left, box.top, box.right - box.left,
                    box.bottom - box.top, background);
        return;
    }
    Tile *tile = renderer->tiles[thread];
    begin_tile(tile, box, background);
    if (item_count > 1 && opaque_count * ITEMS_PER_OPAQUE_ITEM >= item_count)
        item_count = paint_topmost_first(renderer, tile, index, item_count);
    paint_bottommost_first(renderer, tile, index, item_count);
    renderer->painter->blend_stack(tile);
    copy_to_target(tile, target);
}

void cpu_renderer_start(CpuRenderer *renderer, const DrawFrame *frame, uint32_t *pixels, int stride,
                        bool holds_last_frame) {
    renderer->holds_last_frame = holds_last_frame && renderer->target.width == frame->width &&
                                 renderer->target.height == frame->height;
    renderer->target.pixels = pixels;
    renderer->target.stride = stride;
    renderer->target.width = frame->width;
    renderer->target.height = frame->height;
    renderer->frame = frame;
    array_resize(&renderer->sources, frame->regions.count);
    for (size_t i = 0; i < frame->regions.count; i++)
        renderer->sources.items[i] = source_of(&frame->regions.items[i]);
    size_t tile_count = (size_t)tiles_across(frame->width) * (size_t)tiles_across(frame->height);
    array_resize(&renderer->records, tile_count);
    renderer->run_count =
        (size_t)lesser_int((int)(frame->instances.count / SHORTEST_RUN) + 1, renderer->thread_count);
    renderer->stages[0] = (WorkStage){sort_run, renderer->run_count};
    renderer->stages[1] = (WorkStage){draw_tile, tile_count};
    workers_start(renderer->workers, renderer->stages, COUNT_OF(renderer->stages), renderer);
}

/* Merges the repainted tiles into as few boxes as will cover them. */
static void collect_damage(CpuRenderer *renderer) {
    Damage *damage = &renderer->damage;
    damage->count = 0;
    for (size_t i = 0; i < renderer->records.count; i++)
        if (renderer->records.items[i].repainted) *array_push(damage) = tile_box(&renderer->target, i);
    _Static_assert(sizeof(PixelBox) == sizeof(pixman_box32_t), "both are left, top, right, bottom");
    pixman_region32_t region;
    if (pixman_region32_init_rects(&region, (const pixman_box32_t *)damage->items, (int)damage->count)) {
        int count = 0;
        const pixman_box32_t *boxes = pixman_region32_rectangles(&region, &count);
        damage->count = 0;
        for (int i = 0; i < count; i++)
            *array_push(damage) = (PixelBox){boxes[i].x1, boxes[i].y1, boxes[i].x2, boxes[i].y2};
    }
    pixman_region32_fini(&region);
}

const Damage *cpu_renderer_finish(CpuRenderer *renderer) {
    workers_finish(renderer->workers);
    collect_damage(renderer);
    return &renderer->damage;
}
