#pragma once

#include "core/module.h"

/* The limit of every volume. */
#define LOUDEST 100.0

const char *canal_check_name(Argument value);
