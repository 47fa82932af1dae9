#include "scene/object.h"

#include <assert.h>
#include <string.h>

ClassPool *store_find_pool(Store *store, const ObjectClass *class) {
    size_t place = store_pool_place(class);
    for (int tries = 1; store->pools[place].class && store->pools[place].class != class; tries++) {
        assert(tries < STORE_CLASS_LIMIT);
        place = (place + 1) % STORE_CLASS_LIMIT;
    }
    ClassPool *entry = &store->pools[place];
    if (!entry->class) {
        assert(class->size <= POOL_LARGEST_BLOCK);
        Pool pool = heap_pool(&store->heap, (class->size + 7) / 8 * 8);
        pool.keeps_pages = true; /* A link to a figure outlives it. */
        store->abandoned.heap = &store->heap;
        *entry = (ClassPool){pool, class, store, NULL};
    }
    return entry;
}

void store_free(Store *store) {
    held_assets_clear(&store->assets);
    heap_free(&store->heap);
    *store = (Store){.heap = store->heap};
}

size_t store_count(Store *store, const ObjectClass *class) {
    return store_pool(store, class)->pool.live;
}

void *object_create(Store *store, const ObjectClass *class) {
    Object *object = pool_take(&store_pool(store, class)->pool);
    if (!object) return NULL;
    memcpy(object, class->defaults, class->size);
    *object = (Object){.references = 1};
    return object;
}

void *object_target(const void *object, const Reference *reference) {
    void *target = NULL;
    memcpy(&target, (const char *)object + reference->offset, sizeof target);
    return target;
}

void *object_clone(const void *object) {
    const ObjectClass *class = object_class(object);
    Object *clone = object_create(object_store(object), class);
    if (!clone) return NULL;
    memcpy(clone + 1, (const Object *)object + 1, class->state_end - sizeof(Object));
    if (class->asset) held_assets_retain(store_assets(object_store(object)), object_asset(object, class));
    bool whole = true;
    FOR_EACH_REFERENCE (reference, class) {
        void *target = object_target(object, reference);
        if (!target) continue;
        target = reference->owned ? object_clone(target) : object_retain(target);
        memcpy((char *)clone + reference->offset, &target, sizeof target);
        whole = whole && target;
    }
    if (whole) return clone;
    object_release(clone);
    return NULL;
}

void *object_retain(void *object) {
    if (object) ((Object *)object)->references++;
    return object;
}

void object_release(void *object) {
    Object *header = object;
    if (!header) return;
    header->references--;
    if (header->references == 1 && header->script_key) *array_push(&object_store(object)->abandoned) = header;
    if (header->references > 0) return;
    const ObjectClass *class = object_class(object);
    if (class->dispose) class->dispose(object);
    if (class->asset) held_assets_release(store_assets(object_store(object)), object_asset(object, class));
    FOR_EACH_REFERENCE (reference, class)
        if (object_target(object, reference)) object_release(object_target(object, reference));
    pool_give_back(object);
}

void object_set_asset(void *object, const void *asset) {
    held_assets_assign(store_assets(object_store(object)), (char *)object + object_class(object)->asset,
                       asset);
}

void object_assign(void *member, void *object) {
    void *old = NULL;
    memcpy(&old, member, sizeof old);
    object_retain(object);
    memcpy(member, &object, sizeof object);
    object_release(old);
}
