#pragma once

/* How a source colour s meets the colour d behind it. Both are premultiplied, and `a` is the source's alpha.
 * A formula holds for all four channels unless it says otherwise. */
typedef enum BlendMode {
    BLEND_NORMAL,   /* s + d (1 - a) */
    BLEND_ADDITIVE, /* s + d, but d's alpha stays. */
    BLEND_MULTIPLY, /* s d + d (1 - a) */
    BLEND_SCREEN,   /* s + d (1 - s) */
    BLEND_ERASE,    /* d (1 - a) */
    /* Only a frame has these. An ambient instance is an upright, opaque rectangle. The lights that come
     * straight after it, within its run's clip, are added to it, and what lies behind is multiplied by the
     * sum. */
    BLEND_AMBIENT,
    BLEND_LIGHT,
} BlendMode;
