#include "render/frame/surface_copies.h"

#include "base/memory.h"

/* Revisions are unique in the process, so equal ones mean equal pixels, also after a game has been wound
 * back. A copy has its source's. */
struct SurfaceCopy {
    Bitmap bitmap;
    uint32_t *own_pixels; /* NULL if the bitmap has borrowed its source's. */
    bool in_use;
};

static void free_copy(SurfaceCopy *copy) {
    copy->bitmap.pixels = copy->own_pixels;
    bitmap_free(&copy->bitmap);
    free(copy);
}

static int compare_revisions(const void *a, const void *b) {
    uint32_t first = (*(SurfaceCopy *const *)a)->bitmap.revision;
    uint32_t second = (*(SurfaceCopy *const *)b)->bitmap.revision;
    return (first > second) - (first < second);
}

/* Points the regions whose pixels have a copy at it. The copies must be in the order of their revisions. */
static void use_current(const SurfaceCopies *copies, DrawFrame *frame) {
    for (size_t i = 0; copies->count && i < frame->regions.count; i++) {
        DrawRegion *region = &frame->regions.items[i];
        if (region->bitmap->id) continue;
        const SurfaceCopy *wanted = &(SurfaceCopy){.bitmap.revision = region->bitmap->revision};
        SurfaceCopy **found =
            (SurfaceCopy **)bsearch((const void *)&wanted, (const void *)copies->items, copies->count,
                                    sizeof(SurfaceCopy *), compare_revisions);
        if (!found) continue;
        (*found)->in_use = true;
        if (!(*found)->own_pixels) (*found)->bitmap.pixels = region->bitmap->pixels;
        region->bitmap = &(*found)->bitmap;
    }
}

/* An outdated copy of the same size is written over, so that it keeps its place on the GPU. */
static SurfaceCopy *spare_copy(SurfaceCopies *copies, const Bitmap *source) {
    for (size_t i = 0; i < copies->count; i++) {
        SurfaceCopy *copy = copies->items[i];
        if (!copy->in_use && copy->bitmap.width == source->width && copy->bitmap.height == source->height)
            return copy;
    }
    SurfaceCopy *copy = memory_zeroed(1, sizeof *copy);
    copy->bitmap = (Bitmap){.width = source->width, .height = source->height, .id = bitmap_new_id()};
    return *array_push(copies) = copy;
}

static void copy_source(SurfaceCopies *copies, DrawFrame *frame, size_t first_region, SurfaceAccess access) {
    Bitmap *source = (Bitmap *)frame->regions.items[first_region].bitmap;
    if (!source->revision) source->revision = bitmap_new_revision();
    SurfaceCopy *copy = spare_copy(copies, source);
    size_t count = (size_t)source->width * (size_t)source->height;
    if (access == SURFACES_COPIED && !copy->own_pixels)
        copy->own_pixels = memory_resize(NULL, count, sizeof *source->pixels);
    if (copy->own_pixels) memcpy(copy->own_pixels, source->pixels, count * sizeof *source->pixels);
    copy->bitmap.pixels = copy->own_pixels ? copy->own_pixels : source->pixels;
    copy->bitmap.revision = source->revision;
    copy->in_use = true;
    for (size_t i = first_region; i < frame->regions.count; i++)
        if (frame->regions.items[i].bitmap == source) frame->regions.items[i].bitmap = &copy->bitmap;
}

void surface_copies_apply(SurfaceCopies *copies, DrawFrame *frame, SurfaceAccess access) {
    for (size_t i = 0; i < copies->count; i++) copies->items[i]->in_use = false;
    use_current(copies, frame);
    for (size_t i = 0; i < frame->regions.count; i++)
        if (!frame->regions.items[i].bitmap->id) copy_source(copies, frame, i, access);
    size_t kept = 0;
    for (size_t i = 0; i < copies->count; i++) {
        if (copies->items[i]->in_use)
            copies->items[kept++] = copies->items[i];
        else
            free_copy(copies->items[i]);
    }
    copies->count = kept;
    if (kept > 1) qsort((void *)copies->items, kept, sizeof(SurfaceCopy *), compare_revisions);
}

void surface_copies_free(SurfaceCopies *copies) {
    for (size_t i = 0; i < copies->count; i++) free_copy(copies->items[i]);
    array_free(copies);
}
