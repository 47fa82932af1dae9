#include "core/allocator.h"

#include "core/tagged_value.h"
#include "scene/object.h"

#include <assert.h>
#include <lua.h>
#include <string.h>

static size_t class_of(size_t size) {
    return (size + 7) / 8;
}

void allocator_init(Allocator *allocator, Heap *heap) {
    *allocator = (Allocator){.heap = heap};
    allocator->table_lane = allocator->lanes[0];
    for (size_t lane = 0; lane < ALLOCATOR_LANE_COUNT; lane++)
        for (size_t class = 0; class < ALLOCATOR_CLASS_COUNT; class ++)
            allocator->lanes[lane][class] = heap_pool(heap, class * 8);
    for (size_t class = 0; class < ALLOCATOR_HANDLE_CLASS_COUNT; class ++)
        allocator->handles[class] = heap_pool(heap, class * 8);
}

/* The birth number is the last word of the block. */
static void *take_numbered(Allocator *allocator, Pool *pool) {
    char *block = pool_take(pool);
    allocator->births++;
    if (block) memcpy(block + pool->block_size - sizeof allocator->births, &allocator->births, sizeof allocator->births);
    return block;
}

uint64_t allocator_birth(const void *object) {
    uint64_t birth = 0;
    memcpy(&birth, pool_block_end(object) - sizeof birth, sizeof birth);
    return birth & UINT64_MAX >> 8;
}

/* `type` is what Lua says it is about to make. */
static void *take(Allocator *allocator, size_t type, size_t size) {
    if (size > HEAP_SMALL_LIMIT) return heap_resize(allocator->heap, NULL, 0, size);
    if (type == LUA_TUSERDATA && allocator->expects != EXPECTS_NO_HANDLE) {
        assert(class_of(size) + 1 < ALLOCATOR_HANDLE_CLASS_COUNT);
        void *handle = allocator->expects == EXPECTS_HANDLE
                           ? take_numbered(allocator, &allocator->handles[class_of(size) + 1])
                           : pool_take(&allocator->handles[class_of(size)]);
        if (handle) memset(handle, 0, size);
        allocator->expects = EXPECTS_NO_HANDLE;
        return handle;
    }
    Pool *lane = type == LUA_TTABLE || type == LUA_TNIL ? allocator->table_lane : allocator->lanes[0];
    if (type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TTHREAD)
        return take_numbered(allocator, &lane[class_of(size) + 1]);
    return pool_take(&lane[class_of(size)]);
}

static void give_back(Allocator *allocator, void *block, size_t size) {
    if (size > HEAP_SMALL_LIMIT) {
        heap_release(allocator->heap, block, size);
        return;
    }
    const Pool *pool = pool_of(block);
    if (pool >= allocator->handles && pool < allocator->handles + ALLOCATOR_HANDLE_CLASS_COUNT) {
        Object *object = NULL; /* A userdata's payload ends its block. */
        memcpy(&object, (char *)block + size - sizeof(Object *), sizeof(Object *));
        if (object) object->script_key = 0;
        object_release(object);
    }
    pool_give_back(block);
}

void *allocator_allocate(void *allocator, void *block, size_t old_size, size_t size) {
    if (!block) return size ? take(allocator, old_size, size) : NULL;
    if (size > HEAP_SMALL_LIMIT && old_size > HEAP_SMALL_LIMIT) return heap_resize(((Allocator *)allocator)->heap, block, old_size, size);
    void *moved = NULL;
    if (size) {
        moved = take(allocator, LUA_TNIL, size);
        if (!moved) return NULL;
        memcpy(moved, block, size < old_size ? size : old_size);
    }
    give_back(allocator, block, old_size);
    return moved;
}

void *__real_luaH_new(lua_State *lua);
void *__wrap_luaH_new(lua_State *lua);

/* The linker sends the making of every table through here. */
void *__wrap_luaH_new(lua_State *lua) {
    Allocator *allocator = NULL;
    lua_Debug frame;
    if (lua_getallocf(lua, (void **)&allocator) == allocator_allocate && lua_getstack(lua, 0, &frame)) {
        uint8_t *lane = &allocator->site_lanes[frame_position(&frame) % ALLOCATOR_SITE_COUNT];
        if (!*lane) *lane = (uint8_t)(allocator->sites_seen++ % ALLOCATOR_LANE_COUNT + 1);
        allocator->table_lane = allocator->lanes[*lane - 1];
    }
    return __real_luaH_new(lua);
}
