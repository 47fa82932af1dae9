#define _GNU_SOURCE
#include "platform/folder_events.h"

#include "base/array.h"
#include "base/memory.h"

#include <linux/magic.h>
#include <stdint.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/vfs.h>
#include <unistd.h>

#define RELEASE_SECONDS 0.0004

/* As statfs(2) lists them. The kernel's headers lack VirtualBox's, and older ones the others. */
#define CIFS_MAGIC 0xff534d42
#define SMB2_MAGIC 0xfe534d42
enum { FUSE_MAGIC = 0x65735546, CEPH_MAGIC = 0x00c36400, VBOXSF_MAGIC = 0x786f4256 };

typedef struct Watch {
    FolderWatch given;
    size_t users;
} Watch;

struct FolderEvents {
    int descriptor;
    ARRAY(Watch) watches; /* In order of id. */
    size_t at, size;      /* Of the events in `buffer`. */
    _Alignas(struct inotify_event) char buffer[16384];
};

FolderEvents *folder_events_open(void) {
    int descriptor = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (descriptor < 0) return NULL;
    FolderEvents *events = memory_zeroed(1, sizeof *events);
    events->descriptor = descriptor;
    return events;
}

/* Closing an inotify descriptor that still has watches blocks for some 10 ms. Removing the watches first, and
 * giving the kernel a moment to free them, avoids that. */
void folder_events_close(FolderEvents *events) {
    for (size_t i = 0; i < events->watches.count; i++)
        inotify_rm_watch(events->descriptor, events->watches.items[i].given.id);
    array_free(&events->watches);
    clock_wait_until(clock_now() + RELEASE_SECONDS, WAKE_NEVER);
    close(events->descriptor);
    free(events);
}

/* inotify takes a watch on these, but reports only what is done through this machine's own mount. */
static bool is_shared(const char *folder) {
    static const uint32_t types[] = {NFS_SUPER_MAGIC, SMB_SUPER_MAGIC, CIFS_MAGIC,
                                     SMB2_MAGIC,      V9FS_MAGIC,      FUSE_MAGIC,
                                     CEPH_MAGIC,      AFS_SUPER_MAGIC, VBOXSF_MAGIC};
    struct statfs status;
    if (statfs(folder, &status) != 0) return true;
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if ((uint32_t)status.f_type == types[i]) return true;
    return false;
}

/* Where the watch is, or would go. */
static size_t place_of(const FolderEvents *events, int id) {
    size_t low = 0, high = events->watches.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (events->watches.items[middle].given.id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

FolderWatch folder_events_watch(FolderEvents *events, const char *folder) {
    int id = inotify_add_watch(events->descriptor, folder,
                               IN_MODIFY | IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_ATTRIB |
                                   IN_MOVE_SELF | IN_DELETE_SELF | IN_EXCL_UNLINK | IN_ONLYDIR);
    if (id < 0) return (FolderWatch){NO_WATCH, false};
    size_t place = place_of(events, id), later = events->watches.count - place;
    if (!later || events->watches.items[place].given.id != id) {
        (void)array_push(&events->watches);
        Watch *watch = &events->watches.items[place];
        memmove(watch + 1, watch, later * sizeof *watch);
        *watch = (Watch){{id, !is_shared(folder)}, 0};
    }
    events->watches.items[place].users++;
    return events->watches.items[place].given;
}

void folder_events_release(FolderEvents *events, int watch) {
    size_t place = place_of(events, watch);
    Watch *found = &events->watches.items[place];
    if (--found->users) return;
    inotify_rm_watch(events->descriptor, watch);
    memmove(found, found + 1, (--events->watches.count - place) * sizeof *found);
}

static FolderEventKind kind_of(uint32_t mask) {
    bool moves_folder = (mask & IN_ISDIR) && (mask & IN_MOVE);
    if (moves_folder || mask & (IN_Q_OVERFLOW | IN_MOVE_SELF | IN_DELETE_SELF | IN_UNMOUNT))
        return FOLDER_EVENT_UNKNOWN;
    if (mask & IN_MODIFY) return FOLDER_EVENT_WRITING;
    if (mask & IN_CLOSE_WRITE) return FOLDER_EVENT_CLOSED;
    return mask & IN_ATTRIB ? FOLDER_EVENT_TOUCHED : FOLDER_EVENT_CHANGED;
}

bool folder_events_next(FolderEvents *events, FolderEvent *event) {
    if (events->at == events->size) {
        ssize_t size = read(events->descriptor, events->buffer, sizeof events->buffer);
        if (size <= 0) return false;
        events->at = 0;
        events->size = (size_t)size;
    }
    const struct inotify_event *next = (const void *)(events->buffer + events->at);
    events->at += sizeof *next + next->len;
    *event = (FolderEvent){kind_of(next->mask), next->wd, next->len ? next->name : ""};
    return true;
}

WakeSource folder_events_wake_source(const FolderEvents *events) {
    return events->descriptor;
}
