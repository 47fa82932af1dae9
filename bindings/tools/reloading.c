/* Engine objects as plain tables of their properties, and what else hot reload needs of C. */
#include "api/canvas.h"
#include "api/celdas.h"
#include "api/figura.h"
#include "api/imagen.h"
#include "core/handle.h"
#include "core/property.h"
#include "scene/picture.h"
#include "vm/natives.h"
#include "vm/vm.h"

#include <string.h>

static const Binding *binding_at(lua_State *lua, int index) {
    const Type *type = handle_type(lua, index);
    return binding_of(runtime_of(lua), type ? type : &environment_type);
}

static bool is_state(const Property *property) {
    return !(property->flags & (PROPERTY_READ_ONLY | PROPERTY_DERIVED)) && property->kind != VALUE_LISTENER;
}

/* Text is read as stored even under a getter, which for a figure would make up an id or a name. */
static bool is_stored(const Property *property) {
    return property->kind != VALUE_CUSTOM &&
           (!property->get || property->kind == VALUE_TEXT || property->flags & PROPERTY_FILLS_ZERO);
}

static bool is_computed_boolean(const Property *property) {
    return property->kind == VALUE_BOOLEAN && property->get;
}

#define IS_SAME(Type) (memcmp(own + property->offset, usual + property->offset, sizeof(Type)) == 0)

static inline bool is_alike(const Property *property, const char *own, const char *usual) {
    if (own == usual) return true;
    switch (property->kind) {
    case VALUE_NUMBER: return IS_SAME(uint64_t);
    case VALUE_INTEGER: return IS_SAME(int32_t);
    case VALUE_SHORT: return IS_SAME(int16_t);
    case VALUE_COLOR: return IS_SAME(Paint);
    case VALUE_TEXT:
    case VALUE_OBJECT: return IS_SAME(Object *);
    case VALUE_FLAG: return !((own[property->offset] ^ usual[property->offset]) & property->bit);
    default: return IS_SAME(uint8_t);
    }
}

/* Where an object and its class's defaults have the properties that `locate` finds. */
typedef struct Part {
    void *(*locate)(void *self, bool creates);
    const char *own, *usual;
} Part;

/* `part` is that of the last property, which is mostly this one's too. */
__attribute__((always_inline)) static inline bool has_default(const Property *property, void *self,
                                                              const ObjectClass *class, Part *part) {
    if (!part->own || part->locate != property->locate) {
        void *defaults = (void *)class->defaults;
        *part = (Part){property->locate, property->locate ? property->locate(self, false) : self,
                       property->locate ? property->locate(defaults, false) : defaults};
    }
    return is_alike(property, part->own, part->usual);
}

static void *object_at(lua_State *lua, int index) {
    return lua_isuserdata(lua, index) ? handle_object(lua, index) : scene_of(lua)->settings;
}

/* Pushes nothing for nil, or for a computed false. A getter may look for the handle at index 1. */
static bool push_value(lua_State *lua, const Property *property, void *self) {
    (is_stored(property) ? property_get_stored : property_get)(lua, property, self);
    if (is_computed_boolean(property) ? lua_toboolean(lua, -1) : !lua_isnil(lua, -1)) return true;
    lua_pop(lua, 1);
    return false;
}

/* Pushes nothing if it is at its default. */
static bool push_if_set(lua_State *lua, const Binding *binding, const Property *property, void *self) {
    if (is_stored(property) && has_default(property, self, binding->type->class, &(Part){0})) return false;
    return push_value(lua, property, self);
}

static bool is_hidden_by_own_field(const Binding *binding, const Property *property, const void *self) {
    Property own;
    for (size_t i = 0; own_field_at(binding->type, self, i, &own); i++)
        if (strcmp(own.name, property->name) == 0) return true;
    return false;
}

static bool push_own_if_set(lua_State *lua, const Binding *binding, size_t index, void *self) {
    bool is_set = binding->type->own_fields->is_set(self, index);
    if (is_set) binding->type->own_fields->get(lua, self, index);
    return is_set;
}

static int list_properties(lua_State *lua) {
    const Binding *binding = binding_at(lua, 1);
    void *self = object_at(lua, 1);
    bool has_state = false;
    Part part = {0};
    luaL_checkstack(lua, 2 * (BINDING_PROPERTY_LIMIT + OWN_FIELD_LIMIT) + LUA_MINSTACK, NULL);
    for (size_t i = 0; binding->type->class && i < binding->properties.count; i++) {
        const Property *property = binding->properties.items[i];
        if (!is_state(property)) continue;
        has_state = true;
        if (is_stored(property) && has_default(property, self, binding->type->class, &part)) continue;
        if (!is_hidden_by_own_field(binding, property, self) && push_value(lua, property, self))
            lua_pushstring(lua, property->name);
    }
    Property own;
    for (size_t i = 0; own_field_at(binding->type, self, i, &own); i++)
        if (push_own_if_set(lua, binding, i, self)) lua_pushstring(lua, own.name);
    return lua_gettop(lua) - has_state; /* Without any, the handle alone is returned. */
}

static int push_properties(lua_State *lua) {
    int top = lua_gettop(lua);
    lua_pushcfunction(lua, list_properties);
    lua_pushvalue(lua, top);
    lua_call(lua, 1, LUA_MULTRET);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    return lua_gettop(lua) - top == 1 ? -1 : (lua_gettop(lua) - top) / 2;
}

static int describe(lua_State *lua) {
    lua_settop(lua, 1);
    lua_newtable(lua);
    lua_insert(lua, 1);
    for (int count = push_properties(lua), place = 3; count > 0; count--, place += 2) {
        lua_pushvalue(lua, place + 1);
        lua_pushvalue(lua, place);
        lua_rawset(lua, 1);
    }
    lua_settop(lua, 1);
    return 1;
}

/* Returns whether the name is a property's, and its value unless that is the default. */
static int read_property(lua_State *lua) {
    const Binding *binding = binding_at(lua, 1);
    int own = own_field_named(lua, binding->type, object_at(lua, 1), 2, &(Property){0});
    if (own >= 0) {
        lua_pushboolean(lua, true);
        return 1 + push_own_if_set(lua, binding, (size_t)own, object_at(lua, 1));
    }
    const Property *property = member_named(&binding->members, lua_topointer(lua, 2))->property;
    bool is_property = property && is_state(property) && binding->type->class;
    lua_pushboolean(lua, is_property);
    return 1 + (is_property && push_if_set(lua, binding, property, object_at(lua, 1)));
}

/* Returns the names, their defaults, and whether other objects of the type may have other names. */
static int describe_type(lua_State *lua) {
    const Binding *binding = binding_at(lua, 1);
    const void *self = object_at(lua, 1);
    lua_newtable(lua);
    lua_newtable(lua);
    for (size_t i = 0; i < binding->properties.count; i++) {
        const Property *property = binding->properties.items[i];
        if (!is_state(property) || is_hidden_by_own_field(binding, property, self)) continue;
        lua_pushstring(lua, property->name);
        lua_rawseti(lua, -3, (lua_Integer)lua_rawlen(lua, -3) + 1);
        if (is_computed_boolean(property))
            lua_pushboolean(lua, false);
        else if (is_stored(property))
            property_get_stored(lua, property, (void *)binding->type->class->defaults);
        else
            continue;
        lua_setfield(lua, -2, property->name);
    }
    Property own;
    for (size_t i = 0; own_field_at(binding->type, self, i, &own); i++) {
        lua_pushstring(lua, own.name);
        lua_rawseti(lua, -3, (lua_Integer)lua_rawlen(lua, -3) + 1);
    }
    lua_pushboolean(lua, binding->type->own_fields != NULL);
    return 3;
}

static int labelled(lua_State *lua) {
    lua_settop(lua, 1);
    lua_newtable(lua);
    for (lua_Integer i = 1, count = 0; lua_rawgeti(lua, 1, i) != LUA_TNIL; i++, lua_settop(lua, 2)) {
        const Figure *figure = handle_test(lua, 3, &figura_type);
        if (figure && figure->extras && (figure->extras->id || figure->extras->name))
            lua_rawseti(lua, 2, ++count);
    }
    lua_settop(lua, 2);
    return 1;
}

static int open_snapshots(lua_State *lua) {
    return snapshot_open(lua, push_properties);
}

static int count_edits(lua_State *lua) {
    uint64_t count = runtime_of(lua)->store.edits + scene_of(lua)->figures.revision;
    lua_pushinteger(lua, (lua_Integer)count);
    return 1;
}

/* Lua's own setmetatable is upvalue 1. Upvalue 2 gets, as keys, the tables that a dry run gives a
 * finalizer. */
static int set_and_note_metatable(lua_State *lua) {
    if (runtime_is_dry_run(runtime_of(lua)) && lua_istable(lua, 1) && lua_istable(lua, 2)) {
        lua_settop(lua, 2);
        lua_pushvalue(lua, 1);
        lua_pushliteral(lua, "__gc");
        lua_rawget(lua, 2);
        lua_rawset(lua, lua_upvalueindex(2));
    }
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

static int noting_setmetatable(lua_State *lua) {
    lua_pushcclosure(lua, set_and_note_metatable, 2);
    return 1;
}

static int clone(lua_State *lua) {
    const Type *type = handle_type(lua, 1);
    luaL_argcheck(lua, type && type->class && type != &figura_type, 1, "not a component");
    handle_push_empty(lua, type);
    handle_adopt(lua, object_clone(handle_object(lua, 1)));
    return 1;
}

static int copy_contents(lua_State *lua) {
    lua_settop(lua, 1);
    lua_newtable(lua);
    for (lua_Integer i = 1; lua_rawgeti(lua, 1, i) != LUA_TNIL; i++, lua_settop(lua, 2)) {
        const Type *type = handle_type(lua, 3);
        const Picture *picture = type == &imagen_type ? handle_object(lua, 3) : NULL;
        if (type != &celdas_type && !(picture && picture->surface)) continue;
        lua_pushcfunction(lua, clone);
        lua_pushvalue(lua, 3);
        lua_call(lua, 1, 1);
        lua_rawset(lua, 2);
    }
    lua_settop(lua, 2);
    return 1;
}

static int announce_reload(lua_State *lua) {
    store_note_edit(&runtime_of(lua)->store, NULL); /* An image may have changed its size. */
    FOR_EACH_MODULE (module, runtime_of(lua)->api)
        if (module->on_reload) module->on_reload(lua);
    return 0;
}

const Module reloading_module = {
    .native_name = "enginejs.game.native.reloading",
    .natives = (const luaL_Reg[]){{"describe", describe},
                                  {"describe_type", describe_type},
                                  {"read_property", read_property},
                                  {"labelled", labelled},
                                  {"open_snapshots", open_snapshots},
                                  {"match", pairing_open},
                                  {"count_edits", count_edits},
                                  {"clone", clone},
                                  {"copy_contents", copy_contents},
                                  {"announce_reload", announce_reload},
                                  {"noting_setmetatable", noting_setmetatable},
                                  {0}},
};

const Module census_module = {.native_name = "enginejs.game.native.census", .natives = census_natives};
const Module functions_module = {.native_name = "enginejs.game.native.functions",
                                 .natives = function_natives};
const Module tokens_module = {.native_name = "enginejs.game.native.tokens", .natives = token_natives};
const Module probe_module = {.native_name = "enginejs.game.native.probe", .natives = probe_natives};
const Module trace_module = {.native_name = "enginejs.game.native.trace",
                             .natives = trace_natives,
                             .on_phase[PHASE_INPUT] = vm_trace_step};
