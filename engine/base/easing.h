/* Easing curves, under their usual names: "linear", or "in", "out" or "inOut" and then a family. Each takes 0
 * to 0 and 1 to 1. They are numbered from 0, which is "linear". */
#pragma once

typedef enum EasingFamily {
    EASING_QUAD,
    EASING_CUBIC,
    EASING_QUART,
    EASING_QUINT,
    EASING_SINE,
    EASING_EXPO,
    EASING_CIRC,
    EASING_BACK,
    EASING_ELASTIC,
    EASING_BOUNCE,
    EASING_FAMILIES
} EasingFamily;

/* The first curve of each way, which has one for each family. */
enum {
    EASING_IN = 1,
    EASING_OUT = EASING_IN + EASING_FAMILIES,
    EASING_IN_OUT = EASING_OUT + EASING_FAMILIES,
    EASING_COUNT = EASING_IN_OUT + EASING_FAMILIES
};

/* Ends with NULL. */
extern const char *const easing_names[EASING_COUNT + 1];

/* The curve's number, or -1. */
int easing_named(const char *name);

/* The rest of easing_in, which is not worth its room in a caller's loop. */
double easing_in_indirectly(int family, double t);

static inline double easing_in(int family, double t) {
    return family == EASING_QUAD    ? t * t
           : family == EASING_CUBIC ? t * t * t
                                    : easing_in_indirectly(family, t);
}

static inline double easing_apply(int curve, double progress) {
    if (curve < EASING_IN) return progress;
    if (curve < EASING_OUT) return easing_in(curve - EASING_IN, progress);
    if (curve < EASING_IN_OUT) return 1 - easing_in(curve - EASING_OUT, 1 - progress);
    /* Tweens are in either half at random, so this is written to need no branch. */
    static const double start[] = {0, 1}, direction[] = {1, -1};
    int half = !(progress < 0.5);
    double eased = easing_in(curve - EASING_IN_OUT, 2 * (start[half] + direction[half] * progress)) / 2;
    return start[half] + direction[half] * eased;
}
