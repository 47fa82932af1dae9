/* Defines the Painter called PAINTER, on the lanes_*.h included before it. A pixel's value depends only on
 * its coordinates, never on its lane. gpu/shaders.c has the same formulas. */
#pragma once

#include "render/cpu/copy_kernel.h"
#include "render/cpu/layer_kernel.h"
#include "render/cpu/painter.h"
#include "render/cpu/polygon_kernel.h"
#include "render/cpu/sample_kernels.h"
#include "render/cpu/shape_kernels.h"

const Painter PAINTER = {PAINTER_NAME, paint_shape, copy_image, sample_image, paint_strip,
                         blend_layer,  blend_stack, clear_tile, copy_rows};
