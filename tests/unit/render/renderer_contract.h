/* What frame.h promises, as tests that each renderer's program runs. */
#pragma once

#include "contract/batches.h"
#include "contract/blending.h"
#include "contract/images.h"
#include "contract/lights.h"
#include "contract/passes.h"
#include "contract/shapes.h"

#define RENDERER_CONTRACT_TESTS                                                                           \
    CONTRACT_OF_SHAPES, CONTRACT_OF_IMAGES, CONTRACT_OF_PASSES, CONTRACT_OF_BLENDING, CONTRACT_OF_LIGHTS, \
        CONTRACT_OF_BATCHES
