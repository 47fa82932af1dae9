#pragma once

#include "core/module.h"

extern const Type campo_type;
