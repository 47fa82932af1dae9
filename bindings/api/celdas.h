#pragma once

#include "core/module.h"

extern const Type celdas_type;
