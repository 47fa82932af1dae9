/* Paints a drawing on a surface, at once and on the processor: so a game reads the same pixels back under
 * either renderer, and a GPU that is lost takes none of them with it. */
#pragma once

#include "base/error.h"
#include "scene/drawing.h"
#include "scene/scene.h"
#include "scene/surface.h"

/* `scene` has the world that the drawing may show. On failure nothing is painted. */
bool paint_surface(Surface *surface, const Drawing *drawing, Scene *scene, Error *error);
