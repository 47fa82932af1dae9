/* Counted bytes: a name, a label's text, a polygon's points, a layer's cells. Clones and snapshots share
 * a blob, so write to one only while `references` is 1. */
#pragma once

#include "scene/object.h"

typedef struct Blob {
    Object object;
    size_t size;
    char *bytes; /* Followed by a NUL, and aligned for any type. */
} Blob;

extern const ObjectClass blob_class;

/* Copies `bytes`, or makes zeros if it is NULL. Returns NULL when out of memory. */
Blob *blob_create(Store *store, const void *bytes, size_t size);

/* For bytes that hold something: the class is laid out as a Blob, and its `dispose` must free them. */
Blob *blob_create_as(Store *store, const ObjectClass *class, const void *bytes, size_t size);
