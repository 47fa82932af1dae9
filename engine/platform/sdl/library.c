#include "platform/library.h"

#include "platform/lock.h"

#include <SDL.h>

void *library_function(Library library, const char *name, Error *error) {
    static void *loaded[LIBRARY_COUNT];
    static Lock lock;
    lock_acquire(&lock);
    if (!loaded[library]) loaded[library] = SDL_LoadObject(library_files[library]);
    void *function = loaded[library] ? SDL_LoadFunction(loaded[library], name) : NULL;
    lock_release(&lock);
    if (!function) error_write(error, "%s", SDL_GetError());
    return function;
}
