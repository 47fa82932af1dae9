#include "assets/path.h"

#include "base/memory.h"
#include "platform/filesystem.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

char *path_join(const char *folder, const char *path) {
    if (!*folder || filesystem_root_length(path)) return memory_copy_string(path);
    size_t size = strlen(folder) + strlen(path) + 2;
    char *joined = memory_zeroed(size, 1);
    snprintf(joined, size, "%s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/", path);
    return joined;
}

char *path_simplify(const char *path) {
    size_t root_length = filesystem_root_length(path);
    bool absolute = root_length > 0;
    char *simple = memory_copy_string(path), *start = simple + root_length, *end = start;
    path += root_length;
    size_t depth = 0; /* How many of the parts kept so far a ".." can undo. */
    for (size_t length; *path; path += length + (path[length] == '/')) {
        length = strcspn(path, "/");
        bool stays = length == 0 || (length == 1 && *path == '.');
        bool climbs = length == 2 && strncmp(path, "..", 2) == 0;
        if (climbs && depth > 0) {
            while (end > start && *--end != '/') continue;
            depth--;
        } else if (!stays && !(climbs && absolute)) {
            if (end > start) *end++ = '/';
            memcpy(end, path, length);
            end += length;
            depth += !climbs;
        }
    }
    *end = '\0';
    return simple;
}
