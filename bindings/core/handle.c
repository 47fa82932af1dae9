#include "core/handle.h"

#include "core/binding.h"
#include "core/raise.h"

static void push_userdata(lua_State *lua, const Binding *binding) {
    runtime_of(lua)->allocator.expects_handle = true;
    lua_newuserdatauv(lua, HANDLE_PAYLOAD_SIZE, handle_has_user_value(binding->type));
    lua_rawgeti(lua, LUA_REGISTRYINDEX, binding->metatable);
    lua_setmetatable(lua, -2);
}

/* Pushes the table that has the pin, and returns the pin's index in it. */
static int push_pin_table(lua_State *lua, uint32_t key) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, pin_table_place(key));
    return pin_index(key);
}

void handle_push_empty(lua_State *lua, const Type *type) {
    Runtime *runtime = runtime_of(lua);
    if (runtime->store.abandoned.count) handles_unpin_abandoned(lua);
    push_userdata(lua, binding_of(runtime, type));
}

void *handle_adopt(lua_State *lua, void *object) {
    return *(void **)lua_touserdata(lua, -1) = or_out_of_memory(lua, object);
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
        lua_rawgeti(lua, -1, push_pin_table(lua, header->script_key));
        lua_replace(lua, -2);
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

/* Making a table can run a finalizer, which may itself pin. */
static void add_pin_table(lua_State *lua) {
    lua_createtable(lua, PINS_PER_TABLE, 0);
    Runtime *runtime = runtime_of(lua);
    lua_rawseti(lua, LUA_REGISTRYINDEX, pin_table_place(runtime->pin_tables * PINS_PER_TABLE));
    runtime->pin_tables++;
}

void handle_pin(lua_State *lua, int index) {
    Object *object = handle_object(lua, index);
    Runtime *runtime = runtime_of(lua);
    if (!object->script_key && runtime->last_key + 1 >= runtime->pin_tables * PINS_PER_TABLE)
        add_pin_table(lua);
    if (object->script_key) return;
    uint32_t key = runtime->spare_keys.count ? runtime->spare_keys.items[--runtime->spare_keys.count]
                                             : ++runtime->last_key;
    index = lua_absindex(lua, index);
    int place = push_pin_table(lua, key);
    lua_pushvalue(lua, index);
    lua_rawseti(lua, -2, place);
    lua_pop(lua, 1);
    object->script_key = key;
    /* The engine may not take a reference after all. */
    if (object->references == 1) *array_push(&runtime->store.abandoned) = object;
}

/* Nothing is allocated here, so no listed object can be collected before the list is empty. */
void handles_unpin_abandoned(lua_State *lua) {
    Runtime *runtime = runtime_of(lua);
    for (size_t i = 0; i < runtime->store.abandoned.count; i++) {
        Object *object = runtime->store.abandoned.items[i];
        if (object->references > 1 || !object->script_key) continue;
        int place = push_pin_table(lua, object->script_key);
        lua_pushnil(lua);
        lua_rawseti(lua, -2, place);
        lua_pop(lua, 1);
        *array_push(&runtime->spare_keys) = object->script_key;
        object->script_key = 0;
    }
    runtime->store.abandoned.count = 0;
}

bool handle_push_fields(lua_State *lua, int index, bool create) {
    if (lua_getiuservalue(lua, index, 1) == LUA_TTABLE) return true;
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
