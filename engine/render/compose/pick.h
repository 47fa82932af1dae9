/* Hit testing: which figures are drawn under a point. */
#pragma once

#include "scene/scene.h"

typedef ARRAY(Figure *) FigureArray;

/* Replaces `hits` with the figures whose drawn shape is under a point of the canvas, topmost first. */
void pick_figures(Scene *scene, Vector canvas_point, FigureArray *hits);
