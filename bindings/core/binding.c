#include "core/binding.h"

#include "base/memory.h"
#include "base/suggest.h"
#include "core/check.h"
#include "core/dispatch.h"
#include "core/handle.h"
#include "core/raise.h"

#include <assert.h>
#include <math.h>
#include <string.h>

/* The metatable, on top of the stack, keeps the name alive and so its address valid. */
static Member *add_member(lua_State *lua, Binding *binding, const char *name) {
    lua_pushstring(lua, name);
    const void *key = lua_topointer(lua, -1);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    Member *member = (Member *)member_named(&binding->members, key);
    assert(!member->key && binding->properties.count + binding->functions.count < MEMBER_SLOTS / 2);
    member->key = key;
    return member;
}

static void allow_fast_access(Member *member) {
    const Property *property = member->property;
    bool fills_zero = property->flags & PROPERTY_FILLS_ZERO;
    member->low = INFINITY;
    if (property->locate || (property->get && !fills_zero)) return;
    member->offset = (uint16_t)property->offset;
    if (property->kind == VALUE_OBJECT)
        member->fast_read = FAST_READ_COMPONENT;
    if (property->kind != VALUE_NUMBER) return;
    member->fast_read = fills_zero ? FAST_READ_NONZERO : FAST_READ_NUMBER;
    bool ranged = property->low < property->high;
    member->low = ranged ? property->low : -NUMBER_LIMIT;
    member->high = ranged ? property->high : NUMBER_LIMIT;
    if (property->set || property->changed || property->flags & PROPERTY_READ_ONLY) member->low = INFINITY;
}

static void add_members(lua_State *lua, Binding *binding, const Property *properties,
                        const Function *functions) {
    FOR_EACH_NAMED (Property, property, properties) {
        assert(binding->properties.count < BINDING_PROPERTY_LIMIT);
        Member *member = add_member(lua, binding, property->name);
        member->property = property;
        allow_fast_access(member);
        member->rank = (uint8_t)binding->properties.count;
        if (property->flags & PROPERTY_REQUIRED) binding->required |= (uint64_t)1 << member->rank;
        *array_push(&binding->properties) = property;
    }
    FOR_EACH_NAMED (Function, function, functions) {
        add_member(lua, binding, function->name)->function = function;
        *array_push(&binding->functions) = function;
    }
}

static void bind(lua_State *lua, const Type *type) {
    Game *game = game_of(lua);
    Binding *binding = memory_zeroed(1, sizeof *binding);
    binding->type = type;
    binding->metatable = REGISTRY_FIRST_METATABLE + (int)game->bindings.count;
    *array_push(&game->bindings) = binding;
    if (type->class) store_pool(&game->store, type->class)->script_type = binding;
    dispatch_push_metatable(lua, binding);
    binding->metatable_address = lua_topointer(lua, -1);
    add_members(lua, binding, type->properties, type->methods);
    FOR_EACH_MODULE (module) {
        if (type == &environment_type) add_members(lua, binding, module->properties, module->functions);
        if (type == &transform_type) add_members(lua, binding, module->transform_properties, NULL);
        if (type == &figura_type)
            add_members(lua, binding, module->figure_properties, module->figure_methods);
    }
    lua_rawseti(lua, LUA_REGISTRYINDEX, binding->metatable);
}

/* The busiest types come first, since bindings are found by searching. */
void bindings_open(lua_State *lua) {
    vm_handle_index = dispatch_index;
    vm_handle_assign = dispatch_assign;
    bind(lua, &transform_type);
    bind(lua, &figura_type);
    FOR_EACH_MODULE (module)
        for (const Type *const *type = module->types; type && *type; type++)
            if (*type != &transform_type && *type != &figura_type) bind(lua, *type);
}

void bindings_free(Game *game) {
    for (size_t i = 0; i < game->bindings.count; i++) {
        array_free(&game->bindings.items[i]->properties);
        array_free(&game->bindings.items[i]->functions);
        free(game->bindings.items[i]);
    }
    array_free(&game->bindings);
}

Binding *binding_of(const Game *game, const Type *type) {
    for (size_t i = 0; i < game->bindings.count; i++)
        if (game->bindings.items[i]->type == type) return game->bindings.items[i];
    assert(!"a type is missing from its module's list");
    abort();
}

const Function *binding_find_function(const Game *game, lua_CFunction call, const Type **owner) {
    for (size_t i = 0; call && i < game->bindings.count; i++) {
        const Binding *binding = game->bindings.items[i];
        *owner = binding->type;
        for (size_t j = 0; j < binding->functions.count; j++)
            if (binding->functions.items[j]->call == call) return binding->functions.items[j];
    }
    return NULL;
}

enum { GUESS_SIZE = 32 };

/* Each name that a script might try, and the member that it would mean by it. */
typedef struct Candidates {
    const char *spellings[2 * MEMBER_SLOTS], *meanings[2 * MEMBER_SLOTS];
    char guesses[MEMBER_SLOTS][GUESS_SIZE];
    size_t count, guess_count;
} Candidates;

static void add_candidate(Candidates *candidates, const char *spelling, const char *meaning) {
    candidates->spellings[candidates->count] = spelling;
    candidates->meanings[candidates->count++] = meaning;
}

static void add_guesses(Candidates *candidates, const Property *property) {
    for (const char *words = property->guesses;
         words && *words && candidates->guess_count < MEMBER_SLOTS;) {
        size_t span = strcspn(words, " ");
        char *guess = candidates->guesses[candidates->guess_count++];
        snprintf(guess, GUESS_SIZE, "%.*s", (int)span, words);
        add_candidate(candidates, guess, property->name);
        words += span + (words[span] == ' ');
    }
}

static const char *nearest_name(const Binding *binding, const char *name) {
    Candidates candidates = {.count = 0};
    for (size_t i = 0; i < binding->functions.count; i++)
        add_candidate(&candidates, binding->functions.items[i]->name, binding->functions.items[i]->name);
    for (size_t i = 0; i < binding->properties.count; i++)
        add_candidate(&candidates, binding->properties.items[i]->name, binding->properties.items[i]->name);
    for (size_t i = 0; i < binding->properties.count; i++)
        add_guesses(&candidates, binding->properties.items[i]);
    const char *nearest = suggest_nearest(name, candidates.spellings, candidates.count);
    for (size_t i = 0; i < candidates.count; i++)
        if (candidates.spellings[i] == nearest) return candidates.meanings[i];
    return NULL;
}

void binding_refuse_key(lua_State *lua, const Binding *binding, int index) {
    const char *type = binding->type->name;
    if (lua_type(lua, index) != LUA_TSTRING)
        raise_error(lua, "%s has no field [%.80s]; its fields have names", type,
                    luaL_tolstring(lua, index, NULL));
    const char *name = lua_tostring(lua, index);
    raise_error(lua, "%s has no field '%.80s'%s", type, name,
                push_suggestion(lua, nearest_name(binding, name)));
}
