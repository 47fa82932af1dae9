/* Reads what a script gave, or raises an error that names the field or argument and the cause. */
#pragma once

#include "core/module.h"
#include "vm/arguments.h"

/* No position, size or speed is larger: sums and products of them stay finite. */
#define NUMBER_LIMIT 1e15

/* An argument of the running function, named in errors by that function's declared parameters. */
static inline Argument argument(lua_State *lua, int index) {
    return (Argument){lua, index, NULL, NULL};
}

/* Another stack slot, reported as if it were `whole`: an item of a list, say. */
static inline Argument part_of(Argument whole, int index) {
    whole.index = lua_absindex(whole.lua, index);
    return whole;
}

static inline bool is_absent(Argument value) {
    return vm_is_absent(value.lua, value.index);
}

/* Raises "Transform.x must be <expected>, got <the value>". */
FORMATS(2, 3) _Noreturn void refuse(Argument value, const char *expected, ...);

/* For what should be a list of some length: tells a table's length, or a key of it that no list has. */
FORMATS(2, 3) _Noreturn void refuse_list(Argument value, const char *expected, ...);

/* Raises "... must be <expected>, but item 3 is <that>". */
_Noreturn void refuse_item(Argument list, lua_Integer position, const char *expected);

double check_between(Argument value, double low, double high);
lua_Integer check_integer(Argument value, lua_Integer low, lua_Integer high);

/* The commonest checks are in line up to their refusal, since passing an Argument costs more than they do. */
static inline double check_number(Argument value) {
    double number = 0;
    bool is_number = vm_read_numbers(value.lua, value.index, 1, NUMBER_LIMIT, &number);
    return is_number ? number : check_between(value, -NUMBER_LIMIT, NUMBER_LIMIT);
}

/* Raises for the first argument from `first` on that check_number does not take. */
_Noreturn void refuse_numbers(lua_State *lua, int first);

/* As check_number, for `count` arguments of the running function from `first` on. */
__attribute__((always_inline)) static inline void check_numbers(lua_State *lua, int first, int count,
                                                                double *numbers) {
    if (!vm_read_numbers(lua, first, count, NUMBER_LIMIT, numbers)) refuse_numbers(lua, first);
}

bool check_boolean(Argument value);
bool is_callable(lua_State *lua, int index);
void check_function(Argument value);

static inline void check_table(Argument value) {
    if (vm_type(value.lua, value.index) != LUA_TTABLE) refuse(value, "a table");
}

/* With `length` NULL, a string that holds a NUL is refused. */
static inline const char *check_string(Argument value, size_t *length) {
    if (vm_type(value.lua, value.index) != LUA_TSTRING) refuse(value, "a string");
    size_t own_length = 0;
    const char *text = vm_short_string(value.lua, value.index, length ? length : &own_length);
    if (!text) text = lua_tolstring(value.lua, value.index, length ? length : &own_length);
    if (!length && strlen(text) != own_length) refuse(value, "free of NUL bytes");
    return text;
}

/* An index into `choices`, which ends with NULL. */
int check_choice(Argument value, const char *const *choices);

/* Reads a table of numbers that gives them by these names, which end with NULL, or else in that order. The
 * first `required` must be there; the rest keep what `numbers` holds. `shape` words a complaint. */
void check_record(Argument value, const char *shape, const char *const *names, int required, double *numbers);

/* CSS text, or a record of r, g, b and perhaps a. */
Color check_color(Argument value);

/* The object behind a handle. It is pinned, so the engine may retain it. */
void *check_object(Argument value, const Type *type);

/* Likewise, but a plain table is first replaced, in its stack slot, by the component that it describes. */
void *check_component(Argument value, const Type *type);
