#include "core/handle.h"

#include "core/binding.h"
#include "core/raise.h"
#include "vm/handles.h"

static void push_userdata(lua_State *lua, const Binding *binding) {
    vm_push_handle(lua, binding->metatable_address, handle_has_user_value(binding->type));
}

void handle_push_empty(lua_State *lua, const Type *type) {
    Runtime *runtime = runtime_of(lua);
    if (runtime->store.abandoned.count) handles_unpin_abandoned(lua);
    push_userdata(lua, binding_of(runtime, type));
}

void *handle_adopt(lua_State *lua, void *object) {
    return *vm_payload(vm_slot(lua, -1)->object) = or_out_of_memory(lua, object);
}

void *handle_create(lua_State *lua, const Type *type) {
    handle_push_empty(lua, type);
    return handle_adopt(lua, object_create(&runtime_of(lua)->store, type->class));
}

void handle_push(lua_State *lua, void *object) {
    const Object *header = object;
    if (!header) {
        lua_pushnil(lua);
    } else if (header->script_key) {
        vm_push_slot(lua, pins_slot(&runtime_of(lua)->allocator.pins, header->script_key));
    } else {
        /* Retained first: making the handle may run a finalizer that drops the engine's reference. */
        object_retain(object);
        push_userdata(lua, binding_of_object(object));
        handle_adopt(lua, object);
        handle_pin(lua, -1);
    }
}

void handle_push_view(lua_State *lua, int owner, const Type *view) {
    owner = lua_absindex(lua, owner);
    if (lua_getiuservalue(lua, owner, 1) == LUA_TUSERDATA) return;
    lua_pop(lua, 1);
    push_userdata(lua, binding_of(runtime_of(lua), view));
    handle_adopt(lua, object_retain(handle_object(lua, owner)));
    lua_pushvalue(lua, owner);
    lua_setiuservalue(lua, -2, 1);
    lua_pushvalue(lua, -1);
    lua_setiuservalue(lua, owner, 1);
}

const Type *handle_type(lua_State *lua, int index) {
    if (lua_type(lua, index) != LUA_TUSERDATA || !lua_getmetatable(lua, index)) return NULL;
    const void *metatable = lua_topointer(lua, -1);
    lua_pop(lua, 1);
    const Runtime *runtime = runtime_of(lua);
    for (size_t i = 0; i < runtime->bindings.count; i++)
        if (runtime->bindings.items[i]->metatable_address == metatable)
            return runtime->bindings.items[i]->type;
    return NULL;
}

void handle_pin(lua_State *lua, int index) {
    Object *object = handle_object(lua, index);
    if (object->script_key) return;
    vm_pin(lua, index, object);
    /* The engine may not take a reference after all. */
    if (object->references == 1) *array_push(&runtime_of(lua)->store.abandoned) = object;
}

/* Nothing is allocated here, so no listed object can be collected before the list is empty. */
void handles_unpin_abandoned(lua_State *lua) {
    Store *store = &runtime_of(lua)->store;
    for (size_t i = 0; i < store->abandoned.count; i++) {
        Object *object = store->abandoned.items[i];
        if (object->references == 1 && object->script_key) vm_unpin(lua, object);
    }
    store->abandoned.count = 0;
}

bool handle_push_fields(lua_State *lua, int index, bool create) {
    vm_push_slot(lua, handle_user_value(lua, index));
    if (vm_type(lua, -1) == LUA_TTABLE) return true;
    if (!create) return false;
    lua_pop(lua, 1);
    index = lua_absindex(lua, index);
    lua_newtable(lua);
    lua_pushvalue(lua, -1);
    lua_setiuservalue(lua, index, 1);
    return true;
}

bool push_figure_listener(lua_State *lua, Figure *figure, const char *name) {
    int top = lua_gettop(lua);
    handle_push(lua, figure);
    bool found = handle_push_fields(lua, -1, false) && lua_getfield(lua, -1, name) != LUA_TNIL;
    if (found) lua_copy(lua, -1, top + 1);
    lua_settop(lua, top + found);
    return found;
}
