#include "api/tweens_in_place.h"

#include "api/tween_fields.h"
#include "base/easing.h"
#include "core/binding.h"
#include "scene/paint.h"

#define IN_LOOP __attribute__((always_inline)) static inline
#define RARELY(condition) __builtin_expect(!!(condition), 0)

IN_LOOP bool read_number(const VmSlot *slot, double *number) {
    *number = slot->tag == VM_FLOAT ? slot->number : (double)slot->integer;
    return vm_slot_type(slot) == LUA_TNUMBER;
}

IN_LOOP bool is_lost(const VmSlot *channel) {
    return channel[CHANNEL_START].tag == VM_TRUE;
}

IN_LOOP bool move_table(const VmTable *table, const VmSlot *channel, const VmSlot *end, double part) {
    for (; channel < end; channel += CHANNEL_KEY + 1) {
        double goal = 0, start = 0;
        VmSlot *field = vm_find(table, channel + CHANNEL_KEY);
        if (read_number(channel + CHANNEL_GOAL, &goal) && read_number(channel + CHANNEL_START, &start) &&
            vm_slot_type(field) == LUA_TNUMBER)
            vm_slot_set_number(field, mix_numbers(start, goal, part, -INFINITY, INFINITY));
        else if (!is_lost(channel))
            return false;
    }
    return true;
}

static bool read_color(Store *store, const VmSlot *slot, Color *color) {
    size_t length = 0;
    const char *text = vm_slot_type(slot) == LUA_TSTRING ? vm_slot_text(slot, &length) : NULL;
    const KnownColor *known = text ? paint_read(store, text, length) : NULL;
    if (known) *color = known->color;
    return known != NULL;
}

__attribute__((noinline)) static bool move_color(Store *store, char *object, const Member *member,
                                                 const VmSlot *channel, double part) {
    Color start = 0, goal = 0;
    if (member->fast_write != FAST_WRITE_COLOR || !read_color(store, channel + CHANNEL_START, &start) ||
        !read_color(store, channel + CHANNEL_GOAL, &goal))
        return false;
    char *base = member->locate ? member->locate(object, true) : object;
    return base &&
           paint_set_color((Paint *)(void *)(base + member->offset), store, mix_colors(start, goal, part));
}

IN_LOOP bool move_member(Store *store, char *object, const Member *member, const VmSlot *channel,
                         double part) {
    double goal = 0, start = 0;
    if (RARELY(!read_number(channel + CHANNEL_GOAL, &goal) || !read_number(channel + CHANNEL_START, &start)))
        return is_lost(channel) || move_color(store, object, member, channel, part);
    char *base = object;
    if (RARELY(member->fast_write != FAST_WRITE_NUMBER)) {
        base = member->fast_write == FAST_WRITE_LOCATED ? member->locate(object, true) : NULL;
        if (!base) return false;
    }
    *(double *)(void *)(base + member->offset) = mix_numbers(start, goal, part, member->low, member->high);
    return true;
}

IN_LOOP bool move_object(Store *store, char *object, TweenStyle style, const VmSlot *channel,
                         const VmSlot *end, double part) {
    const MemberTable *members = &binding_of_object(object)->members;
    store_note_edit(store, object);
    for (TweenStyle places = style >> STYLE_MEMBERS_SHIFT; channel < end;
         channel += style_channel_size(style), places >>= 8) {
        const Member *member = &members->slots[places % MEMBER_SLOTS];
        if (RARELY(style & STYLE_HAS_KEYS)) {
            if (channel[CHANNEL_KEY].tag != VM_SHORT_STRING) return false;
            member = member_named(members, channel[CHANNEL_KEY].object);
        }
        if (!move_member(store, object, member, channel, part)) return false;
    }
    return true;
}

/* It may give up after some of the fields, which are then only set twice. */
IN_LOOP bool advance(Store *store, const VmTable *tween, TweenStyle needed, double step) {
    VmSlot *items = (VmSlot *)tween->array;
    if (RARELY(tween->array_limit < TWEEN_ELAPSED || items[TWEEN_ELAPSED - 1].tag != VM_FLOAT)) return false;
    TweenStyle style = tween_style(tween);
    if (RARELY((style & (STYLE_DONE | needed)) != needed)) return !(style & STYLE_DONE);
    TweenTiming timing = tween_timing(tween, style);
    double elapsed = items[TWEEN_ELAPSED - 1].number + step, time = elapsed - timing.delay;
    if (RARELY(time + TASK_SLACK >= timing.length)) return false;
    if (time > TASK_SLACK) {
        if (RARELY(style_curve(style) == STYLE_OWN_CURVE ||
                   (unsigned)style_tail(style) - 1 > tween->array_limit))
            return false;
        double part = easing_apply(style_curve(style), tween_progress(style, time, timing.duration));
        if (RARELY(!(fabs(part * (1 - part)) > 0))) return false;
        const VmSlot *target = items + TWEEN_TARGET - 1, *first = items + TWEEN_CHANNELS - 1,
                     *end = items + style_tail(style) - 1;
        char *object = vm_slot_object(target);
        if (object ? !move_object(store, object, style, first, end, part)
                   : target->tag != VM_TABLE || !(style & STYLE_HAS_KEYS) ||
                         !move_table(target->object, first, end, part))
            return false;
    }
    items[TWEEN_ELAPSED - 1].number = elapsed;
    return true;
}

enum { STRIDE = 6, PREFETCHED = 4 * STRIDE, CACHE_LINE = 64 };

/* NULL unless the item is a tween. */
IN_LOOP const VmSlot *target_of(const VmSlot *item) {
    const VmTable *tween = item->object;
    return item->tag == VM_TABLE && tween->array_limit >= TWEEN_TARGET ? tween->array + TWEEN_TARGET - 1
                                                                       : NULL;
}

IN_LOOP void prefetch(const void *address, size_t first, size_t last) {
#pragma GCC unroll 4
    for (size_t at = first; at < last + CACHE_LINE; at += CACHE_LINE)
        __builtin_prefetch((const void *)((uintptr_t)address +
                                          (at < last ? at : last))); /* NOLINT(performance-no-int-to-ptr) */
}

/* Each link from an item to its target's object would miss the cache, so each is fetched a stride before the
 * next. A prefetch never faults. */
IN_LOOP void prefetch_after(const VmSlot *item) {
    prefetch(item[4 * STRIDE].object, offsetof(VmTable, array_limit), offsetof(VmTable, array));
    const VmSlot *third = target_of(item + 3 * STRIDE), *second = target_of(item + 2 * STRIDE),
                 *first = target_of(item + STRIDE);
    if (RARELY(!third || !second || !first)) return;
    prefetch(third - 1, 0, 10 * sizeof *third);
    prefetch(second->object, offsetof(VmUserdata, user_values),
             offsetof(VmUserdata, metatable) + sizeof(void *));
    prefetch(vm_slot_object(first), 0, CACHE_LINE);
}

lua_Integer tweens_advance_in_place(Store *store, const VmTable *list, lua_Integer first, lua_Integer last,
                                    TweenStyle needed, double step) {
    if (last > list->array_limit) last = list->array_limit;
    if (first > last) return first;
    const VmSlot *item = list->array + first - 1, *end = list->array + last;
    for (; item < end; item++) {
        if (end - item > PREFETCHED) prefetch_after(item);
        if (RARELY(item->tag != VM_TABLE) || !advance(store, item->object, needed, step)) break;
    }
    return item - list->array + 1;
}
