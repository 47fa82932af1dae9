#pragma once

#include "scene/figure.h"

/* Prints what is wrong with a figure, unless `warned` is set, and sets it. Make that a static: a screenshot
 * has a composer of its own. */
void warn_once(bool *warned, const Figure *figure, const char *problem);

typedef struct FigureName {
    char text[256];
} FigureName;

/* As the subject of a sentence. */
FigureName name_figure(const Figure *figure);
