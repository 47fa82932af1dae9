/* The libraries that are loaded on first use, so that a game that does without one starts sooner. */
#pragma once

#include "base/error.h"

typedef enum Library { LIBRARY_SDL_IMAGE, LIBRARY_SDL_MIXER, LIBRARY_ZIP, LIBRARY_COUNT } Library;

/* What the system's loader calls each. */
extern const char *const library_files[LIBRARY_COUNT];

/* Loads the library if need be, for as long as the process lasts. On failure gives NULL, and the cause alone.
 */
void *library_function(Library library, const char *name, Error *error);

/* The function of that name, with its own type, or NULL. A port has its libraries linked in. */
#ifdef ENGINEJS_STATIC
#define LIBRARY_FUNCTION(library, name, error) ((void)(error), &name)
#else
#define LIBRARY_FUNCTION(library, name, error) ((__typeof__(&name))library_function(library, #name, error))
#endif
