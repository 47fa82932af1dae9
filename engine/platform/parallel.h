/* Loops that all cores share, for stages that last only microseconds. Waking a thread takes longer than that,
 * so between parallel_begin and parallel_end the other threads spin, and take tasks as they appear. Only the
 * main thread calls these. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { PARALLEL_TASK_LIMIT = 0xffff };

/* These enclose one round of work that repeats, such as a step. Where cores share no cache, or are busy,
 * passing data between them costs more than it saves. So rounds are timed, and are shared only while that is
 * faster. */
void parallel_begin(void);
void parallel_end(void);

/* Whether this round is shared. Work that is better done in one pass by one thread can ask. */
bool parallel_is_sharing(void);

/* Calls `run` for each task from 0 to `count` - 1, in any order, and returns when all have ended. Outside
 * parallel_begin and parallel_end the caller runs them all. */
void parallel_for(size_t count, void (*run)(void *context, size_t task), void *context);

/* Works on the items from `first` up to `end`, and returns flags. */
typedef unsigned RangeWork(void *context, size_t first, size_t end);

/* As parallel_for, over ranges of any size that cover `count` items. Returns the union of their flags. */
unsigned parallel_ranges(size_t count, RangeWork *work, void *context);
