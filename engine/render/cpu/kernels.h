/* Defines the Painter called PAINTER, on the lanes_*.h included before it. A pixel's value depends only on
 * its coordinates, never on its lane. gpu/shaders.c has the same formulas. */
#pragma once

#include "render/cpu/image_kernels.h"
#include "render/cpu/painter.h"
#include "render/cpu/polygon_kernel.h"
#include "render/cpu/shape_kernels.h"

const Painter PAINTER = {PAINTER_NAME, paint_shape, paint_image, paint_strip, blend_stack};
