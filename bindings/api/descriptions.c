/* Private copies of the tables that describe a menu, by which it tells that they have not changed. */
#include "api/imagen.h"
#include "assets/cache.h"
#include "core/handle.h"
#include "scene/picture.h"

enum { DEPTH_LIMIT = 100 };

extern const Module descriptions_module;

/* The field whose value is the script's own, and is known by its identity. */
static const void *push_opaque_name(lua_State *lua) {
    lua_pushliteral(lua, "valor");
    return lua_topointer(lua, -1);
}

static bool is_named(const VmSlot *key, const void *name) {
    return key->tag == VM_SHORT_STRING && key->object == name;
}

static const Picture *picture_in(const VmSlot *slot) {
    const void *object = vm_slot_object(slot);
    return object && object_class(object) == &picture_class ? object : NULL;
}

/* Whether the table's metatable would make a copy of it read otherwise, lose its parts or be finalized. */
static bool has_behaviour(lua_State *lua, int table) {
    static const char *const names[] = {"__index", "__mode", "__gc"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (luaL_getmetafield(lua, table, names[i]) != LUA_TNIL) return true;
    return false;
}

/* Replaces the value on top of the stack with its copy. False, with more on the stack, if it has none. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than DEPTH_LIMIT. */
static bool copy_top(lua_State *lua, const void *opaque, int depth) {
    int source = lua_gettop(lua), copy = source + 1;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    const Picture *picture = picture_in(vm_slot(lua, source));
    if (picture) {
        if (picture->sprite || picture->surface) return false;
        handle_push_empty(lua, &imagen_type);
        handle_adopt(lua, object_clone(picture));
    } else {
        if (!lua_istable(lua, source)) return true;
        if (depth == DEPTH_LIMIT || has_behaviour(lua, source)) return false;
        lua_newtable(lua);
        vm_assign_table(lua, copy, source);
        for (size_t place = 0; place < vm_table_places(vm_table(lua, copy)); place++) {
            VmSlot key;
            const VmSlot *value = vm_table_entry(vm_table(lua, copy), place, &key);
            if (!value || is_named(&key, opaque) || !(value->tag == VM_TABLE || picture_in(value))) continue;
            vm_push_slot(lua, &key);
            vm_push_slot(lua, value);
            if (!copy_top(lua, opaque, depth + 1)) return false;
            lua_rawset(lua, copy);
        }
        if (lua_getmetatable(lua, source)) lua_setmetatable(lua, copy);
    }
    lua_replace(lua, source);
    return true;
}

static int copy(lua_State *lua) {
    const void *opaque = push_opaque_name(lua);
    lua_pushvalue(lua, 1);
    return copy_top(lua, opaque, 0);
}

static bool are_equal(const VmSlot *a, const VmSlot *b) {
    if (vm_slot_type(a) == LUA_TNIL) return vm_slot_type(b) == LUA_TNIL;
    if (a->tag != b->tag) return false;
    if (vm_slot_type(a) == LUA_TBOOLEAN) return true;
    if (vm_slot_type(a) == LUA_TNUMBER) return a->integer == b->integer;
    if (a->object == b->object) return true;
    if (vm_slot_type(a) != LUA_TSTRING) return false;
    size_t length = 0, other_length = 0;
    const char *text = vm_slot_text(a, &length), *other = vm_slot_text(b, &other_length);
    return length == other_length && memcmp(text, other, length) == 0;
}

static const void *metatable_of(lua_State *lua, const VmSlot *table) {
    vm_push_slot(lua, table);
    const void *metatable = lua_getmetatable(lua, -1) ? vm_table(lua, -1) : NULL;
    lua_pop(lua, metatable ? 2 : 1);
    return metatable;
}

/* For each function that is another now, pushes the copy's table, the key and that function. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the copy. */
static bool are_alike(lua_State *lua, VmSlot copy, VmSlot value, const void *opaque) {
    size_t places = vm_table_places(copy.object);
    if (places != vm_table_places(value.object) || metatable_of(lua, &copy) != metatable_of(lua, &value))
        return false;
    for (size_t place = 0; place < places; place++) {
        VmSlot key, other_key;
        const VmSlot *old = vm_table_entry(copy.object, place, &key),
                     *new = vm_table_entry(value.object, place, &other_key);
        if (!old && !new) continue;
        if (!old || !new || !are_equal(&key, &other_key)) return false;
        if (are_equal(old, new)) continue;
        if (is_named(&key, opaque) || vm_slot_type(old) != vm_slot_type(new)) return false;
        if (old->tag == VM_TABLE) {
            if (!are_alike(lua, *old, *new, opaque)) return false;
        } else if (vm_slot_type(old) == LUA_TFUNCTION) {
            if (!lua_checkstack(lua, LUA_MINSTACK)) return false;
            vm_push_slot(lua, &copy);
            vm_push_slot(lua, &key);
            vm_push_slot(lua, new);
        } else {
            const Picture *was = picture_in(old), *is = picture_in(new);
            if (!was || !is || memcmp(&was->object + 1, &is->object + 1, sizeof *is - sizeof(Object)) != 0)
                return false;
        }
    }
    return true;
}

static int follow(lua_State *lua) {
    lua_settop(lua, 2);
    const void *opaque = push_opaque_name(lua);
    bool alike = lua_istable(lua, 1) && lua_istable(lua, 2) &&
                 are_alike(lua, *vm_slot(lua, 1), *vm_slot(lua, 2), opaque);
    for (; alike && lua_gettop(lua) > 3; lua_pop(lua, 1)) lua_rawset(lua, -3);
    lua_settop(lua, 0);
    lua_pushboolean(lua, alike);
    return 1;
}

static int note(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    bool changed = false;
    for (int i = 1; i < vm_argument_count(lua); i++) {
        if (are_equal(vm_item(vm_table(lua, 1), i), vm_slot(lua, i + 1))) continue;
        lua_pushvalue(lua, i + 1);
        lua_rawseti(lua, 1, i);
        changed = true;
    }
    lua_pushboolean(lua, changed);
    return 1;
}

static uint64_t *reloads_of(lua_State *lua) {
    return module_state(runtime_of(lua), &descriptions_module);
}

static void count_reload(lua_State *lua) {
    ++*reloads_of(lua);
}

static int revision(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)cache_loads() + (lua_Integer)*reloads_of(lua));
    return 1;
}

const Module descriptions_module = {
    .native_name = "enginejs.shared.native.descriptions",
    .natives =
        (const luaL_Reg[]){{"copy", copy}, {"follow", follow}, {"note", note}, {"revision", revision}, {0}},
    .state_size = sizeof(uint64_t),
    .on_reload = count_reload,
};
