#include "render/cpu/painter.h"

#define PAINTER portable_painter
#define PAINTER_NAME "portable"
#include "render/cpu/lanes_portable.h"

#include "render/cpu/kernels.h"

const Painter *usable_painter(size_t index) {
#ifdef __x86_64__
    bool avx2 =
        __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
    bool avx512 = avx2 && __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq");
    if (avx512 && index-- == 0) return &avx512_painter;
    if (avx2 && index-- == 0) return &avx2_painter;
#endif
    return index == 0 ? &portable_painter : NULL;
}
