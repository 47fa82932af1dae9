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
    double lift; /* How far it has risen in this step. */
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

static inline void landing_offer(Landing *landing, double level) {
    double lead = landing->rising ? level - landing->level : landing->level - level;
    if (lead < 0 || (lead == 0 && (!landing->solid || landing->solid->ticket <= landing->candidate->ticket)))
        return;
    landing->level = level;
    landing->solid = landing->candidate;
}

/* A solid is below a body if its top is, or was before it rose; or if the body is sunk in it to its middle.
 */
static inline void landing_consider_piece(void *context, const Shape *piece) {
    Landing *landing = context;
    Box box = landing->box, solid = piece->box;
    if (solid.left >= box.right - landing->skin || solid.right <= box.left + landing->skin) return;
    if (landing->rising) {
        bool above = solid.top < box.top && solid.bottom + lesser(landing->lift, 0) < box.bottom;
        if (above && !piece->one_way) landing_offer(landing, solid.bottom);
        return;
    }
    double top = piece->kind == SHAPE_BOX ? solid.top : shape_top_between(piece, box.left, box.right);
    double former_top = top + greater(landing->lift, 0);
    Vector middle = {(box.left + box.right) / 2, (box.top + box.bottom) / 2};
    bool below = former_top > (piece->one_way ? box.bottom - 4 * landing->skin : box.top);
    if (below || (landing->is_static && !piece->one_way && middle.x > solid.left && middle.x < solid.right &&
                  middle.y < solid.bottom))
        landing_offer(landing, top);
}

static inline void landing_consider(Landing *landing, Figure *figure, const Shape *shape, Role role,
                                    double lift) {
    landing->candidate = figure;
    landing->lift = lift;
    landing->is_static = role == ROLE_STATIC;
    collider_visit(shape, landing_area(landing), landing_consider_piece, landing);
}

/* The first landing on a solid hands it the body's fall. Returns whether that changed the solid's. */
bool landing_hand_over(Figure *figure, Figure *solid, const Settings *settings);
