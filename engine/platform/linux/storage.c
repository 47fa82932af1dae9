#define _GNU_SOURCE
#include "platform/storage.h"

#include "base/memory.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/stat.h>

/* Inode numbers are reused, so the file's time of creation is added. */
char *storage_fingerprint(const char *path) {
    struct statx status;
    if (statx(AT_FDCWD, path, 0, STATX_INO | STATX_BTIME, &status) != 0 || !(status.stx_mask & STATX_BTIME))
        return NULL;
    char text[64];
    snprintf(text, sizeof text, "%llu %lld.%09u", (unsigned long long)status.stx_ino,
             (long long)status.stx_btime.tv_sec, status.stx_btime.tv_nsec);
    return memory_copy_string(text);
}

char *storage_program_path(void) {
    char *path = realpath("/proc/self/exe", NULL);
    return path ? path : realpath((const char *)getauxval(AT_EXECFN), NULL); /* A chroot may lack /proc. */
}
