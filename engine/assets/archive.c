#include "assets/archive.h"

#include "assets/zip.h"
#include "base/memory.h"

#include <SDL_stdinc.h>

static Zip archive; /* With its entries sorted by name. */
static char *archive_path;
static void (*on_bad_entry)(const Error *error);

void archive_on_bad_entry(void (*handler)(const Error *error)) {
    on_bad_entry = handler;
}

/* Of two entries with one name, the later comes first: it is the one that unzipping would leave. */
static int compare_entries(const void *left, const void *right) {
    const ZipEntry *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->record < b->record) - (a->record > b->record);
}

bool archive_open(const char *path, Error *error) {
    archive_close();
    archive_path = memory_copy_string(path);
    if (!zip_open(&archive, path, error)) return false;
    qsort(archive.entries.items, archive.entries.count, sizeof(ZipEntry), compare_entries);
    return true;
}

void archive_close(void) {
    zip_close(&archive);
    free(archive_path);
    archive_path = NULL;
}

bool archive_check_names(Error *error) {
    for (size_t i = 0; i < archive.entries.count; i++)
        if (!zip_check_header(&archive, &archive.entries.items[i], error)) return false;
    return true;
}

static bool report_bad_entry(const Error *cause, Error *error) {
    error_set(error, "in '%s', %s", archive_path, cause->message);
    if (on_bad_entry) on_bad_entry(error);
    return false;
}

/* Damage keeps a name's length, so only names as long as the path, in UTF-8 or in CP437, need a look.
 * Checking all names at the start would seek through the whole archive. */
static bool confirm_missing(const char *path, Error *error) {
    size_t bytes = strlen(path), letters = SDL_utf8strlen(path);
    for (size_t i = 0; i < archive.entries.count; i++) {
        ZipEntry *entry = &archive.entries.items[i];
        if (entry->name_size != bytes && entry->name_size != letters) continue;
        Error cause, both;
        if (!zip_check_header(&archive, entry, &cause))
            return report_bad_entry(error_write(&both, "'%s' cannot be found, and %s", path, cause.message),
                                    error);
    }
    return true;
}

/* The index of the first entry whose name does not sort before `name`. */
static size_t first_from(const char *name) {
    size_t low = 0, high = archive.entries.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(archive.entries.items[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static ZipEntry *find_file(const char *path) {
    size_t index = first_from(path);
    bool found = index < archive.entries.count && strcmp(archive.entries.items[index].name, path) == 0;
    return found ? &archive.entries.items[index] : NULL;
}

/* What follows `prefix` in that entry's name; NULL if the name starts otherwise, or there is no entry. */
static const char *name_after(size_t index, const char *prefix) {
    const char *name = index < archive.entries.count ? archive.entries.items[index].name : NULL;
    return name && strncmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : NULL;
}

/* How the names of a folder's entries start. Release with free(). */
static char *folder_prefix(const char *folder) {
    size_t length = strlen(folder);
    char *prefix = memory_zeroed(length + 2, 1);
    snprintf(prefix, length + 2, length > 0 && folder[length - 1] != '/' ? "%s/" : "%s", folder);
    return prefix;
}

static bool is_folder(const char *path) {
    char *prefix = folder_prefix(path);
    bool found = name_after(first_from(prefix), prefix) != NULL;
    free(prefix);
    return found;
}

FileKind archive_kind(const char *path) {
    if (*path == '/') return FILE_MISSING;
    if (find_file(path)) return FILE_REGULAR;
    if (is_folder(path)) return FILE_FOLDER;
    return confirm_missing(path, &(Error){0}) ? FILE_MISSING : FILE_REGULAR;
}

bool archive_read(const char *path, size_t limit, FileData *data, Error *error) {
    if (*path == '/') return error_set(error, "it lies outside the packed game");
    ZipEntry *entry = find_file(path);
    if (!entry && is_folder(path)) return error_set(error, "it is a folder, not a file");
    if (!entry) return confirm_missing(path, error) && error_set(error, "not found");
    Error cause;
    return zip_read(&archive, entry, limit, data, &cause) || report_bad_entry(&cause, error);
}

bool archive_list(const char *folder, FileNames *names, __attribute__((unused)) Error *error) {
    char *prefix = folder_prefix(folder);
    const char *rest = NULL, *last = "";
    for (size_t i = first_from(prefix); (rest = name_after(i, prefix)); i++) {
        size_t length = strcspn(rest, "/");
        if (length == 0 || (strlen(last) == length && strncmp(last, rest, length) == 0)) continue;
        last = *array_push(names) = memcpy(memory_zeroed(length + 1, 1), rest, length);
    }
    free(prefix);
    return true;
}
