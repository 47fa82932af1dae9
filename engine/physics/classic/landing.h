/* Engine.js's rules for one classic body, whoever supplies the solids around it. */
#pragma once

#include "physics/collision/collider.h"
#include "scene/scene.h"

/* The search for the solid that a falling body lands on, or a rising one stops under. */
typedef struct Landing {
    Box box;
    double skin;
    bool rising;
    double level;  /* How far the body's leading side gets. */
    Figure *solid; /* What stops it there, or NULL. */
    /* Of the solid under consideration. */
    Figure *candidate;
    double rise; /* How far it has risen in this step. */
    bool is_static;
} Landing;

static inline void landing_begin(Landing *landing, Box box, double fall, double floor) {
    landing->box = box;
    landing->skin = box_skin(box);
    landing->rising = fall < 0;
    landing->level = fall < 0 ? box.top + fall : lesser(box.bottom + fall, floor + landing->skin);
    landing->solid = NULL;
}

/* The area in which solids matter. */
static inline Box landing_area(const Landing *landing) {
    Box box = landing->box;
    return (Box){box.left, lesser(box.top, landing->level), box.right, greater(box.bottom, landing->level)};
}

/* Keeps the nearer level; of two alike, the earlier solid in the scene. */
static inline void landing_offer(Landing *landing, double level) {
    double lead = landing->rising ? level - landing->level : landing->level - level;
    if (lead < 0 ||
        (lead == 0 && (!landing->solid || landing->solid->sort_key <= landing->candidate->sort_key)))
        return;
    landing->level = level;
    landing->solid = landing->candidate;
}

/* A solid counts as below a body if its top is below the body's, or was before it rose. A static one also
 * counts if the body is sunk in it to its middle. */
static inline void landing_consider_piece(void *context, const Shape *piece) {
    Landing *landing = context;
    Box box = landing->box, solid = piece->box;
    if (solid.left >= box.right - landing->skin || solid.right <= box.left + landing->skin) return;
    if (landing->rising) {
        bool above = solid.top < box.top && solid.bottom + lesser(landing->rise, 0) < box.bottom;
        if (above && !piece->one_way) landing_offer(landing, solid.bottom);
        return;
    }
    double top = piece->kind == SHAPE_BOX ? solid.top : shape_top_between(piece, box.left, box.right);
    double former_top = top + greater(landing->rise, 0);
    Vector middle = {(box.left + box.right) / 2, (box.top + box.bottom) / 2};
    bool below = former_top > (piece->one_way ? box.bottom - 4 * landing->skin : box.top);
    bool sunk = middle.x > solid.left && middle.x < solid.right && middle.y < solid.bottom;
    if (below || (landing->is_static && !piece->one_way && sunk)) landing_offer(landing, top);
}

static inline void landing_consider(Landing *landing, Figure *figure, const Shape *shape, Role role,
                                    double rise) {
    landing->candidate = figure;
    landing->rise = rise;
    landing->is_static = role == ROLE_STATIC;
    collider_visit(shape, landing_area(landing), landing_consider_piece, landing);
}

/* The first landing on a solid passes the body's fall on to it. Returns whether that changed the solid's. */
static inline bool landing_transfer_fall(Figure *figure, Figure *solid, const Settings *settings) {
    FigureExtras *extras = solid->extras ? solid->extras : figure_own_extras(solid);
    if (!extras || (extras->touched_by.figure == figure && extras->touched_by.serial == figure->serial))
        return false;
    extras->touched_by = figure_link(figure);
    bool takes_fall = body_role(solid->body) == ROLE_CLASSIC;
    if (takes_fall) solid->body->fall = figure->body->fall;
    figure->body->fall = settings->gravity;
    figure->body->fall_reset = true;
    return takes_fall;
}
