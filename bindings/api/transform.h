/* For modules that add properties to Transform. */
#pragma once

#include "core/module.h"

extern const Type transform_type;

enum { POINT_LIMIT = 100000 };

/* Checks a list of x, y pairs, and pushes a userdata that holds its `length` numbers. */
const double *transform_push_points(Argument value, size_t *length);

void *transform_locate_style(void *self, bool writing);

/* In a Property: it is this member of the transform's Style. */
#define STYLE(member) .locate = transform_locate_style, .offset = offsetof(Style, member)
