#include "scene/blob.h"

#include <string.h>

void blob_dispose(void *self) {
    Blob *blob = self;
    heap_release(&object_store(blob)->heap, blob->bytes, blob->capacity);
}

const ObjectClass blob_class = {
    .size = sizeof(Blob),
    .state_end = sizeof(Object),
    .defaults = &(const Blob){.size = 0},
    .dispose = blob_dispose,
};

Blob *blob_create(Store *store, const void *bytes, size_t size) {
    return blob_create_as(store, &blob_class, bytes, size);
}

static bool reserve(Blob *blob, size_t capacity) {
    char *bytes = heap_resize(&object_store(blob)->heap, blob->bytes, blob->capacity, capacity);
    if (!bytes) return false;
    blob->bytes = bytes;
    blob->capacity = capacity;
    return true;
}

Blob *blob_create_as(Store *store, const ObjectClass *class, const void *bytes, size_t size) {
    Blob *blob = object_create(store, class);
    if (!blob) return NULL;
    blob->size = size;
    if (!reserve(blob, size + 1)) {
        object_release(blob);
        return NULL;
    }
    if (bytes) memcpy(blob->bytes, bytes, size);
    blob->bytes[size] = '\0';
    return blob;
}

bool blob_grow(Blob *blob, size_t extra) {
    size_t size = blob->size + extra;
    if (size >= blob->capacity && !reserve(blob, size + size / 2 + 1)) return false;
    memset(blob->bytes + blob->size, 0, extra + 1);
    blob->size = size;
    return true;
}
