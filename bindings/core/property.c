#include "core/property.h"

#include "core/check.h"
#include "core/handle.h"
#include "core/raise.h"
#include "vm/literals.h"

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
    bool cleared = property->flags & PROPERTY_OPTIONAL && !lua_toboolean(value.lua, value.index);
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

static const Member *member_of_key(const Binding *binding, const VmSlot *key) {
    return member_named(&binding->members, key->tag == VM_SHORT_STRING ? key->object : NULL);
}

/* `names` is the room to make for them, which spares the table its growth. */
static void copy_script_fields(lua_State *lua, const Binding *binding, const VmTable *table, int names) {
    int top = vm_argument_count(lua);
    if (!handle_push_fields(lua, 1, false)) {
        lua_createtable(lua, 0, names);
        lua_pushvalue(lua, -1);
        lua_setiuservalue(lua, 1, 1);
    }
    for (size_t place = 0; place < vm_table_places(table); place++) {
        VmSlot key;
        const VmSlot *value = vm_table_entry(table, place, &key);
        if (!value || member_of_key(binding, &key)->key) continue;
        vm_push_slot(lua, &key);
        vm_push_slot(lua, value);
        lua_rawset(lua, -3);
    }
    vm_keep(lua, top);
}

/* What a constructor's table gives: for each rank whose bit is set, the place of that property. */
typedef struct GivenProperties {
    uint64_t ranks;
    uint32_t places[BINDING_PROPERTY_LIMIT];
    const Member *members[BINDING_PROPERTY_LIMIT];
} GivenProperties;

/* Notes the properties, and copies the script's own fields. */
static void sort_fields(lua_State *lua, const Binding *binding, const VmTable *table,
                        GivenProperties *given) {
    int own = 0, names = 0;
    for (size_t place = 0, count = vm_table_places(table); place < count; place++) {
        VmSlot key;
        if (!vm_table_entry(table, place, &key)) continue;
        const Member *member = member_of_key(binding, &key);
        if (member->property) {
            given->ranks |= (uint64_t)1 << member->rank;
            given->places[member->rank] = (uint32_t)place;
            given->members[member->rank] = member;
        } else if (binding->type->open && !member->function) {
            own++, names += key.tag == VM_SHORT_STRING;
        } else {
            vm_push_slot(lua, &key);
            binding_refuse_key(lua, binding, lua_gettop(lua));
        }
    }
    if (own) copy_script_fields(lua, binding, table, names == own ? names : 0);
}

static bool store_plain_number(void *self, const Member *member, const VmSlot *value) {
    double number = 0;
    if (member->fast_write != FAST_WRITE_NUMBER || !vm_slot_number(value, member->high, &number) ||
        number < member->low)
        return false;
    *(double *)(void *)((char *)self + member->offset) = number;
    return true;
}

/* Each value is read when its turn comes, since a setter may run a finalizer that changes the table. */
static void construct_from(lua_State *lua, const Type *type, int index) {
    static const VmSlot nothing = {.tag = LUA_TNIL};
    const Binding *binding = binding_of(runtime_of(lua), type);
    const VmTable *table = vm_type(lua, index) == LUA_TTABLE ? vm_table(lua, index) : NULL;
    GivenProperties given;
    given.ranks = 0;
    if (table) {
        vm_set_handle_site(lua, 1, vm_site(lua, index));
        vm_trace_construction(lua, 1, index);
        sort_fields(lua, binding, table, &given);
    }
    int top = vm_argument_count(lua);
    void *self = handle_object(lua, 1);
    for (uint64_t left = given.ranks | binding->required; left; left &= left - 1) {
        int rank = __builtin_ctzll(left);
        VmSlot key;
        bool is_given = given.ranks >> rank & 1 && given.places[rank] < vm_table_places(table);
        const VmSlot *value = is_given ? vm_table_entry(table, given.places[rank], &key) : NULL;
        if (value && store_plain_number(self, given.members[rank], value)) continue;
        vm_push_slot(lua, value ? value : &nothing);
        property_set(self, (Argument){lua, top + 1, type, binding->properties.items[rank]});
        vm_keep(lua, top);
    }
}

void construct_new(lua_State *lua, const Type *type) {
    vm_push_slot(lua, vm_slot(lua, 1));
    vm_slot_copy(vm_slot(lua, 1), vm_slot(lua, -2));
    int table = vm_argument_count(lua);
    construct_from(lua, type, table);
    if (!vm_is_absent(lua, table)) vm_discard_literal(lua, table);
    vm_keep(lua, 1);
}

void *construct(lua_State *lua, const Type *type) {
    if (!is_absent(argument(lua, 1))) check_table(argument(lua, 1));
    if (vm_argument_count(lua) != 1) lua_settop(lua, 1);
    void *self = handle_create(lua, type);
    construct_new(lua, type);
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
