#include "assets/image.h"

#include "assets/codecs/codecs.h"
#include "base/array.h"
#include "base/memory.h"

#include <string.h>

typedef struct Image {
    Bitmap bitmap;
    struct Image *original; /* NULL for the asset itself. */
    struct Image *next;     /* The next keyed copy of the same file. */
    Color key;
} Image;

static const struct Format {
    const char *name, *signature;
    size_t offset;
    bool (*decode)(Decoding *decoding);
} formats[] = {
    {"PNG", "\x89PNG", 0, decode_png}, {"JPEG", "\xff\xd8\xff", 0, decode_jpeg},
    {"GIF", "GIF8", 0, decode_gif},    {"BMP", "BM", 0, decode_bmp},
    {"WebP", "WEBP", 8, decode_webp},
};

static bool decode(Decoding *decoding) {
    for (const struct Format *format = formats; format < formats + COUNT_OF(formats); format++) {
        size_t length = strlen(format->signature);
        if (decoding->size < format->offset + length) continue;
        if (memcmp(decoding->bytes + format->offset, format->signature, length) != 0) continue;
        decoding->format = format->name;
        return format->decode(decoding);
    }
    return error_set(decoding->error, "cannot load '%s': it is %s", decoding->path,
                     decoding->size ? "not a PNG, JPEG, GIF, BMP or WebP image" : "empty");
}

/* Turns the pixels as EXIF's orientations 2 to 8 ask. */
static bool set_upright(Decoding *decoding) {
    int orientation = decoding->orientation;
    if (orientation < 2 || orientation > 8) return true;
    bool transposed = orientation >= 5;
    bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    uint32_t *stored = decoding->pixels;
    int width = decoding->width, height = decoding->height;
    bool allocated = decoding_allocate(decoding, transposed ? height : width, transposed ? width : height);
    for (int y = 0; allocated && y < height; y++)
        for (int x = 0; x < width; x++) {
            int across = from_right ? width - 1 - x : x, down = from_bottom ? height - 1 - y : y;
            decoding->pixels[transposed ? across * height + down : down * width + across] =
                stored[y * width + x];
        }
    free(stored);
    return allocated;
}

/* Returns whether every pixel is opaque. */
static bool premultiply(uint32_t *pixels, size_t count) {
    bool opaque = true;
    for (size_t i = 0; i < count; i++) {
        if (pixels[i] >= COLOR_BLACK) continue;
        pixels[i] = color_premultiplied(pixels[i]);
        opaque = false;
    }
    return opaque;
}

static size_t pixel_count(const Bitmap *bitmap) {
    return (size_t)bitmap->width * (size_t)bitmap->height;
}

static void replace(Bitmap *bitmap, Bitmap content) {
    free(bitmap->pixels);
    content.id = bitmap->id ? bitmap->id : bitmap_new_id();
    content.revision = bitmap_new_revision();
    *bitmap = content;
}

static void apply_key(Image *copy) {
    Bitmap keyed = copy->original->bitmap;
    const uint32_t *source = keyed.pixels;
    keyed.pixels = memory_zeroed(pixel_count(&keyed), sizeof *source);
    for (size_t i = 0; i < pixel_count(&keyed); i++)
        if (source[i] == copy->key)
            keyed.opaque = false;
        else
            keyed.pixels[i] = source[i];
    replace(&copy->bitmap, keyed);
}

typedef struct Work {
    Decoding decoding;
    Error error;
    size_t premultiplied; /* How many pixels are. */
    bool is_decoded, has_failed, is_translucent;
} Work;

static void *begin_work(const char *path, const FileData *data) {
    Work *work = memory_zeroed(1, sizeof *work);
    work->decoding = (Decoding){.bytes = (const uint8_t *)data->bytes,
                                .size = data->size,
                                .path = path,
                                .error = &work->error,
                                .pauses = true};
    return work;
}

static double proceed(void *self) {
    static const double DECODING_SHARE = 0.8;
    Work *work = self;
    Decoding *decoding = &work->decoding;
    if (!work->is_decoded) {
        work->has_failed = !decode(decoding) || (!decoding->reader && !set_upright(decoding));
        work->is_decoded = !decoding->reader;
        return work->has_failed ? 1 : DECODING_SHARE * decoding->share_done;
    }
    size_t total = (size_t)decoding->width * (size_t)decoding->height, count = total - work->premultiplied;
    if (count > PIXELS_BETWEEN_PAUSES) count = PIXELS_BETWEEN_PAUSES;
    work->is_translucent |= !premultiply(decoding->pixels + work->premultiplied, count);
    work->premultiplied += count;
    return 1 - (1 - DECODING_SHARE) * (double)(total - work->premultiplied) / (double)total;
}

static bool end_work(void *self, void *asset, Error *error) {
    Work *work = self;
    Image *image = asset;
    const Decoding *decoding = &work->decoding;
    bool loaded = image && !work->has_failed;
    if (loaded) {
        replace(&image->bitmap, (Bitmap){.width = decoding->width,
                                         .height = decoding->height,
                                         .pixels = decoding->pixels,
                                         .opaque = !work->is_translucent});
        for (Image *copy = image->next; copy; copy = copy->next) apply_key(copy);
    } else {
        *error = work->error;
        free(decoding->pixels);
    }
    free(work);
    return loaded;
}

static void dispose(void *asset) {
    Image *image = asset;
    bitmap_free(&image->bitmap);
    while (image->next) {
        Image *copy = image->next;
        image->next = copy->next;
        bitmap_free(&copy->bitmap);
        free(copy);
    }
}

static size_t bytes_of(const void *asset) {
    size_t bytes = 0;
    for (const Image *image = asset; image; image = image->next)
        bytes += sizeof *image + pixel_count(&image->bitmap) * sizeof *image->bitmap.pixels;
    return bytes;
}

static bool is_being_drawn(const void *asset) {
    for (const Image *image = asset; image; image = image->next)
        if (bitmap_is_locked(&image->bitmap)) return true;
    return false;
}

static void retire(void *asset) {
    for (const Image *image = asset; image; image = image->next) bitmap_retire(&image->bitmap);
}

static void evict(void *asset) {
    for (Image *image = asset; image; image = image->next) bitmap_free(&image->bitmap);
}

static uint64_t measures(const void *asset) {
    const Bitmap *bitmap = &((const Image *)asset)->bitmap;
    return (uint64_t)bitmap->width << 32 | (uint64_t)bitmap->height;
}

const AssetKind image_kind = {.size = sizeof(Image),
                              .dispose = dispose,
                              .bytes = bytes_of,
                              .is_busy = is_being_drawn,
                              .on_unused = retire,
                              .evict = evict,
                              .measures = measures,
                              .decoder = &(const AssetDecoder){begin_work, proceed, end_work}};

Bitmap *image_get(const char *path, Error *error) {
    return cache_get(&image_kind, path, error);
}

Bitmap *image_get_keyed(const char *path, Color key, Error *error) {
    Image *image = cache_get(&image_kind, path, error);
    if (!image) return NULL;
    key |= COLOR_BLACK;
    for (Image *copy = image->next; copy; copy = copy->next)
        if (copy->key == key) return &copy->bitmap;
    Image *copy = memory_zeroed(1, sizeof *copy);
    *copy = (Image){.original = image, .next = image->next, .key = key};
    image->next = copy;
    apply_key(copy);
    return &copy->bitmap;
}

const void *image_asset(const Bitmap *bitmap) {
    const Image *image = (const Image *)bitmap;
    return image && image->original ? image->original : image;
}
