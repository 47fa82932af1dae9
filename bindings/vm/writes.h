/* The records of the trace (trace.h): found by the place that was written, and kept in order. */
#pragma once

#include "vm/gates.h"

enum { DEPTH = 4, TAIL_CALLS = 4, BUCKETS = 4096 };

/* Scripts get a list of these as a string. */
typedef struct Position {
    uint32_t version, site, pc;
} Position;

typedef struct Write {
    struct Write *in_bucket, *earlier, *later;
    GCObject *target; /* A table, a handle or a variable. */
    TValue key;       /* Nil for a variable, and for all that a constructor has set. */
    TValue value;
    uint32_t step;
    Position calls[DEPTH]; /* The innermost first. */
    uint16_t ends[DEPTH];  /* Where the values of each end. */
    uint16_t count, room;
    uint8_t depth; /* 0 for a change of a list, whose key is the list and whose one value is the closure. */
    uint8_t age;   /* In collections. Beyond OLD_AGE, all that it refers to is in the trace's `old`. */
    /* For each call its closure and its locals. Then, unless it is a tail call's, the upvalues of the
     * innermost; and the keys and values that a constructor has given to a handle. */
    TValue values[];
} Write;

/* The calls that a tail call has taken off the stack. */
typedef struct TailCall {
    const CallInfo *frame;
    Site callee;
    Write *callers;
} TailCall;

typedef struct Trace {
    Gates *busy;
    Write *first, *last, *buckets[BUCKETS];
    TailCall tail_calls[TAIL_CALLS];
    /* What long-lived writes refer to, with few repeats. While none of it dies, a collection passes them by.
     */
    GCObject **old;
    size_t old_count, bytes;
    uint32_t step, tail_call_count;
    bool is_paused;
} Trace;

static inline Trace *trace_of(global_State *global) {
    const TValue *held = luaH_getint(hvalue(&global->l_registry), REGISTRY_TRACE);
    return ttislightuserdata(held) ? pvalue(held) : NULL;
}

/* Both give NULL if the trace is full. `room` and `extra` count values. */
Write *write_allocate(global_State *global, Trace *trace, int room);
Write *write_duplicate(global_State *global, Trace *trace, const Write *original, int extra);
void write_release(global_State *global, Trace *trace, Write *write);

/* The last write to a place: by that instruction, or by any. */
Write *write_find(Trace *trace, const GCObject *target, const TValue *key, const Position *by);

/* Whether there is one by way of a call of that function; or of any, for 0. */
bool write_exists(Trace *trace, const GCObject *target, const TValue *key, uint32_t site);
void write_insert(Trace *trace, Write *write);
void write_take_out(Trace *trace, const Write *write);

/* Takes it out and releases it. It may be NULL. */
void write_forget(global_State *global, Trace *trace, Write *write);

/* For the collector, once it has marked all that lives. */
void trace_forget_dead(global_State *global);
