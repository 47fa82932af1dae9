#include "core/property.h"

#include "core/check.h"
#include "core/handle.h"
#include "core/raise.h"

#include <assert.h>
#include <string.h>

static void push_blob(lua_State *lua, const Blob *blob) {
    if (blob)
        lua_pushlstring(lua, blob->bytes, blob->size);
    else
        lua_pushnil(lua);
}

static void push_paint(lua_State *lua, const Paint *paint) {
    char text[COLOR_HEX_SIZE];
    if (paint->spelling || paint->color == COLOR_TRANSPARENT) {
        push_blob(lua, paint->spelling);
        return;
    }
    lua_pushlstring(lua, text, color_to_hex(paint->color, text));
}

/* Listeners live in a table of their owner's: g's in the registry, a figure's among its fields. */
static bool push_listener_table(lua_State *lua, void *self, bool create) {
    if (object_class(self) != &settings_class) return handle_push_fields(lua, 1, create);
    return lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_LISTENERS);
}

void property_get_stored(lua_State *lua, const Property *property, void *self) {
    const void *at = (char *)(property->locate ? property->locate(self, false) : self) + property->offset;
    switch (property->kind) {
    case VALUE_NUMBER: lua_pushnumber(lua, *(const double *)at); break;
    case VALUE_INTEGER: lua_pushinteger(lua, *(const int32_t *)at); break;
    case VALUE_SHORT: lua_pushinteger(lua, *(const int16_t *)at); break;
    case VALUE_BOOLEAN: lua_pushboolean(lua, *(const bool *)at); break;
    case VALUE_FLAG: lua_pushboolean(lua, *(const uint8_t *)at & property->bit); break;
    case VALUE_CHOICE: lua_pushstring(lua, property->choices[*(const uint8_t *)at]); break;
    case VALUE_COLOR: push_paint(lua, at); break;
    case VALUE_TEXT: push_blob(lua, *(Blob *const *)at); break;
    case VALUE_OBJECT: handle_push(lua, *(void *const *)at); break;
    case VALUE_LISTENER:
        if (!push_listener_table(lua, self, false)) break;
        lua_getfield(lua, -1, property->name);
        lua_replace(lua, -2);
        break;
    case VALUE_CUSTOM: assert(!"a custom property has a getter");
    }
}

void property_get(lua_State *lua, const Property *property, void *self) {
    if (property->get)
        property->get(lua, self);
    else
        property_get_stored(lua, property, self);
}

/* `text` may be NULL. */
static void store_text(lua_State *lua, void *member, const char *text, size_t length) {
    Blob *blob = NULL;
    memcpy(&blob, member, sizeof(Blob *));
    if (text && blob && blob->size == length && memcmp(blob->bytes, text, length) == 0) return;
    blob = text ? or_out_of_memory(lua, blob_create(&runtime_of(lua)->store, text, length)) : NULL;
    object_assign(member, blob);
    object_release(blob);
}

static void store_paint(Paint *paint, Argument value, bool cleared) {
    if (cleared) {
        store_text(value.lua, (char *)paint + offsetof(Paint, spelling), NULL, 0);
        paint->color = COLOR_TRANSPARENT;
        return;
    }
    Store *store = &runtime_of(value.lua)->store;
    size_t length = 0;
    const char *text = vm_type(value.lua, value.index) == LUA_TSTRING ? check_string(value, &length) : NULL;
    if (text && paint_set_text(paint, store, text, length)) return;
    Color color = check_color(value);
    if (text || !paint_set_color(paint, store, color)) raise_error(value.lua, "out of memory");
}

static void store_listener(void *self, Argument value) {
    if (!is_absent(value)) check_function(value);
    push_listener_table(value.lua, self, true);
    lua_pushvalue(value.lua, value.index);
    lua_setfield(value.lua, -2, value.property->name);
    lua_pop(value.lua, 1);
}

static void store_number(void *at, Argument value) {
    const Property *property = value.property;
    bool ranged = property->low < property->high;
    if (property->flags & PROPERTY_CLAMPED)
        *(double *)at = clamp(check_number(value), property->low, property->high);
    else if (property->kind == VALUE_NUMBER)
        *(double *)at = ranged ? check_between(value, property->low, property->high) : check_number(value);
    else
        *(int32_t *)at = (int32_t)check_integer(value, ranged ? (lua_Integer)property->low : INT32_MIN,
                                                ranged ? (lua_Integer)property->high : INT32_MAX);
}

void property_set_stored(void *self, Argument value) {
    const Property *property = value.property;
    char *base = property->locate ? or_out_of_memory(value.lua, property->locate(self, true)) : self;
    void *at = base + property->offset;
    bool is_false = lua_isboolean(value.lua, value.index) && !lua_toboolean(value.lua, value.index);
    bool cleared = property->flags & PROPERTY_OPTIONAL && (is_absent(value) || is_false);
    switch (property->kind) {
    case VALUE_NUMBER:
    case VALUE_INTEGER: store_number(at, value); break;
    case VALUE_SHORT: *(int16_t *)at = (int16_t)check_integer(value, INT16_MIN, INT16_MAX); break;
    case VALUE_BOOLEAN: *(bool *)at = check_boolean(value); break;
    case VALUE_FLAG:
        *(uint8_t *)at = (*(uint8_t *)at & ~property->bit) | (check_boolean(value) ? property->bit : 0);
        break;
    case VALUE_CHOICE: *(uint8_t *)at = (uint8_t)check_choice(value, property->choices); break;
    case VALUE_COLOR: store_paint(at, value, cleared); break;
    case VALUE_TEXT: {
        size_t length = 0;
        const char *text = cleared ? NULL : check_string(value, &length);
        store_text(value.lua, at, text, length);
        break;
    }
    case VALUE_OBJECT: object_assign(at, cleared ? NULL : check_component(value, property->type)); break;
    case VALUE_LISTENER: store_listener(self, value); break;
    case VALUE_CUSTOM: assert(!"a writable custom property has a setter");
    }
}

void property_set(void *self, Argument value) {
    const Property *property = value.property;
    if (property->flags & PROPERTY_READ_ONLY)
        raise_error(value.lua, "%s.%s is read-only", value.type->name, property->name);
    store_note_edit(&runtime_of(value.lua)->store, self);
    if (property->set)
        property->set(self, value);
    else
        property_set_stored(self, value);
    if (property->changed) property->changed(value.lua, self);
}

void property_set_named(lua_State *lua, const Type *type, const char *name, int index) {
    index = lua_absindex(lua, index);
    lua_pushstring(lua, name);
    const Member *member = member_named(&binding_of(runtime_of(lua), type)->members, lua_topointer(lua, -1));
    lua_pop(lua, 1);
    assert(member->property);
    property_set(handle_object(lua, 1), (Argument){lua, index, type, member->property});
}

static void copy_script_field(lua_State *lua) {
    handle_push_fields(lua, 1, true);
    lua_pushvalue(lua, -3);
    lua_rotate(lua, -3, -1);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

void construct_from(lua_State *lua, const Type *type, int table) {
    const Binding *binding = binding_of(runtime_of(lua), type);
    int top = lua_gettop(lua), slots[BINDING_PROPERTY_LIMIT];
    uint64_t given = 0;
    luaL_checkstack(lua, BINDING_PROPERTY_LIMIT + LUA_MINSTACK, NULL);
    vm_set_handle_site(lua, 1, vm_site(lua, table));
    vm_trace_construction(lua, 1, table);
    lua_pushnil(lua);
    while (lua_istable(lua, table) && lua_next(lua, table)) {
        const Member *member = member_named(&binding->members, lua_topointer(lua, -2));
        if (member->property) {
            given |= (uint64_t)1 << member->rank;
            lua_insert(lua, -2);
            slots[member->rank] = lua_gettop(lua) - 1;
        } else if (type->open && !member->function) {
            copy_script_field(lua);
        } else {
            binding_refuse_key(lua, binding, lua_gettop(lua) - 1);
        }
    }
    lua_pushnil(lua);
    int nothing = lua_gettop(lua);
    void *self = handle_object(lua, 1);
    for (uint64_t left = given | binding->required; left; left &= left - 1) {
        int rank = __builtin_ctzll(left);
        int index = given >> rank & 1 ? slots[rank] : nothing;
        property_set(self, (Argument){lua, index, type, binding->properties.items[rank]});
    }
    lua_settop(lua, top);
}

void *construct(lua_State *lua, const Type *type) {
    if (!lua_isnoneornil(lua, 1)) check_table(argument(lua, 1));
    lua_settop(lua, 1);
    void *self = handle_create(lua, type);
    lua_insert(lua, 1);
    construct_from(lua, type, 2);
    lua_settop(lua, 1);
    return self;
}

void *construct_positional(lua_State *lua, const Type *type, const char *const *names) {
    if (lua_istable(lua, 1)) return construct(lua, type);
    int count = 0;
    while (names[count]) count++;
    lua_settop(lua, count);
    void *self = handle_create(lua, type);
    lua_insert(lua, 1);
    for (int i = 0; i < count; i++) property_set_named(lua, type, names[i], i + 2);
    lua_settop(lua, 1);
    return self;
}
