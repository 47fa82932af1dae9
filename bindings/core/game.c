#include "core/game.h"

#include "base/memory.h"
#include "core/binding.h"
#include "core/environment.h"
#include "core/scripts.h"
#include "core/watchdog.h"
#include "platform/paging.h"

/* Lua's default speed runs a whole cycle within one frame of a game that spawns. At 4 it still does five
 * units of work for each 16 bytes allocated, where one would keep up, and a cycle spreads over many frames.
 */
enum { COLLECTOR_PAUSE = 125, COLLECTOR_SPEED = 4 };

static void add_functions(lua_State *lua, const luaL_Reg *functions) {
    for (; functions && functions->name; functions++) {
        if (lua_getfield(lua, -1, functions->name) != LUA_TNIL)
            luaL_error(lua, "two natives are named '%s'", functions->name);
        lua_pushcfunction(lua, functions->func);
        lua_setfield(lua, -3, functions->name);
        lua_pop(lua, 1);
    }
}

static void add_natives(lua_State *lua) {
    script_require(lua, "enginejs.native");
    FOR_EACH_MODULE (module) {
        add_functions(lua, module->natives);
        if (game_of(lua)->is_host) add_functions(lua, module->host_natives);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_LISTENERS);
    lua_setfield(lua, -2, "listeners");
    lua_pop(lua, 1);
}

static int open_state(lua_State *lua) {
    lua_pushinteger(lua, 0);
    lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_LAST + 1);
    for (int place = REGISTRY_LISTENERS; place < REGISTRY_FIRST_METATABLE; place++) {
        lua_newtable(lua);
        lua_rawseti(lua, LUA_REGISTRYINDEX, place);
    }
    vm_open_libraries(lua);
    bindings_open(lua);
    environment_open(lua);
    scripts_open(lua);
    add_natives(lua);
    FOR_EACH_MODULE (module) {
        if (module->open) module->open(lua);
        lua_settop(lua, 0);
    }
    return 0;
}

Game *game_create(bool is_host) {
    Game *game = memory_zeroed(1, sizeof *game);
    game->is_host = is_host;
    allocator_init(&game->allocator, &game->store.heap);
    game->store.heap.pages.on_large_chunk = prefer_huge_pages;
    game->simulation = game->live = simulation_create(&game->store);
    FOR_EACH_MODULE (module) *array_push(&game->states) = memory_zeroed(1, module->state_size);
    game->lua = lua_newstate(allocator_allocate, &game->allocator);
    if (game->lua) {
        *(Game **)lua_getextraspace(game->lua) = game;
        lua_gc(game->lua, LUA_GCINC, COLLECTOR_PAUSE, COLLECTOR_SPEED, 0);
        lua_pushcfunction(game->lua, open_state);
        if (lua_pcall(game->lua, 0, 0, 0) == LUA_OK) return game;
        fprintf(stderr, "enginejs: %s\n", lua_tostring(game->lua, -1));
    }
    game_destroy(game);
    return NULL;
}

void game_destroy(Game *game) {
    /* Finalizers of the script run first, while all that they can reach still works. */
    if (game->lua) {
        WatchdogScope scope = watchdog_enter(game->is_host ? NULL : game->lua);
        lua_close(game->lua);
        watchdog_leave(scope);
    }
    for (size_t i = 0; all_modules[i]; i++) {
        if (all_modules[i]->close) all_modules[i]->close(game->states.items[i]);
        free(game->states.items[i]);
    }
    if (game_is_rehearsing(game)) simulation_destroy(game->simulation);
    simulation_destroy(game->live);
    bindings_free(game);
    store_free(&game->store);
    array_free(&game->spare_keys);
    array_free(&game->states);
    free(game);
}

void *game_state(const Game *game, const Module *module) {
    size_t index = 0;
    while (all_modules[index] != module) index++;
    return game->states.items[index];
}

bool push_listener(lua_State *lua, const char *name) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_LISTENERS);
    bool found = lua_getfield(lua, -1, name) != LUA_TNIL;
    if (found) lua_copy(lua, -1, -2);
    lua_pop(lua, found ? 1 : 2);
    return found;
}
