/* Measures the time of the game's Lua functions.
 *
 * The innermost Lua function changes only at a call, a return, a resume or an error. There the interpreter
 * tests `vm_sample_due`, and if that is set, the time since the last sample is charged to the stack as it
 * stood until then. It stays set for the first few hundred calls of a step, which are thus timed exactly.
 * After that a thread sets it a few thousand times a second, so the cost does not grow with the number of
 * calls. Where there are no threads, every call is timed.
 *
 * No hook or signal is used. Nothing is written to a Lua state, and no pointer into one outlives a sample. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct ProfileTime {
    double seconds; /* Timed exactly. */
    uint64_t ticks; /* Sampled. */
} ProfileTime;

/* All the closures of one piece of source. C functions and the engine's Lua count as part of their caller. */
typedef struct ProfileEntry {
    char source[256];        /* The chunk's name. */
    char called[64];         /* The name that a caller had for it, or "". */
    int line, last_line;     /* Both 0 for a file's top level. */
    int instructions;        /* Tells apart functions on one line. */
    ProfileTime self, total; /* `total` includes the coroutines that it resumes. */
    uint64_t last_sample;    /* So that a recursive function counts once. */
    size_t next;             /* In its hash bucket, from 1. */
} ProfileEntry;

typedef struct Profile {
    const ProfileEntry *entries;
    size_t count;
    ProfileTime sampled; /* All the ticks, and the time that they stand for. */
} Profile;

/* Bracket what is to be measured. A second call of either does nothing. */
void profiler_begin_step(void);
void profiler_end_step(void);

/* What has been measured since the last call. It is valid until the next step begins. */
Profile profiler_take(void);

/* Ends the thread, and frees all. */
void profiler_stop(void);
