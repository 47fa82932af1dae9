#include "render/cpu/painter.h"

#define PAINTER portable_painter
#define PAINTER_NAME "portable"
#include "render/cpu/lanes_portable.h"

#include "render/cpu/kernels.h"
