/* The process's sound device. It is open only while a sound file is loaded. */
#pragma once

#include "base/error.h"

/* From now on sound files are decoded and checked as usual, but no real device is opened. */
void device_go_headless(void);

/* Counted. Without a device it warns once on stderr and succeeds, with the output going nowhere. */
bool device_acquire(Error *error);
void device_release(void);
