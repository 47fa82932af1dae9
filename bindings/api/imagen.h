#pragma once

#include "core/module.h"

extern const Type imagen_type;
