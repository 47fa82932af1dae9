/* Making and ending a runtime. */
#pragma once

#include "core/runtime.h"

/* NULL when out of memory. */
Runtime *runtime_create(const Api *api, bool is_host);
void runtime_destroy(Runtime *runtime);
