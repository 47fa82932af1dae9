/* Four lanes, which every processor and WebAssembly have. */
#include "physics/rigid/kernel.h"

#define LANES 4
#define KERNEL_NAME portable_kernel

typedef float Floats __attribute__((vector_size(16)));
typedef int32_t Bits __attribute__((vector_size(16)));

KERNEL Floats lanes_min(Floats a, Floats b) {
    return (Floats)(((a < b) & (Bits)a) | (~(a < b) & (Bits)b));
}

KERNEL Floats lanes_max(Floats a, Floats b) {
    return (Floats)(((a > b) & (Bits)a) | (~(a > b) & (Bits)b));
}

KERNEL Floats lanes_sqrt(Floats a) {
    return (Floats){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
}

KERNEL bool lanes_any(Floats truths) {
    Bits bits = (Bits)truths;
    return bits[0] | bits[1] | bits[2] | bits[3];
}

KERNEL Floats lanes_join(Quad first, __attribute__((unused)) Quad last) {
    return first;
}

KERNEL Quad lanes_part(Floats lanes, __attribute__((unused)) int part) {
    return lanes;
}

#include "physics/rigid/kernel_lanes.h"
