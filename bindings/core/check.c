#include "core/check.h"

#include "base/suggest.h"
#include "core/binding.h"
#include "core/handle.h"
#include "core/raise.h"
#include "scene/paint.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

/* The name of parameter `position`, from 1, in "x: number, listener?: fun(a, b)". */
static const char *push_parameter_name(lua_State *lua, const char *parameters, int position) {
    int depth = 0, wanted = position;
    for (; *parameters && position > 1; parameters++) {
        depth += (strchr("({<[", *parameters) != NULL) - (strchr(")}>]", *parameters) != NULL);
        if (*parameters == ',' && depth == 0) position--;
    }
    parameters += strspn(parameters, " ");
    size_t length = strcspn(parameters, "?:");
    return length ? lua_pushlstring(lua, parameters, length) : lua_pushfstring(lua, "argument %d", wanted);
}

static const char *push_destination(Argument value) {
    lua_State *lua = value.lua;
    if (value.property) return lua_pushfstring(lua, "%s.%s", value.type->name, value.property->name);
    lua_Debug frame;
    const Type *owner = NULL;
    const Function *function = NULL;
    if (lua_getstack(lua, 0, &frame) && lua_getinfo(lua, "f", &frame))
        function = binding_find_function(runtime_of(lua), lua_tocfunction(lua, -1), &owner);
    if (!function) return lua_pushfstring(lua, "argument %d", value.index);
    bool is_method = owner != runtime_of(lua)->api->environment;
    if (is_method && value.index == 1)
        return lua_pushfstring(lua, "%s:%s is called with ':', and its self", owner->name, function->name);
    return lua_pushfstring(lua, "%s%c%s: %s", owner->name, is_method ? ':' : '.', function->name,
                           push_parameter_name(lua, function->parameters, value.index - is_method));
}

static const char *article(const Type *type) {
    return strchr("AEIOU", type->name[0]) ? "an" : "a";
}

static const char *push_description(lua_State *lua, int index) {
    const Type *type = handle_type(lua, index);
    if (lua_istable(lua, index) && luaL_getmetafield(lua, index, "__metatable") == LUA_TSTRING &&
        strcmp(lua_tostring(lua, -1), "Environment") == 0)
        return "g itself; its functions are called with '.', not ':'";
    if (type) return lua_pushfstring(lua, "%s %s", article(type), type->name);
    switch (lua_type(lua, index)) {
    case LUA_TNONE:
    case LUA_TNIL: return "nil";
    case LUA_TNUMBER: return isnan(lua_tonumber(lua, index)) ? "NaN" : luaL_tolstring(lua, index, NULL);
    case LUA_TBOOLEAN: return lua_toboolean(lua, index) ? "true" : "false";
    case LUA_TSTRING:
        if (lua_rawlen(lua, index) > 200) return "a long string";
        return lua_pushfstring(lua, "the string '%s'", lua_tostring(lua, index));
    default: return lua_pushfstring(lua, "a %s", luaL_typename(lua, index));
    }
}

static _Noreturn void refuse_with_hint(Argument value, const char *expected, const char *nearest) {
    luaL_checkstack(value.lua, LUA_MINSTACK, NULL);
    const char *found = push_description(value.lua, value.index);
    const char *hint = push_suggestion(value.lua, nearest);
    raise_error(value.lua, "%s must be %s, got %s%s", push_destination(value), expected, found, hint);
}

void refuse(Argument value, const char *expected, ...) {
    char wording[512];
    va_list arguments;
    va_start(arguments, expected);
    vsnprintf(wording, sizeof wording, expected, arguments);
    va_end(arguments);
    refuse_with_hint(value, wording, NULL);
}

double check_between(Argument value, double low, double high) {
    double number = 0;
    if (!vm_read_numbers(value.lua, value.index, 1, DBL_MAX, &number))
        refuse(value, lua_type(value.lua, value.index) == LUA_TNUMBER ? "a finite number" : "a number");
    if (number < low || number > high) refuse(value, "between %g and %g", low, high);
    return number;
}

void refuse_numbers(lua_State *lua, int first) {
    for (;; first++) check_number(argument(lua, first));
}

lua_Integer check_integer(Argument value, lua_Integer low, lua_Integer high) {
    int whole = 0;
    lua_Integer integer = lua_tointegerx(value.lua, value.index, &whole);
    if (!whole || lua_type(value.lua, value.index) != LUA_TNUMBER) refuse(value, "a whole number");
    if (integer < low || integer > high) refuse(value, "between %lld and %lld", low, high);
    return integer;
}

bool check_boolean(Argument value) {
    if (!lua_isboolean(value.lua, value.index)) refuse(value, "true or false");
    return lua_toboolean(value.lua, value.index);
}

bool is_callable(lua_State *lua, int index) {
    if (lua_isfunction(lua, index)) return true;
    if (handle_type(lua, index) || luaL_getmetafield(lua, index, "__call") == LUA_TNIL) return false;
    lua_pop(lua, 1);
    return true;
}

void check_function(Argument value) {
    if (!is_callable(value.lua, value.index)) refuse(value, "a function");
}

/* The choice that the property's guesses give for the text, or NULL. */
static const char *push_guessed_choice(Argument value, const char *text) {
    if (!value.property || !value.property->choice_guesses) return NULL;
    luaL_checkstack(value.lua, 3, NULL);
    const char *guesses = lua_pushfstring(value.lua, " %s", value.property->choice_guesses);
    const char *found = strstr(guesses, lua_pushfstring(value.lua, " %s:", text));
    if (!found) return NULL;
    found = strchr(found, ':') + 1;
    return lua_pushlstring(value.lua, found, strcspn(found, " "));
}

static _Noreturn __attribute__((noinline)) void refuse_choice(Argument value, const char *const *choices) {
    const char *text = lua_type(value.lua, value.index) == LUA_TSTRING ? check_string(value, NULL) : NULL;
    int count = 0;
    while (choices[count]) count++;
    char listed[512] = "";
    for (int i = 0; i < count; i++) {
        size_t used = strlen(listed);
        const char *joint = i + 1 == count ? " or " : ", ";
        snprintf(listed + used, sizeof listed - used, "%s'%s'", i ? joint : "", choices[i]);
    }
    const char *guessed = text ? push_guessed_choice(value, text) : NULL;
    refuse_with_hint(value, listed,
                     text && !guessed ? suggest_nearest(text, choices, (size_t)count) : guessed);
}

/* Every choice is a short string. */
int check_choice(Argument value, const char *const *choices) {
    size_t length = 0;
    const char *text = vm_short_string(value.lua, value.index, &length);
    for (int i = 0; text && choices[i]; i++)
        if (choices[i][0] == text[0] && strcmp(choices[i], text) == 0 && strlen(text) == length) return i;
    refuse_choice(value, choices);
}

static const char *push_key(lua_State *lua, int index) {
    if (lua_type(lua, index) == LUA_TSTRING) return lua_pushfstring(lua, "'%s'", lua_tostring(lua, index));
    return push_description(lua, lua_absindex(lua, index));
}

static _Noreturn void refuse_record(Argument value, const char *shape, const char *problem) {
    raise_error(value.lua, "%s must be %s, but %s", push_destination(value), shape, problem);
}

void refuse_list(Argument value, const char *expected, ...) {
    lua_State *lua = value.lua;
    char shape[512];
    va_list arguments;
    va_start(arguments, expected);
    vsnprintf(shape, sizeof shape, expected, arguments);
    va_end(arguments);
    if (!lua_istable(lua, value.index)) refuse_with_hint(value, shape, NULL);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    for (lua_pushnil(lua); lua_next(lua, value.index);) {
        lua_pop(lua, 1);
        if (!lua_isinteger(lua, -1) || lua_tointeger(lua, -1) < 1)
            refuse_record(value, shape, lua_pushfstring(lua, "it has the key %s", push_key(lua, -1)));
    }
    lua_Integer count = (lua_Integer)lua_rawlen(lua, value.index);
    refuse_record(value, shape, lua_pushfstring(lua, "it has %I item%s", count, count == 1 ? "" : "s"));
}

void refuse_item(Argument list, lua_Integer position, const char *expected) {
    lua_State *lua = list.lua;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_rawgeti(lua, list.index, position);
    const char *found = push_description(lua, lua_gettop(lua));
    refuse_record(list, expected, lua_pushfstring(lua, "item %I is %s", position, found));
}

/* Which of the names the key on top of the stack is, or stands for by its position; else -1. */
static int record_place(lua_State *lua, const char *const *names) {
    bool is_name = lua_type(lua, -1) == LUA_TSTRING;
    for (int i = 0; names[i]; i++)
        if (is_name ? strcmp(lua_tostring(lua, -1), names[i]) == 0 : lua_tointeger(lua, -1) == i + 1)
            return i;
    return -1;
}

void check_record(Argument value, const char *shape, const char *const *names, int required,
                  double *numbers) {
    lua_State *lua = value.lua;
    if (!lua_istable(lua, value.index)) refuse(value, "%s", shape);
    int count = 0;
    while (names[count]) count++;
    if (vm_slot_list(vm_slot(lua, value.index), count, NUMBER_LIMIT, numbers) >= required) return;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    unsigned given = 0;
    for (lua_pushnil(lua); lua_next(lua, value.index); lua_pop(lua, 2)) {
        lua_pushvalue(lua, -2);
        int place = record_place(lua, names);
        if (place < 0)
            refuse_record(value, shape, lua_pushfstring(lua, "it has the key %s", push_key(lua, -1)));
        numbers[place] = lua_tonumber(lua, -2);
        if (lua_type(lua, -2) != LUA_TNUMBER || !(fabs(numbers[place]) <= NUMBER_LIMIT)) {
            const char *found = push_description(lua, lua_absindex(lua, -2));
            refuse_record(value, shape, lua_pushfstring(lua, "its %s is %s", names[place], found));
        }
        given |= 1U << place;
    }
    for (int i = 0; i < required; i++)
        if (!(given >> i & 1)) refuse_record(value, shape, lua_pushfstring(lua, "it has no %s", names[i]));
}

static Color check_channels(Argument value) {
    static const char shape[] = "a colour { r, g, b, a? } from 0 to 1";
    static const char *const names[] = {"r", "g", "b", "a", NULL};
    double channels[] = {0, 0, 0, 1};
    check_record(value, shape, names, 3, channels);
    Color color = 0;
    int i = color_from_channels(channels, &color);
    if (i < 4) refuse_record(value, shape, lua_pushfstring(value.lua, "its %s is %f", names[i], channels[i]));
    return color;
}

Color check_color(Argument value) {
    if (lua_istable(value.lua, value.index)) return check_channels(value);
    size_t length = 0;
    Color color = 0;
    bool is_text = lua_type(value.lua, value.index) == LUA_TSTRING;
    const char *text = is_text ? lua_tolstring(value.lua, value.index, &length) : NULL;
    const KnownColor *known = text ? paint_read(&runtime_of(value.lua)->store, text, length) : NULL;
    if (known) return known->color;
    if (text && color_parse(text, length, &color)) return color;
    const char *names[256];
    size_t count = 0;
    while (count < COUNT_OF(names) && (names[count] = color_name(count))) count++;
    refuse_with_hint(value, "a CSS colour such as 'red', '#e63' or 'rgb(0 128 255)', or { r, g, b }",
                     text ? suggest_nearest(text, names, count) : NULL);
}

void *check_object(Argument value, const Type *type) {
    void *object = handle_test(value.lua, value.index, type);
    if (!object) refuse(value, "%s %s", article(type), type->name);
    if (type->class) handle_pin(value.lua, value.index);
    return object;
}

void *check_component(Argument value, const Type *type) {
    if (type->construct && vm_type(value.lua, value.index) == LUA_TTABLE) {
        luaL_checkstack(value.lua, 2, NULL);
        lua_pushcfunction(value.lua, type->construct);
        lua_pushvalue(value.lua, value.index);
        lua_call(value.lua, 1, 1);
        lua_replace(value.lua, value.index);
    }
    return check_object(value, type);
}
