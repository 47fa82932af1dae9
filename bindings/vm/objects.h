/* Makes and frees Lua's commonest objects straight in the allocator's pools, as lmem.c and luaC_newobj would
 * through a lua_Alloc. Whatever a pool cannot serve at once goes their way. */
#pragma once

#include "vm/internals.h"

#include "vm/allocator.h"

/* NULL in a state that a C module has made. */
static inline Allocator *allocator_of(const lua_State *lua) {
    return l_likely(G(lua)->frealloc == allocator_allocate) ? G(lua)->ud : NULL;
}

/* `pools` may be NULL. */
static inline GCObject *make_object(lua_State *lua, Pool *pools, int type, size_t size) {
    Pool *pool = pools ? &pools[allocator_object_class(size)] : NULL;
    if (l_unlikely(!pool || !pool_has_room(pool))) return luaC_newobj(lua, type, size);
    global_State *global = G(lua);
    GCObject *object = allocator_number(global->ud, pool_take_spare(pool), size);
    global->GCdebt += (l_mem)size;
    object->marked = luaC_white(global);
    object->tt = (lu_byte)type;
    object->next = global->allgc;
    return global->allgc = object;
}

/* An array or a hash part for the newest table. `size` is not 0. */
static inline void *make_table_part(lua_State *lua, size_t size) {
    Allocator *allocator = allocator_of(lua);
    Pool *pool = allocator && size <= HEAP_SMALL_LIMIT ? &allocator->table_group[(size + 7) / 8] : NULL;
    if (l_unlikely(!pool || !pool_has_room(pool))) return luaM_malloc_(lua, size, 0);
    G(lua)->GCdebt += (l_mem)size;
    return pool_take_spare(pool);
}

/* A table, or a part of one. */
static inline void free_table_block(lua_State *lua, void *block, size_t size) {
    if (l_unlikely(size > HEAP_SMALL_LIMIT || !allocator_of(lua))) {
        luaM_free_(lua, block, size);
        return;
    }
    G(lua)->GCdebt -= (l_mem)size;
    pool_give_back(block);
}
