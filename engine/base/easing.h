/* Easing curves, under their usual names: "linear", or "in", "out" or "inOut" and then a family. Each takes 0
 * to 0 and 1 to 1. They are numbered from 0, which is "linear". */
#pragma once

enum { EASING_COUNT = 31 };

/* Ends with NULL. */
extern const char *const easing_names[EASING_COUNT + 1];

/* The curve's number, or -1. */
int easing_named(const char *name);

double easing_apply(int curve, double progress);
