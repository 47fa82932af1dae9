/* Lua lays a table out by the hashes of its keys. With a fixed string seed that is the same on every run,
 * unless a key is hashed by its address or returns (see vacancies.h). These marks tell such tables from all
 * others. */
#pragma once

#include "core/allocator.h"

typedef enum TableMark {
    TABLE_NEEDS_SORTING = 1,
    TABLE_GAINED_KEY = 2, /* Set only beside the first, and cleared by whoever has taken note. */
} TableMark;
