#include "platform/quiet.h"

#include <fcntl.h>
#include <io.h>

int quiet_begin(FILE *stream) {
    fflush(stream);
    int saved = _dup(_fileno(stream));
    int nowhere = saved < 0 ? -1 : _open("NUL", _O_WRONLY | _O_BINARY);
    if (nowhere >= 0) {
        _dup2(nowhere, _fileno(stream));
        _close(nowhere);
    }
    return saved;
}

void quiet_end(FILE *stream, int saved) {
    if (saved < 0) return;
    fflush(stream);
    _dup2(saved, _fileno(stream));
    _close(saved);
}
