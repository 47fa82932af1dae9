/* The members of a handle's type, by the address of their interned names, so that an access compares no text.
 * The interpreter reads this table itself: see field_access.h. */
#pragma once

#include "scene/object.h"

#include <lua.h>

/* How the interpreter may read a property without calling a metamethod. */
typedef enum FastRead {
    FAST_READ_NONE,
    FAST_READ_NUMBER,
    FAST_READ_NONZERO,
    FAST_READ_LOCATED, /* A number, from what `locate` gives. */
    FAST_READ_COMPONENT,
    FAST_READ_METHOD
} FastRead;

/* And how it may write one. */
typedef enum FastWrite {
    FAST_WRITE_NONE,
    FAST_WRITE_NUMBER,
    FAST_WRITE_GUARDED, /* A number, unless the guard says otherwise. */
    FAST_WRITE_LOCATED,
    FAST_WRITE_SHORT,
    FAST_WRITE_COLOR
} FastWrite;

typedef struct Member {
    const void *key;                 /* The interned name. NULL in an empty slot. */
    const struct Property *property; /* One of these two is set. */
    const struct Function *function;
    union {
        lua_CFunction call;                        /* The function's. */
        void *(*locate)(void *self, bool writing); /* The property's, if any. */
    };
    uint8_t rank;       /* A property's place among its type's. */
    uint8_t fast_read;  /* FastRead */
    uint8_t fast_write; /* FastWrite */
    uint8_t guard_offset, guard_value;
    uint16_t offset;
    double low, high;                          /* The numbers that the interpreter may write. */
    char unused[64 - 24 - 4 * sizeof(void *)]; /* So that finding a slot takes no multiplication. */
} Member;

_Static_assert(sizeof(Member) == 64, "see member_named");

enum { MEMBER_SLOTS = 256 };

/* The `script_type` of an object's pool points at one of these. */
typedef struct MemberTable {
    Member slots[MEMBER_SLOTS];
    bool is_open; /* Any other name is of a field in the table that is the handle's user value. */
} MemberTable;

/* The member that `key`, from lua_topointer, names; else an empty one. */
static inline const Member *member_named(const MemberTable *members, const void *key) {
    size_t offset = (uintptr_t)key * (sizeof(Member) / 8) & (MEMBER_SLOTS - 1) * sizeof(Member);
    const Member *member = (const void *)((const char *)members->slots + offset);
    while (__builtin_expect(member->key != key, 0) && member->key)
        member = member == &members->slots[MEMBER_SLOTS - 1] ? members->slots : member + 1;
    return member;
}
