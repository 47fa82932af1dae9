/* A copy of all that a heap holds. Restoring it puts each block back at its old address, so pointers stay
 * valid. Copies of one heap share what is alike, so a further one takes about as much room as has changed.
 * The spare blocks of pools are not kept: they come back zeroed. */
#pragma once

#include "base/heap.h"

typedef struct HeapCopy HeapCopy;

/* Asked after every few pages. */
typedef bool ShouldStop(void *context);

/* `root` is the struct that contains the heap, and is copied too. NULL when out of memory. `should_stop` may
 * be NULL. A copy that it stops is not whole and cannot be restored; but for as long as it is kept, the next
 * only has to compare the pages that it reached. */
HeapCopy *heap_copy(Heap *heap, void *root, size_t root_size, ShouldStop *should_stop, void *context);

bool heap_copy_is_whole(const HeapCopy *copy);

/* Blocks that were taken since the copy are freed. The copy can be restored again. */
void heap_restore(const HeapCopy *copy);

/* Until then the system does not get back the regions that the copy needs. Accepts NULL. */
void heap_copy_free(HeapCopy *copy);

/* The memory that the process would give back by freeing every copy of every heap. */
size_t heap_copies_size(void);
