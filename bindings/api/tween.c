/* Lays tweens out, and shows them to the engine's Lua. */
#include "api/tween.h"

#include "base/easing.h"
#include "core/binding.h"
#include "core/raise.h"

#include <string.h>

static void set_item(lua_State *lua, int tween, int item, int index) {
    if (lua_isnil(lua, index))
        lua_pushboolean(lua, false);
    else
        lua_pushvalue(lua, index);
    lua_rawseti(lua, tween, item);
}

_Static_assert(MEMBER_SLOTS <= 256, "a member's place fits in a byte");

/* NULL unless the target is an engine object. */
static const MemberTable *members_of_target(const VmSlot *target) {
    const void *object = vm_slot_object(target);
    return object ? &binding_of_object(object)->members : NULL;
}

/* -1 if the key is no member's name. */
static int place_of_member(const MemberTable *members, const VmSlot *key) {
    const Member *member = members && key->tag == VM_SHORT_STRING ? member_named(members, key->object) : NULL;
    return member && member->key ? (int)(member - members->slots) : -1;
}

void tween_push_key(lua_State *lua, const VmTable *tween, int channel) {
    TweenStyle style = tween_style(tween);
    if (style & STYLE_HAS_KEYS) {
        vm_push_slot(lua, vm_item(tween, channel + CHANNEL_KEY));
        return;
    }
    const MemberTable *members = members_of_target(vm_item(tween, TWEEN_TARGET));
    int number = (channel - TWEEN_CHANNELS) / CHANNEL_KEY % TWEEN_MEMBER_LIMIT;
    const void *name =
        members ? members->slots[(style >> (STYLE_MEMBERS_SHIFT + 8 * number)) % MEMBER_SLOTS].key : NULL;
    vm_push_slot(lua, &(VmSlot){.object = name, .tag = name ? VM_SHORT_STRING : LUA_TNIL});
}

/* The bits of a style that say how many channels it has, and of what size. */
static TweenStyle shape_for(lua_State *lua, const MemberTable *members, int goals) {
    TweenStyle count = 0;
    bool has_keys = false;
    for (lua_pushnil(lua); lua_next(lua, goals); lua_pop(lua, 1)) {
        if (count++ == TWEEN_CHANNEL_LIMIT)
            raise_error(lua, "g.Interpolar: valores must have at most %d fields", TWEEN_CHANNEL_LIMIT);
        has_keys = has_keys || count > TWEEN_MEMBER_LIMIT || place_of_member(members, vm_slot(lua, -2)) < 0;
    }
    return count << STYLE_CHANNELS_SHIFT | (has_keys ? STYLE_HAS_KEYS : 0);
}

void tween_push(lua_State *lua, TweenStyle style, int target, int duration, int goals, int options,
                void (*prepare)(lua_State *lua, int target)) {
    int tail_size = TAIL_SIZE;
    while (tail_size > 0 && vm_is_absent(lua, options + tail_size - 1)) tail_size--;
    if (!vm_is_absent(lua, options + TAIL_DELAY) || !vm_is_absent(lua, options + TAIL_COUNT))
        style |= STYLE_IS_TIMED;
    const MemberTable *members = members_of_target(vm_slot(lua, target));
    style |= shape_for(lua, members, goals);
    lua_createtable(lua, style_tail(style) - 1 + tail_size, 0);
    int tween = lua_gettop(lua), key = tween + 1, shift = STYLE_MEMBERS_SHIFT;
    lua_pushnil(lua);
    FOR_EACH_CHANNEL (channel, style) {
        int place = !lua_next(lua, goals)    ? -1
                    : style & STYLE_HAS_KEYS ? 0
                                             : place_of_member(members, vm_slot(lua, key));
        if (place < 0) raise_error(lua, "g.Interpolar: valores changed while the target was read");
        if (prepare) prepare(lua, target);
        lua_rawseti(lua, tween, channel + CHANNEL_GOAL);
        lua_pushboolean(lua, false);
        lua_rawseti(lua, tween, channel + CHANNEL_START);
        if (style & STYLE_HAS_KEYS)
            set_item(lua, tween, channel + CHANNEL_KEY, key);
        else
            style |= (TweenStyle)place << shift, shift += 8;
    }
    lua_settop(lua, tween);
    for (int i = 0; i < tail_size; i++) set_item(lua, tween, style_tail(style) + i, options + i);
    lua_pushinteger(lua, (lua_Integer)style);
    lua_rawseti(lua, tween, TWEEN_STYLE);
    set_item(lua, tween, TWEEN_TARGET, target);
    set_item(lua, tween, TWEEN_DURATION, duration);
    lua_pushnumber(lua, 0);
    lua_rawseti(lua, tween, TWEEN_ELAPSED);
}

int tween_take_curve(lua_State *lua, int index) {
    if (lua_isnil(lua, index)) return 0;
    if (lua_isfunction(lua, index)) return STYLE_OWN_CURVE << STYLE_CURVE_SHIFT;
    size_t length = 0;
    const char *name = lua_type(lua, index) == LUA_TSTRING ? lua_tolstring(lua, index, &length) : NULL;
    int curve = name && strlen(name) == length ? easing_named(name) : -1;
    if (curve < 0) return -1;
    lua_pushnil(lua);
    lua_replace(lua, index);
    return curve << STYLE_CURVE_SHIFT;
}

/* ---- Natives ---- */

/* By their bits of a style. Those of the status come first. */
static const char *const flag_names[] = {"done", "of_scene", "enPausa", "vaiven"};
enum { STATUS_FLAGS = 3 };

static const char *const tail_names[TAIL_SIZE] = {"finListener", "retraso", "veces", "curva"};

static const VmTable *check_tween(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    return vm_table(lua, 1);
}

/* The bit that argument 2 names, or 0. */
static TweenStyle status_named(lua_State *lua) {
    for (int i = 0; i < STATUS_FLAGS && lua_type(lua, 2) == LUA_TSTRING; i++)
        if (strcmp(lua_tostring(lua, 2), flag_names[i]) == 0) return 1U << i;
    return 0;
}

static int get_status(lua_State *lua) {
    lua_pushboolean(lua, (tween_style(check_tween(lua)) & status_named(lua)) != 0);
    return status_named(lua) != 0;
}

static int assign(lua_State *lua) {
    const VmTable *tween = check_tween(lua);
    TweenStyle bit = status_named(lua);
    lua_settop(lua, 3);
    if (bit)
        tween_set_style(tween, (tween_style(tween) & ~bit) | (lua_toboolean(lua, 3) ? bit : 0));
    else
        lua_rawset(lua, 1);
    return 0;
}

static int remaining(lua_State *lua) {
    const VmTable *tween = check_tween(lua);
    TweenTiming timing = tween_timing(tween, tween_style(tween));
    lua_pushnumber(lua, timing.delay + timing.length - vm_slot_number_or(vm_item(tween, TWEEN_ELAPSED), 0));
    return 1;
}

static void name_item(lua_State *lua, int item, const char *name) {
    lua_rawgeti(lua, 1, item);
    if (lua_toboolean(lua, -1))
        lua_setfield(lua, -2, name);
    else
        lua_pop(lua, 1);
}

static void name_channels(lua_State *lua, TweenStyle style, int part, const char *name) {
    lua_newtable(lua);
    FOR_EACH_CHANNEL (channel, style) {
        tween_push_key(lua, vm_table(lua, 1), channel);
        if (lua_isnil(lua, -1)) {
            lua_pop(lua, 1);
            break;
        }
        lua_rawgeti(lua, 1, channel + part);
        lua_rawset(lua, -3);
    }
    lua_setfield(lua, -2, name);
}

static int unpack(lua_State *lua) {
    TweenStyle style = tween_style(check_tween(lua));
    lua_createtable(lua, 0, 16);
    name_item(lua, TWEEN_TARGET, "objetivo");
    name_item(lua, TWEEN_DURATION, "segundos");
    name_item(lua, TWEEN_ELAPSED, "elapsed");
    name_channels(lua, style, CHANNEL_GOAL, "valores");
    name_channels(lua, style, CHANNEL_START, "starts");
    for (size_t i = 0; i < COUNT_OF(flag_names); i++) {
        lua_pushboolean(lua, (style >> i & 1) != 0);
        lua_setfield(lua, -2, flag_names[i]);
    }
    lua_pushstring(lua, easing_names[style_curve(style)]);
    lua_setfield(lua, -2, "curva");
    for (int i = 0; i < TAIL_SIZE; i++) name_item(lua, style_tail(style) + i, tail_names[i]);
    return 1;
}

static int pack(lua_State *lua) {
    enum { TWEEN = 1, RECORD, TARGET, DURATION, GOALS, STARTS, OPTIONS, PACKED = OPTIONS + TAIL_SIZE };
    int old_size = style_tail(tween_style(check_tween(lua))) + TAIL_SIZE;
    TweenStyle style = 0;
    lua_settop(lua, RECORD);
    for (size_t i = 0; i < COUNT_OF(flag_names); i++, lua_pop(lua, 1)) {
        lua_getfield(lua, RECORD, flag_names[i]);
        style |= (TweenStyle)lua_toboolean(lua, -1) << i;
    }
    lua_getfield(lua, RECORD, "objetivo");
    lua_getfield(lua, RECORD, "segundos");
    luaL_argcheck(lua, lua_getfield(lua, RECORD, "valores") == LUA_TTABLE, RECORD, "it has no valores");
    luaL_argcheck(lua, lua_getfield(lua, RECORD, "starts") == LUA_TTABLE, RECORD, "it has no starts");
    for (int i = 0; i < TAIL_SIZE; i++) lua_getfield(lua, RECORD, tail_names[i]);
    int curve = tween_take_curve(lua, OPTIONS + TAIL_CURVE);
    luaL_argcheck(lua, curve >= 0, RECORD, "its curva is no curve");
    tween_push(lua, style | (TweenStyle)curve, TARGET, DURATION, GOALS, OPTIONS, NULL);
    style = tween_style(vm_table(lua, PACKED));
    FOR_EACH_CHANNEL (channel, style) {
        tween_push_key(lua, vm_table(lua, PACKED), channel);
        lua_rawget(lua, STARTS);
        set_item(lua, PACKED, channel + CHANNEL_START, PACKED + 1);
        lua_pop(lua, 1);
    }
    lua_getfield(lua, RECORD, "elapsed");
    vm_slot_set_number(vm_item(vm_table(lua, PACKED), TWEEN_ELAPSED), lua_tonumber(lua, -1));
    for (int item = 1; item < old_size || item < style_tail(style) + TAIL_SIZE; item++) {
        lua_rawgeti(lua, PACKED, item);
        lua_rawseti(lua, TWEEN, item);
    }
    return 0;
}

/* Whether all that play could change of it, or through it, is in its status. */
static bool is_pristine(lua_State *lua, int index) {
    const VmTable *tween = vm_table(lua, index);
    TweenStyle style = tween_style(tween);
    bool is_plain = vm_slot_number_or(vm_item(tween, TWEEN_ELAPSED), 1) == 0 &&
                    vm_item(tween, TWEEN_TARGET)->tag != VM_TABLE &&
                    vm_item(tween, style_tail(style) + TAIL_ON_END)->tag != VM_TABLE;
    FOR_EACH_CHANNEL (channel, style)
        is_plain = is_plain && vm_item(tween, channel + CHANNEL_START)->tag == VM_FALSE;
    lua_pushinteger(lua, tween->array_limit);
    if (!tween->array_limit || !lua_next(lua, index)) return is_plain && tween->array_limit;
    lua_pop(lua, 2);
    return false;
}

enum { NOT_PRISTINE = 0xff };

static int note_pristine(lua_State *lua) {
    enum { LIST = 1, OTHERS, NOTES, TWEEN };
    luaL_checktype(lua, LIST, LUA_TTABLE);
    luaL_checktype(lua, OTHERS, LUA_TTABLE);
    lua_settop(lua, OTHERS);
    size_t count = (size_t)lua_rawlen(lua, LIST);
    lua_Integer others = (lua_Integer)lua_rawlen(lua, OTHERS);
    uint8_t *notes = lua_newuserdatauv(lua, count, 0);
    for (size_t i = 0; i < count; i++, lua_settop(lua, NOTES)) {
        notes[i] = NOT_PRISTINE;
        if (lua_rawgeti(lua, LIST, (lua_Integer)i + 1) != LUA_TTABLE) continue;
        if (is_pristine(lua, TWEEN))
            notes[i] = tween_style(vm_table(lua, TWEEN)) & STYLE_STATUS;
        else
            lua_rawseti(lua, OTHERS, ++others);
    }
    lua_pushlstring(lua, (const char *)notes, count);
    return 1;
}

static void push_pristine_copy(lua_State *lua, const VmTable *tween, TweenStyle status) {
    TweenStyle style = tween_style(tween);
    int size = style_tail(style) + TAIL_SIZE - 1;
    while (size > 0 && vm_slot_type(vm_item(tween, size)) == LUA_TNIL) size--;
    lua_createtable(lua, size, 0);
    for (int item = 1; item <= size; item++) {
        bool is_start = item >= TWEEN_CHANNELS && item < style_tail(style) &&
                        (item - TWEEN_CHANNELS) % style_channel_size(style) == CHANNEL_START;
        if (is_start)
            lua_pushboolean(lua, false);
        else if (item == TWEEN_ELAPSED)
            lua_pushnumber(lua, 0);
        else
            vm_push_slot(lua, vm_item(tween, item));
        lua_rawseti(lua, -2, item);
    }
    tween_set_style(vm_table(lua, -1), (style & ~(TweenStyle)STYLE_STATUS) | status);
}

static int copy_pristine(lua_State *lua) {
    enum { LIST = 1, NOTES, CONTENTS, TWEEN };
    size_t count = 0;
    const uint8_t *notes = (const uint8_t *)luaL_checklstring(lua, NOTES, &count);
    luaL_checktype(lua, LIST, LUA_TTABLE);
    luaL_checktype(lua, CONTENTS, LUA_TTABLE);
    for (size_t i = 0; i < count; i++) {
        lua_settop(lua, CONTENTS);
        if (notes[i] == NOT_PRISTINE || lua_rawgeti(lua, LIST, (lua_Integer)i + 1) != LUA_TTABLE) continue;
        push_pristine_copy(lua, vm_table(lua, TWEEN), notes[i]);
        lua_rawset(lua, CONTENTS);
    }
    return 0;
}

const luaL_Reg tween_natives[] = {{"get_status", get_status},
                                  {"assign", assign},
                                  {"remaining", remaining},
                                  {"unpack", unpack},
                                  {"pack", pack},
                                  {"note_pristine", note_pristine},
                                  {"copy_pristine", copy_pristine},
                                  {0}};
