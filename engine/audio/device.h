/* The process's sound device. It is opened when the first sound file is loaded. */
#pragma once

#include "base/error.h"

/* From now on sound files are decoded and checked as usual, but no real device is opened. */
void device_go_headless(void);

/* Does nothing if it is open. Without a device it warns once on stderr and succeeds, with the output going
 * nowhere. */
bool device_open(Error *error);

/* Call it after cache_free(). Does nothing if it is not open. */
void device_close(void);
