#include "platform/storage.h"

char *storage_fingerprint(const char *path) {
    (void)path;
    return NULL;
}

char *storage_program_path(void) {
    return NULL;
}
