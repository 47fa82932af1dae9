#include "base/easing.h"

#include "base/maths.h"

#include <math.h>
#include <string.h>

typedef enum Family { QUAD, CUBIC, QUART, QUINT, SINE, EXPO, CIRC, BACK, ELASTIC, BOUNCE, FAMILIES } Family;

#define NAMES(way)                                                                                     \
    way "Quad", way "Cubic", way "Quart", way "Quint", way "Sine", way "Expo", way "Circ", way "Back", \
        way "Elastic", way "Bounce"

const char *const easing_names[] = {"linear", NAMES("in"), NAMES("out"), NAMES("inOut"), NULL};

enum { FIRST_IN = 1, FIRST_OUT = FIRST_IN + FAMILIES, FIRST_IN_OUT = FIRST_OUT + FAMILIES };

int easing_named(const char *name) {
    int first = strncmp(name, "inOut", strlen("inOut")) == 0 ? FIRST_IN_OUT : name[0] == 'o' ? FIRST_OUT : 0;
    for (int curve = first; curve < EASING_COUNT; curve++)
        if (strcmp(name, easing_names[curve]) == 0) return curve;
    return -1;
}

/* A fall and three rebounds, each a quarter as high as the last. Played backwards, it eases in. */
static double bounce(double t) {
    double x = t * 2.75, middle = 0, half = 1;
    while (x > middle + half && half > 0.125) middle += half * 1.5, half /= 2;
    return 1 - half * half + (x - middle) * (x - middle);
}

static double exponential(double t) {
    return (pow(2, 10 * t) - 1) / 1023;
}

static inline double ease_in(int family, double t) {
    switch (family) {
    case QUAD: return t * t;
    case CUBIC: return t * t * t;
    case QUART: return pow(t, 4);
    case QUINT: return pow(t, 5);
    case SINE: return 1 - cos(t * PI / 2);
    case EXPO: return exponential(t);
    case CIRC: return 1 - sqrt(1 - t * t);
    case BACK: return t * t * (t + 1.70158 * (t - 1));
    case ELASTIC: return exponential(t) * cos((1 - t) * PI * 20 / 3);
    default: return 1 - bounce(1 - t);
    }
}

double easing_apply(int curve, double progress) {
    if (curve < FIRST_IN) return progress;
    if (curve < FIRST_OUT) return ease_in(curve - FIRST_IN, progress);
    if (curve < FIRST_IN_OUT) return 1 - ease_in(curve - FIRST_OUT, 1 - progress);
    /* Tweens are in either half at random, so this is written to need no branch. */
    static const double start[] = {0, 1}, direction[] = {1, -1};
    int half = !(progress < 0.5);
    double eased = ease_in(curve - FIRST_IN_OUT, 2 * (start[half] + direction[half] * progress)) / 2;
    return start[half] + direction[half] * eased;
}
