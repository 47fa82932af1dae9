#include "api/timers.h"

#include "api/tasks.h"
#include "core/check.h"
#include "core/runtime.h"
#include "core/scripts.h"
#include "vm/slots.h"

#include <math.h>

/* A shorter interval repeats once a step. */
static const double SHORTEST_INTERVAL = 0.001;

/* ---- Schedules ---- */

typedef struct Entry {
    double due;        /* While it is arriving: when the entry was made. */
    lua_Integer place; /* In the list, where the oldest is first. */
} Entry;

/* The timers of a list by when they are due, so that waiting costs nothing. */
typedef struct Schedule {
    ARRAY(Entry) waiting;  /* A binary heap. */
    ARRAY(Entry) arriving; /* They wait from the next step on, so no chain of timers can hold up this one. */
    lua_Integer count, ended;
    lua_Integer version; /* Changes each time that it is made anew. */
    bool has_admitted;   /* Some entries' times have been worked out from their timers'. */
} Schedule;

typedef enum Field { INTERVAL, ACTION, REPEATS, DONE, OF_SCENE, STARTED, WAIT, ARGUMENTS, IN_PAUSE } Field;
static const char *const field_names[] = {"interval", "action", "repeats",   "done",   "of_scene",
                                          "started",  "wait",   "arguments", "enPausa"};

typedef struct Timers {
    Schedule whole[2]; /* The live game's, and a dry run's. */
    Schedule in_pause; /* Of those that run in one, for one turn. */
    const void *names[COUNT_OF(field_names)];
} Timers;

extern const Module timers_module;

static Timers *timers_of(lua_State *lua) {
    Timers *timers = module_state(runtime_of(lua), &timers_module);
    if (timers->names[COUNT_OF(field_names) - 1]) return timers;
    Schedule *schedules[] = {&timers->whole[0], &timers->whole[1], &timers->in_pause};
    for (size_t i = 0; i < COUNT_OF(schedules); i++)
        schedules[i]->waiting.heap = schedules[i]->arriving.heap = &runtime_of(lua)->store.heap;
    for (size_t i = 0; i < COUNT_OF(field_names); i++) {
        lua_pushstring(lua, field_names[i]);
        const void *name = lua_topointer(lua, -1);
        lua_rawsetp(lua, LUA_REGISTRYINDEX, &field_names[i]);
        timers->names[i] = name;
    }
    return timers;
}

static bool precedes(Entry a, Entry b) {
    return a.due < b.due || (a.due == b.due && a.place < b.place);
}

static void add_waiting(Schedule *schedule, Entry entry) {
    size_t at = schedule->waiting.count;
    array_resize(&schedule->waiting, at + 1);
    Entry *heap = schedule->waiting.items;
    for (; at > 0 && precedes(entry, heap[(at - 1) / 2]); at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

static Entry take_first(Schedule *schedule) {
    Entry *heap = schedule->waiting.items, first = heap[0], last = heap[--schedule->waiting.count];
    size_t at = 0;
    for (size_t child = 1, count = schedule->waiting.count; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && precedes(heap[child + 1], heap[child]);
        if (!precedes(heap[child], last)) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

/* ---- Timers' fields ---- */

/* What one call works with. */
typedef struct Work {
    lua_State *lua;
    Timers *timers;
    Schedule *whole;
    int list; /* Its index on the stack. */
    double now;
} Work;

static VmSlot *field_of(const Work *work, const VmTable *timer, Field field) {
    return vm_find_name(timer, work->timers->names[field]);
}

static bool has(const Work *work, const VmTable *timer, Field field) {
    return vm_slot_is_true(field_of(work, timer, field));
}

/* Pops the value. */
static void set_field(const Work *work, int timer, Field field) {
    vm_push_slot(work->lua, &(VmSlot){.object = work->timers->names[field], .tag = VM_SHORT_STRING});
    lua_insert(work->lua, -2);
    lua_rawset(work->lua, timer);
}

static void set_flag(const Work *work, int timer, Field field, bool value) {
    lua_pushboolean(work->lua, value);
    set_field(work, timer, field);
}

static void set_time(const Work *work, int timer, Field field, double time) {
    lua_pushnumber(work->lua, time);
    set_field(work, timer, field);
}

/* NULL if it has ended. */
static const VmTable *active_timer(const Work *work, lua_Integer place) {
    const VmSlot *item = vm_item(vm_table(work->lua, work->list), place);
    return item->tag == VM_TABLE && !has(work, item->object, DONE) ? item->object : NULL;
}

static double started_at(const Work *work, const VmTable *timer, double otherwise) {
    return vm_slot_number_or(field_of(work, timer, STARTED), otherwise);
}

static double wait_of(const Work *work, const VmTable *timer) {
    return vm_slot_number_or(field_of(work, timer, WAIT),
                             vm_slot_number_or(field_of(work, timer, INTERVAL), 0));
}

static void restart_at(const Work *work, lua_Integer place, double time) {
    lua_rawgeti(work->lua, work->list, place);
    set_time(work, lua_gettop(work->lua), STARTED, time);
    lua_pop(work->lua, 1);
}

static void finish(const Work *work, int timer) {
    work->whole->ended++;
    set_flag(work, timer, DONE, true);
}

/* ---- Keeping the schedule ---- */

static void schedule_anew(const Work *work) {
    Schedule *whole = work->whole;
    whole->waiting.count = whole->arriving.count = 0;
    whole->count = (lua_Integer)lua_rawlen(work->lua, work->list);
    whole->has_admitted = false;
    for (lua_Integer place = 1; place <= whole->count; place++)
        if (active_timer(work, place)) *array_push(&whole->arriving) = (Entry){work->now, place};
    whole->ended = whole->count - (lua_Integer)whole->arriving.count;
    lua_pushinteger(work->lua, ++whole->version);
    set_derived(work->lua, work->list);
}

/* The list of timers is on top of the stack. */
static Work begin_work(lua_State *lua) {
    Timers *timers = timers_of(lua);
    Work work = {lua, timers, &timers->whole[runtime_is_dry_run(runtime_of(lua))], lua_gettop(lua),
                 scene_of(lua)->time};
    bool is_current = push_derived(lua, work.list) && lua_tointeger(lua, -1) == work.whole->version &&
                      work.whole->count == (lua_Integer)lua_rawlen(lua, work.list);
    lua_pop(lua, 1);
    if (!is_current) schedule_anew(&work);
    return work;
}

static void admit_arrivals(const Work *work, Schedule *schedule) {
    schedule->has_admitted = schedule->has_admitted || schedule->arriving.count > 0;
    for (size_t i = 0; i < schedule->arriving.count; i++) {
        Entry entry = schedule->arriving.items[i];
        const VmTable *timer = active_timer(work, entry.place);
        if (!timer) continue;
        if (!has(work, timer, STARTED)) restart_at(work, entry.place, entry.due);
        add_waiting(schedule,
                    (Entry){started_at(work, timer, entry.due) + wait_of(work, timer), entry.place});
    }
    schedule->arriving.count = 0;
}

static bool is_mostly_ended(const Schedule *schedule) {
    return schedule->ended * 2 > schedule->count;
}

static void drop_ended(const Work *work) {
    lua_Integer kept = 0;
    for (lua_Integer place = 1; place <= work->whole->count; place++) {
        if (!active_timer(work, place)) continue;
        lua_rawgeti(work->lua, work->list, place);
        lua_rawseti(work->lua, work->list, ++kept);
    }
    for (lua_Integer place = work->whole->count; place > kept; place--) {
        lua_pushnil(work->lua);
        lua_rawseti(work->lua, work->list, place);
    }
    schedule_anew(work);
}

static Schedule *running_schedule(const Work *work) {
    admit_arrivals(work, work->whole);
    if (is_mostly_ended(work->whole)) {
        drop_ended(work);
        admit_arrivals(work, work->whole);
    }
    return work->whole;
}

/* The clock stands still in a pause, so the timers that run in one have their beginnings moved back instead.
 */
static Schedule *paused_schedule(const Work *work, double step) {
    Schedule *schedule = &work->timers->in_pause;
    schedule->waiting.count = 0;
    bool is_tidy = false;
    for (lua_Integer place = 1; place <= work->whole->count; place++) {
        const VmTable *timer = active_timer(work, place);
        if (!timer || !has(work, timer, IN_PAUSE)) continue;
        if (!is_tidy && (work->whole->has_admitted || is_mostly_ended(work->whole))) {
            drop_ended(work); /* Which also forgets the times that are about to change. */
            place = 0;
        } else {
            double started = started_at(work, timer, work->now) - step;
            restart_at(work, place, started);
            add_waiting(schedule, (Entry){started + wait_of(work, timer), place});
        }
        is_tidy = true;
    }
    schedule->arriving.count = 0;
    return schedule;
}

/* ---- Firing ---- */

static bool is_stale(const Work *work, lua_Integer version, uint64_t stops) {
    return work->whole->version != version || runtime_of(work->lua)->simulation->stops != stops;
}

static void resume_routine(const Work *work, Schedule *schedule, Entry entry, int timer) {
    lua_State *lua = work->lua;
    int thread = timer + 1, resumed = timer + 2, result = timer + 3;
    lua_Integer version = work->whole->version;
    uint64_t stops = runtime_of(lua)->simulation->stops;
    lua_pushvalue(lua, timer);
    script_call(lua, "enginejs.game.timers", "resume", 1, 3);
    lua_State *routine = lua_tothread(lua, thread);
    if (routine && (is_stale(work, version, stops) || has(work, vm_table(lua, timer), DONE))) {
        lua_pushvalue(lua, thread);
        script_call(lua, "enginejs.game.timers", "abandon", 1, 0);
    } else if (!routine || lua_status(routine) != LUA_YIELD) {
        finish(work, timer);
    } else {
        double wait = 0;
        set_time(work, timer, STARTED, work->now);
        set_time(work, timer, WAIT, vm_read_numbers(lua, result, 1, NUMBER_LIMIT, &wait) ? wait : 0);
        *array_push(&schedule->arriving) = entry;
    }
    if (!lua_toboolean(lua, resumed)) lua_error(lua);
}

/* The schedule is brought up to date before the script runs, since that may raise or change anything. */
static void fire(const Work *work, Schedule *schedule, Entry entry, double step) {
    lua_State *lua = work->lua;
    lua_rawgeti(lua, work->list, entry.place);
    int index = lua_gettop(lua);
    const VmTable *timer = vm_table(lua, index);
    if (has(work, timer, ARGUMENTS)) {
        resume_routine(work, schedule, entry, index);
        return;
    }
    double interval = vm_slot_number_or(field_of(work, timer, INTERVAL), 0);
    if (!has(work, timer, REPEATS)) {
        finish(work, index);
    } else if (!(interval >= SHORTEST_INTERVAL)) {
        set_time(work, index, STARTED, work->now);
        *array_push(&schedule->arriving) = entry;
    } else {
        /* An edit that shortens it starts no burst. */
        double started = greater(entry.due, work->now - lesser(step, 1));
        set_time(work, index, STARTED, started);
        add_waiting(schedule, (Entry){started + interval, entry.place});
    }
    vm_push_slot(lua, field_of(work, timer, ACTION));
    lua_pushvalue(lua, index);
    lua_call(lua, 1, 0);
}

void timers_advance(lua_State *lua, bool paused) {
    if (push_state_field(lua, "timers") && lua_rawlen(lua, -1) > 0) {
        Work work = begin_work(lua);
        double step = scene_step_seconds(scene_of(lua));
        Schedule *schedule = paused ? paused_schedule(&work, step) : running_schedule(&work);
        lua_Integer version = work.whole->version;
        uint64_t stops = runtime_of(lua)->simulation->stops;
        while (!is_stale(&work, version, stops) && schedule->waiting.count > 0 &&
               schedule->waiting.items[0].due <= work.now + TASK_SLACK) {
            Entry entry = take_first(schedule);
            if (active_timer(&work, entry.place)) fire(&work, schedule, entry, step);
            lua_settop(lua, work.list);
        }
    }
    lua_pop(lua, 1);
}

void timers_refresh(lua_State *lua) {
    if (push_state_field(lua, "timers")) {
        lua_pushnil(lua);
        set_derived(lua, lua_gettop(lua) - 1);
        begin_work(lua);
    }
    lua_pop(lua, 1);
}

/* ---- Starting and ending ---- */

static Work begin_with_list(lua_State *lua) {
    push_task_list(lua, "timers");
    return begin_work(lua);
}

/* Returns the timer to Lua. */
static int add_timer(const Work *work, int timer) {
    set_flag(work, timer, DONE, false);
    set_flag(work, timer, OF_SCENE, task_is_of_scene(work->lua));
    lua_pushvalue(work->lua, timer);
    lua_rawseti(work->lua, work->list, work->whole->count + 1);
    *array_push(&work->whole->arriving) = (Entry){work->now, ++work->whole->count};
    lua_settop(work->lua, timer);
    return 1;
}

static int start_timer(lua_State *lua, bool repeats) {
    enum { SECONDS = 1, FUNCTION, TIMER };
    lua_settop(lua, FUNCTION);
    if (!is_seconds(lua, SECONDS)) refuse(argument(lua, SECONDS), SECONDS_WORDING);
    check_function(argument(lua, FUNCTION));
    lua_createtable(lua, 0, STARTED + 1);
    push_task_metatable(lua, "enginejs.game.timers");
    lua_setmetatable(lua, TIMER);
    Work work = begin_with_list(lua);
    lua_pushvalue(lua, SECONDS);
    set_field(&work, TIMER, INTERVAL);
    lua_pushvalue(lua, FUNCTION);
    set_field(&work, TIMER, ACTION);
    set_flag(&work, TIMER, REPEATS, repeats);
    return add_timer(&work, TIMER);
}

int timers_after(lua_State *lua) {
    return start_timer(lua, false);
}

int timers_every(lua_State *lua) {
    return start_timer(lua, true);
}

static int start(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    Work work = begin_with_list(lua);
    return add_timer(&work, 1);
}

static int end(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    Schedule none = {.ended = 0};
    Work work = {lua, timers_of(lua), &none};
    if (push_state_field(lua, "timers")) work = begin_work(lua);
    finish(&work, 1);
    return 0;
}

static int remaining(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    Work work = {lua, timers_of(lua), .now = scene_of(lua)->time};
    const VmTable *timer = vm_table(lua, 1);
    lua_pushnumber(lua, started_at(&work, timer, work.now) + wait_of(&work, timer) - work.now);
    return 1;
}

const Module timers_module = {
    .state_size = sizeof(Timers),
    .native_name = "enginejs.game.native.scheduling",
    .natives = (const luaL_Reg[]){{"start", start}, {"finish", end}, {"remaining", remaining}, {0}},
};
