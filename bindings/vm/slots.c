#include "vm/internals.h"

#include "vm/slots.h"
#include "vm/table.h"

_Static_assert(sizeof(VmSlot) == sizeof(TValue), "TValue has changed");
_Static_assert(VM_FALSE == LUA_VFALSE && VM_TRUE == LUA_VTRUE && VM_TABLE == ctb(LUA_VTABLE),
               "a tag has changed");

VmSlot *vm_find(const VmTable *table, const VmSlot *key) {
    return (VmSlot *)luaH_get((Table *)table, (const TValue *)key);
}

VmSlot *vm_find_integer(const VmTable *table, lua_Integer key) {
    return (VmSlot *)luaH_getint((Table *)table, key);
}

VmSlot *vm_find_name(const VmTable *table, const void *name) {
    return (VmSlot *)table_get_short_string((const Table *)table, name);
}

const char *vm_slot_text(const VmSlot *slot, size_t *length) {
    const TString *string = slot->object;
    *length = tsslen(string);
    return getstr(string);
}
