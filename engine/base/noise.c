#include "base/noise.h"

#include "base/maths.h"
#include "base/random.h"

#include <math.h>

/* Just over the most that these gradients can add up to. */
#define PEAK 1.04

typedef struct Axis {
    uint64_t keys[2];  /* Of the lattice's planes on either side. */
    double offsets[2]; /* From each. */
    double weights[2];
} Axis;

/* The noise is 0 at the lattice's points, so `shift` moves those away from the whole numbers that scripts are
 * likely to give. */
static inline Axis axis_at(double position, double shift, uint64_t stride) {
    double plane = floor(position + shift), t = position + shift - plane;
    double weight = t * t * t * (t * (t * 6 - 15) + 10);
    uint64_t key = (uint64_t)(int64_t)plane * stride;
    return (Axis){{key, key + stride}, {t, t - 1}, {1 - weight, weight}};
}

double noise_at(double x, double y, double z) {
    static const double gradients[12][3] = {{1, 1, 0}, {-1, 1, 0}, {1, -1, 0}, {-1, -1, 0},
                                            {1, 0, 1}, {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1},
                                            {0, 1, 1}, {0, -1, 1}, {0, 1, -1}, {0, -1, -1}};
    Axis a = axis_at(x, 0.382, 0x9e3779b97f4a7c15U), b = axis_at(y, 0.414, 0xc2b2ae3d27d4eb4fU);
    Axis c = axis_at(z, 0.586, 0xd1b54a32d192ed03U);
    double sum = 0;
#pragma GCC unroll 8
    for (int corner = 0; corner < 8; corner++) {
        int i = corner & 1, j = corner >> 1 & 1, k = corner >> 2;
        const double *gradient = gradients[(random_mix(a.keys[i] + b.keys[j] + c.keys[k]) >> 32) * 12 >> 32];
        double height = gradient[0] * a.offsets[i] + gradient[1] * b.offsets[j] + gradient[2] * c.offsets[k];
        sum += height * a.weights[i] * b.weights[j] * c.weights[k];
    }
    return clamp(sum / PEAK, -1, 1);
}
