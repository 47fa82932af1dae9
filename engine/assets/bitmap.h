/* Pixels that both renderers can draw. Only the main thread may call these functions. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Addresses and ids are used again, so a copy of the pixels is known by the id and the revision together. */
typedef struct Bitmap {
    int width, height;
    uint32_t *pixels;  /* 0xAARRGGBB with premultiplied alpha, row after row without padding. */
    uint32_t id;       /* Small, and unique among the bitmaps that exist; 0 for one in a game's heap. */
    uint32_t revision; /* A new one whenever the pixels or the size change. */
    bool opaque;
} Bitmap;

/* An id that no other bitmap has, above 0. */
uint32_t bitmap_new_id(void);

/* A revision that no bitmap has had. */
uint32_t bitmap_new_revision(void);

/* Frees the pixels, retires the bitmap and gives its id back. A zeroed bitmap is left alone. */
void bitmap_free(Bitmap *bitmap);

/* Says that the bitmap is not about to be drawn, so that a renderer may drop its own copy. */
void bitmap_retire(const Bitmap *bitmap);

/* How many times any bitmap has been retired; and that count as it was at the id's last retirement, or 0. */
uint64_t bitmap_retirements(void);
uint64_t bitmap_retired_at(uint32_t id);

/* Counted. A locked bitmap is being read by other threads, and must not be freed. */
void bitmap_lock(const Bitmap *bitmap);
void bitmap_unlock(const Bitmap *bitmap);
bool bitmap_is_locked(const Bitmap *bitmap);
