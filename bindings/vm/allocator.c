#include "vm/allocator.h"

#include "scene/object.h"

#include <string.h>

enum { SERIAL_ROOM = 8 }; /* With its alignment. */

void allocator_init(Allocator *allocator, Heap *heap) {
    *allocator = (Allocator){.heap = heap, .pins.tables.heap = heap};
    allocator->table_group = allocator->groups[0];
    for (size_t size_class = 0; size_class < ALLOCATOR_CLASSES; size_class++) {
        Pool pool = heap_pool(heap, size_class * 8);
        for (size_t group = 0; group < ALLOCATOR_GROUPS; group++) allocator->groups[group][size_class] = pool;
        allocator->code[0][size_class] = allocator->code[1][size_class] = pool;
        if (size_class < ALLOCATOR_HANDLE_CLASSES) allocator->handles[size_class] = pool;
    }
}

static void *resize_large(Allocator *allocator, void *block, size_t old_size, size_t size) {
    if (size > SIZE_MAX / 2) return NULL;
    return heap_resize(allocator->heap, block, old_size + SERIAL_ROOM, size + SERIAL_ROOM);
}

static void *take_object(Allocator *allocator, Pool *pools, size_t size) {
    void *block = size > HEAP_SMALL_LIMIT ? resize_large(allocator, NULL, 0, size)
                                          : pool_take(&pools[allocator_object_class(size)]);
    return block ? allocator_number(allocator, block, size) : NULL;
}

/* `type` is what Lua says it is about to make; LUA_TNIL for a part of something. */
static void *take(Allocator *allocator, size_t type, size_t size) {
    if (type == LUA_TFUNCTION || type == LUA_TTHREAD) {
        allocator->has_large_function |= type == LUA_TFUNCTION && size > HEAP_SMALL_LIMIT;
        return take_object(allocator, allocator->code[type == LUA_TTHREAD], size);
    }
    Pool *pools = type == LUA_TTABLE || type == LUA_TNIL ? allocator->table_group : allocator->groups[0];
    if (type >= LUA_TTABLE && type <= LUA_TTHREAD) return take_object(allocator, pools, size);
    return size > HEAP_SMALL_LIMIT ? resize_large(allocator, NULL, 0, size)
                                   : pool_take(&pools[(size + 7) / 8]);
}

bool allocator_is_handle(const Allocator *allocator, const void *block, size_t size) {
    const Pool *pool = size > HEAP_SMALL_LIMIT ? NULL : pool_of(block);
    return pool && pool >= allocator->handles && pool < allocator->handles + ALLOCATOR_HANDLE_CLASSES;
}

static void give_back(Allocator *allocator, void *block, size_t size) {
    if (size > HEAP_SMALL_LIMIT) {
        heap_release(allocator->heap, block, size + SERIAL_ROOM);
        return;
    }
    if (allocator_is_handle(allocator, block, size)) {
        Object *object = NULL; /* A userdata's payload ends it. */
        memcpy(&object, (char *)block + size - HANDLE_PAYLOAD_SIZE, sizeof(Object *));
        if (object) object->script_key = 0;
        object_release(object);
    }
    pool_give_back(block);
}

void allocator_visit(const Allocator *allocator, int type, void (*visit)(void *block, void *data),
                     void *data) {
    for (size_t size_class = 1; size_class < ALLOCATOR_CLASSES; size_class++)
        pool_visit(&allocator->code[type == LUA_TTHREAD][size_class], visit, data);
}

static __attribute__((noinline)) void *resize(Allocator *allocator, void *block, size_t old_size,
                                              size_t size) {
    if (size > HEAP_SMALL_LIMIT && old_size > HEAP_SMALL_LIMIT)
        return resize_large(allocator, block, old_size, size);
    void *moved = take(allocator, LUA_TNIL, size);
    if (!moved) return NULL;
    memcpy(moved, block, size < old_size ? size : old_size);
    give_back(allocator, block, old_size);
    return moved;
}

void *allocator_allocate(void *allocator, void *block, size_t old_size, size_t size) {
    if (!block) return size ? take(allocator, old_size, size) : NULL;
    if (size) return resize(allocator, block, old_size, size);
    give_back(allocator, block, old_size);
    return NULL;
}
