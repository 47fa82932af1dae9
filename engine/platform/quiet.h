/* For calls into libraries that write their own complaints to stderr. */
#pragma once

/* Discards what is written to stderr until quiet_end() is given the result. */
int quiet_begin(void);
void quiet_end(int saved);
