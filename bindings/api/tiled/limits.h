/* How large a map's file may be. */
#pragma once

enum { DOCUMENT_SIZE_LIMIT = 64 << 20, DOCUMENT_DEPTH_LIMIT = 128, DOCUMENT_VALUE_LIMIT = 1500000 };

#define DOCUMENT_TOO_DEEP "it nests more than %d deep", DOCUMENT_DEPTH_LIMIT
#define DOCUMENT_TOO_FULL "it holds more than %d values besides its cells", DOCUMENT_VALUE_LIMIT
