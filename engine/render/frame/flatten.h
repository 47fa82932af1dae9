/* Spells out what only a GPU draws as it stands. A batch becomes those of its instances that its run's clip
 * shows, and a light with a shadow becomes its visibility polygon. */
#pragma once

#include "render/frame/frame.h"
#include "render/frame/visibility.h"

/* Zeroed, it is empty. */
typedef struct Flattener {
    DrawFrame frame; /* It owns its runs, instances, polygons and points, and borrows the rest. */
    Visibility visibility;
} Flattener;

/* A frame with no batches and no shadows that looks the same, which may be `frame` itself. It is valid for as
 * long as `frame` is, and until the next call. */
const DrawFrame *frame_flatten(Flattener *flattener, const DrawFrame *frame);
void flattener_free(Flattener *flattener);
