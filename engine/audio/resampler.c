#include "audio/resampler.h"

#include "base/maths.h"
#include "base/memory.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* A stride over 1 needs a filter that is as much wider, to remove what the result cannot hold. There is one
 * for each eighth of an octave, up to 8 times as wide; a longer stride lets some aliasing through. */
enum { GRADES_PER_OCTAVE = 8, GRADE_LIMIT = 3 * GRADES_PER_OCTAVE, LEAST_REACH = 16, LANES = 4 };

/* A filter has a row of weights for each of this many positions between two frames, and one more. */
enum { PHASE_BITS = 7, PHASES = 1 << PHASE_BITS, BETWEEN_BITS = POSITION_BITS - PHASE_BITS };

/* Flat to 0.39 of the lower rate, and 70 dB down from 0.53 of it. */
static const double CUTOFF = 0.46, KAISER_BETA = 7.2;

typedef float Lanes __attribute__((vector_size(LANES * sizeof(float))));

Position resampler_stride(double frames) {
    return (Position)ceil(ldexp(frames, POSITION_BITS));
}

static int grade_of(Position stride) {
    if (stride <= (Position)1 << POSITION_BITS) return 0;
    int grade = (int)ceil((log2((double)stride) - POSITION_BITS) * GRADES_PER_OCTAVE);
    return grade < GRADE_LIMIT ? grade : GRADE_LIMIT;
}

static double width_of(int grade) {
    return pow(2, (double)grade / GRADES_PER_OCTAVE);
}

/* Even, so that a row is whole Lanes. */
static size_t reach_of(int grade) {
    return 2 * (size_t)ceil(LEAST_REACH * width_of(grade) / 2);
}

size_t resampler_reach(Position stride) {
    return reach_of(grade_of(stride));
}

/* From -1 to 1, and not to scale: the series of the Bessel function I0. */
static double kaiser_window(double x) {
    double quarter_square = KAISER_BETA * KAISER_BETA * (1 - x * x) / 4, sum = 1, term = 1;
    for (int k = 1; k < 16; k++) sum += term *= quarter_square / (k * k);
    return sum;
}

static float *make_filter(int grade) {
    size_t reach = reach_of(grade), taps = 2 * reach;
    double turn = 2 * PI * CUTOFF / width_of(grade);
    float *rows = memory_zeroed((PHASES + 1) * taps, sizeof *rows), *last = rows + (PHASES + 1) * taps - 1;
    for (size_t phase = 0; phase <= PHASES / 2; phase++) {
        double weights[2 * REACH_LIMIT], sum = 0;
        for (size_t tap = 0; tap < taps; tap++) {
            double distance = (double)(tap + 1) - (double)reach - (double)phase / PHASES;
            double sinc = distance == 0 ? turn : sin(turn * distance) / distance;
            sum += weights[tap] = sinc * kaiser_window(distance / (double)reach);
        }
        for (size_t tap = 0, at = phase * taps; tap < taps; tap++, at++)
            rows[at] = *(last - at) = (float)(weights[tap] / sum);
    }
    return rows;
}

/* Each is made on first use, and kept. */
static const float *filter_of(int grade) {
    static float *_Atomic filters[GRADE_LIMIT + 1];
    float *kept = atomic_load(&filters[grade]);
    if (kept) return kept;
    float *made = make_filter(grade);
    if (atomic_compare_exchange_strong(&filters[grade], &kept, made)) return made;
    free(made);
    return kept;
}

static Lanes lanes_at(const float *numbers) {
    Lanes lanes;
    memcpy(&lanes, numbers, sizeof lanes);
    return lanes;
}

static float total(Lanes lanes) {
    return lanes[0] + lanes[2] + (lanes[1] + lanes[3]);
}

void resample(const float *left, const float *right, Position first, Position stride, Stereo *results,
              size_t count) {
    if (stride == (Position)1 << POSITION_BITS && (uint32_t)first == 0) {
        for (size_t i = 0, at = (size_t)(first >> POSITION_BITS); i < count; i++, at++)
            results[i] = (Stereo){left[at], right[at]};
        return;
    }
    int grade = grade_of(stride);
    const float *filter = filter_of(grade);
    size_t reach = reach_of(grade), taps = 2 * reach;
    for (size_t i = 0; i < count; i++, first += stride) {
        const float *row = filter + ((uint32_t)first >> BETWEEN_BITS) * taps;
        float between = (float)((uint32_t)first % (1U << BETWEEN_BITS)) / (1 << BETWEEN_BITS);
        size_t start = (size_t)(first >> POSITION_BITS) + 1 - reach;
        Lanes left_sum = {0}, right_sum = {0};
        for (size_t tap = 0; tap < taps; tap += LANES) {
            Lanes weights = lanes_at(row + tap);
            weights += between * (lanes_at(row + taps + tap) - weights);
            left_sum += weights * lanes_at(left + start + tap);
            if (right != left) right_sum += weights * lanes_at(right + start + tap);
        }
        results[i] = (Stereo){total(left_sum), total(right != left ? right_sum : left_sum)};
    }
}
