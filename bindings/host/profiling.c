/* The profiler, for the host. */
#include "core/module.h"
#include "vm/profiler.h"

static int begin_step(__attribute__((unused)) lua_State *host) {
    profiler_begin_step();
    return 0;
}

static int end_step(__attribute__((unused)) lua_State *host) {
    profiler_end_step();
    return 0;
}

static int stop(__attribute__((unused)) lua_State *host) {
    profiler_stop();
    return 0;
}

static void push_time(lua_State *host, ProfileTime time) {
    lua_createtable(host, 0, 2);
    lua_pushnumber(host, time.seconds);
    lua_setfield(host, -2, "seconds");
    lua_pushinteger(host, (lua_Integer)time.ticks);
    lua_setfield(host, -2, "ticks");
}

static void push_entry(lua_State *host, const ProfileEntry *entry) {
    lua_createtable(host, 0, 6);
    lua_pushfstring(host, "%s:%d:%d:%d", entry->source, entry->line, entry->last_line, entry->instructions);
    lua_setfield(host, -2, "key");
    lua_pushstring(host, entry->source);
    lua_setfield(host, -2, "source");
    lua_pushinteger(host, entry->line);
    lua_setfield(host, -2, "line");
    lua_pushstring(host, *entry->called ? entry->called : NULL);
    lua_setfield(host, -2, "called");
    push_time(host, entry->self);
    lua_setfield(host, -2, "self");
    push_time(host, entry->total);
    lua_setfield(host, -2, "total");
}

static int take(lua_State *host) {
    Profile profile = profiler_take();
    lua_createtable(host, (int)profile.count, 0);
    for (size_t i = 0; i < profile.count; i++) {
        push_entry(host, &profile.entries[i]);
        lua_rawseti(host, -2, (lua_Integer)i + 1);
    }
    push_time(host, profile.sampled);
    return 2;
}

const Module profiling_module = {
    .native_name = "enginejs.host.native.profiling",
    .natives =
        (const luaL_Reg[]){
            {"begin_step", begin_step}, {"end_step", end_step}, {"take", take}, {"stop", stop}, {0}},
};
