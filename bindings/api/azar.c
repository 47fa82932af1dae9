/* Azar, a generator of random numbers, and smooth noise. */
#include "base/noise.h"
#include "base/random.h"
#include "core/check.h"
#include "core/handle.h"
#include "core/raise.h"

typedef struct Generator {
    Object object;
    lua_Integer seed, draws;
} Generator;

static const ObjectClass generator_class = {
    .size = sizeof(Generator),
    .state_end = sizeof(Generator),
    .defaults = &(const Generator){.seed = 0},
};

static lua_Integer check_whole(Argument value) {
    return check_integer(value, LUA_MININTEGER, LUA_MAXINTEGER);
}

static void get_seed(lua_State *lua, void *self) {
    lua_pushinteger(lua, ((Generator *)self)->seed);
}

static void set_seed(void *self, Argument value) {
    ((Generator *)self)->seed = check_whole(value);
}

static void get_draws(lua_State *lua, void *self) {
    lua_pushinteger(lua, ((Generator *)self)->draws);
}

static void set_draws(void *self, Argument value) {
    ((Generator *)self)->draws = check_whole(value);
}

/* Each draw has a sequence of its own, so it counts as one however many numbers it rejects. */
static Random next_draw(Generator *generator) {
    Random sequence =
        random_skip((Random){random_mix((uint64_t)generator->seed)}, (uint64_t)generator->draws);
    generator->draws = (lua_Integer)((lua_Unsigned)generator->draws + 1);
    return (Random){random_bits(&sequence)};
}

static lua_Integer check_bound(lua_State *lua, int index) {
    int is_whole = 0;
    lua_Integer bound = lua_tointegerx(lua, index, &is_whole);
    if (!is_whole) raise_error(lua, "an Azar takes whole numbers, got %s", luaL_tolstring(lua, index, NULL));
    return bound;
}

static int draw(lua_State *lua) {
    Generator *generator = handle_object(lua, 1);
    int count = lua_gettop(lua) - 1;
    if (count > 2) raise_error(lua, "an Azar takes at most 2 numbers, got %d", count);
    lua_Integer low = count == 2 ? check_bound(lua, 2) : 1, high = count ? check_bound(lua, count + 1) : 1;
    if (count == 1 && high == 0) low = LUA_MININTEGER, high = LUA_MAXINTEGER;
    if (low > high)
        raise_error(lua, "an Azar cannot draw from %lld to %lld: the interval is empty", low, high);
    uint64_t span = (uint64_t)high - (uint64_t)low;
    Random random = next_draw(generator);
    if (count == 0)
        lua_pushnumber(lua, random_between(&random, 0, 1));
    else
        lua_pushinteger(lua, (lua_Integer)((lua_Unsigned)low + random_up_to(&random, span)));
    return 1;
}

static const Type azar_type = {
    .name = "Azar",
    .doc = "A generator of random numbers. Call it as `math.random`: `azar()`, `azar(6)` or `azar(-1, 1)`.",
    .class = &generator_class,
    .call = draw,
    .signature = "fun(m?: integer, n?: integer): integer|number",
    .properties =
        (const Property[]){
            {"semilla", "Chooses the sequence.", VALUE_CUSTOM, .lua_type = "integer", .guesses = "seed",
             .get = get_seed, .set = set_seed},
            {"tiradas", "How many numbers it has given. With `semilla`, it is the whole of its state.",
             VALUE_CUSTOM, .lua_type = "integer", .guesses = "state estado", .get = get_draws,
             .set = set_draws},
            {0},
        },
};

static int create(lua_State *lua) {
    lua_Integer seed = check_whole(argument(lua, 1));
    ((Generator *)handle_create(lua, &azar_type))->seed = seed;
    return 1;
}

static int noise(lua_State *lua) {
    double x = check_number(argument(lua, 1));
    double y = is_absent(argument(lua, 2)) ? 0 : check_number(argument(lua, 2));
    double z = is_absent(argument(lua, 3)) ? 0 : check_number(argument(lua, 3));
    lua_pushnumber(lua, noise_at(x, y, z));
    return 1;
}

const Module azar_module = {
    .title = "Random numbers and noise",
    .types = (const Type *const[]){&azar_type, NULL},
    .functions =
        (const Function[]){
            {"Azar", "semilla: integer", "Azar", "Makes a generator, which leaves `math.random` alone.",
             .call = create},
            {"Ruido", "x: number, y?: number, z?: number", "number",
             "Smooth noise from -1 to 1, with hills about 1 apart. A point always gives the same value.",
             .call = noise},
            {0},
        },
};
