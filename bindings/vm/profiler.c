#include "vm/internals.h"

#include "vm/profiler.h"

#include "base/array.h"
#include "base/maths.h"
#include "platform/clock.h"
#include "platform/ticker.h"
#include "vm/sampling.h"
#include "vm/vm.h"

#include <stdio.h>

#define TICK_SECONDS 0.0002

enum {
    EXACT_FRAMES = 2000, /* Timing gives way to sampling once a step's samples have visited this many. */
    DEPTH_LIMIT = 2000,  /* One sample visits no more. */
    ENTRY_LIMIT = 1 << 14,
    BUCKETS = 1 << 10,
};

/* The threads that wait for the running coroutine, innermost first. The links are on the C stack. */
typedef struct Resumer {
    lua_State *lua;
    const struct Resumer *outer;
} Resumer;

static struct {
    enum { IDLE, TIMING, SAMPLING } mode;
    double since;      /* When the game last went on, after a sample. */
    double clock_cost; /* What reading the clock adds to each interval. */
    size_t frames;
    uint64_t samples;
    Ticker *ticker;
    const Resumer *resumer;
    int (*resume)(lua_State *, lua_State *, int, int *);
    ARRAY(ProfileEntry) entries;
    size_t buckets[BUCKETS];
    ProfileTime sampled;
} profiler;

/* NULL unless the call is of one of the game's Lua functions. */
static ProfileEntry *entry_of(const CallInfo *call) {
    const Proto *code = isLua(call) ? ci_func(call)->p : NULL;
    const char *source = code && code->source ? getstr(code->source) : NULL;
    if (!source || vm_is_engine_source(source)) return NULL;
    size_t *bucket = &profiler.buckets[((size_t)code->linedefined * 31 + (size_t)code->sizecode) % BUCKETS];
    for (size_t place = *bucket; place; place = profiler.entries.items[place - 1].next) {
        ProfileEntry *entry = &profiler.entries.items[place - 1];
        if (entry->line == code->linedefined && entry->last_line == code->lastlinedefined &&
            entry->instructions == code->sizecode &&
            strncmp(entry->source, source, sizeof entry->source - 1) == 0)
            return entry;
    }
    if (profiler.entries.count == ENTRY_LIMIT) return NULL;
    ProfileEntry *entry = array_push(&profiler.entries);
    *entry = (ProfileEntry){.line = code->linedefined,
                            .last_line = code->lastlinedefined,
                            .instructions = code->sizecode,
                            .next = *bucket};
    snprintf(entry->source, sizeof entry->source, "%.*s", (int)sizeof entry->source - 1, source);
    *bucket = profiler.entries.count;
    return entry;
}

/* Only the game's own calls give a name that its author would know. */
static void note_name(ProfileEntry *entry, lua_State *lua, CallInfo *call) {
    const TString *caller = isLua(call->previous) ? ci_func(call->previous)->p->source : NULL;
    lua_Debug frame = {.i_ci = call};
    if (caller && !vm_is_engine_source(getstr(caller)) && lua_getinfo(lua, "n", &frame) && frame.name)
        snprintf(entry->called, sizeof entry->called, "%.*s", (int)sizeof entry->called - 1, frame.name);
}

static void add_time(ProfileTime *sum, ProfileTime time) {
    sum->seconds += time.seconds;
    sum->ticks += time.ticks;
}

static void charge(lua_State *lua, CallInfo *call, ProfileTime time) {
    const Resumer *resumer = profiler.resumer;
    bool is_innermost = true;
    profiler.samples++;
    for (int depth = 0; call && depth < DEPTH_LIMIT; depth++, profiler.frames++) {
        ProfileEntry *entry = entry_of(call);
        if (entry && entry->last_sample != profiler.samples) {
            if (!entry->last_sample) note_name(entry, lua, call);
            if (is_innermost) add_time(&entry->self, time);
            add_time(&entry->total, time);
            entry->last_sample = profiler.samples;
            is_innermost = false;
        }
        call = call->previous;
        if (call || !resumer) continue;
        lua = resumer->lua;
        call = lua->ci;
        resumer = resumer->outer;
    }
}

/* What has passed since the game last went on. */
static ProfileTime take_elapsed(void) {
    double seconds = greater(clock_now() - profiler.since - profiler.clock_cost, 0);
    if (profiler.mode == TIMING) return (ProfileTime){.seconds = seconds};
    unsigned ticks = sampling_due();
    add_time(&profiler.sampled, (ProfileTime){seconds, ticks});
    return (ProfileTime){.ticks = ticks};
}

/* The profiler's own time, and the ticks that fell in it, are charged to nothing. */
static void go_on(void) {
    atomic_store_explicit(&vm_sample_due, profiler.mode == TIMING, memory_order_relaxed);
    profiler.since = clock_now();
}

static void sample(lua_State *lua, bool entering) {
    if (profiler.mode != IDLE) charge(lua, entering ? lua->ci->previous : lua->ci, take_elapsed());
    if (profiler.mode == TIMING && profiler.frames >= EXACT_FRAMES) {
        if (!profiler.ticker) profiler.ticker = ticker_start(&vm_sample_due, TICK_SECONDS);
        if (profiler.ticker) profiler.mode = SAMPLING;
        profiler.frames = 0;
    }
    go_on();
}

/* A coroutine that has yielded or failed keeps its stack, so its last stretch can be charged afterwards. */
static int resume(lua_State *coroutine, lua_State *from, int arguments, int *results) {
    sampling_poll(from, false);
    Resumer resumer = {from, profiler.resumer};
    profiler.resumer = &resumer;
    int status = profiler.resume(coroutine, from, arguments, results);
    sampling_poll(coroutine, false);
    profiler.resumer = resumer.outer;
    return status;
}

static double measure_clock_cost(void) {
    double least = 1;
    for (int i = 0; i < 8; i++) {
        double start = clock_now();
        least = lesser(least, clock_now() - start);
    }
    return least;
}

void profiler_begin_step(void) {
    if (profiler.mode != IDLE) return;
    profiler.mode = TIMING;
    profiler.frames = 0;
    profiler.clock_cost = measure_clock_cost();
    profiler.resume = vm_resume;
    vm_resume = resume;
    vm_sample = sample;
    go_on();
}

void profiler_end_step(void) {
    if (profiler.mode == IDLE) return;
    take_elapsed();
    profiler.mode = IDLE;
    vm_resume = profiler.resume;
    go_on();
}

Profile profiler_take(void) {
    profiler_end_step();
    Profile profile = {profiler.entries.items, profiler.entries.count, profiler.sampled};
    profiler.entries.count = 0;
    profiler.sampled = (ProfileTime){0};
    memset(profiler.buckets, 0, sizeof profiler.buckets);
    return profile;
}

void profiler_stop(void) {
    profiler_take();
    array_free(&profiler.entries);
    ticker_stop(profiler.ticker);
    profiler.ticker = NULL;
    go_on();
}
