/* Parts of a scene that are painted on images of their own. They are found while the pass that shows them is
 * composed, so they are set aside, and at its end become passes before it. */
#pragma once

#include "render/compose/context.h"

enum { OFFSCREEN_PIXEL_LIMIT = 1 << 26 };

typedef struct OffscreenPart {
    Bitmap *target;
    size_t end_run;
} OffscreenPart;

/* Zeroed, it is empty. */
typedef struct Offscreen {
    ARRAY(OffscreenPart) parts;
    ARRAY(DrawInstance) instances;
    ARRAY(DrawRun) runs; /* Only their ends and materials are set. */
    size_t pixels;
} Offscreen;

bool offscreen_has_room(const Offscreen *offscreen, PixelSize size);

/* Takes the frame's last instances, which are those of the spans; one more span ends the last. Returns the
 * region that will show them. */
uint32_t offscreen_take(Offscreen *offscreen, DrawFrame *frame, PixelSize size, const InstanceSpan *spans,
                        size_t count);

/* Puts the parts before the instances that no run has yet, and returns how far those have moved. The last
 * pass is then still the one for them. */
uint32_t offscreen_insert(Offscreen *offscreen, DrawFrame *frame);

void offscreen_free(Offscreen *offscreen);
