#pragma once

#include "scene/figure_list.h"

/* For a loop over figures that is now at `index`: prefetches those to come. They lie in scattered pages,
 * which the hardware prefetcher does not follow. */
static inline __attribute__((always_inline)) void figures_prefetch(FigureSpan figures, size_t index) {
    enum { NEAR = 24, FAR = 64 };
    if (index + FAR >= figures.count) return;
    const Figure *figure = figures.items[index + FAR];
    __builtin_prefetch(&figure->transform);
    __builtin_prefetch(&figure->sort_key);
    const char *transform = (const char *)figures.items[index + NEAR]->transform;
    __builtin_prefetch(transform + sizeof(Object));
    __builtin_prefetch(transform + sizeof(Transform) / 2);
    __builtin_prefetch(transform + sizeof(Transform) - 1);
}
