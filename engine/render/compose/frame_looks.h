/* How the sprite batch draws each atlas frame, worked out once for all the figures that show it. */
#pragma once

#include "render/compose/regions.h"

/* An x and a y, computed together. */
typedef double Pair __attribute__((vector_size(16), aligned(8)));

/* What a picture's part of its bitmap makes of an instance. */
typedef struct PartLook {
    Pair size; /* Untrimmed. */
    /* For a trimmed or rotated frame. Times the size on the target: the stored pixels' size, and how far
     * their centre is from the figure's. */
    Pair kept, off_centre;
    uint32_t region;
    bool packed, rotated;
} PartLook;

typedef struct FrameLook {
    const AtlasFrame *frame;
    const Bitmap *bitmap;
    uint64_t round;
    PartLook look;
} FrameLook;

enum { FRAME_LOOK_SLOTS = 1024 };

/* By a frame's address, so the neighbours in one atlas never collide. */
typedef struct FrameLooks {
    uint64_t round; /* Add 1 to forget them all. */
    FrameLook slots[FRAME_LOOK_SLOTS];
} FrameLooks;

static inline FrameLook *frame_look_slot(FrameLooks *looks, const AtlasFrame *frame) {
    return &looks->slots[(uintptr_t)frame / sizeof *frame % FRAME_LOOK_SLOTS];
}
