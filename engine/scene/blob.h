/* Counted bytes: a name, a label's text, a polygon's points, a layer's cells. Clones and snapshots share
 * a blob, so write to one only while `references` is 1. */
#pragma once

#include "scene/object.h"

typedef struct Blob {
    Object object;
    size_t size, capacity;
    char *bytes; /* In the heap, aligned to 8 bytes, and followed by a NUL. */
} Blob;

extern const ObjectClass blob_class;

/* Copies `bytes`, or leaves them to be written if it is NULL. Returns NULL when out of memory. */
Blob *blob_create(Store *store, const void *bytes, size_t size);

/* For bytes that hold something: the class is laid out as a Blob, and its `dispose` ends in blob_dispose. */
Blob *blob_create_as(Store *store, const ObjectClass *class, const void *bytes, size_t size);
void blob_dispose(void *self);

/* Appends `extra` zeros, which may move the bytes. False when out of memory. */
bool blob_grow(Blob *blob, size_t extra);
