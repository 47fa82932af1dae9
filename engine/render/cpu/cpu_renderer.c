/* A frame is drawn in stages: first all instances are sorted into tiles, then the tiles of each pass are
 * painted.
 */
#include "render/cpu/cpu_renderer.h"

#include "base/memory.h"
#include "platform/workers.h"
#include "render/cpu/items.h"
#include "render/frame/flatten.h"

#include <stdatomic.h>

enum {
    SHORTEST_SLICE = 4096,     /* A longer pass is sorted into tiles as several slices, on as many threads. */
    ITEMS_PER_OPAQUE_ITEM = 4, /* With more, too little is hidden to pay for painting topmost first. */
    PREFETCH_DISTANCE = 24,
};

/* One tile of one pass. */
typedef struct TileJob {
    const DrawPass *pass;
    PixelView pixels; /* The tile's part of the target. */
    PixelBox box;     /* In the coordinates of the pass's instances. */
    size_t bin, first_slice, end_slice;
    bool may_skip, repainted;
} TileJob;

struct CpuRenderer {
    const Painter *painter;
    Workers *workers;
    int thread_count;
    void *tile_memory;
    Tile *tiles;
    Flattener flattener;
    const DrawFrame *frame;
    PixelSize screen_size;
    ARRAY(Source) sources;
    ARRAY(Bins) slices;      /* It never shrinks, so that they keep their memory. */
    ARRAY(WorkStage) stages; /* The first has a task for each slice in use. */
    ARRAY(TileJob) jobs;
    atomic_size_t next_job;
    ARRAY(uint64_t)
    shown; /* For each job, a hash of the place and look of its tile in the last frame; or 0. */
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
    renderer->tile_memory =
        memory_zeroed((size_t)renderer->thread_count * TILES_PER_THREAD + 1, sizeof(Tile));
    renderer->tiles = memory_align(renderer->tile_memory, _Alignof(Tile));
    return renderer;
}

void cpu_renderer_destroy(CpuRenderer *renderer) {
    if (!renderer) return;
    workers_destroy(renderer->workers);
    free(renderer->tile_memory);
    for (size_t i = 0; i < renderer->slices.count; i++) bins_free(&renderer->slices.items[i]);
    flattener_free(&renderer->flattener);
    array_free(&renderer->sources);
    array_free(&renderer->slices);
    array_free(&renderer->stages);
    array_free(&renderer->jobs);
    array_free(&renderer->shown);
    array_free(&renderer->damage);
    free(renderer);
}

static void sort_slice(void *context, size_t slice, int thread) {
    (void)thread;
    CpuRenderer *renderer = context;
    bins_fill(&renderer->slices.items[slice], renderer->frame, renderer->sources.items);
}

/* Copies as many pixels as `size` has. */
static void copy_pixels(uint32_t *to, ptrdiff_t to_stride, const uint32_t *from, ptrdiff_t from_stride,
                        const PixelView *size) {
    size_t row = (size_t)size->width * sizeof *to;
    for (int y = 0; y < size->height; y++) memcpy(to + y * to_stride, from + y * from_stride, row);
}

static void begin_tile(const Painter *painter, Tile *tile, const TileJob *job) {
    const PixelView *target = &job->pixels;
    tile->box = job->box;
    tile->stacked = 0;
    tile->is_all_open = true;
    tile->open_count = target->width * target->height;
    uint64_t columns = bit_range(0, target->width);
    for (int y = 0; y < TILE_SIZE; y++) tile->open[y] = columns;
    if (job->pass->start == PASS_KEEP)
        copy_pixels(tile->pixels, TILE_SIZE, target->pixels, target->stride, target);
    else
        painter->clear(tile, premultiplied_clear_color(job->pass));
}

/* A bin's instances are scattered over the frame, so each would otherwise be a cache miss. */
__attribute__((always_inline)) static inline void prefetch_item(const ItemContext *context, const Bin *bin,
                                                                size_t index) {
    if (index < bin->items.count && !(bin->items.items[index].run & ITEM_IS_STRIP)) {
        const DrawInstance *instance = &context->frame->instances.items[bin->items.items[index].index];
        __builtin_prefetch(instance);
        __builtin_prefetch(&instance->roundness); /* It may lie across two lines. */
    }
}

/* Those with which painting each slice begins, from either end, come too soon for the loops to prefetch. */
__attribute__((always_inline)) static inline void prefetch_ends(const ItemContext *context) {
    for (const Bins *slice = context->first_slice; slice < context->end_slice; slice++) {
        const Bin *bin = &slice->tiles.items[context->bin];
        for (size_t i = 0; i < PREFETCH_DISTANCE && 2 * i < bin->items.count; i++) {
            prefetch_item(context, bin, i);
            prefetch_item(context, bin, bin->items.count - 1 - i);
        }
    }
}

/* Paints the first `count` of the tile's items. */
static void paint_bottommost_first(const ItemContext *context, Tile *tile, size_t count) {
    tile->topmost_first = false;
    for (const Bins *slice = context->first_slice; count; slice++) {
        const Bin *bin = &slice->tiles.items[context->bin];
        for (size_t i = 0; i < bin->items.count && count; i++, count--) {
            prefetch_item(context, bin, i + PREFETCH_DISTANCE);
            paint_item(context, tile, slice, &bin->items.items[i]);
        }
    }
}

/* Returns how many of the tile's `count` items are left to paint. */
static size_t paint_topmost_first(const ItemContext *context, Tile *tile, size_t count) {
    tile->topmost_first = true;
    tile->is_all_open = false;
    for (const Bins *slice = context->end_slice; slice > context->first_slice;) {
        slice--;
        const Bin *bin = &slice->tiles.items[context->bin];
        for (size_t i = bin->items.count; i-- > 0; count--) {
            if (!tile->open_count) return 0;
            if (!tile_has_room_for_an_instance(tile)) return count;
            prefetch_item(context, bin, i - PREFETCH_DISTANCE);
            paint_item(context, tile, slice, &bin->items.items[i]);
        }
    }
    return 0;
}

static PixelBox box_on_target(const TileJob *job) {
    int x = job->pass->viewport.left, y = job->pass->viewport.top;
    return (PixelBox){job->box.left + x, job->box.top + y, job->box.right + x, job->box.bottom + y};
}

/* A task's number does not tell its stage, so tasks take the jobs in order. A stage has as many tasks as its
 * passes have jobs. */
static void draw_next_tile(void *context, size_t task, int thread) {
    (void)task;
    CpuRenderer *renderer = context;
    size_t index = atomic_fetch_add(&renderer->next_job, 1), item_count = 0, opaque_count = 0;
    TileJob *job = &renderer->jobs.items[index];
    PixelBox place = box_on_target(job);
    uint64_t hash = hash_words(hash_add(1, job->pass->clear_color), &place, sizeof place), cost = 0;
    for (size_t slice = job->first_slice; slice < job->end_slice; slice++) {
        const Bin *bin = &renderer->slices.items[slice].tiles.items[job->bin];
        hash = hash_add(hash, bin->hash);
        item_count += bin->items.count;
        opaque_count += bin->opaque_count;
        cost += bin->cost;
    }
    bool is_kept = job->pass->target && job->pass->start == PASS_KEEP && item_count == 0;
    job->repainted = !is_kept && (!job->may_skip || renderer->shown.items[index] != hash);
    renderer->shown.items[index] = job->may_skip ? hash : 0;
    if (!job->repainted) return;

    Tile *tile = &renderer->tiles[(size_t)thread * TILES_PER_THREAD];
    if (!item_count) {
        begin_tile(renderer->painter, tile, job);
    } else {
        const Bins *slices = renderer->slices.items;
        ItemContext items = {renderer->painter,         renderer->frame,         renderer->sources.items,
                             slices + job->first_slice, slices + job->end_slice, job->bin};
        prefetch_ends(&items);
        begin_tile(renderer->painter, tile, job);
        if (item_count > 1 && cost >= CHEAP_COST && opaque_count * ITEMS_PER_OPAQUE_ITEM >= item_count)
            item_count = paint_topmost_first(&items, tile, item_count);
        paint_bottommost_first(&items, tile, item_count);
    }
    renderer->painter->blend_stack(tile);
    if (job->pixels.width == TILE_SIZE)
        renderer->painter->copy_rows(tile, &job->pixels);
    else
        copy_pixels(job->pixels.pixels, job->pixels.stride, tile->pixels, TILE_SIZE, &job->pixels);
}

/* Whether the pass alone decides its part of the screen. Only then can a tile be left as it was. */
static bool owns_its_pixels(const DrawFrame *frame, const DrawPass *pass) {
    for (const DrawPass *other = frame->passes.items; other < frame->passes.items + frame->passes.count;
         other++)
        if (other != pass && !other->target &&
            !pixel_box_is_empty(pixel_box_intersect(other->viewport, pass->viewport)))
            return false;
    return !pass->target && pass->start == PASS_CLEAR;
}

static void add_slices(CpuRenderer *renderer, const DrawPass *pass) {
    if (pass->first_run == pass->end_run) return;
    const DrawRun *runs = renderer->frame->runs.items;
    size_t first = runs[pass->first_run].first, total = runs[pass->end_run - 1].end - first;
    size_t count = (size_t)lesser_int((int)(total / SHORTEST_SLICE) + 1, renderer->thread_count);
    for (size_t i = 0; i < count; i++) {
        size_t index = renderer->stages.items[0].task_count++;
        if (index == renderer->slices.count) *array_push(&renderer->slices) = (Bins){0};
        Bins *slice = &renderer->slices.items[index];
        slice->pass = pass;
        slice->first = first + total * i / count;
        slice->end = first + total * (i + 1) / count;
    }
}

/* The jobs join the last stage. */
static void add_jobs(CpuRenderer *renderer, const DrawPass *pass, PixelView target, bool may_skip) {
    TileJob job = {.pass = pass, .first_slice = renderer->stages.items[0].task_count, .may_skip = may_skip};
    add_slices(renderer, pass);
    job.end_slice = renderer->stages.items[0].task_count;
    PixelBox area = pass_area(pass);
    for (int top = 0; top < area.bottom; top += TILE_SIZE) {
        for (int left = 0; left < area.right; left += TILE_SIZE, job.bin++) {
            job.box = pixel_box_intersect((PixelBox){left, top, left + TILE_SIZE, top + TILE_SIZE}, area);
            PixelBox place = box_on_target(&job);
            job.pixels = (PixelView){target.pixels + (ptrdiff_t)place.top * target.stride + place.left,
                                     job.box.right - left, job.box.bottom - top, target.stride};
            *array_push(&renderer->jobs) = job;
        }
    }
    renderer->stages.items[renderer->stages.count - 1].task_count += job.bin;
}

/* A pass waits for the one before it, unless neither can touch the other's pixels. */
static void plan_stages(CpuRenderer *renderer, PixelView screen) {
    renderer->stages.count = renderer->jobs.count = 0;
    *array_push(&renderer->stages) = (WorkStage){sort_slice, 0};
    bool last_owned = false;
    for (size_t i = 0; i < renderer->frame->passes.count; i++) {
        const DrawPass *pass = &renderer->frame->passes.items[i];
        const Bitmap *image = pass->target;
        bool owned = owns_its_pixels(renderer->frame, pass);
        if (!owned || !last_owned) *array_push(&renderer->stages) = (WorkStage){draw_next_tile, 0};
        add_jobs(renderer, pass,
                 image ? (PixelView){image->pixels, image->width, image->height, image->width} : screen,
                 owned);
        last_owned = owned;
    }
}

static void plan_frame(CpuRenderer *renderer, const DrawFrame *frame, uint32_t *pixels, int stride,
                       bool holds_last_frame) {
    if (!holds_last_frame || renderer->screen_size.width != frame->width ||
        renderer->screen_size.height != frame->height)
        renderer->shown.count = 0;
    renderer->screen_size = (PixelSize){frame->width, frame->height};
    renderer->frame = frame_flatten(&renderer->flattener, frame);
    array_resize(&renderer->sources, frame->regions.count);
    for (size_t i = 0; i < frame->regions.count; i++)
        renderer->sources.items[i] = source_of(&frame->regions.items[i]);
    plan_stages(renderer, (PixelView){pixels, frame->width, frame->height, stride});
    while (renderer->shown.count < renderer->jobs.count) *array_push(&renderer->shown) = 0;
    renderer->shown.count = renderer->jobs.count;
    renderer->next_job = 0;
}

void cpu_renderer_start(CpuRenderer *renderer, const DrawFrame *frame, uint32_t *pixels, int stride,
                        bool holds_last_frame) {
    plan_frame(renderer, frame, pixels, stride, holds_last_frame);
    workers_start(renderer->workers, renderer->stages.items, renderer->stages.count, renderer);
}

void cpu_renderer_start_sorting(CpuRenderer *renderer, const DrawFrame *frame, uint32_t *pixels, int stride,
                                bool holds_last_frame) {
    plan_frame(renderer, frame, pixels, stride, holds_last_frame);
    workers_start(renderer->workers, renderer->stages.items, 1, renderer);
}

void cpu_renderer_start_painting(CpuRenderer *renderer) {
    workers_finish(renderer->workers);
    workers_start(renderer->workers, renderer->stages.items + 1, renderer->stages.count - 1, renderer);
}

/* Joins the box to the last one for as long as the two make a rectangle. */
static void add_damage(Damage *damage, PixelBox box) {
    for (; damage->count; damage->count--) {
        PixelBox last = damage->items[damage->count - 1];
        bool beside = last.right == box.left && last.top == box.top && last.bottom == box.bottom;
        bool above = last.bottom == box.top && last.left == box.left && last.right == box.right;
        if (!beside && !above) break;
        box = (PixelBox){last.left, last.top, box.right, box.bottom};
    }
    *array_push(damage) = box;
}

const Damage *cpu_renderer_finish(CpuRenderer *renderer) {
    workers_finish(renderer->workers);
    renderer->damage.count = 0;
    for (size_t i = 0; i < renderer->jobs.count; i++) {
        const TileJob *job = &renderer->jobs.items[i];
        if (job->repainted && !job->pass->target) add_damage(&renderer->damage, box_on_target(job));
    }
    return &renderer->damage;
}
