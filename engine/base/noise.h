/* Gradient noise. It uses only exact operations, so it is the same on every machine. */
#pragma once

/* From -1 to 1, with features about 1 apart, and no period. Each coordinate is within 2^62 of 0. */
double noise_at(double x, double y, double z);
