/* A key that is set to nil keeps its node until the collector marks it dead. Lua puts a returning string back
 * in that node if it is still there and elsewhere if not, so from then on the table's own order would depend
 * on when the collector ran. */
#pragma once

#include "core/tagged_value.h"

#include <stdbool.h>

/* Whether a string that is about to be added could be such a key. The answer does not depend on the
 * collector. The string must have been looked up, so that it has its hash. */
bool key_may_be_returning(const void *table, const TaggedValue *key);
