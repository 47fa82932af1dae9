/* Rigido: how a figure moves and collides. */
#include "api/rigido.h"

#include "api/caminos.h"
#include "api/family.h"
#include "api/figura.h"
#include "core/check.h"
#include "core/handle.h"
#include "core/property.h"
#include "core/raise.h"
#include "physics/collision/turned.h"
#include "physics/common/motion.h"

static void *locate_tuning(void *self, bool writing) {
    return writing ? body_own_tuning(self) : (void *)body_tuning(self);
}

static void set_velocity(void *self, Argument value) {
    if (((Body *)self)->kind == BODY_CLASSIC && check_number(value) != 0)
        raise_error(value.lua, "Rigido.%s does not move a classic body; make it with g.Rigido{...}",
                    value.property->name);
    property_set_stored(self, value);
}

/* Negative numbers are welcome, since `~2` is one. */
uint32_t check_layer_bits(Argument value) {
    return (uint32_t)check_integer(value, ~(lua_Integer)UINT32_MAX, UINT32_MAX);
}

static void get_layer(lua_State *lua, void *self) {
    lua_pushinteger(lua, ((Body *)self)->layer);
}

static void get_mask(lua_State *lua, void *self) {
    lua_pushinteger(lua, ((Body *)self)->mask);
}

static void set_bits(void *self, Argument value) {
    *(uint32_t *)(void *)((char *)self + value.property->offset) = check_layer_bits(value);
}

static void set_standing(void *self, Argument value) {
    if (((Body *)self)->kind != BODY_CLASSIC) raise_error(value.lua, "Rigido.colision is read-only");
    property_set_stored(self, value);
}

static void set_insets(void *self, Argument value) {
    double inset = check_number(value);
    BodyTuning *tuning = or_out_of_memory(value.lua, body_own_tuning(self));
    tuning->inset_left = tuning->inset_top = tuning->inset_right = tuning->inset_bottom = inset;
}

static void get_nothing(lua_State *lua, __attribute__((unused)) void *self) {
    lua_pushnil(lua);
}

static const char *const kinds[] = {
    [BODY_DYNAMIC] = "dinamico", [BODY_STATIC] = "estatico", [BODY_KINEMATIC] = "cinematico",
    [BODY_CLASSIC] = "clasico",  [BODY_PART] = "parte",      NULL};

static void set_kind(void *self, Argument value) {
    const Figure *figure = body_figure(self);
    BodyKind kind = check_choice(value, kinds);
    if (figure && figure_parent(figure) && !figura_can_be_child(figure, kind))
        refuse(value, "\"parte\" while its figure has a padre");
    if (kind == BODY_PART) or_out_of_memory(value.lua, body_own_tuning(self));
    ((Body *)self)->kind = (uint8_t)kind;
}

static void set_flag(void *self, Argument value) {
    if (check_boolean(value)) or_out_of_memory(value.lua, body_own_tuning(self));
    property_set_stored(self, value);
}

static void get_target(lua_State *lua, void *self) {
    const BodyTuning *tuning = body_tuning(self);
    if (tuning->field)
        handle_push(lua, tuning->field);
    else
        figura_push_if_present(lua, figure_follow(tuning->target));
}

static void set_target(void *self, Argument value) {
    const Type *type = handle_type(value.lua, value.index);
    if (lua_toboolean(value.lua, value.index) && type != &figura_type && type != &campo_type)
        refuse(value, "a Figura or a Campo");
    void *target = type ? check_object(value, type) : NULL;
    if (!target && !((Body *)self)->tuning) return;
    BodyTuning *tuning = or_out_of_memory(value.lua, body_own_tuning(self));
    tuning->target = figure_link(type == &figura_type ? target : NULL);
    object_assign(&tuning->field, type == &campo_type ? target : NULL);
}

#define OWN(member) .offset = offsetof(Body, member)
#define TUNING(member) .locate = locate_tuning, .offset = offsetof(BodyTuning, member)
#define VELOCITY .set = set_velocity, .guard_offset = offsetof(Body, kind), .guard_value = BODY_CLASSIC
#define SIDE(side) OWN(sides), .bit = (side)

static const Property properties[] = {
    {"tipo",
     "A `dinamico` body falls and is pushed; an `estatico` one stays; a `cinematico` one moves by its "
     "velocity, "
     "pushes and carries; a `clasico` one falls by `valor`; a `parte`, on a child, is a further shape of its "
     "parent's body.",
     VALUE_CHOICE, OWN(kind), .choices = kinds,
     .choice_guesses = "static:estatico dynamic:dinamico kinematic:cinematico",
     .guesses = "type kind static estatico", .set = set_kind},
    {"vx", "Pixels per second to the right; relative to the platform, on one.", VALUE_NUMBER, OWN(vx),
     .guesses = "velocityX velocidadX velocidad velocity dx", VELOCITY},
    {"vy", "Pixels per second downwards. It is 0 while the body stands.", VALUE_NUMBER, OWN(vy),
     .guesses = "velocityY velocidadY dy", VELOCITY},
    {"gira", "`transform.rotacion` turns its collider, and a dynamic body tumbles.", VALUE_FLAG, OWN(flags),
     .bit = BODY_TURNS, .guesses = "rotates rota fixedRotation", .set = set_flag},
    {"giro", "Radians a second, clockwise, for a body with `gira`.", VALUE_NUMBER, TUNING(spin),
     .guesses = "angularVelocity velocidadAngular spin"},
    {"freno", "Slows it everywhere: at 1, it keeps 37% of its speed after a second.", VALUE_NUMBER,
     TUNING(damping), 0, NUMBER_LIMIT, .guesses = "damping linearDamping drag"},
    {"frenoGiro", "The same, for `giro`.", VALUE_NUMBER, TUNING(spin_damping), 0, NUMBER_LIMIT,
     .guesses = "angularDamping"},
    {"blando", "Two such bodies ease apart instead of blocking. Against all others it is solid. For crowds.",
     VALUE_FLAG, OWN(flags), .bit = BODY_SOFT, .guesses = "soft suave", .set = set_flag},
    {"redondo", "An `imagen` or a `cuadrado` collides as the largest circle that fits inside its margins.",
     VALUE_FLAG, OWN(flags), .bit = BODY_ROUND, .guesses = "round circle circular circulo forma shape radio",
     .set = set_flag},
    {"objetivo",
     "Each step sets its velocity toward this figure, or along this Campo; only `vx`, if it has weight.",
     VALUE_CUSTOM, PROPERTY_OPTIONAL, .lua_type = "Figura|Campo", .guesses = "target seguir follow",
     .get = get_target, .set = set_target},
    {"rapidez", "The pixels per second at which it goes toward its `objetivo`; negative flees.", VALUE_NUMBER,
     TUNING(target_speed), .guesses = "speed"},
    {"escalaGravedad", "The acceleration is `g.gravedad * 100 * escalaGravedad` pixels per second squared.",
     VALUE_NUMBER, OWN(gravity_scale), .guesses = "gravityScale gravity gravedad"},
    {"rebote", "The share of its speed that a hit gives back. A contact uses the larger of its two bodies'.",
     VALUE_NUMBER, OWN(bounce), 0, 100, .guesses = "bounce restitution elasticity"},
    {"friccion", "Slows a sliding body by this share of its gravity. A contact uses the larger.",
     VALUE_NUMBER, TUNING(friction), 0, NUMBER_LIMIT, .guesses = "friction fricción"},
    {"masa", "Decides how two dynamic bodies share a hit.", VALUE_NUMBER, TUNING(mass), 1 / NUMBER_LIMIT,
     NUMBER_LIMIT, .guesses = "mass weight peso"},
    {"velocidadMaxima", "The greatest speed in pixels per second; 0 for no limit.", VALUE_NUMBER,
     TUNING(max_speed), 0, NUMBER_LIMIT, .guesses = "maxSpeed maxVelocity"},
    {"sensor", "Reports overlaps without blocking or being blocked.", VALUE_BOOLEAN, OWN(sensor),
     .guesses = "trigger isSensor"},
    {"unaVia", "Solid only from above.", VALUE_BOOLEAN, OWN(one_way), .guesses = "oneWay"},
    {"capa", "32 bits. Two bodies meet when each one's `capa` has a bit in the other's `mascara`.",
     VALUE_CUSTOM, OWN(layer), .lua_type = "integer", .guesses = "layer category", .get = get_layer,
     .set = set_bits},
    {"mascara", "The layers that it meets: all of them, unless set. The floor ignores it.", VALUE_CUSTOM,
     OWN(mask), .lua_type = "integer", .guesses = "mask máscara", .get = get_mask, .set = set_bits},
    {"margen", "Sets the four margins at once. It reads as the left one.", VALUE_NUMBER, PROPERTY_DERIVED,
     TUNING(inset_left), .guesses = "margin inset padding hitbox", .set = set_insets},
    {"margenIzquierda", "How far the collider lies inside the drawn figure's left edge.", VALUE_NUMBER,
     TUNING(inset_left), .guesses = "marginLeft"},
    {"margenDerecha", "The same, on the right.", VALUE_NUMBER, TUNING(inset_right), .guesses = "marginRight"},
    {"margenArriba", "The same, at the top.", VALUE_NUMBER, TUNING(inset_top), .guesses = "marginTop"},
    {"margenAbajo", "The same, at the bottom.", VALUE_NUMBER, TUNING(inset_bottom),
     .guesses = "marginBottom"},
    {"colision", "True while it stands on something. Only a classic body's can be written.", VALUE_FLAG,
     PROPERTY_DERIVED, SIDE(SIDE_BELOW), .guesses = "collision grounded onGround tocandoAbajo colisión",
     .set = set_standing},
    {"tocandoArriba", "True while something solid touches its top.", VALUE_FLAG, PROPERTY_READ_ONLY,
     SIDE(SIDE_ABOVE), .guesses = "onCeiling"},
    {"tocandoIzquierda", "The same, on its left.", VALUE_FLAG, PROPERTY_READ_ONLY, SIDE(SIDE_LEFT)},
    {"tocandoDerecha", "The same, on its right.", VALUE_FLAG, PROPERTY_READ_ONLY, SIDE(SIDE_RIGHT)},
    {"dormido", "True while it sleeps, along with the heap or the tumbling bodies that it rests among.",
     VALUE_FLAG, PROPERTY_READ_ONLY, SIDE(SIDE_ASLEEP), .guesses = "sleeping asleep awake"},
    {"valor", "The pixels that a classic body falls in a step. At 0 it is static; below 0 it rises.",
     VALUE_NUMBER, OWN(fall), .guesses = "value"},
    {"valorBackup", "The `valor` that it was made with.", VALUE_NUMBER, TUNING(first_fall)},
    {"sinColision", "It meets nothing, not even the floor.", VALUE_BOOLEAN, OWN(ghost),
     .guesses = "noCollision"},
    {"gravedadReiniciada", "True for one step after a landing set a classic body's `valor` to `g.gravedad`.",
     VALUE_BOOLEAN, PROPERTY_DERIVED, OWN(fall_reset)},
    {"tocandoPor", "Always nil, as in Engine.js. See `Figura.tocadoPor`.", VALUE_CUSTOM, PROPERTY_READ_ONLY,
     .lua_type = "nil", .get = get_nothing},
    {0},
};

static int create(lua_State *lua);
static int apply_impulse(lua_State *lua);

static const Type rigido_type = {
    .name = "Rigido",
    .doc = "How a figure moves and collides.",
    .class = &body_class,
    .construct = create,
    .properties = properties,
    .methods =
        (const Function[]){{"Impulso", "ix: number, iy: number, x?: number, y?: number", NULL,
                            "Strikes it with mass times pixels per second, at a point of the world or at "
                            "its centre of mass. Only a dynamic body is moved.",
                            .call = apply_impulse},
                           {0}},
};

/* Adds the mass of the figure on top of the stack, and of its descendants, as far as they belong to the root.
 */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than figures nest. */
static void add_masses(lua_State *lua, const Figure *root, Mass *mass, int depth) {
    const Figure *figure = handle_object(lua, -1);
    if (figure->body && body_root(figure) == root && figure_in_scene(figure) == figure_in_scene(root)) {
        PlacedCollider placed;
        place_collider(figure, &placed);
        if (has_mass(figure->body, &placed))
            *mass = mass_sum(*mass, placed_mass(&placed, body_tuning(figure->body)->mass));
    }
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    bool has_children = family_push_children(lua, lua_gettop(lua)) && depth < FIGURE_DEPTH_LIMIT;
    for (lua_Integer i = 1; has_children && lua_rawgeti(lua, -1, i) != LUA_TNIL; i++, lua_pop(lua, 1))
        add_masses(lua, root, mass, depth + 1);
    lua_pop(lua, has_children ? 2 : 1);
}

static int apply_impulse(lua_State *lua) {
    Body *body = check_object(argument(lua, 1), &rigido_type);
    double numbers[4] = {0};
    bool has_point = !lua_isnoneornil(lua, 4) || !lua_isnoneornil(lua, 5);
    check_numbers(lua, 2, has_point ? 4 : 2, numbers);
    Vector impulse = {numbers[0], numbers[1]};
    Figure *root = body_figure(body) ? body_root(body_figure(body)) : NULL;
    Mass mass = {0};
    if (root) {
        handle_push(lua, root);
        add_masses(lua, root, &mass, 0);
        body = root->body;
    }
    if (!body || body->kind != BODY_DYNAMIC) return 0;
    if (mass.mass == 0) mass.mass = body_tuning(body)->mass;
    body->vx = within(body->vx + impulse.x / mass.mass, SPEED_LIMIT);
    body->vy = within(body->vy + impulse.y / mass.mass, SPEED_LIMIT);
    double torque = cross(minus((Vector){numbers[2], numbers[3]}, mass.centre), impulse);
    if (has_point && body->flags & BODY_TURNS && mass.inertia > 0)
        body->tuning->spin = within(body->tuning->spin + torque / mass.inertia, SPEED_LIMIT);
    store_note_edit(object_store(body), body);
    return 0;
}

static void remember_first_fall(lua_State *lua, Body *body) {
    if (body->fall != body_tuning(body)->first_fall)
        ((BodyTuning *)or_out_of_memory(lua, body_own_tuning(body)))->first_fall = body->fall;
}

static Body *create_classic(lua_State *lua) {
    lua_settop(lua, 2);
    Body *body = handle_create(lua, &rigido_type);
    lua_insert(lua, 1);
    body->kind = BODY_CLASSIC;
    if (!lua_isnil(lua, 2)) property_set_named(lua, &rigido_type, "valor", 2);
    if (!lua_isnil(lua, 3)) property_set_named(lua, &rigido_type, "sinColision", 3);
    lua_settop(lua, 1);
    return body;
}

bool has_field(lua_State *lua, const char *name) {
    lua_pushstring(lua, name);
    bool present = lua_rawget(lua, 1) != LUA_TNIL;
    lua_pop(lua, 1);
    return present;
}

/* A table that gives a `valor` can only mean a classic body. */
static Body *create_from_table(lua_State *lua) {
    bool classic = has_field(lua, "valor");
    lua_settop(lua, 1);
    Body *body = handle_create(lua, &rigido_type);
    if (classic) body->kind = BODY_CLASSIC;
    construct_new(lua, &rigido_type);
    return body;
}

static int create(lua_State *lua) {
    remember_first_fall(lua, lua_istable(lua, 1) ? create_from_table(lua) : create_classic(lua));
    return 1;
}

static Figure *check_figure_with_body(lua_State *lua) {
    Figure *figure = check_object(argument(lua, 1), &figura_type);
    if (!figure->body) raise_error(lua, "this figure has no rigido");
    return figure;
}

static int apply_gravity(lua_State *lua) {
    world_apply_gravity(world_of(lua), check_figure_with_body(lua));
    return 0;
}

static int rest_on_floor(lua_State *lua) {
    lua_pushboolean(lua, world_rest_on_floor(world_of(lua), check_figure_with_body(lua)));
    return 1;
}

static int land(lua_State *lua) {
    lua_pushboolean(lua, world_land(world_of(lua), check_figure_with_body(lua)));
    return 1;
}

static int collider(lua_State *lua) {
    Box box = body_bounds(check_figure_with_body(lua));
    lua_pushnumber(lua, box.left);
    lua_pushnumber(lua, box.top);
    lua_pushnumber(lua, box.right - box.left);
    lua_pushnumber(lua, box.bottom - box.top);
    return 4;
}

const Module rigido_module = {
    .title = "Rigido",
    .types = (const Type *const[]){&rigido_type, NULL},
    .functions =
        (const Function[]){{"Rigido", "valor?: number, sinColision?: boolean", "Rigido",
                            "Makes a classic body, as in Engine.js; or, from a table, an arcade body.",
                            .call = create, .overload = "campos: RigidoInit"},
                           {0}},
    .figure_properties =
        (const Property[]){{"rigido", "Its body. A figure without one takes no part in physics.",
                            VALUE_OBJECT, PROPERTY_OPTIONAL, offsetof(Figure, body), .type = &rigido_type,
                            .set = figura_set_body},
                           {0}},
    .figure_methods =
        (const Function[]){
            {"afectarGravedad", "", NULL,
             "Lets the figure fall for one step, through anything. Each step does this.",
             .call = apply_gravity},
            {"tocandoFondo", "", "boolean", "Whether it has reached the floor. If so it is set flush on it.",
             .call = rest_on_floor},
            {"tocandoRigidos", "", "boolean",
             "Whether it stands on another body. A classic body that would in this step lands now.",
             .call = land},
            {"colisionador", "", "number, number, number, number",
             "The bounds of its collider: x, y, width and height.", .call = collider},
            {0},
        },
};
