/* The userdata through which scripts see engine objects. A handle holds a reference to its object. While
 * the engine holds one too, the handle is pinned, so that reading a component twice gives the same value
 * and a figure in the scene keeps its script fields. No order of collection can leave either side dangling.
 */
#pragma once

#include "core/runtime.h"
#include "vm/slots.h"

/* It holds a figure's fields, an owner's view, or a view's owner. */
static inline bool handle_has_user_value(const Type *type) {
    return type->open || type->has_views || !type->class;
}

/* Pushes a handle to a new object of the type, and returns the object. */
__attribute__((returns_nonnull)) void *handle_create(lua_State *lua, const Type *type);

/* For an object made by other means: push an empty handle first, so that an error leaks nothing, then hand
 * it the new object's reference. handle_adopt raises if that is NULL, and else returns it. */
void handle_push_empty(lua_State *lua, const Type *type);
__attribute__((returns_nonnull)) void *handle_adopt(lua_State *lua, void *object);

/* Pushes the handle of an object that the engine holds a counted reference to; nil for NULL. */
void handle_push(lua_State *lua, void *object);

/* Pushes the same object under a second type, as `sprite.frame` does. `owner` is an index. */
void handle_push_view(lua_State *lua, int owner, const Type *view);

/* NULL if the value is no handle or view. */
const Type *handle_type(lua_State *lua, int index);

/* The object of a value that is known to be a handle or view. */
static inline void *handle_object(lua_State *lua, int index) {
    return *vm_payload(vm_slot(lua, index)->object);
}

/* Of a handle that has one. */
static inline const VmSlot *handle_user_value(lua_State *lua, int index) {
    return &((const VmUserdata *)vm_slot(lua, index)->object)->user_value;
}

/* The object if the value is a handle or view of that type, else NULL. */
static inline void *handle_test(lua_State *lua, int index, const Type *type) {
    if (!type->class) return handle_type(lua, index) == type ? handle_object(lua, index) : NULL;
    void *object = vm_handle_object(lua, index);
    return object && object_class(object) == type->class ? object : NULL;
}

/* Must be called before the engine retains the object of a handle; check_object does it. */
void handle_pin(lua_State *lua, int index);

/* Lets the collector have the handles whose objects the engine has released. */
void handles_unpin_abandoned(lua_State *lua);

/* Pushes the table of a figure's script fields and listeners, made if `create`, else perhaps nil. */
bool handle_push_fields(lua_State *lua, int index, bool create);

/* Pushes the figure's own listener of that name and returns true, or pushes nothing and returns false. */
bool push_figure_listener(lua_State *lua, Figure *figure, const char *name);
