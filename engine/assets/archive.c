#include "assets/archive.h"

#include "assets/libzip.h"
#include "assets/zip_headers.h"
#include "base/memory.h"

#include <SDL_stdinc.h>
#include <stdio.h>

enum { UNIX_FILE_TYPE = 0170000, UNIX_LINK = 0120000 };

typedef struct Entry {
    char *name;     /* In UTF-8, with '/' between folders. */
    uint64_t index; /* libzip's. */
    ZipRecord record;
    bool is_link, header_agrees;
} Entry;

static struct {
    zip_t *zip;
    ZipHeaders headers;
    ARRAY(Entry) entries; /* Sorted by name. */
} archive;
static char *archive_path;
static void (*on_bad_entry)(const Error *error);

void archive_on_bad_entry(void (*handler)(const Error *error)) {
    on_bad_entry = handler;
}

/* Of two entries with one name, the later comes first: it is the one that unzipping would leave. */
static int compare_entries(const void *left, const void *right) {
    const Entry *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->index < b->index) - (a->index > b->index);
}

static zip_t *open_zip(const char *path, uint64_t start, Error *error) {
    zip_error_t cause;
    libzip.error_init(&cause);
    zip_source_t *source = libzip.source_file_create(path, start, -1, &cause);
    zip_t *zip = source ? libzip.open_from_source(source, ZIP_RDONLY, &cause) : NULL;
    if (!zip) {
        error_set(error, "its directory is damaged (%s)", libzip.error_strerror(&cause));
        libzip.source_free(source);
    }
    libzip.error_fini(&cause);
    return zip;
}

static bool add_entry(uint64_t index) {
    Entry entry = {.index = index};
    uint8_t system = 0;
    uint32_t attributes = 0;
    /* An unmarked name is CP437 by the standard, but zip on Linux and macOS leaves UTF-8 names unmarked. */
    const char *name = libzip.get_name(archive.zip, index, ZIP_FL_ENC_GUESS);
    if (!name || libzip.file_get_external_attributes(archive.zip, index, 0, &system, &attributes) != 0 ||
        !zip_headers_next(&archive.headers, &entry.record))
        return false;
    entry.name = memory_copy_string(name);
    entry.is_link = system == ZIP_OPSYS_UNIX && (attributes >> 16 & UNIX_FILE_TYPE) == UNIX_LINK;
    if (system == ZIP_OPSYS_DOS)
        for (char *slash = entry.name; (slash = strchr(slash, '\\'));) *slash = '/';
    *array_push(&archive.entries) = entry;
    return true;
}

bool archive_open(const char *path, Error *error) {
    archive_close();
    archive_path = memory_copy_string(path);
    archive.headers.file = file_reader_open(path, error);
    if (!archive.headers.file) return false;
    if (!zip_headers_find(&archive.headers))
        return error_set(error, "it is damaged, cut short or not a ZIP archive");
    archive.zip = libzip_load(error) ? open_zip(path, archive.headers.start, error) : NULL;
    if (!archive.zip) return false;
    int64_t count = libzip.get_num_entries(archive.zip, 0);
    if (count < 1) return error_set(error, "it holds no files");
    for (uint64_t i = 0; i < (uint64_t)count; i++)
        if (!add_entry(i)) return error_set(error, "its directory is damaged");
    qsort(archive.entries.items, archive.entries.count, sizeof(Entry), compare_entries);
    return true;
}

void archive_close(void) {
    if (archive.zip) libzip.discard(archive.zip);
    file_reader_close(archive.headers.file);
    for (size_t i = 0; i < archive.entries.count; i++) free(archive.entries.items[i].name);
    array_free(&archive.entries);
    memset(&archive, 0, sizeof archive);
    free(archive_path);
    archive_path = NULL;
}

static bool damaged(const Entry *entry, const char *cause, Error *error) {
    return error_set(error, "'%s' is damaged: %s", entry->name, cause);
}

static bool check_header(Entry *entry, Error *error) {
    const char *difference =
        entry->header_agrees ? NULL : zip_headers_compare(&archive.headers, &entry->record);
    entry->header_agrees = !difference;
    return !difference || damaged(entry, difference, error);
}

bool archive_check_names(Error *error) {
    for (size_t i = 0; i < archive.entries.count; i++)
        if (!check_header(&archive.entries.items[i], error)) return false;
    return true;
}

/* libzip compares the checksum only when a read finds the end, hence the second read. */
static bool unpack(zip_t *zip, const Entry *entry, const FileData *data, Error *error) {
    zip_file_t *file = libzip.fopen_index(zip, entry->index, 0);
    bool whole = file && libzip.fread(file, data->bytes, data->size) == (int64_t)data->size &&
                 libzip.fread(file, &(char){0}, 1) == 0;
    bool mismatch = file && libzip.error_code_zip(libzip.file_get_error(file)) == ZIP_ER_CRC;
    if (file) libzip.fclose(file);
    return whole ||
           damaged(entry,
                   mismatch ? "its contents do not match their checksum" : "its contents cannot be unpacked",
                   error);
}

static bool check_entry(Entry *entry, uint64_t *size, Error *error) {
    zip_stat_t status;
    if (!check_header(entry, error)) return false;
    if (libzip.stat_index(archive.zip, entry->index, 0, &status) != 0)
        return damaged(entry, "its record is unreadable", error);
    if (status.encryption_method != ZIP_EM_NONE) return error_set(error, "'%s' is encrypted", entry->name);
    /* Other methods depend on how libzip was built, so a game that used one would not run everywhere. */
    if (status.comp_method != ZIP_CM_STORE && status.comp_method != ZIP_CM_DEFLATE)
        return error_set(error, "'%s' is neither stored nor deflated", entry->name);
    if (entry->is_link) return error_set(error, "'%s' is a link, not a file", entry->name);
    *size = status.size;
    return true;
}

static bool read_entry(zip_t *zip, const Entry *entry, uint64_t size, size_t limit, FileData *data,
                       Error *error) {
    FileData whole;
    Error cause;
    if (!file_data_allocate(&whole, size, limit, &cause))
        return error_set(error, "'%s' cannot be read: %s", entry->name, cause.message);
    if (unpack(zip, entry, &whole, error)) {
        *data = whole;
        return true;
    }
    free(whole.bytes);
    return false;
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
        Entry *entry = &archive.entries.items[i];
        if (entry->record.name_size != bytes && entry->record.name_size != letters) continue;
        Error cause, both;
        if (!check_header(entry, &cause))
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

static Entry *find_file(const char *path) {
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
    Entry *entry = find_file(path);
    if (!entry && is_folder(path)) return error_set(error, "it is a folder, not a file");
    if (!entry) return confirm_missing(path, error) && error_set(error, "not found");
    Error cause;
    uint64_t size = 0;
    return (check_entry(entry, &size, &cause) && read_entry(archive.zip, entry, size, limit, data, &cause)) ||
           report_bad_entry(&cause, error);
}

bool archive_find_item(const char *path, ArchiveItem *item) {
    Entry *entry = find_file(path);
    if (!entry) return false;
    *item = (ArchiveItem){archive.headers.start, entry->index, 0};
    return check_entry(entry, &item->size, &(Error){0});
}

bool archive_read_item(const char *path, ArchiveItem item, size_t limit, FileData *data, Error *error) {
    zip_t *zip = open_zip(path, item.archive_start, error);
    if (!zip) return false;
    bool done =
        read_entry(zip, &(Entry){.name = (char *)path, .index = item.index}, item.size, limit, data, error);
    libzip.discard(zip);
    return done;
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
