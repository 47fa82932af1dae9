/* Lua spends three times as long on calling a C metamethod as we do on reading a number. So the interpreter
 * tries these first (interpreter_hooks.h), and the commonest accesses to a handle are served without one:
 * plain numbers and colours, components, methods and a script's own fields. They return false for everything
 * else, and for every error, which then go the usual way. */
#pragma once

#include "vm/internals.h"

#include "scene/paint.h"
#include "vm/allocator.h"
#include "vm/arguments.h"
#include "vm/fields.h"
#include "vm/table.h"

#define IN_INTERPRETER __attribute__((always_inline)) static inline

/* The object, if `owner` is a handle and `key` could name one of its members. */
IN_INTERPRETER char *accessed_object(const TValue *owner, const TValue *key) {
    return ttisshrstring(key) ? vm_slot_object((const VmSlot *)owner) : NULL;
}

IN_INTERPRETER const MemberTable *members_of(const void *object) {
    return ((const ClassPool *)pool_of(object))->script_type;
}

/* Where an open type keeps a script's own fields; NULL until it has one. */
static inline Table *script_fields(const TValue *owner) {
    const TValue *fields = &uvalue(owner)->uv[0].uv;
    return ttistable(fields) ? hvalue(fields) : NULL;
}

/* The rest of read_field, which is not worth its room in the interpreter's loop. */
__attribute__((noinline)) static bool read_indirectly(lua_State *lua, const TValue *owner, const TValue *key,
                                                      char *self, const Member *member, StkId result) {
    if (member->fast_read == FAST_READ_COMPONENT) {
        const Object *component = *(void **)(void *)(self + member->offset);
        if (!component || !component->script_key) return false;
        setobj2s(lua, result,
                 (const TValue *)pins_slot(&((Allocator *)G(lua)->ud)->pins, component->script_key));
    } else if (!member->key && members_of(self)->is_open) {
        const Table *fields = script_fields(owner);
        const TValue *value = fields ? table_get_short_string(fields, tsvalue(key)) : &table_absent;
        if (isempty(value))
            setnilvalue(s2v(result));
        else
            setobj2s(lua, result, value);
    } else if (member->fast_read == FAST_READ_LOCATED) {
        setfltvalue(s2v(result), *(double *)(void *)((char *)member->locate(self, false) + member->offset));
    } else if (member->fast_read == FAST_READ_NONZERO && *(double *)(void *)(self + member->offset) != 0) {
        setfltvalue(s2v(result), *(double *)(void *)(self + member->offset));
    } else {
        return false;
    }
    return true;
}

IN_INTERPRETER bool read_field(lua_State *lua, const TValue *owner, const TValue *key, StkId result) {
    char *self = accessed_object(owner, key);
    if (l_unlikely(!self)) return false;
    const Member *member = member_named(members_of(self), tsvalue(key));
    if (l_likely(member->fast_read == FAST_READ_NUMBER)) {
        setfltvalue(s2v(result), *(double *)(void *)(self + member->offset));
    } else if (member->fast_read == FAST_READ_METHOD) {
        setfvalue(s2v(result), member->call);
    } else {
        return read_indirectly(lua, owner, key, self, member, result);
    }
    return true;
}

/* A new field goes the usual way, since the table may have to grow. */
static inline bool write_script_field(lua_State *lua, Table *fields, const TValue *key, const TValue *value) {
    TValue *slot = fields ? (TValue *)table_get_short_string(fields, tsvalue(key)) : NULL;
    if (!slot || isempty(slot)) return false;
    setobj2t(lua, slot, value);
    luaC_barrierback(lua, obj2gco(fields), value);
    return true;
}

IN_INTERPRETER bool takes_number(const Member *member, const TValue *value, double *number) {
    if (l_likely(ttisfloat(value)))
        *number = fltvalue(value);
    else if (ttisinteger(value))
        *number = (double)ivalue(value);
    else
        return false;
    return *number >= member->low && *number <= member->high;
}

static inline bool write_color(Paint *paint, Store *store, const TValue *value) {
    if (ttisshrstring(value))
        return paint_set_text(paint, store, getshrstr(tsvalue(value)), tsvalue(value)->shrlen);
    double channels[] = {0, 0, 0, 1};
    Color color = 0;
    return vm_slot_list((const VmSlot *)value, 4, 2, channels) >= 3 &&
           color_from_channels(channels, &color) == 4 && paint_set_color(paint, store, color);
}

/* Likewise the rest of write_field. */
__attribute__((noinline)) static bool write_indirectly(lua_State *lua, const TValue *owner, const TValue *key,
                                                       const TValue *value, char *self,
                                                       const Member *member) {
    if (member->fast_write == FAST_WRITE_NONE)
        return !member->key && members_of(self)->is_open &&
               write_script_field(lua, script_fields(owner), key, value);
    if (member->fast_write == FAST_WRITE_GUARDED) return false;
    double number = 0;
    if (member->fast_write != FAST_WRITE_COLOR && !takes_number(member, value, &number)) return false;
    char *base = member->locate ? member->locate(self, true) : self;
    if (!base) return false;
    void *at = base + member->offset;
    Store *store = object_store(self);
    if (member->fast_write == FAST_WRITE_COLOR) {
        if (!write_color(at, store, value)) return false;
    } else if (member->fast_write == FAST_WRITE_SHORT) {
        if (number != (int16_t)number) return false;
        *(int16_t *)at = (int16_t)number;
    } else {
        *(double *)at = number;
    }
    store_note_edit(store, self);
    return true;
}

IN_INTERPRETER bool write_field(lua_State *lua, const TValue *owner, const TValue *key, const TValue *value) {
    char *self = accessed_object(owner, key);
    if (l_unlikely(!self)) return false;
    const Member *member = member_named(members_of(self), tsvalue(key));
    bool is_direct = l_likely(member->fast_write == FAST_WRITE_NUMBER) ||
                     (member->fast_write == FAST_WRITE_GUARDED &&
                      (uint8_t)self[member->guard_offset] != member->guard_value);
    double number = 0;
    if (l_unlikely(!is_direct || !takes_number(member, value, &number)))
        return write_indirectly(lua, owner, key, value, self, member);
    *(double *)(void *)(self + member->offset) = number;
    store_note_edit(object_store(self), self);
    return true;
}
