#include "scene/blob.h"

#include <string.h>

static void dispose(void *self) {
    free(((Blob *)self)->bytes);
}

const ObjectClass blob_class = {
    .size = sizeof(Blob),
    .state_end = sizeof(Object),
    .defaults = &(const Blob){.size = 0},
    .dispose = dispose,
};

Blob *blob_create(Store *store, const void *bytes, size_t size) {
    return blob_create_as(store, &blob_class, bytes, size);
}

Blob *blob_create_as(Store *store, const ObjectClass *class, const void *bytes, size_t size) {
    Blob *blob = object_create(store, class);
    if (!blob) return NULL;
    blob->size = size;
    blob->bytes = calloc(size + 1, 1);
    if (!blob->bytes) {
        object_release(blob);
        return NULL;
    }
    if (bytes) memcpy(blob->bytes, bytes, size);
    return blob;
}
