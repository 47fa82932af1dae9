#include "core/lifetime.h"

#include "assets/cache.h"
#include "base/memory.h"
#include "core/bind.h"
#include "core/collector.h"
#include "core/environment.h"
#include "core/scripts.h"
#include "platform/paging.h"
#include "vm/open.h"
#include "vm/watchdog.h"

/* Lua's default speed runs a whole cycle within one frame of a game that spawns. At 4 it still does five
 * units of work for each 16 bytes allocated, where one would keep up, and a cycle spreads over many frames.
 */
enum { COLLECTOR_SPEED = 4 };

static int open_state(lua_State *lua) {
    lua_pushinteger(lua, 0);
    lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_LAST + 1);
    for (int place = REGISTRY_SCOPES; place < REGISTRY_FIRST_METATABLE; place++) {
        lua_newtable(lua);
        lua_rawseti(lua, LUA_REGISTRYINDEX, place);
    }
    vm_open_libraries(lua);
    bind_types(lua);
    environment_open(lua);
    scripts_open(lua);
    FOR_EACH_MODULE (module, runtime_of(lua)->api) {
        if (module->open) module->open(lua);
        lua_settop(lua, 0);
    }
    return 0;
}

Runtime *runtime_create(const Api *api, bool is_host) {
    cache_expire_checks();
    Runtime *runtime = memory_zeroed(1, sizeof *runtime);
    Heap *heap = &runtime->store.heap;
    heap->pages.on_large_chunk = prefer_huge_pages;
    runtime->api = api;
    runtime->is_host = is_host;
    runtime->bindings.heap = heap;
    runtime->collector = heap_zeroed(heap, sizeof(Collector));
    allocator_init(&runtime->allocator, heap);
    runtime->simulation = runtime->live = simulation_create(&runtime->store);
    size_t count = 0;
    while (api->modules[count]) count++;
    runtime->states = heap_zeroed(heap, count * sizeof *runtime->states);
    for (size_t i = 0; i < count; i++)
        if (api->modules[i]->state_size) runtime->states[i] = heap_zeroed(heap, api->modules[i]->state_size);
    runtime->lua = lua_newstate(allocator_allocate, &runtime->allocator);
    if (runtime->lua) {
        *(Runtime **)lua_getextraspace(runtime->lua) = runtime;
        lua_gc(runtime->lua, LUA_GCINC, VM_COLLECTOR_PAUSE, COLLECTOR_SPEED, 0);
        lua_pushcfunction(runtime->lua, open_state);
        if (lua_pcall(runtime->lua, 0, 0, 0) == LUA_OK) return runtime;
        fprintf(stderr, "enginejs: %s\n", lua_tostring(runtime->lua, -1));
    }
    runtime_destroy(runtime);
    return NULL;
}

void runtime_destroy(Runtime *runtime) {
    /* Finalizers of the script run first, while all that they can reach still works. */
    if (runtime->lua) {
        WatchdogScope scope = watchdog_enter(runtime->is_host ? NULL : runtime->lua);
        lua_close(runtime->lua);
        watchdog_leave(scope);
    }
    FOR_EACH_MODULE (module, runtime->api)
        if (module->close) module->close(module_state(runtime, module));
    audio_set_muted(&runtime->live->audio, true);
    store_free(&runtime->store);
    free(runtime);
}
