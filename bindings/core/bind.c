#include "core/bind.h"

#include "core/check.h"
#include "core/dispatch.h"

#include <assert.h>

/* The metatable, on top of the stack, keeps the name alive and so its address valid. */
static Member *add_member(lua_State *lua, Binding *binding, const char *name) {
    lua_pushstring(lua, name);
    const void *key = lua_topointer(lua, -1);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    Member *member = (Member *)member_named(&binding->members, key);
    if (member->key) luaL_error(lua, "the engine declares '%s' twice on one type", name);
    assert(binding->properties.count + binding->functions.count < MEMBER_SLOTS / 2);
    member->key = key;
    return member;
}

static FastRead fast_read_of(const Property *property) {
    if (property->flags & PROPERTY_FILLS_ZERO) return property->locate ? FAST_READ_NONE : FAST_READ_NONZERO;
    if (property->get) return FAST_READ_NONE;
    if (property->kind == VALUE_NUMBER) return property->locate ? FAST_READ_LOCATED : FAST_READ_NUMBER;
    return property->kind == VALUE_OBJECT && !property->locate ? FAST_READ_COMPONENT : FAST_READ_NONE;
}

static FastWrite fast_write_of(const Property *property) {
    if (property->guard_offset) return FAST_WRITE_GUARDED;
    if (property->set || property->changed || property->flags & PROPERTY_READ_ONLY) return FAST_WRITE_NONE;
    if (property->kind == VALUE_NUMBER) return property->locate ? FAST_WRITE_LOCATED : FAST_WRITE_NUMBER;
    if (property->kind == VALUE_SHORT) return FAST_WRITE_SHORT;
    return property->kind == VALUE_COLOR ? FAST_WRITE_COLOR : FAST_WRITE_NONE;
}

static void allow_fast_access(Member *member) {
    const Property *property = member->property;
    bool ranged = property->low < property->high, is_short = property->kind == VALUE_SHORT;
    member->fast_read = (uint8_t)fast_read_of(property);
    member->fast_write = (uint8_t)fast_write_of(property);
    member->guard_offset = property->guard_offset;
    member->guard_value = property->guard_value;
    member->locate = property->locate;
    member->offset = (uint16_t)property->offset;
    member->low = is_short ? INT16_MIN : ranged ? property->low : -NUMBER_LIMIT;
    member->high = is_short ? INT16_MAX : ranged ? property->high : NUMBER_LIMIT;
}

static bool is_left_out(const Type *type, const char *name) {
    for (const char *const *left_out = type->is_transform_without; left_out && *left_out; left_out++)
        if (strcmp(*left_out, name) == 0) return true;
    return false;
}

static void add_members(lua_State *lua, Binding *binding, const Property *properties,
                        const Function *functions) {
    FOR_EACH_NAMED (Property, property, properties) {
        if (is_left_out(binding->type, property->name)) continue;
        assert(binding->properties.count < BINDING_PROPERTY_LIMIT);
        Member *member = add_member(lua, binding, property->name);
        member->property = property;
        allow_fast_access(member);
        member->rank = (uint8_t)binding->properties.count;
        if (property->flags & PROPERTY_REQUIRED) binding->required |= (uint64_t)1 << member->rank;
        *array_push(&binding->properties) = property;
    }
    FOR_EACH_NAMED (Function, function, functions) {
        Member *member = add_member(lua, binding, function->name);
        member->function = function;
        member->call = function->call;
        if (function->call) member->fast_read = FAST_READ_METHOD;
        *array_push(&binding->functions) = function;
    }
}

static void bind(lua_State *lua, const Type *type) {
    Runtime *runtime = runtime_of(lua);
    Binding *binding = heap_zeroed(&runtime->store.heap, sizeof *binding);
    binding->properties.heap = binding->functions.heap = &runtime->store.heap;
    binding->type = type;
    binding->members.is_open = type->open;
    binding->metatable = REGISTRY_FIRST_METATABLE + (int)runtime->bindings.count;
    *array_push(&runtime->bindings) = binding;
    if (type->class) store_pool(&runtime->store, type->class)->script_type = binding;
    dispatch_push_metatable(lua, binding);
    binding->metatable_address = lua_topointer(lua, -1);
    const Type *base = type->is_transform_without ? runtime->api->transform : type;
    add_members(lua, binding, base->properties, type->methods);
    FOR_EACH_MODULE (module, runtime_of(lua)->api) {
        if (type == runtime->api->environment)
            add_members(lua, binding, module->properties, module->functions);
        if (base == runtime->api->transform) add_members(lua, binding, module->transform_properties, NULL);
        if (type == module->extends) add_members(lua, binding, NULL, module->methods);
        if (type == runtime->api->figure)
            add_members(lua, binding, module->figure_properties, module->figure_methods);
    }
    lua_rawseti(lua, LUA_REGISTRYINDEX, binding->metatable);
}

/* The busiest types come first, since bindings are found by searching. */
void bind_types(lua_State *lua) {
    const Api *api = runtime_of(lua)->api;
    vm_handle_index = dispatch_index;
    bind(lua, api->transform);
    bind(lua, api->figure);
    FOR_EACH_MODULE (module, runtime_of(lua)->api)
        for (const Type *const *type = module->types; type && *type; type++)
            if (*type != api->transform && *type != api->figure) bind(lua, *type);
}
