#include "scene/surface.h"

static void dispose_pixels(void *self) {
    object_store(self)->surface_bytes -= ((Blob *)self)->size;
    blob_dispose(self);
}

static const ObjectClass pixels_class = {
    .size = sizeof(SurfacePixels),
    .state_end = sizeof(Object),
    .defaults = &(const SurfacePixels){.blob.size = 0},
    .dispose = dispose_pixels,
};

const ObjectClass surface_class = {
    .size = sizeof(Surface),
    .state_end = sizeof(Surface),
    .defaults = &(const Surface){.pixels = NULL},
    .references = (const Reference[]){{offsetof(Surface, pixels), false}, {0, false}},
};

static size_t pixel_count(const Bitmap *bitmap) {
    return (size_t)bitmap->width * (size_t)bitmap->height;
}

/* `content` may be NULL. */
static bool replace_pixels(Surface *surface, Bitmap shape, const uint32_t *content) {
    Store *store = object_store(surface);
    size_t size = pixel_count(&shape) * sizeof *content;
    store->surface_bytes += size; /* First, since a blob that finds no memory is disposed of. */
    SurfacePixels *pixels = (SurfacePixels *)blob_create_as(store, &pixels_class, content, size);
    if (!pixels) return false;
    pixels->bitmap = (Bitmap){.width = shape.width, .height = shape.height};
    pixels->bitmap.pixels = (uint32_t *)(void *)pixels->blob.bytes;
    object_assign(&surface->pixels, pixels);
    object_release(pixels);
    return true;
}

Surface *surface_create(Store *store, int width, int height) {
    Surface *surface = object_create(store, &surface_class);
    if (!surface || !replace_pixels(surface, (Bitmap){.width = width, .height = height}, NULL)) {
        object_release(surface);
        return NULL;
    }
    memset(surface->pixels->blob.bytes, 0, surface->pixels->blob.size);
    surface->digest = (uint64_t)width << 32 | (uint64_t)height;
    return surface;
}

bool surface_own_pixels(Surface *surface, bool keeps) {
    const Bitmap *old = surface_bitmap(surface);
    return replace_pixels(surface, *old, keeps ? old->pixels : NULL);
}

/* Four pixels. Each system that the engine runs on is little-endian, so red is the low byte of RGBA. */
typedef uint32_t Four __attribute__((vector_size(16)));

static inline Four red_for_blue(Four pixels) {
    Four ends = pixels & 0x00ff00ffU;
    return (pixels ^ ends) | ends << 16 | ends >> 16;
}

/* Converts in one pass, and premultiplies in a second only if some pixel needs it. */
bool surface_set_rgba(Surface *surface, const uint8_t *bytes) {
    Bitmap *bitmap = surface_edit(surface, 0, false);
    if (!bitmap) return false;
    size_t count = pixel_count(bitmap), whole = count / 4 * 4, rest = (count - whole) * sizeof(uint32_t);
    uint32_t *pixels = bitmap->pixels;
    Four four = ~(Four){0}, sum = {0}, sum_of_sums = {0};
    memcpy(&four, bytes + whole * sizeof *pixels, rest);
    Four common = sum = four = red_for_blue(four);
    memcpy(pixels + whole, &four, rest);
    for (size_t i = 0; i < whole; i += 4) {
        memcpy(&four, bytes + i * sizeof *pixels, sizeof four);
        four = red_for_blue(four);
        memcpy(pixels + i, &four, sizeof four);
        common &= four;
        sum_of_sums += sum += four;
    }
    for (int lane = 0; lane < 4; lane++)
        surface->digest = random_mix(surface->digest ^ ((uint64_t)sum_of_sums[lane] << 32 | sum[lane]));
    if ((common[0] & common[1] & common[2] & common[3]) < COLOR_BLACK)
        for (size_t i = 0; i < count; i++) pixels[i] = color_premultiplied(pixels[i]);
    return true;
}

static bool same_size(const Surface *a, const Surface *b) {
    return surface_bitmap(a)->width == surface_bitmap(b)->width &&
           surface_bitmap(a)->height == surface_bitmap(b)->height;
}

bool surface_equals(const Surface *a, const Surface *b) {
    const Blob *first = &a->pixels->blob, *second = &b->pixels->blob;
    return first == second || (same_size(a, b) && memcmp(first->bytes, second->bytes, first->size) == 0);
}

bool surface_merge(Surface *surface, const Surface *before, const Surface *after) {
    if (!same_size(surface, before) || !same_size(surface, after) || surface_equals(surface, before)) {
        object_assign(&surface->pixels, after->pixels);
        surface->digest = after->digest;
        return true;
    }
    Bitmap *bitmap = surface_edit(surface, after->digest, true);
    if (!bitmap) return false;
    const uint32_t *old = surface_bitmap(before)->pixels, *new = surface_bitmap(after)->pixels;
    for (size_t i = 0, count = pixel_count(bitmap); i < count; i++)
        if (bitmap->pixels[i] == old[i]) bitmap->pixels[i] = new[i];
    return true;
}
