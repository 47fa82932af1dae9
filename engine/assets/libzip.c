#include "assets/libzip.h"

#include "platform/library.h"

LibzipFunctions libzip;

bool libzip_load(Error *error) {
    Error cause;
    bool found = true;
#define LIBZIP_FIND(name) found = found && (libzip.name = LIBRARY_FUNCTION(LIBRARY_ZIP, zip_##name, &cause));
    LIBZIP_FUNCTIONS(LIBZIP_FIND)
#undef LIBZIP_FIND
    return found || error_set(error, "libzip is needed (%s)", cause.message);
}
