/* The world sleeps as a whole. A step that changed nothing would change nothing again, so it is skipped
 * while a hash of all that it reads stays the same. No body can miss the loss of its support. The contact
 * solver's islands also sleep one by one: see rigid/dormancy.h. */
#pragma once

#include "physics/collision/proxies.h"

/* Zeroed, it is awake. */
typedef struct Sleep {
    double checksum;  /* Of the positions, in the last step. */
    bool seems_still; /* That was the same in the one before, so hashing is worth its cost. */
    bool asleep;
    uint64_t hash; /* From before the last step. */
    /* While these two stay the same, so does the hash. */
    uint64_t edits;
    double floor;
} Sleep;

/* Call before each step. Returns whether it can be skipped. */
bool sleep_can_skip(Sleep *sleep, const Proxies *proxies);

/* Call after each step that ran. `is_restless` if the step read something that the hash does not cover. */
void sleep_note_step(Sleep *sleep, const Proxies *proxies, double checksum, bool is_restless);
