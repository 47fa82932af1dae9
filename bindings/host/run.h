/* A run of the program, in three calls. None waits or loops for ever, so whoever calls them owns the loop:
 * see platform/loop.h. The work is in enginejs/host/cli.lua. */
#pragma once

#include "core/runtime.h"
#include "platform/loop.h"

/* Acts on the command line, which ends with NULL, and returns the host. A command such as `pack` is over by
 * then; a game has run its top level. */
Runtime *run_start(const Api *api, char **words);

/* One turn of the loop: input, the steps that are due and a frame. Without a window, a slice of steps. */
NextFrame run_frame(Runtime *host);

/* Ends the run, frees the host and returns the exit status. */
int run_finish(Runtime *host);
