/* For calls into libraries that write their own complaints. */
#pragma once

#include <stdio.h>

/* Discards what is written to the stream until quiet_end() is given the result. */
int quiet_begin(FILE *stream);
void quiet_end(FILE *stream, int saved);

/* Opens the null device in place of any closed standard stream. Otherwise the next file to be opened would
 * take its descriptor, and receive what is printed. */
void quiet_closed_streams(void);
