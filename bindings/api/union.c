/* Union: a joint between two bodies. */
#include "api/union.h"

#include "api/figura.h"
#include "api/rigido.h"
#include "core/check.h"
#include "core/handle.h"
#include "core/property.h"
#include "core/raise.h"
#include "physics/collision/turned.h"

#define BROKE "roturaListener"

static const char *const kinds[] = {
    [JOINT_HINGE] = "bisagra",  [JOINT_SLIDER] = "riel",        [JOINT_WHEEL] = "rueda",
    [JOINT_WELD] = "soldadura", [JOINT_DISTANCE] = "distancia", [JOINT_ROPE] = "cuerda",
    [JOINT_SPRING] = "muelle",  [JOINT_DRAG] = "arrastre",      NULL};

/* Whether its two anchors lie apart. */
static bool has_two_points(const Joint *joint) {
    return joint->kind == JOINT_DISTANCE || joint->kind == JOINT_ROPE || joint->kind == JOINT_SPRING;
}

static bool has_axis(const Joint *joint) {
    return joint->kind == JOINT_SLIDER || joint->kind == JOINT_WHEEL;
}

static double angle_of(FigureLink link) {
    const Figure *figure = figure_follow(link);
    return figure && figure->body && is_turned(figure) ? figure->transform->rotation : 0;
}

static Vector from_world(FigureLink link, Vector point) {
    Isometry isometry = isometry_of(link);
    return isometry_undo(&isometry, point);
}

/* (x, y), or (x2, y2). */
static Vector point_of(const Joint *joint, bool is_second) {
    if (joint->kind == JOINT_DRAG) is_second = !is_second;
    if (!is_second) return anchor_in_world(joint->a, joint->anchor_a);
    if (!has_axis(joint)) return anchor_in_world(joint->b, joint->anchor_b);
    return plus(point_of(joint, false), turned(joint->axis, isometry_of(joint->b).turn));
}

static void get_x(lua_State *lua, void *self) {
    lua_pushnumber(lua, point_of(self, false).x);
}

static void get_y(lua_State *lua, void *self) {
    lua_pushnumber(lua, point_of(self, false).y);
}

static void get_x2(lua_State *lua, void *self) {
    lua_pushnumber(lua, point_of(self, true).x);
}

static void get_y2(lua_State *lua, void *self) {
    lua_pushnumber(lua, point_of(self, true).y);
}

static _Noreturn void refuse_change(Argument value) {
    raise_error(value.lua, "Union.%s is set when the joint is made; call :Quitar() and make another",
                value.property->name);
}

/* Until the joint is made, its anchors hold the points as they were given. Afterwards only a point of the
 * world can move: a drag's, or the far end of a joint with two points and no `b`. */
static void set_coordinate(void *self, Argument value) {
    Joint *joint = self;
    const char *name = value.property->name;
    bool is_second = name[1] == '2';
    Vector *point = is_second || joint->is_made ? &joint->anchor_b : &joint->anchor_a;
    bool can_move = is_second ? has_two_points(joint) : joint->kind == JOINT_DRAG;
    if (joint->is_made && (!can_move || joint->b.figure)) refuse_change(value);
    *(name[0] == 'x' ? &point->x : &point->y) = check_number(value);
}

static double usual_frequency(const Joint *joint) {
    return joint->kind == JOINT_SPRING ? 2 : 4;
}

static double usual_damping_ratio(const Joint *joint) {
    return joint->kind == JOINT_SPRING ? 0.1 : 0.5;
}

static double usual_length(const Joint *joint) {
    return has_two_points(joint) ? magnitude(minus(point_of(joint, true), point_of(joint, false))) : 0;
}

/* Nil gives these what a joint that is made without them has, which depends on the joint. */
#define SETTING_ACCESSORS(member)                                                                    \
    static void get_##member(lua_State *lua, void *self) {                                           \
        lua_pushnumber(lua, ((Joint *)self)->member);                                                \
    }                                                                                                \
    static void set_##member(void *self, Argument value) {                                           \
        ((Joint *)self)->member =                                                                    \
            is_absent(value) ? usual_##member(self) : check_between(value, 0, value.property->high); \
    }
SETTING_ACCESSORS(length)
SETTING_ACCESSORS(frequency)
SETTING_ACCESSORS(damping_ratio)

static void get_kind(lua_State *lua, void *self) {
    lua_pushstring(lua, kinds[((Joint *)self)->kind]);
}

static void set_kind(void *self, Argument value) {
    Joint *joint = self;
    if (joint->is_made) refuse_change(value);
    joint->kind = (uint16_t)check_choice(value, kinds);
    joint->frequency = usual_frequency(joint);
    joint->damping_ratio = usual_damping_ratio(joint);
}

static void get_a(lua_State *lua, void *self) {
    figura_push_if_present(lua, figure_follow(((Joint *)self)->a));
}

static void get_b(lua_State *lua, void *self) {
    figura_push_if_present(lua, figure_follow(((Joint *)self)->b));
}

static void set_figure(void *self, Argument value) {
    Joint *joint = self;
    bool is_b = value.property->name[0] == 'b';
    if (joint->is_made) refuse_change(value);
    if (is_b && !lua_toboolean(value.lua, value.index)) return;
    Figure *figure = check_object(value, &figura_type);
    figure = figure->body && figure->kind != FIGURE_TILES ? body_root(figure) : NULL;
    if (!figure) refuse(value, "a Figura with a rigido, and not a mapa");
    *(is_b ? &joint->b : &joint->a) = figure_link(figure);
}

static double *member_of(void *self, size_t offset) {
    return (double *)(void *)((char *)self + offset);
}

/* These are stored as infinite while they are nil. */
static void push_limit(lua_State *lua, double limit) {
    isfinite(limit) ? lua_pushnumber(lua, limit) : lua_pushnil(lua);
}

static void set_limit(void *self, Argument value) {
    size_t offset = value.property->offset;
    bool is_endless =
        lua_type(value.lua, value.index) == LUA_TNUMBER &&
        lua_tonumber(value.lua, value.index) == *member_of((void *)joint_class.defaults, offset);
    if (is_absent(value) || is_endless)
        *member_of(self, offset) = *member_of((void *)joint_class.defaults, offset);
    else
        *member_of(self, offset) = check_between(value, value.property->low, NUMBER_LIMIT);
}

#define LIMIT_GETTER(member)                               \
    static void get_##member(lua_State *lua, void *self) { \
        push_limit(lua, ((Joint *)self)->member);          \
    }
LIMIT_GETTER(motor)
LIMIT_GETTER(force_limit)
LIMIT_GETTER(low)
LIMIT_GETTER(high)
LIMIT_GETTER(breaking_force)

static void get_holding(lua_State *lua, void *self) {
    lua_pushboolean(lua, joint_holds(self));
}

static void get_tension(lua_State *lua, void *self) {
    lua_pushnumber(lua, ((Joint *)self)->tension);
}

static void get_travel(lua_State *lua, void *self) {
    const Joint *joint = self;
    Vector apart =
        minus(anchor_in_world(joint->a, joint->anchor_a), anchor_in_world(joint->b, joint->anchor_b));
    if (joint->kind == JOINT_HINGE || joint->kind == JOINT_WELD)
        lua_pushnumber(lua, angle_of(joint->a) - angle_of(joint->b) - joint->angle);
    else
        lua_pushnumber(lua, has_axis(joint) ? dot(apart, turned(joint->axis, isometry_of(joint->b).turn))
                                            : magnitude(apart));
}

static int remove_joint(lua_State *lua);

#define OWN(member) .offset = offsetof(Joint, member)
#define LIMIT(member, least)                                                                         \
    VALUE_CUSTOM, PROPERTY_OPTIONAL, OWN(member), least, .lua_type = "number?", .get = get_##member, \
                                                         .set = set_limit
#define SETTING(member, most)                                                                   \
    VALUE_CUSTOM, PROPERTY_OPTIONAL, .high = (most), .lua_type = "number", .get = get_##member, \
                                     .set = set_##member
#define COORDINATE(name, flags) \
    VALUE_CUSTOM, (flags) | PROPERTY_DERIVED, .lua_type = "number", .get = get_##name, .set = set_coordinate

/* Its kind, figures and points are its placement, which a reload compares whole: see tools/joints.c. */
const Type union_type = {
    .name = "Union",
    .doc = "A joint between two bodies, or between one and the world.",
    .class = &joint_class,
    .properties =
        (const Property[]){
            {"tipo",
             "A hinge, a slider, a wheel on a spring, a weld, a rod, a rope, a spring, or a drag toward a "
             "point.",
             VALUE_CHOICE, PROPERTY_REQUIRED | PROPERTY_DERIVED, .choices = kinds, .guesses = "type kind",
             .get = get_kind, .set = set_kind},
            {"a", "The figure that it holds, and that its motor drives.", VALUE_CUSTOM,
             PROPERTY_REQUIRED | PROPERTY_DERIVED, .lua_type = "Figura", .guesses = "bodyA figura",
             .get = get_a, .set = set_figure},
            {"b", "What it holds `a` to; nil for the world.", VALUE_CUSTOM,
             PROPERTY_OPTIONAL | PROPERTY_DERIVED, .lua_type = "Figura?", .guesses = "bodyB", .get = get_b,
             .set = set_figure},
            {"x",
             "Its point on `a`, in the world. An `arrastre` draws `a` toward this point, which can be moved.",
             COORDINATE(x, PROPERTY_REQUIRED)},
            {"y", "Likewise.", COORDINATE(y, PROPERTY_REQUIRED)},
            {"x2",
             "The point on `b` of a `distancia`, `cuerda` or `muelle`; with no `b` it can be moved. A `riel` "
             "or a "
             "`rueda` travels from (`x`, `y`) toward it: to the right, and down, unless it is given.",
             COORDINATE(x2, 0), .guesses = "ejeX axisX"},
            {"y2", "Likewise.", COORDINATE(y2, 0), .guesses = "ejeY axisY"},
            {"longitud",
             "Of a `distancia`, `cuerda` or `muelle`: how far apart its points are, unless it is given.",
             SETTING(length, NUMBER_LIMIT), .guesses = "length largo"},
            {"motor",
             "A speed to drive `a` at, relative to `b`: radians a second for a `bisagra` or a `rueda`, and "
             "else "
             "pixels a second. 0 brakes, and nil runs free.",
             LIMIT(motor, -NUMBER_LIMIT), .guesses = "motorSpeed speed velocidad"},
            {"fuerza", "The most force or torque that the motor, or an `arrastre`, may use.",
             LIMIT(force_limit, 0), .guesses = "maxForce maxTorque force torque"},
            {"minimo", "The least `recorrido` that it allows.", LIMIT(low, -NUMBER_LIMIT),
             .guesses = "min lower mínimo"},
            {"maximo", "The greatest.", LIMIT(high, -NUMBER_LIMIT), .guesses = "max upper máximo"},
            {"rotura", "It ends when its `tension` passes this.", LIMIT(breaking_force, 0),
             .guesses = "breakForce break"},
            {"frecuencia",
             "How many times a second a `muelle`, `rueda` or `arrastre` swings: 2 for a `muelle`.",
             SETTING(frequency, 1e6), .guesses = "frequency hertz stiffness rigidez"},
            {"amortiguacion", "From 0, which swings on, to 1, which just does not swing: 0.1 for a `muelle`.",
             SETTING(damping_ratio, 1e6), .guesses = "damping dampingRatio amortiguación"},
            {"recorrido",
             "The angle that a `bisagra` has turned, how far a `riel` or `rueda` has slid, or else the "
             "distance "
             "between its points.",
             VALUE_CUSTOM, PROPERTY_READ_ONLY, .lua_type = "number", .guesses = "angle angulo translation",
             .get = get_travel},
            {"tension", "The mean force on it in the last step, as mass times pixels per second squared.",
             VALUE_CUSTOM, PROPERTY_READ_ONLY, .lua_type = "number", .guesses = "reactionForce tensión",
             .get = get_tension},
            {"activa", "False once it has ended.", VALUE_CUSTOM, PROPERTY_READ_ONLY, .lua_type = "boolean",
             .guesses = "active rota broken", .get = get_holding},
            {0},
        },
    .methods = (const Function[]){{"Quitar", "", NULL, "Ends it.", .call = remove_joint}, {0}},
};

static int remove_joint(lua_State *lua) {
    joint_end(check_object(argument(lua, 1), &union_type));
    return 0;
}

/* From the points as they were given to anchors on the figures. */
static void set_anchors(lua_State *lua, Joint *joint, bool has_x2, bool has_y2, bool has_length) {
    Vector first = joint->anchor_a, second = joint->anchor_b, way = minus(second, first);
    if (has_x2 != has_y2 || (has_two_points(joint) && !has_x2))
        raise_error(lua, "g.Union: a %s needs both x2 and y2", kinds[joint->kind]);
    if (has_x2 && !has_two_points(joint) && !has_axis(joint))
        raise_error(lua, "g.Union: a %s has one point, so it takes no x2 and y2", kinds[joint->kind]);
    if (has_axis(joint) && has_x2 && dot(way, way) == 0)
        raise_error(lua, "g.Union: a %s travels toward (x2, y2), which cannot be (x, y)", kinds[joint->kind]);
    if (has_axis(joint))
        joint->axis = turned_back(has_x2                        ? unit(way)
                                  : joint->kind == JOINT_SLIDER ? (Vector){1, 0}
                                                                : (Vector){0, 1},
                                  isometry_of(joint->b).turn);
    if (has_two_points(joint) && !has_length) joint->length = magnitude(way);
    joint->anchor_a = from_world(joint->a, first);
    joint->anchor_b = from_world(joint->b, has_two_points(joint) ? second : first);
    joint->angle = angle_of(joint->a) - angle_of(joint->b);
}

static int create(lua_State *lua) {
    check_table(argument(lua, 1));
    bool has_x2 = has_field(lua, "x2"), has_y2 = has_field(lua, "y2"),
         has_length = has_field(lua, "longitud");
    Joint *joint = construct(lua, &union_type);
    Figure *figure = figure_follow(joint->a);
    if (!figure || joint->a.figure == joint->b.figure)
        raise_error(lua, "g.Union: a and b must be two bodies");
    if (joint->low > joint->high) raise_error(lua, "g.Union: minimo is greater than maximo");
    set_anchors(lua, joint, has_x2, has_y2, has_length);
    joint->is_made = true;
    figura_extras(lua, figure);
    handle_pin(lua, 1);
    if (!joint_attach(joint))
        raise_error(lua, "g.Union: a figure can be the `a` of at most %d joints", JOINTS_OF_FIGURE_LIMIT);
    return 1;
}

static void announce_breaks(lua_State *lua) {
    const Simulation *simulation = runtime_of(lua)->simulation;
    Joint *joint = NULL;
    for (size_t i = 0; (joint = world_broken_joint(simulation->world, i)) && push_listener(lua, BROKE); i++) {
        handle_push(lua, joint);
        lua_call(lua, 1, 0);
    }
}

const Module union_module = {
    .title = "Joints",
    .types = (const Type *const[]){&union_type, NULL},
    .on_phase[PHASE_CONTACTS] = announce_breaks,
    .functions =
        (const Function[]){{"Union", "campos: UnionInit", "Union",
                            "Joins two bodies, as they lie now, at a point of the world.", .call = create},
                           {0}},
    .properties = (const Property[]){{BROKE, "Called after the step in which a joint's `rotura` ended it.",
                                      VALUE_LISTENER, PROPERTY_OPTIONAL, .lua_type = "fun(union: Union)"},
                                     {0}},
};
