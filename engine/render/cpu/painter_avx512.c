#include "render/cpu/painter.h"

#ifdef __x86_64__
#define PAINTER avx512_painter
#define PAINTER_NAME "AVX-512"
#include "render/cpu/lanes_avx512.h"

#include "render/cpu/kernels.h"
#endif
