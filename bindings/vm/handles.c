#include "vm/objects.h"

#include "vm/arguments.h"
#include "vm/handles.h"
#include "vm/stack.h"

static Pins *pins_of(const lua_State *lua) {
    return &((Allocator *)G(lua)->ud)->pins;
}

/* As Lua does, it collects before it gives up. */
static __attribute__((noinline)) void make_room(lua_State *lua, Pool *pool) {
    if (pool_add_page(pool)) return;
    if (!G(lua)->gcstopem) luaC_fullgc(lua, true);
    if (!pool_has_room(pool) && !pool_add_page(pool)) luaM_error(lua);
}

void vm_push_handle(lua_State *lua, const void *metatable, bool has_user_value) {
    Allocator *allocator = G(lua)->ud;
    size_t size = sizeudata(has_user_value, HANDLE_PAYLOAD_SIZE);
    Pool *pool = &allocator->handles[allocator_object_class(size)];
    if (!pool_has_room(pool)) make_room(lua, pool);
    GCObject *object = make_object(lua, allocator->handles, LUA_VUSERDATA, size);
    Udata *handle = gco2u(object);
    handle->len = HANDLE_PAYLOAD_SIZE;
    handle->nuvalue = has_user_value;
    handle->metatable = (Table *)metatable;
    if (has_user_value) setnilvalue(&handle->uv[0].uv);
    memset(getudatamem(handle), 0, HANDLE_PAYLOAD_SIZE);
    *allocator_handle_site(handle, size) = 0;
    setuvalue(lua, s2v(lua->top.p), handle);
    lua->top.p++;
    luaC_checkGC(lua);
}

/* Making a table can run a finalizer, which may itself pin. */
static __attribute__((noinline)) void add_pin_table(lua_State *lua, Pins *pins) {
    lua_createtable(lua, PINS_PER_TABLE, 0);
    VmTable *table = (VmTable *)hvalue(value_at(lua, -1));
    lua_rawseti(lua, LUA_REGISTRYINDEX, -1 - (lua_Integer)pins->tables.count);
    *array_push(&pins->tables) = table;
}

/* The search goes round again only when a quarter of the keys are spare, so it seldom has far to go. */
static uint32_t find_spare_key(lua_State *lua, Pins *pins) {
    for (;;) {
        size_t capacity = pins->tables.count * PINS_PER_TABLE;
        while (pins->last_key + 1 < capacity)
            if (ttisnil((const TValue *)pins_slot(pins, ++pins->last_key))) return pins->last_key;
        if (pins->count < capacity / 4 * 3)
            pins->last_key = 0;
        else
            add_pin_table(lua, pins);
    }
}

/* The barrier marks the handle. That of a table would have all its pins visited again, in the one part of a
 * cycle that cannot be spread over frames. */
void vm_pin(lua_State *lua, int index, Object *object) {
    Pins *pins = pins_of(lua);
    uint32_t key = find_spare_key(lua, pins);
    if (object->script_key) return;
    TValue *pin = (TValue *)pins_slot(pins, key);
    setobj(lua, pin, value_at(lua, index));
    luaC_objbarrier(lua, (Table *)pins->tables.items[key / PINS_PER_TABLE], gcvalue(pin));
    object->script_key = key;
    pins->count++;
}

void vm_unpin(lua_State *lua, Object *object) {
    Pins *pins = pins_of(lua);
    setempty((TValue *)pins_slot(pins, object->script_key));
    object->script_key = 0;
    pins->count--;
}
