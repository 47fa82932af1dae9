/* Outlines overlap one another and their letters, which would show if each were blended by itself. So the
 * glyphs of a text that is outlined and translucent are first merged into a few pictures. */
#pragma once

#include "assets/text/glyphs.h"
#include "base/color.h"

/* A glyph at a place on a grid of its own pixels. */
typedef struct Stamp {
    Glyph glyph;
    Vector corner;
    Color color;
    bool is_outline;
} Stamp;

typedef void StampSink(void *context, const Stamp *stamp);

/* Gives `sink` white stamps that together show these, each moved to a whole pixel. Where a letter covers a
 * pixel, no outline does. */
void merge_stamps(const Stamp *stamps, size_t count, StampSink *sink, void *context);
