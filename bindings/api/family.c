/* Parents and children. The core knows only an uncounted link to the parent. The edges that keep relatives
 * alive are hidden among the figure's script fields, where the collector can see their cycle. */
#include "api/family.h"

#include "api/figura.h"
#include "core/check.h"
#include "core/handle.h"
#include "core/raise.h"
#include "core/scripts.h"

static const char parent_key, children_key;

static bool push_hidden(lua_State *lua, int index, const char *key) {
    if (handle_push_fields(lua, index, false)) {
        lua_rawgetp(lua, -1, key);
        vm_slot_copy(vm_slot(lua, -2), vm_slot(lua, -1));
        vm_keep(lua, vm_argument_count(lua) - 1);
    }
    return !vm_is_absent(lua, -1);
}

/* Pops the value. */
static void set_hidden(lua_State *lua, int index, const char *key) {
    handle_push_fields(lua, index, true);
    lua_insert(lua, -2);
    lua_rawsetp(lua, -2, key);
    lua_pop(lua, 1);
}

static __attribute__((noinline)) void list_in_parent(lua_State *lua, int index, bool listed) {
    int top = lua_gettop(lua);
    index = lua_absindex(lua, index);
    if (push_hidden(lua, index, &parent_key)) {
        ((Figure *)handle_object(lua, top + 1))->object.was_parent = true;
        if (!push_hidden(lua, top + 1, &children_key)) {
            lua_newtable(lua);
            lua_pushvalue(lua, -1);
            set_hidden(lua, top + 1, &children_key);
        }
        lua_pushvalue(lua, index);
        listed ? lua_pushboolean(lua, true) : lua_pushnil(lua);
        lua_rawset(lua, -3);
    }
    lua_settop(lua, top);
}

void family_set_listed(lua_State *lua, int index, bool listed) {
    if (figure_parent(handle_object(lua, index))) list_in_parent(lua, index, listed);
}

bool family_push_children(lua_State *lua, int index) {
    if (!push_hidden(lua, index, &children_key)) return false;
    script_call(lua, "enginejs.shared.fields", "oldest_first", 1, 1);
    return true;
}

static void get_children(lua_State *lua, __attribute__((unused)) void *self) {
    if (!family_push_children(lua, 1)) lua_newtable(lua);
}

/* The link goes first, since a dry run can rewind it without the fields. */
static void get_parent(lua_State *lua, void *self) {
    Figure *parent = figure_parent(self);
    if (parent && !parent->object.script_key)
        push_hidden(lua, 1, &parent_key);
    else
        handle_push(lua, parent);
}

/* How many generations lie below the figure on top of the stack, counted no further than `most`. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than `most`. */
static int count_generations(lua_State *lua, int most) {
    int top = lua_gettop(lua), count = 0;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (most > 0 && push_hidden(lua, top, &children_key)) {
        for (lua_pushnil(lua); lua_next(lua, top + 1);) {
            lua_pop(lua, 1);
            int below = 1 + count_generations(lua, most - 1);
            if (below > count) count = below;
        }
    }
    lua_settop(lua, top);
    return count;
}

/* The figure's handle is at index 1. */
static void check_ancestors(lua_State *lua, const Figure *figure, const Figure *parent) {
    if (figure->body && !figura_can_be_child(figure, figure->body->kind))
        raise_error(lua, "a figure with a rigido cannot have a padre, unless its tipo is \"parte\"");
    lua_pushvalue(lua, 1);
    int depth = 1 + count_generations(lua, FIGURE_DEPTH_LIMIT);
    lua_pop(lua, 1);
    for (; parent; parent = figure_parent(parent), depth++) {
        if (parent == figure) raise_error(lua, "Figura.padre would make the figure its own ancestor");
        if (depth >= FIGURE_DEPTH_LIMIT)
            raise_error(lua, "Figura.padre would nest figures more than %d deep", FIGURE_DEPTH_LIMIT);
    }
}

static void set_parent(void *self, Argument value) {
    lua_State *lua = value.lua;
    Figure *parent = is_absent(value) ? NULL : check_object(value, &figura_type);
    if (parent) check_ancestors(lua, self, parent);
    if (!parent && !figure_parent(self)) return;
    FigureExtras *extras = figura_extras(lua, self);
    family_set_listed(lua, 1, false);
    lua_pushvalue(lua, value.index);
    set_hidden(lua, 1, &parent_key);
    extras->parent = figure_link(parent);
    family_set_listed(lua, 1, true);
    if (figure_in_scene(self) && ((Figure *)self)->body) store_note_edit(object_store(self), NULL);
}

const Module family_module = {
    .figure_properties =
        (const Property[]){
            {"padre",
             "The figure that this one is placed, turned, scaled and faded with, and added and removed with. "
             "A child's `rigido` can only be a `parte`.",
             VALUE_CUSTOM, PROPERTY_OPTIONAL, .lua_type = "Figura?", .get = get_parent, .set = set_parent},
            {"hijos", "A new list of its children, oldest first.", VALUE_CUSTOM, PROPERTY_READ_ONLY,
             .lua_type = "Figura[]", .get = get_children},
            {0},
        },
};
