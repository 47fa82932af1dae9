/* Lua spends three times as long on calling a C metamethod as we do on reading a number. So core.c has the
 * interpreter try these first, and the commonest accesses to a handle are served without a call: plain
 * numbers and colours, components and methods. They return false for everything else, and for every error,
 * which then go the usual way. */
#pragma once

#include "vm/internals.h"

#include "scene/transform.h"
#include "vm/fields.h"

static inline bool is_handle_access(const TValue *method, lua_CFunction expected, const TValue *key) {
    return ttislcf(method) && fvalue(method) == expected && ttisshrstring(key);
}

static inline char *object_behind(const TValue *handle) {
    return *(char **)(void *)getudatamem(uvalue(handle));
}

static inline const Member *member_of(const void *object, const TValue *key) {
    return member_named(((const ClassPool *)pool_of(object))->script_type, tsvalue(key));
}

static inline bool read_component(lua_State *lua, const Object *component, StkId result) {
    if (!component || !component->script_key) return false;
    const TValue *pins = luaH_getint(hvalue(&G(lua)->l_registry), pin_table_place(component->script_key));
    setobj2s(lua, result, &hvalue(pins)->array[pin_index(component->script_key) - 1]);
    return true;
}

static inline bool read_field(lua_State *lua, const TValue *method, const TValue *owner, const TValue *key,
                              StkId result) {
    if (!is_handle_access(method, vm_handle_index, key)) return false;
    const char *self = object_behind(owner);
    const Member *member = member_of(self, key);
    const void *at = self + member->offset;
    if (member->fast_read == FAST_READ_COMPONENT) return read_component(lua, *(void *const *)at, result);
    if (member->fast_read == FAST_READ_METHOD) {
        setfvalue(s2v(result), member->call);
        return true;
    }
    if (member->fast_read == FAST_READ_NONE ||
        (member->fast_read == FAST_READ_NONZERO && *(const double *)at == 0))
        return false;
    setfltvalue(s2v(result), *(const double *)at);
    return true;
}

/* Only that spelling needs no text kept beside the colour. */
static bool write_hex_color(char *self, const Member *member, const TString *text) {
    Paint *paint = (Paint *)(void *)(self + member->offset);
    const char *digits = getstr(text);
    if (!member->takes_hex || paint->spelling || text->shrlen != 7 || digits[0] != '#') return false;
    Color color = 0xff;
    bool is_hex = true;
    for (int i = 1; i < 7; i++) {
        unsigned digit = (unsigned char)digits[i];
        is_hex &= (digit - '0' < 10) | (digit - 'a' < 6);
        color = color << 4 | ((digit & 15) + (digit >> 6) * 9);
    }
    if (!is_hex) return false;
    paint->color = color;
    store_note_edit(object_store(self), self);
    return true;
}

static inline bool write_field(const TValue *method, const TValue *owner, const TValue *key,
                               const TValue *value) {
    if (!is_handle_access(method, vm_handle_assign, key)) return false;
    char *self = object_behind(owner);
    const Member *member = member_of(self, key);
    if (!ttisnumber(value)) return ttisshrstring(value) && write_hex_color(self, member, tsvalue(value));
    double number = nvalue(value);
    if (__builtin_expect(member->property && number >= member->low && number <= member->high, 1))
        *(double *)(void *)(self + member->offset) = number;
    else if (member->takes_short && number >= INT16_MIN && number <= INT16_MAX && number == (int)number)
        *(int16_t *)(void *)(self + member->offset) = (int16_t)number;
    else
        return false;
    store_note_edit(object_store(self), self);
    return true;
}
