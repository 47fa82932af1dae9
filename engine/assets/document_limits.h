/* How large the file of a map or an atlas may be. */
#pragma once

#include "base/error.h"

#include <stddef.h>

enum { DOCUMENT_SIZE_LIMIT = 64 << 20, DOCUMENT_DEPTH_LIMIT = 128, DOCUMENT_VALUE_LIMIT = 1500000 };

#define DOCUMENT_TOO_DEEP "it nests more than %d deep", DOCUMENT_DEPTH_LIMIT
#define DOCUMENT_TOO_FULL "it holds more than %d values besides its cells", DOCUMENT_VALUE_LIMIT

/* Whether JSON is shallow and small enough to be parsed. */
bool document_check_json(const char *text, size_t length, Error *error);
