/* The fields that a tween can move: what it takes for a goal, and what lies between that and its start. All
 * indices are absolute. Reading a field may run a script's metamethod. */
#pragma once

#include "base/maths.h"
#include "core/module.h"

/* What a curve that overshoots must stay within. */
typedef struct FieldRange {
    double low, high;
    bool is_whole;
    bool is_property;
} FieldRange;

FieldRange field_range(lua_State *lua, int target, int key);

static inline double mix_numbers(double start, double goal, double part, double low, double high) {
    return lesser(greater(low, start + (goal - start) * part), high);
}

/* Each colour counts by its alpha, so a fade to "transparent" keeps its hue instead of darkening. */
Color mix_colors(Color start, Color goal, double part);

/* With a key and a script's value on top of the stack: checks that the target's field can move there, and
 * replaces the value by a channel's goal. */
void field_check_goal(lua_State *lua, int target);

/* Pushes the field's present value, in the form of that goal, or raises. */
void field_push_start(lua_State *lua, int target, int key, int goal);

/* Pushes the value that lies `part` of the way. */
void field_push_between(lua_State *lua, int target, int key, int start, int goal, double part);

/* Raises "<subject> must be <expected>, got <the value>". `names` may be NULL, or else ends with
 * it: what the script may have meant. */
_Noreturn void refuse_for_tween(lua_State *lua, const char *subject, const char *expected, int index,
                                const char *const *names);
