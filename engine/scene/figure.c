#include "scene/figure.h"

#include "scene/body.h"

static void dispose(void *self) {
    Figure *figure = self;
    figure->serial = 0;
}

void figure_claim_body(Figure *figure) {
    if (figure->body) figure->body->attached = true;
}

const ObjectClass figure_class = {
    .size = sizeof(Figure),
    .state_end = offsetof(Figure, ticket),
    .defaults = &(const Figure){.kind = FIGURE_CIRCLE},
    .references = (const Reference[]){{offsetof(Figure, transform), true},
                                      {offsetof(Figure, body), true},
                                      {offsetof(Figure, ties), true},
                                      {0, false}},
    .dispose = dispose,
};

const ObjectClass figure_ties_class = {
    .size = sizeof(FigureTies),
    .state_end = sizeof(FigureTies),
    .defaults = &(const FigureTies){.id = NULL},
    .references = (const Reference[]){{offsetof(FigureTies, id), false},
                                      {offsetof(FigureTies, name), false},
                                      {offsetof(FigureTies, tags), false},
                                      {0, false}},
};

FigureTies *figure_own_ties(Figure *figure) {
    if (!figure->ties) figure->ties = object_create(object_store(figure), &figure_ties_class);
    return figure->ties;
}

FigureLink figure_link(Figure *figure) {
    return (FigureLink){figure, figure ? figure->serial : 0};
}

/* A released figure's block stays in the figure pool, so its serial can be read: it is 0, or another's. */
__attribute__((no_sanitize("address"))) Figure *figure_follow(FigureLink link) {
    return link.figure && link.figure->serial == link.serial ? link.figure : NULL;
}
