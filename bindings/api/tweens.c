#include "api/tweens.h"

#include "api/tween_fields.h"
#include "api/tween_owners.h"
#include "api/tweens_in_place.h"
#include "base/easing.h"
#include "base/suggest.h"
#include "core/check.h"
#include "core/handle.h"
#include "core/raise.h"

#include <math.h>
#include <string.h>

/* ---- Starting ---- */

/* The arguments of g.Interpolar, and then its options: those of a tween's tail, and two flags. */
enum { TARGET = 1, SECONDS, GOALS, OPTIONS, TAIL, RETURNS = TAIL + TAIL_SIZE, IN_PAUSE };

static const char *const option_names[] = {"finListener", "retraso", "veces", "curva", "vaiven", "enPausa"};

/* The key is on top of the stack. */
static int place_of_option(lua_State *lua) {
    size_t length = 0;
    const char *name = vm_type(lua, -1) == LUA_TSTRING ? lua_tolstring(lua, -1, &length) : "";
    for (size_t i = 0; i < COUNT_OF(option_names); i++)
        if (name[0] == option_names[i][0] && strcmp(name, option_names[i]) == 0 && strlen(name) == length)
            return TAIL + (int)i;
    name = luaL_tolstring(lua, -1, NULL);
    raise_error(lua, "g.Interpolar has no option '%s'%s", name,
                push_suggestion(lua, suggest_nearest(name, option_names, COUNT_OF(option_names))));
}

static void read_options(lua_State *lua) {
    int kind = lua_type(lua, OPTIONS);
    if (kind == LUA_TSTRING || kind == LUA_TFUNCTION) lua_copy(lua, OPTIONS, TAIL + TAIL_CURVE);
    if (kind == LUA_TSTRING || kind == LUA_TFUNCTION || kind == LUA_TNIL) return;
    check_table(argument(lua, OPTIONS));
    for (lua_pushnil(lua); lua_next(lua, OPTIONS); lua_settop(lua, IN_PAUSE + 1)) {
        lua_pushvalue(lua, -2);
        lua_copy(lua, -2, place_of_option(lua));
    }
    for (int place = TAIL; place <= IN_PAUSE && lua_getmetatable(lua, OPTIONS); place++, lua_pop(lua, 1)) {
        lua_getfield(lua, OPTIONS, option_names[place - TAIL]);
        lua_replace(lua, place);
    }
}

static void check_option(lua_State *lua, int place, bool is_right, const char *expected) {
    if (is_right || vm_is_absent(lua, place)) return;
    const char *subject = lua_pushfstring(lua, "g.Interpolar: %s", option_names[place - TAIL]);
    refuse_for_tween(lua, subject, expected, place, place == TAIL + TAIL_CURVE ? easing_names : NULL);
}

static TweenStyle check_options(lua_State *lua) {
    int curve = tween_take_curve(lua, TAIL + TAIL_CURVE);
    double count = vm_slot_number_or(vm_slot(lua, TAIL + TAIL_COUNT), 0);
    check_option(lua, TAIL + TAIL_CURVE, curve >= 0, "a function or a curve such as 'outQuad'");
    check_option(lua, TAIL + TAIL_COUNT,
                 count == INFINITY || (count >= 1 && count <= NUMBER_LIMIT && count == floor(count)),
                 "a whole number from 1, or math.huge");
    check_option(lua, TAIL + TAIL_DELAY, is_seconds(lua, TAIL + TAIL_DELAY), SECONDS_WORDING);
    check_option(lua, RETURNS, vm_type(lua, RETURNS) == LUA_TBOOLEAN, "a boolean");
    check_option(lua, IN_PAUSE, vm_type(lua, IN_PAUSE) == LUA_TBOOLEAN, "a boolean");
    check_option(lua, TAIL + TAIL_ON_END, is_callable(lua, TAIL + TAIL_ON_END), "a function");
    return (TweenStyle)curve | (lua_toboolean(lua, RETURNS) ? STYLE_RETURNS : 0) |
           (lua_toboolean(lua, IN_PAUSE) ? STYLE_IN_PAUSE : 0);
}

int tweens_start(lua_State *lua) {
    lua_settop(lua, OPTIONS);
    luaL_checkstack(lua, 2 * LUA_MINSTACK, NULL);
    lua_settop(lua, IN_PAUSE);
    if (!vm_handle_object(lua, TARGET) && !lua_istable(lua, TARGET) && !handle_type(lua, TARGET))
        refuse(argument(lua, TARGET), "a table or one of the engine's objects");
    if (!is_seconds(lua, SECONDS)) refuse(argument(lua, SECONDS), SECONDS_WORDING);
    check_table(argument(lua, GOALS));
    read_options(lua);
    TweenStyle style = check_options(lua) | (task_is_of_scene(lua) ? STYLE_OF_SCENE : 0);
    tween_push(lua, style, TARGET, SECONDS, GOALS, TAIL, field_check_goal);
    vm_trace_hand_over(lua, TARGET, GOALS); /* So that a reload knows what the goals were worked out from. */
    push_task_metatable(lua, "enginejs.game.tweens");
    lua_setmetatable(lua, -2);
    push_task_list(lua, "tweens");
    lua_pushvalue(lua, -2);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    lua_pop(lua, 1);
    return 1;
}

/* ---- Moving ---- */

/* The stack during a step. ENDED is a list of the places of those that have ended. */
enum { LIST = 1, OWNERS, ENDED, TWEEN, MOVED, KEY, GOAL, START };

/* As a script's assignment would, so it may run any of a script's code. */
static void move_channel(lua_State *lua, int channel, double part) {
    const VmTable *tween = vm_table(lua, TWEEN);
    if (vm_item(tween, channel + CHANNEL_START)->tag == VM_TRUE) return;
    vm_push_slot(lua, vm_item(tween, TWEEN_TARGET));
    tween_push_key(lua, tween, channel);
    vm_push_slot(lua, vm_item(tween, channel + CHANNEL_GOAL));
    vm_push_slot(lua, vm_item(tween, channel + CHANNEL_START));
    if (!lua_toboolean(lua, START)) {
        lua_settop(lua, GOAL);
        field_push_start(lua, MOVED, KEY, GOAL);
        lua_pushvalue(lua, START);
        lua_rawseti(lua, TWEEN, channel + CHANNEL_START);
        owners_claim(lua, OWNERS, TWEEN, channel);
    }
    lua_pushvalue(lua, KEY);
    if (part == 1 || part == 0)
        lua_pushvalue(lua, part == 1 ? GOAL : START);
    else
        field_push_between(lua, MOVED, KEY, START, GOAL, part);
    lua_settable(lua, MOVED);
    lua_settop(lua, TWEEN);
}

/* `part` is 0 at the first values and 1 at the last, which are then set exactly. */
static void move(lua_State *lua, TweenStyle style, double part) {
    FOR_EACH_CHANNEL (channel, style) move_channel(lua, channel, part);
}

static double call_curve(lua_State *lua, TweenStyle style, double progress) {
    double part = 0;
    lua_rawgeti(lua, TWEEN, style_tail(style) + TAIL_CURVE);
    lua_pushnumber(lua, progress);
    lua_call(lua, 1, 1);
    if (!vm_read_numbers(lua, -1, 1, NUMBER_LIMIT, &part))
        refuse_for_tween(lua, "the result of a tween's curva", "a finite number", TWEEN + 1, NULL);
    lua_pop(lua, 1);
    return part;
}

static void complete(lua_State *lua, const VmTable *tween, TweenStyle style) {
    tween_set_style(tween, style | STYLE_DONE);
    FOR_EACH_CHANNEL (channel, style) move_channel(lua, channel, style & STYLE_RETURNS ? 0 : 1);
    const VmSlot *on_end = vm_item(tween, style_tail(style) + TAIL_ON_END);
    if (!vm_slot_is_true(on_end)) return;
    vm_push_slot(lua, on_end);
    lua_pushvalue(lua, TWEEN);
    lua_call(lua, 1, 0);
}

static void advance_tween(lua_State *lua, const VmTable *tween, TweenStyle style, double step) {
    VmSlot *elapsed = vm_item(tween, TWEEN_ELAPSED);
    if (elapsed->tag != VM_FLOAT) {
        tween_set_style(tween, style | STYLE_DONE);
        return;
    }
    TweenTiming timing = tween_timing(tween, style);
    elapsed->number += step;
    double time = elapsed->number - timing.delay;
    if (time + TASK_SLACK >= timing.length) {
        complete(lua, tween, style);
    } else if (time > TASK_SLACK) {
        double progress = tween_progress(style, time, timing.duration);
        move(lua, style,
             style_curve(style) == STYLE_OWN_CURVE ? call_curve(lua, style, progress)
                                                   : easing_apply(style_curve(style), progress));
    }
}

/* Closes the gaps that the ended ones leave, without a look at the others. */
static void sweep(lua_State *lua, lua_Integer ended) {
    const VmTable *list = vm_table(lua, LIST), *places = vm_table(lua, ENDED);
    for (lua_Integer i = 1; i <= ended; i++) {
        const VmSlot *item = vm_item(list, vm_item(places, i)->integer);
        if (item->tag == VM_TABLE) owners_release(lua, OWNERS, item->object);
    }
    lua_Integer count = (lua_Integer)lua_rawlen(lua, LIST), kept = vm_item(places, 1)->integer - 1;
    for (lua_Integer i = 1; i <= ended; i++) {
        lua_Integer last = i < ended ? vm_item(places, i + 1)->integer - 1 : count;
        for (lua_Integer at = vm_item(places, i)->integer + 1; at <= last; at++) {
            VmSlot *gap = vm_item(list, ++kept);
            if (vm_slot_type(gap) != LUA_TNIL) vm_slot_copy(gap, vm_item(list, at));
        }
    }
    for (; count > kept; count--) {
        lua_pushnil(lua);
        lua_rawseti(lua, LIST, count);
    }
}

/* Arguments: the list, and whether the game is paused. */
static int advance(lua_State *lua) {
    TweenStyle needed = lua_toboolean(lua, 2) ? STYLE_IN_PAUSE : 0;
    luaL_checkstack(lua, 2 * LUA_MINSTACK, NULL);
    lua_settop(lua, LIST);
    owners_push(lua, LIST);
    lua_settop(lua, TWEEN);
    const Simulation *simulation = runtime_of(lua)->simulation;
    Store *store = &runtime_of(lua)->store;
    const VmTable *list = vm_table(lua, LIST);
    uint64_t stops = simulation->stops;
    double step = scene_step_seconds(scene_of(lua));
    lua_Integer count = (lua_Integer)lua_rawlen(lua, LIST), ended = 0;
    for (lua_Integer at = 1; (at = tweens_advance_in_place(store, list, at, count, needed, step)) <= count;
         at++) {
        const VmSlot *item = vm_item(list, at);
        if (item->tag == VM_TABLE) {
            const VmTable *tween = item->object;
            TweenStyle style = tween_style(tween);
            vm_slot_copy((VmSlot *)vm_slot(lua, TWEEN), item);
            if ((style & (STYLE_DONE | needed)) == needed) advance_tween(lua, tween, style, step);
            if (simulation->stops != stops) return 0;
            if (!(tween_style(tween) & STYLE_DONE)) continue;
        }
        if (!ended) {
            lua_newtable(lua);
            lua_replace(lua, ENDED);
        }
        lua_pushinteger(lua, at);
        lua_rawseti(lua, ENDED, ++ended);
    }
    if (ended) sweep(lua, ended);
    return 0;
}

void tweens_advance(lua_State *lua, bool paused) {
    int top = lua_gettop(lua);
    lua_pushcfunction(lua, advance);
    if (push_state_field(lua, "tweens") && lua_rawlen(lua, -1) > 0) {
        lua_pushboolean(lua, paused);
        lua_call(lua, 2, 0);
    }
    lua_settop(lua, top);
}

void tweens_refresh(lua_State *lua) {
    int list = lua_gettop(lua) + 1;
    if (push_state_field(lua, "tweens")) {
        lua_pushnil(lua);
        set_derived(lua, list);
        owners_push(lua, list);
    }
    lua_settop(lua, list - 1);
}
