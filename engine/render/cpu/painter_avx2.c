#include "render/cpu/painter.h"

#ifdef __x86_64__
#define PAINTER avx2_painter
#define PAINTER_NAME "AVX2"
#include "render/cpu/lanes_avx2.h"

#include "render/cpu/kernels.h"
#endif
