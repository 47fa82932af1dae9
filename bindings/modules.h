#pragma once

#include "core/module.h"

extern const Api engine_api;
