/* A Lua state with its scene. A process has one for the host, whose scene is the overlay, and one for each
 * game that it runs. This struct and its store's heap are the whole of it: see core/lifetime.h. */
#pragma once

#include "core/module.h"
#include "vm/allocator.h"
#include "vm/vm.h"

typedef struct Runtime {
    lua_State *lua;
    const Api *api;
    Simulation *simulation; /* The live one; the staging one while a reload runs the script again. */
    Simulation *live;
    bool is_host;
    bool runs_specs; /* A game that may require the host's modules too. */
    bool stepping;
    bool exiting; /* The script has asked to end, with `exit_code`. */
    int exit_code;
    Allocator allocator;
    struct Collector *collector;
    Store store;
    ARRAY(struct Binding *) bindings;
    void **states; /* One for each module. */
} Runtime;

/* Places in the Lua registry. */
enum {
    REGISTRY_LISTENERS = REGISTRY_AFTER_VM, /* g's, by name. */
    REGISTRY_ENGINE_GLOBALS,
    REGISTRY_ENGINE_MODULES,
    REGISTRY_FONTS, /* Each font's handle, held weakly, by the addresses of it and its fallbacks. */
    REGISTRY_FIRST_METATABLE,
};

static inline Runtime *runtime_of(lua_State *lua) {
    return *(Runtime **)lua_getextraspace(lua);
}

static inline Scene *scene_of(lua_State *lua) {
    return &runtime_of(lua)->simulation->scene;
}

/* True while a reload runs the script on a staging scene: nothing may then reach the world outside. */
static inline bool runtime_is_dry_run(const Runtime *runtime) {
    return runtime->simulation != runtime->live;
}

/* The module's `state_size` bytes. */
void *module_state(const Runtime *runtime, const Module *module);

/* Pushes g's listener of that name and returns true, or pushes nothing and returns false. */
bool push_listener(lua_State *lua, const char *name);
