/* Figura: a kind, a transform, perhaps a body, and any fields of the script's own. */
#include "api/figura.h"

#include "api/transform.h"
#include "core/check.h"
#include "core/handle.h"
#include "core/property.h"
#include "core/raise.h"
#include "core/scripts.h"

static const char *const kinds[] = {
    [FIGURE_CIRCLE] = "circulo",
    [FIGURE_RECTANGLE] = "cuadrado",
    [FIGURE_IMAGE] = "imagen",
    [FIGURE_TEXT] = "texto",
    [FIGURE_LINE] = "linea",
    [FIGURE_POLYGON] = "poligono",
    [FIGURE_PARTICLES] = "particulas",
    [FIGURE_TILES] = "mapa",
    [FIGURE_GROUP] = "grupo",
    [FIGURE_LIGHT] = "luz",
    NULL,
};

/* "_" and nine base-36 digits. The scramble is one to one on 46 bits, so ids never repeat, and being no
 * draw of math.random it leaves the game's sequence alone. */
static void push_generated_id(lua_State *lua, uint64_t number) {
    const uint64_t mask = ((uint64_t)1 << 46) - 1;
    for (int round = 0; round < 2; round++) {
        number = number * 0x9e3779b97f4a7c15U & mask;
        number ^= number >> 23;
    }
    char id[10] = "_";
    for (int digit = 1; digit < 10; digit++, number /= 36)
        id[digit] = "0123456789abcdefghijklmnopqrstuvwxyz"[number % 36];
    lua_pushlstring(lua, id, sizeof id);
}

/* Ids made in play have a range of their own, which an edited top level cannot run into. */
static int generate_id(lua_State *lua) {
    Simulation *simulation = runtime_of(lua)->simulation;
    uint64_t number = simulation->scene.generated_ids++ + (simulation->turns ? (uint64_t)1 << 32 : 0);
    push_generated_id(lua, number * 2 + 1);
    return 1;
}

static uint64_t id_serial(const Figure *figure) {
    return figure->extras && figure->extras->original_serial ? figure->extras->original_serial
                                                             : figure->serial;
}

static void get_id(lua_State *lua, void *self) {
    const Figure *figure = self;
    if (figure->extras && figure->extras->id)
        lua_pushlstring(lua, figure->extras->id->bytes, figure->extras->id->size);
    else
        push_generated_id(lua, id_serial(figure) * 2);
}

static void get_name(lua_State *lua, void *self) {
    const Figure *figure = self;
    if (figure->extras && figure->extras->name)
        lua_pushlstring(lua, figure->extras->name->bytes, figure->extras->name->size);
    else
        lua_pushfstring(lua, "Figura %d", (int)figure->name_number);
}

FigureExtras *figura_extras(lua_State *lua, Figure *figure) {
    return or_out_of_memory(lua, figure_own_extras(figure));
}

void figura_push_if_present(lua_State *lua, Figure *figure) {
    handle_push(lua, figure && figure_in_scene(figure) ? figure : NULL);
}

void figura_announce(lua_State *lua, const char *listener) {
    const Simulation *simulation = runtime_of(lua)->simulation;
    uint64_t stops = simulation->stops;
    int figure = lua_gettop(lua);
    if (handle_push_fields(lua, figure, false) && lua_getfield(lua, -1, listener) != LUA_TNIL) {
        lua_pushvalue(lua, figure);
        lua_call(lua, 1, 0);
    }
    if (simulation->stops == stops && push_listener(lua, listener)) {
        lua_pushvalue(lua, figure);
        lua_call(lua, 1, 0);
    }
    lua_settop(lua, figure - 1);
}

void *figura_locate_extras(void *self, bool writing) {
    Figure *figure = self;
    if (writing) return figure_own_extras(figure);
    return figure->extras ? figure->extras : (void *)figure_extras_class.defaults;
}

/* As in JavaScript, false, 0 and "" ask for the automatic one. */
static void set_label(void *self, Argument value) {
    lua_State *lua = value.lua;
    int type = lua_type(lua, value.index);
    bool falsy = !lua_toboolean(lua, value.index) ||
                 (type == LUA_TNUMBER && lua_tonumber(lua, value.index) == 0) ||
                 (type == LUA_TSTRING && lua_rawlen(lua, value.index) == 0);
    if (type == LUA_TNUMBER) lua_tostring(lua, value.index);
    lua_pushnil(lua);
    property_set_stored(self, falsy ? part_of(value, -1) : value);
    lua_pop(lua, 1);
    FigureList *list = &scene_of(lua)->figures;
    if (figure_in_scene(self) && ((Figure *)self)->sort_key <= list->labelled_sort_key)
        list->labelled_sort_key = 0;
}

static void get_kind(lua_State *lua, void *self) {
    lua_pushstring(lua, kinds[((Figure *)self)->kind]);
}

static void note_new_component(lua_State *lua, void *self) {
    if (figure_in_scene(self)) scene_of(lua)->figures.revision++;
}

static void set_kind(void *self, Argument value) {
    ((Figure *)self)->kind = (unsigned)check_choice(value, kinds);
}

/* Two figures cannot move by one velocity, so the second to be given a Rigido gets a copy of it. */
void figura_set_body(void *self, Argument value) {
    Figure *figure = self;
    Body *body = lua_toboolean(value.lua, value.index) ? check_component(value, value.property->type) : NULL;
    if (body == figure->body) return;
    if (body && figure_parent(figure) && !figura_can_be_child(figure, body->kind))
        raise_error(value.lua, "a figure with a padre cannot have a rigido, unless its tipo is \"parte\"");
    if (body)
        body = body_figure(body) ? or_out_of_memory(value.lua, object_clone(body)) : object_retain(body);
    object_store(figure)->bodies_lost += !body;
    object_assign(&figure->body, body);
    figure_claim_body(figure);
    object_release(body);
    note_new_component(value.lua, figure);
}

static void get_touched_by(lua_State *lua, void *self) {
    figura_push_if_present(lua,
                           figure_follow(((FigureExtras *)figura_locate_extras(self, false))->touched_by));
}

static void set_touched_by(void *self, Argument value) {
    Figure *other = is_absent(value) ? NULL : check_object(value, &figura_type);
    figura_extras(value.lua, self)->touched_by = figure_link(other);
}

static const Property properties[] = {
    {"id", "An identifier; one such as `_k7x2mq9az` is made if none is given.", VALUE_TEXT, PROPERTY_OPTIONAL,
     offsetof(FigureExtras, id), .lua_type = "string", .locate = figura_locate_extras, .get = get_id,
     .set = set_label},
    {"nombre", "A name; `Figura N` if none is given.", VALUE_TEXT, PROPERTY_OPTIONAL,
     offsetof(FigureExtras, name), .lua_type = "string", .locate = figura_locate_extras, .get = get_name,
     .set = set_label},
    {"tipo", "What is drawn. A `grupo` draws nothing, and serves as a parent. A `luz` needs `g.ambiente`.",
     VALUE_CHOICE, PROPERTY_REQUIRED, .choices = kinds, .get = get_kind, .set = set_kind,
     .choice_guesses = "rect:cuadrado rectangle:cuadrado rectangulo:cuadrado square:cuadrado sprite:imagen "
                       "polygon:poligono particles:particulas tilemap:mapa group:grupo light:luz",
     .changed = note_new_component},
    {"transform", "Its place and look. Figures may share one.", VALUE_OBJECT, PROPERTY_REQUIRED,
     offsetof(Figure, transform), .type = &transform_type, .changed = note_new_component},
    {"tocadoPor", "The classic body that last landed on this one, while it is in the scene.", VALUE_CUSTOM,
     PROPERTY_OPTIONAL | PROPERTY_DERIVED, .lua_type = "Figura?", .get = get_touched_by,
     .set = set_touched_by},
    {0},
};

const Type figura_type = {
    .name = "Figura",
    .doc = "Something in the scene. Any other field is the script's own: `f.vida = 3`.",
    .class = &figure_class,
    .properties = properties,
    .open = true,
};

static int create(lua_State *lua) {
    check_table(argument(lua, 1));
    vm_keep(lua, 1);
    handle_push_empty(lua, &figura_type);
    handle_adopt(lua, scene_create_figure(scene_of(lua), FIGURE_CIRCLE));
    construct_new(lua, &figura_type);
    return 1;
}

void figura_push_clone(lua_State *lua, const Figure *original) {
    handle_push_empty(lua, &figura_type);
    Figure *clone = handle_adopt(lua, scene_clone_figure(scene_of(lua), original));
    figura_extras(lua, clone)->original_serial = id_serial(original);
    clone->extras->parent = figure_link(NULL);
}

static void copy_site(lua_State *lua, void *original, void *clone) {
    if (!original) return;
    handle_push(lua, original);
    handle_push(lua, clone);
    vm_set_handle_site(lua, -1, vm_site(lua, -2));
    lua_pop(lua, 2);
}

/* Under hot reload, a copy counts as made by the lines that made its original. */
static void copy_sites(lua_State *lua, const Figure *original, const Figure *clone) {
    if (!vm_site(lua, 2)) return;
    vm_set_handle_site(lua, 1, vm_site(lua, 2));
    copy_site(lua, original->transform, clone->transform);
    copy_site(lua, original->body, clone->body);
}

static int copy(lua_State *lua) {
    lua_settop(lua, 1);
    figura_push_clone(lua, check_object(argument(lua, 1), &figura_type));
    lua_insert(lua, 1);
    copy_sites(lua, handle_object(lua, 2), handle_object(lua, 1));
    lua_pushvalue(lua, 1);
    script_call(lua, "enginejs.shared.fields", "copy", 2, 0);
    return 1;
}

const Module figura_module = {
    .title = "Figura",
    .types = (const Type *const[]){&figura_type, NULL},
    .functions =
        (const Function[]){
            {"Figura", "campos: FiguraInit", "Figura", "Makes a figure, outside the scene.", .call = create},
            {"Copy", "figura: Figura", "Figura",
             "A deep copy outside the scene, with the same `id` and `nombre` and without the children.",
             .call = copy},
            {"GenerarId", "", "string", "A new identifier, the same on every run.", .call = generate_id},
            {0},
        },
};
