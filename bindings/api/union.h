#pragma once

#include "core/module.h"

extern const Type union_type;
