#include "vm/internals.h"

#include "vm/arguments.h"

#define SAME_PLACE(Ours, ours, Theirs, theirs) \
    _Static_assert(offsetof(Ours, ours) == offsetof(Theirs, theirs), #Theirs " has changed")

_Static_assert(sizeof(VmSlot) == sizeof(StackValue), "StackValue has changed");
SAME_PLACE(VmSlot, tag, TValue, tt_);
SAME_PLACE(VmSlot, tag, Node, u.tt_);
SAME_PLACE(VmThread, top, lua_State, top);
SAME_PLACE(VmThread, frame, lua_State, ci);
SAME_PLACE(struct VmFrame, function, CallInfo, func);
SAME_PLACE(VmTable, first_node, Table, node);
SAME_PLACE(VmTable, array_limit, Table, alimit);
SAME_PLACE(VmTable, array, Table, array);
SAME_PLACE(VmTable, free_node, Table, lastfree);
_Static_assert(sizeof(VmNode) == sizeof(Node), "Node has changed");
SAME_PLACE(VmNode, key_tag, Node, u.key_tt);
SAME_PLACE(VmNode, key, Node, u.key_val);
SAME_PLACE(VmString, short_length, TString, shrlen);
SAME_PLACE(VmString, text, TString, contents);
SAME_PLACE(VmUserdata, user_values, Udata, nuvalue);
SAME_PLACE(VmUserdata, metatable, Udata, metatable);
SAME_PLACE(VmUserdata, user_value, Udata, uv);
_Static_assert(VM_INTEGER == LUA_VNUMINT && VM_FLOAT == LUA_VNUMFLT && VM_FUNCTION == LUA_VLCF &&
                   VM_SHORT_STRING == ctb(LUA_VSHRSTR) && VM_USERDATA == ctb(LUA_VUSERDATA),
               "a tag has changed");

const uint8_t vm_payload_offsets[2] = {udatamemoffset(0), udatamemoffset(1)};
lua_CFunction vm_handle_index;

int vm_slot_list(const VmSlot *slot, int most, double limit, double *numbers) {
    const TValue *value = (const TValue *)slot;
    if (!ttistable(value) || !isdummy(hvalue(value))) return -1;
    const TValue *items = hvalue(value)->array;
    unsigned count = luaH_realasize(hvalue(value));
    if (count > (unsigned)most) return -1;
    for (unsigned i = 0; i < count; i++)
        if (!ttisnumber(items + i) || !(fabs(nvalue(items + i)) <= limit)) return -1;
    for (unsigned i = 0; i < count; i++) numbers[i] = nvalue(items + i);
    return (int)count;
}
