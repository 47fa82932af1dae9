/* Lua's private headers. Only this folder includes them. Include this first, as it chooses the system's API.
 */
#pragma once

#define LUA_CORE

#include <lprefix.h>

#include <lua.h>

#include <ldebug.h>
#include <ldo.h>
#include <lfunc.h>
#include <lgc.h>
#include <lstring.h>
#include <ltable.h>
#include <lvm.h>

static inline TValue value_of(GCObject *object) {
    return (TValue){{.gc = object}, ctb(object->tt)};
}
