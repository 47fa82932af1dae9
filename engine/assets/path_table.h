/* A hash table from a path and a kind to a value. It owns none of the three. Zeroed, it is empty. */
#pragma once

#include <stddef.h>

typedef struct PathTable {
    struct PathNode **buckets;
    size_t bucket_count, count;
} PathTable;

/* NULL if there is none. A NULL kind matches any. */
void *path_table_find(const PathTable *table, const char *path, const void *kind);

/* The key must not be in the table to be added, and must be in it to be removed. */
void path_table_add(PathTable *table, const char *path, const void *kind, void *value);
void path_table_remove(PathTable *table, const char *path, const void *kind);

/* Every key must have been removed. */
void path_table_free(PathTable *table);
