#include "assets/file_version.h"

#include "assets/files.h"
#include "base/hash.h"
#include "platform/clock.h"

enum { NANOSECONDS = 1000000000, LONGEST_TICK_SECONDS = 2, CONTENTS_LIMIT = 1 << 20 };

static bool is_coarse(FileStamp stamp) {
    return stamp.size > 0 && stamp.size <= CONTENTS_LIMIT && stamp.modified_nanoseconds % NANOSECONDS == 0 &&
           stamp.changed_nanoseconds % NANOSECONDS == 0;
}

static uint64_t hash_stamp(FileStamp stamp) {
    return hash_bytes((const char *)&stamp, sizeof stamp);
}

static uint32_t hash_contents(const char *path) {
    char *disk_path = files_disk_path(path);
    FileData data = {0};
    if (disk_path) filesystem_read(disk_path, CONTENTS_LIMIT, &data, &(Error){0});
    uint64_t hash = hash_bytes(data.bytes, data.size);
    free(data.bytes);
    free(disk_path);
    return (uint32_t)(hash ^ hash >> 32);
}

static FileVersion version_of(const char *path, FileStamp stamp, bool is_recent, double now) {
    if (!is_recent || !is_coarse(stamp)) return (FileVersion){hash_stamp(stamp), 0, 0};
    return (FileVersion){hash_stamp(stamp), hash_contents(path), (uint32_t)now + LONGEST_TICK_SECONDS + 1};
}

FileVersion file_version_of(const char *path, double now) {
    FileStamp stamp = files_stamp(path);
    uint64_t tick_ends = stamp.modified_nanoseconds / NANOSECONDS + LONGEST_TICK_SECONDS;
    return version_of(path, stamp, tick_ends >= clock_calendar_seconds(), now);
}

bool file_version_update(FileVersion *version, const char *path, double now) {
    FileStamp stamp = files_stamp(path);
    if (hash_stamp(stamp) != version->stamp_hash) { /* It may be the game's folder that has moved. */
        files_follow_folder();
        stamp = files_stamp(path);
    }
    if (hash_stamp(stamp) != version->stamp_hash) {
        *version = version_of(path, stamp, true, now); /* Whatever a server's clock says. */
        return true;
    }
    if (!version->tick_ends) return false;
    uint32_t before = version->contents_hash;
    version->contents_hash = hash_contents(path);
    if (now >= version->tick_ends) version->tick_ends = 0;
    return version->contents_hash != before;
}
