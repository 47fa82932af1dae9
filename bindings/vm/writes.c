#include "vm/writes.h"

enum { BYTE_LIMIT = 6 << 20, OLD_AGE = 4, OLD_LIMIT = 1 << 15, OLD_FROM_BYTES = 256 << 10, RECENT = 256 };

static size_t size_for(size_t count) {
    return sizeof(Write) + count * sizeof(TValue);
}

Write *write_allocate(global_State *global, Trace *trace, int room) {
    size_t size = size_for((size_t)room);
    Write *write = trace->bytes + size > BYTE_LIMIT ? NULL : global->frealloc(global->ud, NULL, 0, size);
    if (!write) return NULL;
    trace->bytes += size;
    *write = (Write){.room = (uint16_t)room, .step = trace->step};
    setnilvalue(&write->key);
    setnilvalue(&write->value);
    return write;
}

void write_release(global_State *global, Trace *trace, Write *write) {
    if (!write) return;
    trace->bytes -= size_for(write->room);
    global->frealloc(global->ud, write, size_for(write->room), 0);
}

static Write **bucket_of(Trace *trace, const GCObject *target, const TValue *key) {
    uint32_t hash = (uint32_t)((uintptr_t)target >> 3);
    if (ttisinteger(key)) hash += (uint32_t)ivalue(key) * 31;
    if (iscollectable(key) && !ttislngstring(key)) hash += (uint32_t)((uintptr_t)gcvalue(key) >> 3) * 31;
    return &trace->buckets[(hash * 0x9E3779B1U >> 16) % BUCKETS];
}

bool write_exists(Trace *trace, const GCObject *target, const TValue *key, uint32_t site) {
    for (const Write *write = *bucket_of(trace, target, key); write; write = write->in_bucket) {
        if (write->target != target || !luaV_rawequalobj(&write->key, key)) continue;
        for (int level = 0; level < write->depth; level++)
            if (!site || write->calls[level].site == site) return true;
    }
    return false;
}

Write *write_find(Trace *trace, const GCObject *target, const TValue *key, const Position *by) {
    for (Write *write = *bucket_of(trace, target, key); write; write = write->in_bucket)
        if (write->target == target && luaV_rawequalobj(&write->key, key) &&
            (!by || memcmp(by, write->calls, sizeof *by) == 0))
            return write;
    return NULL;
}

void write_insert(Trace *trace, Write *write) {
    Write **bucket = bucket_of(trace, write->target, &write->key);
    write->in_bucket = *bucket, *bucket = write;
    write->earlier = trace->last, write->later = NULL, write->age = 0;
    *(trace->last ? &trace->last->later : &trace->first) = write;
    trace->last = write;
}

void write_take_out(Trace *trace, const Write *write) {
    Write **link = bucket_of(trace, write->target, &write->key);
    while (*link != write) link = &(*link)->in_bucket;
    *link = write->in_bucket;
    *(write->earlier ? &write->earlier->later : &trace->first) = write->later;
    *(write->later ? &write->later->earlier : &trace->last) = write->earlier;
}

void write_forget(global_State *global, Trace *trace, Write *write) {
    if (!write) return;
    write_take_out(trace, write);
    write_release(global, trace, write);
}

Write *write_duplicate(global_State *global, Trace *trace, const Write *original, int extra) {
    Write *copy = write_allocate(global, trace, original->count + extra);
    if (!copy) return NULL;
    memcpy(copy, original, size_for(original->count));
    copy->room = (uint16_t)(original->count + extra);
    return copy;
}

/* Short texts, such as captions, are worth keeping for the trace alone. Long ones could be any amount of
 * memory. */
static inline bool is_short_text(const GCObject *object) {
    enum { LONGEST = 256 };
    return novariant(object->tt) == LUA_TSTRING && tsslen(gco2ts(object)) <= LONGEST;
}

/* A string has nothing in it to be marked. */
static inline void keep_string(GCObject *string) {
    string->marked = (lu_byte)((string->marked & ~WHITEBITS) | bitmask(BLACKBIT));
}

/* Returns false, and leaves nil, for what is about to be freed. */
static inline bool keep(TValue *value) {
    if (!iscollectable(value) || !iswhite(gcvalue(value))) return true;
    if (!is_short_text(gcvalue(value))) {
        setnilvalue(value);
        return false;
    }
    keep_string(gcvalue(value));
    return true;
}

static void keep_values(Write *write) {
    keep(&write->value);
    for (int i = 0; i < write->count; i++) keep(&write->values[i]);
}

static bool keep_old(const Trace *trace) {
    for (size_t i = 0; trace->old && i < trace->old_count; i++) {
        if (!iswhite(trace->old[i])) continue;
        if (!is_short_text(trace->old[i])) return false;
        keep_string(trace->old[i]);
    }
    return true;
}

static void add_old(Trace *trace, GCObject **recent, const TValue *value) {
    GCObject **seen = iscollectable(value) ? &recent[((uintptr_t)gcvalue(value) >> 4) % RECENT] : NULL;
    if (seen && *seen != gcvalue(value)) trace->old[trace->old_count++] = *seen = gcvalue(value);
}

static void grow_older(Trace *trace, GCObject **recent, Write *write) {
    if (write->age < OLD_AGE) {
        write->age++;
        return;
    }
    write->age = OLD_AGE;
    if (!trace->old || trace->old_count + write->count + 3 > OLD_LIMIT) return;
    trace->old[trace->old_count++] = write->target;
    add_old(trace, recent, &write->key);
    add_old(trace, recent, &write->value);
    for (int i = 0; i < write->count; i++) add_old(trace, recent, &write->values[i]);
    write->age++;
}

void trace_forget_dead(global_State *global) {
    Trace *trace = trace_of(global);
    if (!trace) return;
    if (!trace->old && trace->bytes > OLD_FROM_BYTES)
        trace->old = global->frealloc(global->ud, NULL, 0, OLD_LIMIT * sizeof(GCObject *));
    GCObject *recent[RECENT] = {NULL};
    bool old_ones_live = keep_old(trace);
    if (!old_ones_live) trace->old_count = 0;
    for (Write *write = trace->first, *later = NULL; write; write = later) {
        later = write->later;
        if (old_ones_live && write->age > OLD_AGE) continue;
        TValue key = write->key;
        if (iswhite(write->target) || !keep(&key)) {
            write_forget(global, trace, write);
        } else {
            keep_values(write);
            grow_older(trace, recent, write);
        }
    }
    for (int i = 0; i < TAIL_CALLS; i++)
        if (trace->tail_calls[i].callers) keep_values(trace->tail_calls[i].callers);
}
