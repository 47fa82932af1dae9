/* The little that we know of Lua's private layout, which is the same in every Lua 5.4 (lobject.h). */
#pragma once

#include <assert.h>
#include <lua.h>
#include <stddef.h>
#include <stdint.h>

static_assert(LUA_VERSION_NUM == 504, "the layout is that of Lua 5.4");

/* TValue. Its padding belongs to the stack, so write it member by member. */
typedef struct TaggedValue {
    union {
        void *pointer;
        lua_CFunction function;
        lua_Integer integer;
        lua_Number number;
    } value;
    unsigned char tag; /* The low four bits are the type. */
} TaggedValue;

enum {
    TAG_INTEGER = LUA_TNUMBER,
    TAG_FLOAT = LUA_TNUMBER | 1 << 4,
    TAG_LIGHT_C_FUNCTION = LUA_TFUNCTION | 1 << 4,
    TAG_LUA_FUNCTION = LUA_TFUNCTION | 1 << 6,
    TAG_SHORT_STRING = LUA_TSTRING | 1 << 6,
    TAG_USERDATA = LUA_TUSERDATA | 1 << 6,
};

/* Udata0 and Udata, for a payload of one pointer. */
typedef struct BareUserdata {
    void *next;
    unsigned char type, marked;
    unsigned short user_value_count;
    size_t size;
    void *metatable;
    union {
        void *payload; /* With no user values. */
        struct {
            void *gray_list;
            TaggedValue value;
            void *payload;
        } one; /* With one. */
    };
} BareUserdata;

static inline void *userdata_payload(const TaggedValue *value) {
    const BareUserdata *userdata = value->value.pointer;
    return userdata->user_value_count ? userdata->one.payload : userdata->payload;
}

/* The beginning of CallInfo (lstate.h). */
typedef struct CallFrame {
    const TaggedValue *function;
    void *top, *previous, *next;
    const void *saved_position; /* Of a Lua function alone. */
} CallFrame;

/* A number that tells apart the places where a Lua function can be; 0 for a C function. */
static inline uintptr_t frame_position(const lua_Debug *frame) {
    const CallFrame *call = (const void *)frame->i_ci;
    return call->function->tag == TAG_LUA_FUNCTION ? (uintptr_t)call->saved_position : 0;
}
