#define _POSIX_C_SOURCE 200809L

#include "platform/quiet.h"

#include <fcntl.h>
#include <unistd.h>

int quiet_begin(FILE *stream) {
    fflush(stream);
    int saved = fcntl(fileno(stream), F_DUPFD_CLOEXEC, 0);
    int nowhere = saved < 0 ? -1 : open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nowhere >= 0) {
        dup2(nowhere, fileno(stream));
        close(nowhere);
    }
    return saved;
}

void quiet_end(FILE *stream, int saved) {
    if (saved < 0) return;
    fflush(stream);
    dup2(saved, fileno(stream));
    close(saved);
}
