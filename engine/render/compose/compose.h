/* Turns a scene into a frame. */
#pragma once

#include "render/frame/frame.h"
#include "scene/drawing.h"
#include "scene/scene.h"

/* What composing keeps from frame to frame: scratch memory, and where figures were a step ago. */
typedef struct Composer Composer;

Composer *composer_create(void);
void composer_destroy(Composer *composer);

/* Notes where everything is. Call it just before a step whose frames will be blended. */
void composer_remember(Composer *composer, Scene *scene);

/* Appends what is visible of the scene to the frame's last pass. The canvas is scaled and clipped to `share`
 * of the viewport's width and height, from its top left corner. `blend` runs from 0, the remembered
 * positions, to 1, the present ones. */
void compose_scene(Composer *composer, Scene *scene, double blend, Vector share, DrawFrame *frame);

/* Why the last scene or drawing was not composed as it should be, for the user; NULL if it was. */
const char *composer_refusal(const Composer *composer);

/* Appends a drawing, without its backdrop, to the frame's last pass: a unit of it to a pixel. A shader is
 * refused, unless it is in a view of the world. */
void compose_drawing(Composer *composer, Scene *scene, const Drawing *drawing, DrawFrame *frame);
