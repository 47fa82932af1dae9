/* "Did you mean ...?" */
#pragma once

#include <stddef.h>

/* The candidate that `word` is most likely a slip for, or NULL when none is near. Of equally near ones, the
 * first. Case is ignored; a wrong, missing or extra byte, or two swapped ones, is one slip. */
const char *suggest_nearest(const char *word, const char *const *candidates, size_t count);
