/* For modules that add properties to Transform. */
#pragma once

#include "core/module.h"

extern const Type transform_type;

void *transform_locate_style(void *self, bool writing);

/* In a Property: it is this member of the transform's Style. */
#define STYLE(member) .locate = transform_locate_style, .offset = offsetof(Style, member)
