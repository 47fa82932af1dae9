#pragma once

#include "core/module.h"

/* The type of g. */
extern const Type environment_type;
