#include "scene/figure.h"

static void dispose(void *self) {
    Figure *figure = self;
    figure->serial = 0;
}

const ObjectClass figure_class = {
    .size = sizeof(Figure),
    .state_end = offsetof(Figure, sort_key),
    .defaults = &(const Figure){.kind = FIGURE_CIRCLE},
    .references = (const Reference[]){{offsetof(Figure, transform), true},
                                      {offsetof(Figure, body), true},
                                      {offsetof(Figure, extras), true},
                                      {0, false}},
    .dispose = dispose,
};

const ObjectClass figure_extras_class = {
    .size = sizeof(FigureExtras),
    .state_end = sizeof(FigureExtras),
    .defaults = &(const FigureExtras){.id = NULL},
    .references = (const Reference[]){{offsetof(FigureExtras, id), false},
                                      {offsetof(FigureExtras, name), false},
                                      {offsetof(FigureExtras, tags), false},
                                      {offsetof(FigureExtras, drawing), true},
                                      {offsetof(FigureExtras, joints), false},
                                      {0, false}},
};

FigureExtras *figure_own_extras(Figure *figure) {
    if (!figure->extras) figure->extras = object_create(object_store(figure), &figure_extras_class);
    return figure->extras;
}

FigureLink figure_link(Figure *figure) {
    return (FigureLink){figure, figure ? figure->serial : 0};
}

/* A released figure's block stays in the figure pool, so its serial can be read: it is 0, or another's. */
__attribute__((no_sanitize("address"))) Figure *figure_follow(FigureLink link) {
    return link.figure && link.figure->serial == link.serial ? link.figure : NULL;
}
