#include "core/dispatch.h"

#include "core/check.h"
#include "core/handle.h"
#include "core/property.h"
#include "core/raise.h"
#include "core/scripts.h"

static bool get_own_field(lua_State *lua, const Type *type, void *self) {
    Property property;
    int index = own_field_named(lua, type, self, 2, &property);
    if (index >= 0) type->own_fields->get(lua, self, (size_t)index);
    return index >= 0;
}

static bool set_own_field(lua_State *lua, const Type *type, void *self) {
    Property property;
    int index = own_field_named(lua, type, self, 2, &property);
    if (index < 0) return false;
    store_note_edit(&runtime_of(lua)->store, self);
    type->own_fields->set(self, (size_t)index, (Argument){lua, 3, type, &property});
    return true;
}

void dispatch_get(lua_State *lua, const Binding *binding, void *self) {
    if (binding->type->own_fields && get_own_field(lua, binding->type, self)) return;
    const Member *member = member_named(&binding->members, lua_topointer(lua, 2));
    if (member->property) {
        property_get(lua, member->property, self);
    } else if (member->function) {
        lua_pushcfunction(lua, member->function->call);
    } else if (!binding->type->open) {
        binding_refuse_key(lua, binding, 2);
    } else if (handle_push_fields(lua, 1, false)) {
        lua_pushvalue(lua, 2);
        lua_rawget(lua, -2);
    }
}

void dispatch_set(lua_State *lua, const Binding *binding, void *self) {
    if (binding->type->own_fields && set_own_field(lua, binding->type, self)) return;
    const Member *member = member_named(&binding->members, lua_topointer(lua, 2));
    if (member->property) {
        property_set(self, (Argument){lua, 3, binding->type, member->property});
    } else if (member->function) {
        raise_error(lua, "%s:%s is a method and cannot be replaced", binding->type->name,
                    member->function->name);
    } else if (!binding->type->open) {
        binding_refuse_key(lua, binding, 2);
    } else {
        handle_push_fields(lua, 1, true);
        lua_insert(lua, 2);
        lua_rawset(lua, 2);
    }
}

/* Scripts cannot reach these metamethods, so argument 1 is always a handle. */
int dispatch_index(lua_State *lua) {
    void *self = handle_object(lua, 1);
    dispatch_get(lua, binding_of_object(self), self);
    return 1;
}

int dispatch_assign(lua_State *lua) {
    void *self = handle_object(lua, 1);
    dispatch_set(lua, binding_of_object(self), self);
    return 0;
}

static int index_view(lua_State *lua) {
    dispatch_get(lua, binding_of(runtime_of(lua), handle_type(lua, 1)), handle_object(lua, 1));
    return 1;
}

static int assign_view(lua_State *lua) {
    dispatch_set(lua, binding_of(runtime_of(lua), handle_type(lua, 1)), handle_object(lua, 1));
    return 0;
}

/* Without an address, so that what a game prints is the same on every run. */
static int describe_handle(lua_State *lua) {
    const Type *type = handle_type(lua, 1);
    if (type != runtime_of(lua)->api->figure) {
        lua_pushstring(lua, type->name);
        return 1;
    }
    lua_getfield(lua, 1, "nombre");
    lua_pushfstring(lua, "Figura '%s'", lua_tostring(lua, -1));
    return 1;
}

static int iterate_fields(lua_State *lua) {
    script_call(lua, "enginejs.shared.fields", "iterate", 1, 3);
    return 3;
}

void dispatch_push_metatable(lua_State *lua, Binding *binding) {
    bool is_view = !binding->type->class;
    /* vm/arguments.h relies on __index coming first. */
    const luaL_Reg events[] = {{"__index", is_view ? index_view : dispatch_index},
                               {"__newindex", is_view ? assign_view : dispatch_assign},
                               {"__tostring", describe_handle},
                               {"__pairs", iterate_fields},
                               {0}};
    lua_createtable(lua, 0, 8);
    luaL_setfuncs(lua, events, 0);
    if (binding->type->call) luaL_setfuncs(lua, (const luaL_Reg[]){{"__call", binding->type->call}, {0}}, 0);
    lua_pushstring(lua, binding->type->name);
    lua_setfield(lua, -2, "__name");
    lua_pushstring(lua, binding->type->name);
    lua_setfield(lua, -2, "__metatable");
}
