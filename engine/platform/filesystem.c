#include "platform/filesystem.h"

bool file_data_allocate(FileData *data, unsigned long long size, size_t limit, Error *error) {
    if (size > limit)
        return error_set(error, "it has %llu bytes, and the limit is %zu MiB", size, limit >> 20);
    char *bytes = malloc(size + 1);
    if (!bytes) return error_set(error, "there is no memory for its %llu bytes", size);
    bytes[size] = '\0';
    *data = (FileData){bytes, size};
    return true;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void file_names_sort(FileNames *names) {
    if (names->count > 1) qsort(names->items, names->count, sizeof *names->items, compare_names);
}

void file_names_free(FileNames *names) {
    for (size_t i = 0; i < names->count; i++) free(names->items[i]);
    array_free(names);
}
