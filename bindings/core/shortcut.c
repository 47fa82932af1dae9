/* Lua spends three times as long on calling a C metamethod as we do on reading a number. So the linker sends
 * its two metamethod calls through here, and the commonest accesses are served without a call: plain numbers
 * and components. Everything else, and every error, goes the usual way, through dispatch.c. */
#include "core/check.h"
#include "core/dispatch.h"
#include "core/handle.h"
#include "core/tagged_value.h"

typedef const TaggedValue *Operand;
void __real_luaT_callTMres(lua_State *lua, Operand method, Operand owner, Operand key, TaggedValue *result);
void __wrap_luaT_callTMres(lua_State *lua, Operand method, Operand owner, Operand key, TaggedValue *result);
void __real_luaT_callTM(lua_State *lua, Operand method, Operand owner, Operand key, Operand value);
void __wrap_luaT_callTM(lua_State *lua, Operand method, Operand owner, Operand key, Operand value);

static inline bool is_access(Operand method, lua_CFunction expected, Operand key) {
    return method->value.function == expected && method->tag == TAG_LIGHT_C_FUNCTION &&
           key->tag == TAG_SHORT_STRING;
}

/* Lua keeps spare stack slots for the call that this replaces. */
static bool read_component(lua_State *lua, const Object *component, TaggedValue *result) {
    if (!component || !component->script_key) return false;
    lua_rawgeti(lua, -1, push_pin_table(lua, component->script_key));
    char *payload = lua_touserdata(lua, -1);
    lua_pop(lua, 2);
    result->value.pointer = payload - offsetof(BareUserdata, payload);
    result->tag = TAG_USERDATA;
    return true;
}

void __wrap_luaT_callTMres(lua_State *lua, Operand method, Operand owner, Operand key, TaggedValue *result) {
    if (is_access(method, dispatch_index, key)) {
        const char *self = userdata_payload(owner);
        const Member *member = binding_member(binding_of_object(self), key->value.pointer);
        const void *at = self + member->offset;
        if (member->shortcut == SHORTCUT_NUMBER ||
            (member->shortcut == SHORTCUT_NONZERO && *(const double *)at != 0)) {
            result->value.number = *(const double *)at;
            result->tag = TAG_FLOAT;
            return;
        }
        if (member->shortcut == SHORTCUT_COMPONENT && read_component(lua, *(void *const *)at, result)) return;
    }
    __real_luaT_callTMres(lua, method, owner, key, result);
}

void __wrap_luaT_callTM(lua_State *lua, Operand method, Operand owner, Operand key, Operand value) {
    if (is_access(method, dispatch_assign, key) && (value->tag == TAG_FLOAT || value->tag == TAG_INTEGER)) {
        char *self = userdata_payload(owner);
        const Member *member = binding_member(binding_of_object(self), key->value.pointer);
        double number = value->tag == TAG_FLOAT ? value->value.number : (double)value->value.integer;
        if (member->property && number >= member->low && number <= member->high) {
            *(double *)(void *)(self + member->offset) = number;
            store_note_edit(&game_of(lua)->store, self);
            return;
        }
    }
    __real_luaT_callTM(lua, method, owner, key, value);
}
