/* What the inspector sees of a game. Nothing here changes it. */
#include "api/figura.h"
#include "core/handle.h"
#include "physics/collision/collider.h"
#include "scene/camera.h"
#include "scene/joint.h"

/* More would hide the game, and slow it. */
enum { GIZMO_LIMIT = 2000 };

static int figures_from(lua_State *lua) {
    FigureList *figures = &scene_of(lua)->figures;
    size_t first = (size_t)luaL_checkinteger(lua, 1) - 1, count = (size_t)luaL_checkinteger(lua, 2);
    lua_newtable(lua);
    for (size_t i = 0; i < count && first + i < figure_list_count(figures); i++) {
        handle_push(lua, figure_list_at(figures, first + i));
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    lua_pushinteger(lua, (lua_Integer)figure_list_count(figures));
    return 2;
}

static int find_figure(lua_State *lua) {
    uint64_t serial = (uint64_t)luaL_checkinteger(lua, 1);
    FigureSpan figures = figure_list_pack(&scene_of(lua)->figures);
    for (size_t i = 0; i < figures.count; i++) {
        if (figures.items[i]->serial != serial) continue;
        handle_push(lua, figures.items[i]);
        lua_pushinteger(lua, (lua_Integer)i + 1);
        return 2;
    }
    return 0;
}

static void append_point(lua_State *lua, Vector point) {
    lua_Integer length = (lua_Integer)lua_rawlen(lua, -1);
    lua_pushnumber(lua, point.x);
    lua_rawseti(lua, -2, length + 1);
    lua_pushnumber(lua, point.y);
    lua_rawseti(lua, -2, length + 2);
}

static int figure_corners(lua_State *lua) {
    const Figure *figure = handle_test(lua, 1, &figura_type);
    if (!figure) return 0;
    GlobalTransform global = figure_global_transform(figure, NULL);
    View view = camera_view(scene_of(lua));
    Placement placement = global_transform_flipped(&global, figure->transform),
              camera = view_placement(&view, global.parallax);
    if (!global.hud) placement = placement_within(&camera, &placement);
    Box box = global.extent;
    const Vector corners[] = {
        {box.left, box.top}, {box.right, box.top}, {box.right, box.bottom}, {box.left, box.bottom}};
    lua_newtable(lua);
    for (size_t i = 0; i < COUNT_OF(corners); i++) append_point(lua, placement_apply(&placement, corners[i]));
    return 1;
}

/* Fills the list on top of the stack. */
typedef struct GizmoList {
    lua_State *lua;
    Placement camera;
    Box view;
    const char *role;
    lua_Integer count;
} GizmoList;

static void add_gizmo(GizmoList *list, const char *shape, Vector from, Vector to) {
    lua_State *lua = list->lua;
    if (list->count >= GIZMO_LIMIT) return;
    lua_createtable(lua, 4, 2);
    append_point(lua, placement_apply(&list->camera, from));
    append_point(lua, placement_apply(&list->camera, to));
    lua_pushstring(lua, shape);
    lua_setfield(lua, -2, "shape");
    lua_pushstring(lua, list->role);
    lua_setfield(lua, -2, "role");
    lua_rawseti(lua, -2, ++list->count);
}

static void add_piece(void *list, const Shape *piece) {
    Box box = piece->box;
    if (piece->kind == SHAPE_POLYGON)
        for (int i = 0; i < piece->polygon->count; i++)
            add_gizmo(list, "line", piece->polygon->sides[i].start,
                      piece->polygon->sides[next_side(piece->polygon, i)].start);
    else if (piece->kind == SHAPE_SLOPE)
        add_gizmo(list, "line", (Vector){box.left, piece->top_at_left},
                  (Vector){box.right, piece->top_at_right});
    else if (piece->one_way)
        add_gizmo(list, "line", (Vector){box.left, box.top}, (Vector){box.right, box.top});
    else
        add_gizmo(list, piece->kind == SHAPE_CIRCLE ? "circle" : "box", (Vector){box.left, box.top},
                  (Vector){box.right, box.bottom});
}

/* A ring on each anchor, joined to each other and to their bodies' centres. */
static void add_joint(GizmoList *list, const Joint *joint) {
    Vector anchors[] = {anchor_in_world(joint->a, joint->anchor_a),
                        anchor_in_world(joint->b, joint->anchor_b)};
    const Figure *figures[] = {figure_follow(joint->a), figure_follow(joint->b)};
    if (!box_overlaps(box_grown(box_union(point_box(anchors[0]), point_box(anchors[1])), 1), list->view))
        return;
    list->role = "joint";
    add_gizmo(list, "line", anchors[0], anchors[1]);
    for (int i = 0; i < 2; i++) {
        Box ring = box_grown(point_box(anchors[i]), 3 / list->camera.scale.x);
        add_gizmo(list, "circle", (Vector){ring.left, ring.top}, (Vector){ring.right, ring.bottom});
        if (figures[i]) add_gizmo(list, "line", anchors[i], box_centre(collider_bounds(figures[i])));
    }
}

/* A velocity is drawn as the way that a fifth of a second would take. */
static void add_body(GizmoList *list, const Figure *figure, double steps_per_second) {
    const Body *body = figure->body;
    const Figure *root = body_root(figure);
    Shape shape = collider_of(figure);
    FOR_EACH_JOINT(joint, figure)
    if (joint_has_figures(joint)) add_joint(list, joint);
    if (!box_overlaps(shape.box, list->view)) return;
    list->role = body->sensor || body->ghost || !root   ? "sensor"
                 : body_role(root->body) == ROLE_STATIC ? "static"
                 : root->body->sides & SIDE_ASLEEP      ? "asleep"
                                                        : "moving";
    collider_visit(&shape, list->view, add_piece, list);
    Vector from = box_centre(shape.box), velocity = {body->vx, body->vy};
    if (body->kind == BODY_CLASSIC)
        velocity = (Vector){0, body_is_standing(body) ? 0 : body->fall * steps_per_second};
    list->role = "velocity";
    if (velocity.x != 0 || velocity.y != 0)
        add_gizmo(list, "arrow", from, (Vector){from.x + velocity.x / 5, from.y + velocity.y / 5});
}

/* A contact is drawn where its normal enters the first body. */
static void add_contact(GizmoList *list, const ContactEvent *contact) {
    if (!contact->a->body) return;
    Box box = collider_of(contact->a).box;
    Vector normal = contact->normal, centre = box_centre(box);
    Vector from = {centre.x - normal.x * (box.right - centre.x),
                   centre.y - normal.y * (box.bottom - centre.y)};
    double length = 14 / list->camera.scale.x;
    list->role = "contact";
    if (box_overlaps(box, list->view))
        add_gizmo(list, "arrow", from, (Vector){from.x + normal.x * length, from.y + normal.y * length});
}

static int physics_gizmos(lua_State *lua) {
    Scene *scene = scene_of(lua);
    View view = camera_view(scene);
    Vector near = camera_to_world(scene, (Vector){0, 0}),
           far = camera_to_world(scene, (Vector){scene->settings->width, scene->settings->height});
    GizmoList list = {lua, view_placement(&view, NO_PARALLAX), {near.x, near.y, far.x, far.y}};
    /* No finalizer of the script's may change the scene under these loops. */
    bool was_collecting = lua_gc(lua, LUA_GCISRUNNING) == 1;
    lua_gc(lua, LUA_GCSTOP);
    lua_newtable(lua);
    FigureSpan figures = figure_list_pack(&scene->figures);
    for (size_t i = 0; i < figures.count && list.count < GIZMO_LIMIT; i++)
        if (figures.items[i]->body) add_body(&list, figures.items[i], scene->settings->steps_per_second);
    ContactEvent contact;
    for (size_t cursor = 0; world_next_lasting_contact(runtime_of(lua)->live->world, &cursor, &contact);)
        add_contact(&list, &contact);
    if (was_collecting) lua_gc(lua, LUA_GCRESTART);
    return 1;
}

static int time_physics(lua_State *lua) {
    Simulation *simulation = runtime_of(lua)->live;
    lua_pushnumber(lua, simulation->physics_seconds);
    simulation->physics_seconds = 0;
    simulation->timed = lua_toboolean(lua, 1);
    return 1;
}

const Module inspecting_module = {
    .native_name = "enginejs.game.native.inspecting",
    .natives = (const luaL_Reg[]){{"figures_from", figures_from},
                                  {"find_figure", find_figure},
                                  {"figure_corners", figure_corners},
                                  {"physics_gizmos", physics_gizmos},
                                  {"time_physics", time_physics},
                                  {0}},
};
