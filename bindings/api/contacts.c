/* Tells listeners of the contacts that began and ended in a step. */
#include "api/rigido.h"
#include "core/handle.h"

#define BEGAN "collisionListener"
#define ENDED "collisionEndListener"

extern const Module contacts_module;

typedef struct Audience {
    bool figures_listen; /* Some figure has been given a listener, at some time. */
} Audience;

static Audience *audience_of(lua_State *lua) {
    return module_state(runtime_of(lua), &contacts_module);
}

static void note_figure_listener(lua_State *lua, __attribute__((unused)) void *self) {
    audience_of(lua)->figures_listen = true;
}

static bool anyone_listens(lua_State *lua) {
    if (audience_of(lua)->figures_listen) return true;
    if (!push_listener(lua, BEGAN) && !push_listener(lua, ENDED)) return false;
    lua_pop(lua, 1);
    return true;
}

/* Calls the listener on the stack. */
static void tell(lua_State *lua, Figure *figure, Figure *other, Vector normal, double impulse) {
    handle_push(lua, figure);
    handle_push(lua, other);
    lua_pushnumber(lua, normal.x);
    lua_pushnumber(lua, normal.y);
    lua_pushnumber(lua, impulse);
    lua_call(lua, 5, 0);
}

static void deliver(lua_State *lua) {
    if (!anyone_listens(lua)) return;
    const Simulation *simulation = runtime_of(lua)->simulation;
    const Audience *audience = audience_of(lua);
    uint64_t stops = simulation->stops;
    for (ContactEvent event; simulation->stops == stops && world_next_contact(simulation->world, &event);) {
        const char *name = event.began ? BEGAN : ENDED;
        if (push_listener(lua, name)) tell(lua, event.a, event.b, event.normal, event.impulse);
        if (!audience->figures_listen) continue;
        if (simulation->stops == stops && push_figure_listener(lua, event.a, name))
            tell(lua, event.a, event.b, event.normal, event.impulse);
        if (simulation->stops == stops && event.b && push_figure_listener(lua, event.b, name))
            tell(lua, event.b, event.a, (Vector){0 - event.normal.x, 0 - event.normal.y}, event.impulse);
    }
}

static void push_contact(lua_State *lua, ContactEvent contact) {
    lua_createtable(lua, 0, 4);
    handle_push(lua, contact.a);
    lua_setfield(lua, -2, "a");
    handle_push(lua, contact.b);
    lua_setfield(lua, -2, "b");
    lua_pushnumber(lua, contact.normal.x);
    lua_setfield(lua, -2, "nx");
    lua_pushnumber(lua, contact.normal.y);
    lua_setfield(lua, -2, "ny");
}

static int list_contacts(lua_State *lua) {
    lua_newtable(lua);
    lua_Integer count = 0;
    size_t cursor = 0;
    for (ContactEvent contact; world_next_lasting_contact(world_of(lua), &cursor, &contact);) {
        push_contact(lua, contact);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

#define GLOBAL                         \
    VALUE_LISTENER, PROPERTY_OPTIONAL, \
        .lua_type = "fun(a: Figura, b: Figura?, nx: number, ny: number, impulso: number)"
#define PER_FIGURE                                                                                 \
    VALUE_LISTENER, PROPERTY_OPTIONAL,                                                             \
        .lua_type = "fun(figura: Figura, otra: Figura?, nx: number, ny: number, impulso: number)", \
        .changed = note_figure_listener

const Module contacts_module = {
    .title = "Contacts",
    .state_size = sizeof(Audience),
    .on_phase[PHASE_CONTACTS] = deliver,
    .properties =
        (const Property[]){
            {BEGAN,
             "Called once when a contact or an overlap begins, after the step. The normal points from `b` to "
             "`a`, "
             "and `b` is nil for the floor. `impulso` is the strength of the hit.",
             GLOBAL, .guesses = "colisionListener onCollision"},
            {ENDED, "Called once when it ends, also if a figure was removed.", GLOBAL},
            {0},
        },
    .figure_properties =
        (const Property[]){
            {BEGAN, "Like g's, for this figure's own contacts. The normal points to this figure.",
             PER_FIGURE},
            {ENDED, "Called when one of them ends.", PER_FIGURE},
            {0},
        },
    .functions = (const Function[]){{"Contactos", "", "{a: Figura, b: Figura?, nx: number, ny: number}[]",
                                     "The contacts and overlaps that held at the end of the last step.",
                                     .call = list_contacts},
                                    {0}},
};
