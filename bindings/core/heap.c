#include "core/heap.h"

#include "core/tagged_value.h"
#include "scene/object.h"

#include <assert.h>
#include <lua.h>
#include <string.h>

static size_t class_of(size_t size) {
    return (size + 7) / 8;
}

void heap_init(Heap *heap) {
    *heap = (Heap){.births = 0};
    heap->table_lane = heap->lanes[0];
    for (size_t lane = 0; lane < HEAP_LANE_COUNT; lane++)
        for (size_t class = 0; class < HEAP_CLASS_COUNT; class ++)
            heap->lanes[lane][class] = (Pool){.pages = &heap->pages, .block_size = class * 8};
    for (size_t class = 0; class < HEAP_HANDLE_CLASS_COUNT; class ++)
        heap->handles[class] = (Pool){.pages = &heap->pages, .block_size = class * 8};
}

void heap_free(Heap *heap) {
    page_source_free(&heap->pages);
}

/* The birth number is the last word of the block. */
static void *take_numbered(Heap *heap, Pool *pool) {
    char *block = pool_take(pool);
    heap->births++;
    if (block) memcpy(block + pool->block_size - sizeof heap->births, &heap->births, sizeof heap->births);
    return block;
}

uint64_t heap_birth(const void *object) {
    uint64_t birth = 0;
    memcpy(&birth, pool_block_end(object) - sizeof birth, sizeof birth);
    return birth & UINT64_MAX >> 8;
}

/* `type` is what Lua says it is about to make. */
static void *take(Heap *heap, size_t type, size_t size) {
    if (size > HEAP_SMALL_LIMIT) return malloc(size);
    if (type == LUA_TUSERDATA && heap->expects != EXPECTS_NO_HANDLE) {
        assert(class_of(size) + 1 < HEAP_HANDLE_CLASS_COUNT);
        void *handle = heap->expects == EXPECTS_HANDLE
                           ? take_numbered(heap, &heap->handles[class_of(size) + 1])
                           : pool_take(&heap->handles[class_of(size)]);
        if (handle) memset(handle, 0, size);
        heap->expects = EXPECTS_NO_HANDLE;
        return handle;
    }
    Pool *lane = type == LUA_TTABLE || type == LUA_TNIL ? heap->table_lane : heap->lanes[0];
    if (type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TTHREAD)
        return take_numbered(heap, &lane[class_of(size) + 1]);
    return pool_take(&lane[class_of(size)]);
}

static void give_back(Heap *heap, void *block, size_t size) {
    if (size > HEAP_SMALL_LIMIT) {
        free(block);
        return;
    }
    const Pool *pool = pool_of(block);
    if (pool >= heap->handles && pool < heap->handles + HEAP_HANDLE_CLASS_COUNT) {
        Object *object = NULL; /* A userdata's payload ends its block. */
        memcpy(&object, (char *)block + size - sizeof(Object *), sizeof(Object *));
        if (object) object->script_key = 0;
        object_release(object);
    }
    pool_give_back(block);
}

void *heap_allocate(void *heap, void *block, size_t old_size, size_t size) {
    if (!block) return size ? take(heap, old_size, size) : NULL;
    if (size > HEAP_SMALL_LIMIT && old_size > HEAP_SMALL_LIMIT) return realloc(block, size);
    void *moved = NULL;
    if (size) {
        moved = take(heap, LUA_TNIL, size);
        if (!moved) return NULL;
        memcpy(moved, block, size < old_size ? size : old_size);
    }
    give_back(heap, block, old_size);
    return moved;
}

void *__real_luaH_new(lua_State *lua);
void *__wrap_luaH_new(lua_State *lua);

/* The linker sends the making of every table through here. */
void *__wrap_luaH_new(lua_State *lua) {
    Heap *heap = NULL;
    lua_Debug frame;
    if (lua_getallocf(lua, (void **)&heap) == heap_allocate && lua_getstack(lua, 0, &frame)) {
        uint8_t *lane = &heap->site_lanes[frame_position(&frame) % HEAP_SITE_COUNT];
        if (!*lane) *lane = (uint8_t)(heap->sites_seen++ % HEAP_LANE_COUNT + 1);
        heap->table_lane = heap->lanes[*lane - 1];
    }
    return __real_luaH_new(lua);
}
