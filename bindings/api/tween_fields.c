#include "api/tween_fields.h"

#include "core/binding.h"
#include "core/check.h"
#include "core/handle.h"
#include "core/raise.h"
#include "core/scripts.h"
#include "vm/slots.h"

#include <math.h>
#include <string.h>

void refuse_for_tween(lua_State *lua, const char *subject, const char *expected, int index,
                      const char *const *names) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_pushstring(lua, subject);
    lua_pushstring(lua, expected);
    lua_pushvalue(lua, index);
    lua_newtable(lua);
    for (int i = 0; names && names[i]; i++) {
        lua_pushstring(lua, names[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    script_call(lua, "enginejs.shared.refusal", "refuse", 4, 0);
    abort();
}

static const char *push_key_text(lua_State *lua, int key) {
    lua_pushvalue(lua, key);
    return lua_isstring(lua, -1) ? lua_tostring(lua, -1) : "?";
}

/* NULL for a table of the script's. */
static const Binding *binding_of_target(lua_State *lua, int target) {
    const void *object = vm_handle_object(lua, target);
    if (object) return binding_of_object(object);
    const Type *type = handle_type(lua, target);
    if (lua_istable(lua, target) && lua_getmetatable(lua, target)) {
        luaL_getsubtable(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
        lua_getfield(lua, -1, "enginejs");
        if (lua_rawequal(lua, target, -1)) type = runtime_of(lua)->api->environment;
        lua_pop(lua, 3);
    }
    return type ? binding_of(runtime_of(lua), type) : NULL;
}

FieldRange field_range(lua_State *lua, int target, int key) {
    const Binding *binding = vm_type(lua, key) == LUA_TSTRING ? binding_of_target(lua, target) : NULL;
    const Property *property =
        binding ? member_named(&binding->members, lua_topointer(lua, key))->property : NULL;
    Property own;
    if (binding && binding->type->own_fields &&
        own_field_named(lua, binding->type, handle_object(lua, target), key, &own) >= 0)
        property = &own;
    if (!property) return (FieldRange){-INFINITY, INFINITY, false, false};
    if (property->flags & PROPERTY_READ_ONLY)
        raise_error(lua, "g.Interpolar: %s.%s is read only", binding->type->name, property->name);
    if (property->kind == VALUE_SHORT) return (FieldRange){INT16_MIN, INT16_MAX, true, true};
    bool ranged = property->low < property->high;
    return (FieldRange){ranged ? property->low : -NUMBER_LIMIT, ranged ? property->high : NUMBER_LIMIT,
                        property->kind == VALUE_INTEGER ||
                            (property->lua_type && strcmp(property->lua_type, "integer") == 0),
                        true};
}

static bool is_number(lua_State *lua, int index) {
    return vm_read_numbers(lua, index, 1, NUMBER_LIMIT, &(double){0});
}

static void push_color(lua_State *lua, Color color) {
    char text[COLOR_HEX_SIZE];
    lua_pushlstring(lua, text, color_to_hex(color, text));
}

static int spell_channels(lua_State *lua) {
    push_color(lua, check_color(argument(lua, 1)));
    return 1;
}

/* Pushes the value's text if it is a colour; else nothing. */
static bool push_color_text(lua_State *lua, int index) {
    if (lua_istable(lua, index)) {
        lua_pushcfunction(lua, spell_channels);
        lua_pushvalue(lua, index);
        if (lua_pcall(lua, 1, 1, 0) == LUA_OK) return true;
        lua_pop(lua, 1);
        return false;
    }
    size_t length = 0;
    const char *text = lua_type(lua, index) == LUA_TSTRING ? lua_tolstring(lua, index, &length) : NULL;
    if (!text || !color_parse(text, length, &(Color){0})) return false;
    lua_pushvalue(lua, index);
    return true;
}

/* Pushes the numbers of a list of numbers, or of a list of such lists, and returns how many they are. For any
 * other value, it pushes nothing and returns 0. */
static lua_Integer push_numbers_in(lua_State *lua, int index) {
    if (!lua_istable(lua, index)) return 0;
    lua_newtable(lua);
    int numbers = lua_gettop(lua), item = numbers + 1;
    lua_Integer count = 0, length = (lua_Integer)lua_rawlen(lua, index);
    for (lua_Integer at = 1; at <= length; at++, lua_settop(lua, numbers)) {
        bool is_list = lua_rawgeti(lua, index, at) == LUA_TTABLE;
        lua_Integer size = is_list ? (lua_Integer)lua_rawlen(lua, item) : 1;
        for (lua_Integer place = 1; place == 1 || place <= size; place++) {
            if (is_list) lua_rawgeti(lua, item, place);
            if (!is_number(lua, -1)) {
                lua_settop(lua, numbers - 1);
                return 0;
            }
            lua_rawseti(lua, numbers, ++count);
        }
    }
    lua_settop(lua, numbers - (count == 0));
    return count;
}

static int push_field(lua_State *lua, int target, int key) {
    lua_pushvalue(lua, key);
    lua_gettable(lua, target);
    return lua_gettop(lua);
}

static _Noreturn void refuse_start(lua_State *lua, int target, int key, int goal, int value) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    bool is_of_figure = !lua_istable(lua, goal) && handle_type(lua, target) == runtime_of(lua)->api->figure;
    const char *subject = lua_pushfstring(lua, "g.Interpolar: the target's '%s'%s", push_key_text(lua, key),
                                          is_of_figure ? " (is it a field of the figure's transform?)" : "");
    const char *expected = lua_type(lua, goal) == LUA_TNUMBER ? "a number" : "a colour";
    if (lua_istable(lua, goal))
        expected = lua_pushfstring(lua, "a list of %I numbers", (lua_Integer)lua_rawlen(lua, goal));
    refuse_for_tween(lua, subject, expected, value, NULL);
}

void field_push_start(lua_State *lua, int target, int key, int goal) {
    int value = push_field(lua, target, key), kind = vm_type(lua, goal);
    if (kind == LUA_TNUMBER && is_number(lua, value)) return;
    bool is_usable = kind == LUA_TSTRING && push_color_text(lua, value);
    if (kind == LUA_TTABLE) {
        lua_Integer count = push_numbers_in(lua, value);
        is_usable = count > 0 && count == (lua_Integer)lua_rawlen(lua, goal);
    } else if (kind == LUA_TSTRING && lua_isnil(lua, value) && field_range(lua, target, key).is_property) {
        is_usable = lua_pushliteral(lua, "transparent") != NULL;
    }
    if (!is_usable) refuse_start(lua, target, key, goal, value);
    lua_replace(lua, value);
}

static void check_in_range(lua_State *lua, int key, int index, FieldRange range) {
    double number = 0;
    if (vm_read_numbers(lua, index, 1, NUMBER_LIMIT, &number) && number >= range.low &&
        number <= range.high && (!range.is_whole || number == floor(number)))
        return;
    char expected[128] = "a finite number or a colour";
    if (lua_type(lua, index) == LUA_TNUMBER && range.high < INFINITY)
        snprintf(expected, sizeof expected, "a %snumber between %g and %g", range.is_whole ? "whole " : "",
                 range.low, range.high);
    refuse_for_tween(lua, lua_pushfstring(lua, "g.Interpolar: valores.%s", push_key_text(lua, key)), expected,
                     index, NULL);
}

/* In a plain table a list is a colour. In one of the engine's objects it is numbers, if the field holds a
 * list. Returns whether it has made the goal such a list. */
static bool check_list(lua_State *lua, int target, int key, int goal, FieldRange range, bool is_color) {
    int list = lua_gettop(lua) + 1;
    lua_Integer count = lua_istable(lua, target) ? 0 : push_numbers_in(lua, goal);
    lua_Integer present = count ? push_numbers_in(lua, push_field(lua, target, key)) : 0;
    if (!present || (count != present && is_color)) return false;
    if (count != present)
        raise_error(lua, "g.Interpolar: valores.%s must have the field's %lld numbers, not %lld",
                    push_key_text(lua, key), present, count);
    for (lua_Integer at = 1; at <= count; at++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, list, at);
        check_in_range(lua, key, lua_gettop(lua), range);
    }
    lua_copy(lua, list, goal);
    return true;
}

void field_check_goal(lua_State *lua, int target) {
    int goal = lua_gettop(lua), key = goal - 1;
    if (!lua_isstring(lua, key)) refuse_for_tween(lua, "g.Interpolar: a key of valores", "a name", key, NULL);
    FieldRange range = field_range(lua, target, key);
    bool is_color = vm_type(lua, goal) != LUA_TNUMBER && push_color_text(lua, goal);
    if (vm_type(lua, goal) != LUA_TTABLE || !check_list(lua, target, key, goal, range, is_color)) {
        if (is_color)
            lua_copy(lua, goal + 1, goal);
        else
            check_in_range(lua, key, goal, range);
        field_push_start(lua, target, key, goal);
    }
    lua_settop(lua, goal);
}

Color mix_colors(Color start, Color goal, double part) {
    part = clamp(part, 0, 1);
    double alpha = (start >> 24) * (1 - part) + (goal >> 24) * part;
    double weight = alpha > 0 ? (goal >> 24) * part / alpha : part;
    Color mixed = (Color)lround(alpha) << 24;
    for (int shift = 0; shift < 24; shift += 8)
        mixed |= (Color)lround((start >> shift & 255) * (1 - weight) + (goal >> shift & 255) * weight)
                 << shift;
    return mixed;
}

static void push_mixed(lua_State *lua, const VmSlot *start, const VmSlot *goal, double part,
                       FieldRange range) {
    double value =
        mix_numbers(vm_slot_number_or(start, 0), vm_slot_number_or(goal, 0), part, range.low, range.high);
    lua_pushnumber(lua, range.is_whole ? floor(value + 0.5) : value);
}

void field_push_between(lua_State *lua, int target, int key, int start, int goal, double part) {
    if (vm_type(lua, goal) == LUA_TSTRING) {
        Color first = check_color(argument(lua, start));
        push_color(lua, mix_colors(first, check_color(argument(lua, goal)), part));
        return;
    }
    FieldRange range = field_range(lua, target, key);
    if (vm_type(lua, goal) != LUA_TTABLE || vm_type(lua, start) != LUA_TTABLE) {
        push_mixed(lua, vm_slot(lua, start), vm_slot(lua, goal), part, range);
        return;
    }
    int count = (int)lua_rawlen(lua, goal);
    lua_createtable(lua, count, 0);
    for (int at = 1; at <= count; at++) {
        push_mixed(lua, vm_item(vm_table(lua, start), at), vm_item(vm_table(lua, goal), at), part, range);
        lua_rawseti(lua, -2, at);
    }
}
