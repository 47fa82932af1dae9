#define _GNU_SOURCE
#include "platform/processors.h"

#include "base/pixels.h"
#include "base/workers.h"

#include <SDL.h>
#include <sched.h>

/* Beyond this, waking threads costs a frame more than they save it. */
enum { MOST_BY_DEFAULT = 8 };

static int usable_processors(void) {
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
    return SDL_GetCPUCount();
}

int useful_thread_count(void) {
    const char *setting = SDL_getenv("ENGINEJS_THREADS");
    long requested = setting ? SDL_strtol(setting, NULL, 10) : 0;
    if (requested > 0) return requested < WORKERS_MOST_THREADS ? (int)requested : WORKERS_MOST_THREADS;
    return lesser_int(usable_processors(), MOST_BY_DEFAULT);
}
