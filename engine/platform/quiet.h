/* For calls into libraries that write their own complaints. */
#pragma once

#include <stdio.h>

/* Discards what is written to the stream until quiet_end() is given the result. */
int quiet_begin(FILE *stream);
void quiet_end(FILE *stream, int saved);
