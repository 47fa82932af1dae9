/* Lets musl's maths be compiled against another C library's headers. */
#pragma once

#define _DEFAULT_SOURCE
#include <math.h>

#define hidden

/* glibc declares functions of these names. */
#define __sin musl_sin
#define __cos musl_cos
#define __tan musl_tan
#define __sinl musl_sinl
#define __cosl musl_cosl
#define __tanl musl_tanl
#define __lgamma_r musl_lgamma_r
#define __lgammaf_r musl_lgammaf_r

/* With fused multiply-adds, musl takes other steps to other results. */
#undef __FP_FAST_FMA
