#pragma once

#include "render/compose/tile_cache.h"

/* Visits the layer's solids that touch `area` and block light. With a `cache`, it may give a block of boxes
 * as one. */
void visit_tile_blockers(TileCache *cache, const TileLayer *layer, Box area, TileSolidVisitor *visit,
                         void *context);
