#include "api/tween_owners.h"

static bool is_moving(const VmTable *tween, int channel) {
    return vm_slot_type(vm_item(tween, channel + CHANNEL_START)) > LUA_TBOOLEAN;
}

/* A tween has a metatable, and a table of them has none. */
static bool is_tween(lua_State *lua, int index) {
    if (!lua_getmetatable(lua, index)) return false;
    lua_pop(lua, 1);
    return true;
}

/* With a key on top of the stack: sets it in the table to the value at `index`, or to nil for 0. */
static void set_key(lua_State *lua, int table, int index) {
    if (index)
        lua_pushvalue(lua, index);
    else
        lua_pushnil(lua);
    lua_rawset(lua, table);
}

static void set_for_target(lua_State *lua, int owners, const VmTable *tween, int index) {
    vm_push_slot(lua, vm_item(tween, TWEEN_TARGET));
    set_key(lua, owners, index);
}

/* Replaces the sole tween on top of the stack by a table of the fields that it moves. */
static void list_fields(lua_State *lua) {
    int sole = lua_gettop(lua);
    const VmTable *tween = vm_table(lua, sole);
    TweenStyle style = tween_style(tween);
    lua_createtable(lua, 0, 2);
    FOR_EACH_CHANNEL (channel, style) {
        if (!is_moving(tween, channel)) continue;
        tween_push_key(lua, tween, channel);
        set_key(lua, sole + 1, sole);
    }
    lua_replace(lua, sole);
}

/* The key is on top of the stack. */
static void take_field(lua_State *lua, const VmTable *earlier) {
    TweenStyle style = tween_style(earlier);
    bool has_any = false;
    if (style & STYLE_DONE) return;
    FOR_EACH_CHANNEL (channel, style) {
        VmSlot *start = vm_item(earlier, channel + CHANNEL_START);
        tween_push_key(lua, earlier, channel);
        if (lua_rawequal(lua, -1, -2) && vm_slot_type(start) != LUA_TNIL) start->tag = VM_TRUE;
        lua_pop(lua, 1);
        has_any = has_any || start->tag != VM_TRUE;
    }
    if (!has_any) tween_set_style(earlier, style | STYLE_DONE);
}

void owners_claim(lua_State *lua, int owners, int index, int channel) {
    const VmTable *tween = vm_table(lua, index);
    const VmSlot *known = vm_find(vm_table(lua, owners), vm_item(tween, TWEEN_TARGET));
    if (known->tag == VM_TABLE && known->object == tween) return;
    vm_push_slot(lua, known);
    int fields = lua_gettop(lua);
    bool is_sole = lua_istable(lua, fields) && is_tween(lua, fields);
    if (!lua_istable(lua, fields) || (is_sole && tween_style(vm_table(lua, fields)) & STYLE_DONE)) {
        set_for_target(lua, owners, tween, index);
    } else {
        if (is_sole) {
            list_fields(lua);
            set_for_target(lua, owners, tween, fields);
        }
        tween_push_key(lua, tween, channel);
        const VmSlot *earlier = vm_find(vm_table(lua, fields), vm_slot(lua, -1));
        if (earlier->tag == VM_TABLE && earlier->object != tween) take_field(lua, earlier->object);
        set_key(lua, fields, index);
    }
    lua_settop(lua, fields - 1);
}

void owners_release(lua_State *lua, int owners, const VmTable *tween) {
    const VmSlot *known = vm_find(vm_table(lua, owners), vm_item(tween, TWEEN_TARGET));
    if (known->tag != VM_TABLE) return;
    bool is_last = known->object == tween;
    vm_push_slot(lua, known);
    int fields = lua_gettop(lua);
    if (!is_last && !is_tween(lua, fields)) {
        TweenStyle style = tween_style(tween);
        FOR_EACH_CHANNEL (channel, style) {
            tween_push_key(lua, tween, channel);
            const VmSlot *owner = vm_find(vm_table(lua, fields), vm_slot(lua, -1));
            if (owner->tag == VM_TABLE && owner->object == tween) set_key(lua, fields, 0);
            lua_settop(lua, fields);
        }
        lua_pushnil(lua);
        is_last = !lua_next(lua, fields);
    }
    if (is_last) set_for_target(lua, owners, tween, 0);
    lua_settop(lua, fields - 1);
}

void owners_push(lua_State *lua, int list) {
    if (push_derived(lua, list)) return;
    lua_pop(lua, 1);
    lua_createtable(lua, 0, (int)lua_rawlen(lua, list));
    int owners = lua_gettop(lua), index = owners + 1;
    for (lua_Integer at = 1; lua_rawgeti(lua, list, at) == LUA_TTABLE; at++, lua_settop(lua, owners)) {
        const VmTable *tween = vm_table(lua, index);
        TweenStyle style = tween_style(tween);
        FOR_EACH_CHANNEL (channel, style)
            if (!(style & STYLE_DONE) && is_moving(tween, channel)) owners_claim(lua, owners, index, channel);
    }
    lua_copy(lua, owners, index);
    set_derived(lua, list);
}
