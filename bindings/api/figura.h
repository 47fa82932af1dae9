/* One figure: what other bindings need of the type Figura. The scene's list of them is in figuras.h. */
#pragma once

#include "core/runtime.h"

extern const Type figura_type;

/* The `set` hook of Figura.rigido. */
void figura_set_body(void *self, Argument value);

/* The `locate` hook of a property that is kept in the extras. */
void *figura_locate_extras(void *self, bool writing);

/* The extras to write to. */
FigureExtras *figura_extras(lua_State *lua, Figure *figure);

/* Pushes the figure if it is in the scene, else nil: the way to follow an uncounted link. */
void figura_push_if_present(lua_State *lua, Figure *figure);

/* Pops a figure, and gives it to its own listener of that name and then to g's. */
void figura_announce(lua_State *lua, const char *listener);

/* Pushes a copy that has neither script fields nor a parent. */
void figura_push_clone(lua_State *lua, const Figure *original);

/* Whether a figure may have a parent and a body of this kind at once. */
static inline bool figura_can_be_child(const Figure *figure, BodyKind kind) {
    return kind == BODY_PART || figure->kind == FIGURE_TILES;
}
