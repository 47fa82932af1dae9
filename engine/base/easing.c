#include "base/easing.h"

#include "base/maths.h"

#include <math.h>
#include <string.h>

#define NAMES(way)                                                                                     \
    way "Quad", way "Cubic", way "Quart", way "Quint", way "Sine", way "Expo", way "Circ", way "Back", \
        way "Elastic", way "Bounce"

const char *const easing_names[] = {"linear", NAMES("in"), NAMES("out"), NAMES("inOut"), NULL};

int easing_named(const char *name) {
    int first = strncmp(name, "inOut", strlen("inOut")) == 0 ? EASING_IN_OUT
                : name[0] == 'o'                             ? EASING_OUT
                                                             : 0;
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

double easing_in_indirectly(int family, double t) {
    switch (family) {
    case EASING_QUART: return pow(t, 4);
    case EASING_QUINT: return pow(t, 5);
    case EASING_SINE: return 1 - cos(t * PI / 2);
    case EASING_EXPO: return exponential(t);
    case EASING_CIRC: return 1 - sqrt(1 - t * t);
    case EASING_BACK: return t * t * (t + 1.70158 * (t - 1));
    case EASING_ELASTIC: return exponential(t) * cos((1 - t) * PI * 20 / 3);
    default: return 1 - bounce(1 - t);
    }
}
