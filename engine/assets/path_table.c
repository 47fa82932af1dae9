#include "assets/path_table.h"

#include "base/hash.h"
#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_BUCKET_COUNT = 64 };

typedef struct PathNode {
    struct PathNode *next;
    const char *path;
    const void *kind;
    void *value;
} PathNode;

/* The link that leads to the key's node, or else the NULL that ends its bucket. */
static PathNode **link_to(const PathTable *table, const char *path, const void *kind) {
    PathNode **link = &table->buckets[hash_bytes(path, strlen(path)) & (table->bucket_count - 1)];
    while (*link && ((kind && (*link)->kind != kind) || strcmp((*link)->path, path) != 0))
        link = &(*link)->next;
    return link;
}

static void grow(PathTable *table) {
    PathTable old = *table;
    table->bucket_count = old.bucket_count ? old.bucket_count * 2 : FIRST_BUCKET_COUNT;
    table->buckets = (PathNode **)memory_zeroed(table->bucket_count, sizeof(PathNode *));
    for (size_t i = 0; i < old.bucket_count; i++) {
        for (PathNode *node = old.buckets[i], *next = NULL; node; node = next) {
            next = node->next;
            node->next = NULL;
            *link_to(table, node->path, node->kind) = node;
        }
    }
    free((void *)old.buckets);
}

void *path_table_find(const PathTable *table, const char *path, const void *kind) {
    const PathNode *node = table->count ? *link_to(table, path, kind) : NULL;
    return node ? node->value : NULL;
}

void path_table_add(PathTable *table, const char *path, const void *kind, void *value) {
    if (table->count * 2 >= table->bucket_count) grow(table);
    PathNode *node = memory_zeroed(1, sizeof *node);
    *node = (PathNode){NULL, path, kind, value};
    *link_to(table, path, kind) = node;
    table->count++;
}

void path_table_remove(PathTable *table, const char *path, const void *kind) {
    PathNode **link = link_to(table, path, kind), *node = *link;
    assert(node);
    *link = node->next;
    free(node);
    table->count--;
}

void path_table_free(PathTable *table) {
    free((void *)table->buckets);
    *table = (PathTable){0};
}
