#include "core/binding.h"

#include "base/suggest.h"
#include "core/raise.h"

#include <assert.h>
#include <string.h>

Binding *binding_of(Runtime *runtime, const Type *type) {
    if (type->class) return store_pool(&runtime->store, type->class)->script_type;
    for (size_t i = 0; i < runtime->bindings.count; i++)
        if (runtime->bindings.items[i]->type == type) return runtime->bindings.items[i];
    assert(!"a type is missing from its module's list");
    abort();
}

const Function *binding_find_function(const Runtime *runtime, lua_CFunction call, const Type **owner) {
    for (size_t i = 0; call && i < runtime->bindings.count; i++) {
        const Binding *binding = runtime->bindings.items[i];
        *owner = binding->type;
        for (size_t j = 0; j < binding->functions.count; j++)
            if (binding->functions.items[j]->call == call) return binding->functions.items[j];
    }
    return NULL;
}

int own_field_named(lua_State *lua, const Type *type, const void *self, int index, Property *property) {
    if (!type->own_fields || lua_type(lua, index) != LUA_TSTRING) return -1;
    const char *name = lua_tostring(lua, index);
    for (int i = 0; own_field_at(type, self, (size_t)i, property); i++)
        if (strcmp(property->name, name) == 0) return i;
    return -1;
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

static void add_guesses(Candidates *candidates, const char *words, const char *meaning) {
    while (words && *words && candidates->guess_count < MEMBER_SLOTS) {
        size_t span = strcspn(words, " ");
        char *guess = candidates->guesses[candidates->guess_count++];
        snprintf(guess, GUESS_SIZE, "%.*s", (int)span, words);
        add_candidate(candidates, guess, meaning);
        words += span + (words[span] == ' ');
    }
}

static const char *nearest_name(const Binding *binding, const void *self, const char *name) {
    Candidates candidates = {.count = 0};
    Property own;
    for (size_t i = 0; own_field_at(binding->type, self, i, &own); i++)
        add_candidate(&candidates, own.name, own.name);
    for (size_t i = 0; i < binding->functions.count; i++)
        add_candidate(&candidates, binding->functions.items[i]->name, binding->functions.items[i]->name);
    for (size_t i = 0; i < binding->properties.count; i++)
        add_candidate(&candidates, binding->properties.items[i]->name, binding->properties.items[i]->name);
    for (size_t i = 0; i < binding->properties.count; i++)
        add_guesses(&candidates, binding->properties.items[i]->guesses, binding->properties.items[i]->name);
    for (size_t i = 0; i < binding->functions.count; i++)
        add_guesses(&candidates, binding->functions.items[i]->guesses, binding->functions.items[i]->name);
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
    FOR_EACH_NAMED (Advice, advice, binding->type->advice)
        if (strcmp(advice->name, name) == 0)
            raise_error(lua, "%s has no field '%s'; %s", type, name, advice->text);
    const void *self = binding->type->own_fields ? *(void **)lua_touserdata(lua, 1) : NULL;
    raise_error(lua, "%s has no field '%.80s'%s", type, name,
                push_suggestion(lua, nearest_name(binding, self, name)));
}
