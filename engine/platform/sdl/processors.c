#include "platform/processors.h"

#include "base/pixels.h"
#include "platform/workers.h"

#include <SDL.h>

/* Beyond this, waking threads costs a frame more than they save it. */
enum { MOST_BY_DEFAULT = 8 };

int useful_thread_count(void) {
    const char *setting = SDL_getenv("ENGINEJS_THREADS");
    long requested = setting ? SDL_strtol(setting, NULL, 10) : 0;
    if (requested > 0) return requested < WORKERS_MOST_THREADS ? (int)requested : WORKERS_MOST_THREADS;
    int allowed = allowed_processor_count();
    return lesser_int(allowed ? allowed : SDL_GetCPUCount(), MOST_BY_DEFAULT);
}
