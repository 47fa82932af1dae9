#include "core/collector.h"

#include "assets/cache.h"
#include "core/handle.h"
#include "platform/paging.h"

enum {
    /* A component's handle is pinned until its owner has been collected. So an image goes in the third cycle
     * after its figure does, not counting one that is already under way. */
    CYCLES_TO_FREE = 4,
    /* A cycle is owed for each growth by this many bytes, plus a share of all that the game has: a cycle of
     * a larger game costs more, and matters less. */
    GROWTH_PER_CYCLE = 4 << 20,
    SHARE_PER_CYCLE = 16,
    /* The work for this much growth is spread over the next turns. Any more is done before the next load. */
    DEFERRED_GROWTH = 24 << 20,
    HEAP_BYTES_PER_STEP = 32 << 10, /* About what a basic step covers, at the speed set in lifetime.c. */
    STEPS_PER_TURN = 16,
    FREED_BYTES_PER_RETURN = 8 << 20,
};

static double heap_bytes(lua_State *lua) {
    return lua_gc(lua, LUA_GCCOUNT) * 1024.0;
}

static size_t held_bytes(lua_State *lua) {
    const Store *store = &runtime_of(lua)->store;
    return cache_held_bytes() + store->surface_bytes + store->field_bytes;
}

static double cycles_for(lua_State *lua, size_t growth) {
    return (double)growth /
           (GROWTH_PER_CYCLE + (heap_bytes(lua) + (double)held_bytes(lua)) / SHARE_PER_CYCLE);
}

static double cycles_per_step(lua_State *lua) {
    return lesser(HEAP_BYTES_PER_STEP / heap_bytes(lua), 1);
}

/* False if the script has stopped the collector, and inside a finalizer. */
static bool may_collect(lua_State *lua) {
    return lua_gc(lua, LUA_GCISRUNNING) == 1;
}

static void note_growth(Collector *collector, lua_State *lua) {
    size_t held = held_bytes(lua);
    if (held > collector->held_bytes) {
        collector->owed += cycles_for(lua, held - collector->held_bytes);
        collector->deferred = cycles_for(lua, DEFERRED_GROWTH);
        collector->useful_cycles = CYCLES_TO_FREE;
    }
    collector->held_bytes = held;
}

/* Takes a basic step. In generational mode that would never reach old objects, so it runs a whole cycle
 * instead, by leaving that mode and entering it again: which is also the only way to learn the mode. */
static void step(Collector *collector, lua_State *lua) {
    collector->generational = lua_gc(lua, LUA_GCINC, 0, 0, 0) == LUA_GCGEN;
    if (collector->generational) lua_gc(lua, LUA_GCGEN, 0, 0);
    collector->owed = greater(collector->owed - (collector->generational ? 1 : cycles_per_step(lua)), 0);
    if (collector->generational || lua_gc(lua, LUA_GCSTEP, 0) == 1) {
        handles_unpin_abandoned(lua);
        if (collector->useful_cycles > 0 && --collector->useful_cycles == 0) collector->owed = 0;
    }
    collector->held_bytes = held_bytes(lua);
}

static bool owes_a_step(const Collector *collector, lua_State *lua, double deferred) {
    return collector->owed - deferred >= (collector->generational ? 1 : cycles_per_step(lua));
}

/* Assets are of all sizes, so the holes that they leave in the C heap are not sure to be filled again. */
static void note_freed(size_t bytes) {
    static size_t freed;
    freed += bytes;
    if (freed < FREED_BYTES_PER_RETURN) return;
    freed = 0;
    return_free_pages();
}

void collector_before_load(lua_State *lua) {
    Collector *collector = runtime_of(lua)->collector;
    bool may_be_overdue = collector->held_bytes != held_bytes(lua) || collector->owed > collector->deferred;
    if (may_be_overdue && may_collect(lua)) {
        note_growth(collector, lua);
        while (owes_a_step(collector, lua, collector->deferred) && may_collect(lua)) step(collector, lua);
    }
    note_freed(cache_make_room());
}

void collector_after_turn(lua_State *lua) {
    Collector *collector = runtime_of(lua)->collector;
    if (held_bytes(lua) > 0 && may_collect(lua)) {
        note_growth(collector, lua);
        for (int i = 0; i < STEPS_PER_TURN && owes_a_step(collector, lua, 0) && may_collect(lua); i++)
            step(collector, lua);
        /* A game may also drop what it holds without loading anything more. */
        if (collector->held_bytes > DEFERRED_GROWTH && !collector->generational && may_collect(lua))
            step(collector, lua);
    }
    note_freed(cache_trim());
}
