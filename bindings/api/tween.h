/* A tween is a flat list, which takes a fifth of the memory that named fields would: a head, a channel for
 * each field that it moves, and a tail of the rarer options, cut off after the last one that it has. Only C
 * knows this layout; the engine's Lua gets a TweenRecord from native/tweening.meta.lua. */
#pragma once

#include "api/tasks.h"
#include "base/maths.h"
#include "vm/slots.h"

/* The head. The style is an integer, and the time that has elapsed a float. */
enum { TWEEN_STYLE = 1, TWEEN_TARGET, TWEEN_DURATION, TWEEN_ELAPSED, TWEEN_CHANNELS };

/* A channel's goal is a number, a colour's text or a list of numbers. Its start is false until the tween has
 * begun to move, and true once a later tween has taken the field. */
enum { CHANNEL_GOAL, CHANNEL_START, CHANNEL_KEY };

/* The tail. An option that is missing is nil or false. */
enum { TAIL_ON_END, TAIL_DELAY, TAIL_COUNT, TAIL_CURVE, TAIL_SIZE };

/* A style has these bits, then the number of channels. Play changes only the STYLE_STATUS. */
enum {
    STYLE_DONE = 1,
    STYLE_OF_SCENE = 2,
    STYLE_IN_PAUSE = 4,
    STYLE_STATUS = 7,
    STYLE_RETURNS = 8,
    STYLE_IS_TIMED = 16, /* It has a delay or a count. */
    /* Its channels have a CHANNEL_KEY. Else they are a few members of an engine object, and the style's upper
     * half has their places in its MemberTable, a byte each. */
    STYLE_HAS_KEYS = 32,
    STYLE_CURVE_SHIFT = 6,
    STYLE_OWN_CURVE = 31, /* In place of the number of an easing curve: the tail has a function. */
    STYLE_CHANNELS_SHIFT = 11,
    STYLE_MEMBERS_SHIFT = 32,
};

typedef uint64_t TweenStyle;
enum { TWEEN_CHANNEL_LIMIT = UINT32_MAX >> STYLE_CHANNELS_SHIFT, TWEEN_MEMBER_LIMIT = 4 };

/* One that a script has overwritten counts as ended. */
static inline TweenStyle tween_style(const VmTable *tween) {
    const VmSlot *style = vm_item(tween, TWEEN_STYLE);
    return style->tag == VM_INTEGER ? (TweenStyle)style->integer : STYLE_DONE;
}

static inline void tween_set_style(const VmTable *tween, TweenStyle style) {
    VmSlot *slot = vm_item(tween, TWEEN_STYLE);
    if (slot->tag == VM_INTEGER) slot->integer = (lua_Integer)style;
}

static inline int style_curve(TweenStyle style) {
    return (int)(style >> STYLE_CURVE_SHIFT & STYLE_OWN_CURVE);
}

static inline int style_channel_size(TweenStyle style) {
    return style & STYLE_HAS_KEYS ? CHANNEL_KEY + 1 : CHANNEL_KEY;
}

/* Where the tail begins. */
static inline int style_tail(TweenStyle style) {
    return TWEEN_CHANNELS + (int)((uint32_t)style >> STYLE_CHANNELS_SHIFT) * style_channel_size(style);
}

/* A channel goes by the index of its first item. */
#define FOR_EACH_CHANNEL(channel, style) \
    for (int channel = TWEEN_CHANNELS; (channel) < style_tail(style); (channel) += style_channel_size(style))

void tween_push_key(lua_State *lua, const VmTable *tween, int channel);

typedef struct TweenTiming {
    double delay, duration, length; /* The length is that of all its plays. */
} TweenTiming;

static inline TweenTiming tween_timing(const VmTable *tween, TweenStyle style) {
    double duration = vm_slot_number_or(vm_item(tween, TWEEN_DURATION), 0), delay = 0, count = 1;
    if (style & STYLE_IS_TIMED) {
        delay = vm_slot_number_or(vm_item(tween, style_tail(style) + TAIL_DELAY), 0);
        count = vm_slot_number_or(vm_item(tween, style_tail(style) + TAIL_COUNT), 1);
    }
    double length = duration > 0 ? duration * count * (style & STYLE_RETURNS ? 2 : 1) : 0;
    return (TweenTiming){delay, duration, length};
}

/* From 0 to 1, before the curve. `time` counts from when it began to move, and is short of its length. */
static inline double tween_progress(TweenStyle style, double time, double duration) {
    if (time + TASK_SLACK < duration) return time / duration;
    double plays = floor((time + TASK_SLACK) / duration), progress = greater(time / duration - plays, 0);
    return style & STYLE_RETURNS && floor(plays / 2) * 2 < plays ? 1 - progress : progress;
}

/* Pushes a new tween, without its metatable. The rest are indices of the stack: `options` is that of the
 * first of TAIL_SIZE values, and `goals` that of a table. Each goal is passed through `prepare`, unless that
 * is NULL, with its key and itself on top of the stack. */
void tween_push(lua_State *lua, TweenStyle style, int target, int duration, int goals, int options,
                void (*prepare)(lua_State *lua, int target));

/* The bits for the curve at that index, which becomes nil unless it is a function; -1 if it is no curve. */
int tween_take_curve(lua_State *lua, int index);

extern const luaL_Reg tween_natives[];
