/* Engine objects as plain tables of their properties, and the reloader's inner loops. */
#include "api/canvas.h"
#include "api/figura.h"
#include "api/transform.h"
#include "core/handle.h"
#include "core/property.h"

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

static bool has_default(const Property *property, void *self, const ObjectClass *class) {
    static const size_t sizes[] = {
        [VALUE_NUMBER] = sizeof(double),
        [VALUE_INTEGER] = sizeof(int32_t),
        [VALUE_BOOLEAN] = 1,
        [VALUE_FLAG] = 1,
        [VALUE_CHOICE] = 1,
        [VALUE_COLOR] = sizeof(Paint),
        [VALUE_TEXT] = sizeof(Blob *),
        [VALUE_OBJECT] = sizeof(Object *),
    };
    void *defaults = (void *)class->defaults;
    const char *own = property->locate ? property->locate(self, false) : self;
    const char *usual = property->locate ? property->locate(defaults, false) : defaults;
    return own == usual ||
           memcmp(own + property->offset, usual + property->offset, sizes[property->kind]) == 0;
}

static int describe(lua_State *lua) {
    const Binding *binding = binding_at(lua, 1);
    void *self = lua_isuserdata(lua, 1) ? handle_object(lua, 1) : scene_of(lua)->settings;
    lua_createtable(lua, 0, binding->type == &transform_type ? 8 : 4);
    for (size_t i = 0; i < binding->properties.count; i++) {
        const Property *property = binding->properties.items[i];
        if (!is_state(property) || (is_stored(property) && has_default(property, self, binding->type->class)))
            continue;
        (is_stored(property) ? property_get_stored : property_get)(lua, property, self);
        if (lua_isnil(lua, -1))
            lua_pop(lua, 1);
        else
            lua_setfield(lua, -2, property->name);
    }
    return 1;
}

static int describe_type(lua_State *lua) {
    const Binding *binding = binding_at(lua, 1);
    lua_newtable(lua);
    lua_newtable(lua);
    for (size_t i = 0; i < binding->properties.count; i++) {
        const Property *property = binding->properties.items[i];
        if (!is_state(property)) continue;
        lua_pushstring(lua, property->name);
        lua_rawseti(lua, -3, (lua_Integer)lua_rawlen(lua, -3) + 1);
        if (!is_stored(property)) continue;
        property_get_stored(lua, property, (void *)binding->type->class->defaults);
        lua_setfield(lua, -2, property->name);
    }
    return 2;
}

static bool is_reference(lua_State *lua, int index) {
    return lua_type(lua, index) > LUA_TSTRING || lua_islightuserdata(lua, index);
}

/* It errs towards yes: any key that begins with "_" might be a figure's id. */
static int holds_references(lua_State *lua) {
    bool found = false;
    for (lua_pushnil(lua); !found && lua_next(lua, 1); lua_pop(lua, 1))
        found = is_reference(lua, -1) || is_reference(lua, -2) ||
                (lua_type(lua, -2) == LUA_TSTRING && *lua_tostring(lua, -2) == '_');
    lua_pushboolean(lua, found);
    return 1;
}

/* The key is at index 4 and its new value at 5. */
static bool is_unedited_field(lua_State *lua) {
    if (is_reference(lua, 4)) return false;
    if (is_reference(lua, 5)) lua_rawget(lua, 3);
    lua_pushvalue(lua, 4);
    lua_rawget(lua, 1);
    return !lua_isnil(lua, 6) && lua_rawequal(lua, 5, 6) && lua_isinteger(lua, 5) == lua_isinteger(lua, 6);
}

/* It errs towards no, which leaves the decision to the full comparison. */
static int is_unedited(lua_State *lua) {
    lua_settop(lua, 3);
    size_t surplus = 0;
    for (lua_pushnil(lua); lua_next(lua, 2); lua_settop(lua, 4), surplus++)
        if (!is_unedited_field(lua)) return 0;
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) surplus--;
    lua_pushboolean(lua, surplus == 0);
    return 1;
}

/* Lua keeps the state of math.random in a userdata, its only upvalue. */
static int random_state(lua_State *lua) {
    luaL_argcheck(lua, lua_getupvalue(lua, 1, 1) && lua_isuserdata(lua, -1), 1, "not math.random");
    void *state = lua_touserdata(lua, -1);
    size_t size = lua_rawlen(lua, -1);
    if (lua_type(lua, 2) == LUA_TSTRING && lua_rawlen(lua, 2) == size)
        memcpy(state, lua_tostring(lua, 2), size);
    lua_pushlstring(lua, state, size);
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
                                  {"holds_references", holds_references},
                                  {"is_unedited", is_unedited},
                                  {"clone", clone},
                                  {"announce_reload", announce_reload},
                                  {"random_state", random_state},
                                  {"noting_setmetatable", noting_setmetatable},
                                  {0}},
};
