/* A font as an object, so that styles and a script's handle can share one hold on it. */
#pragma once

#include "assets/text/font.h"
#include "scene/object.h"

typedef struct FontHolder {
    Object object;
    Font *font;
    struct FontHolder *fallback; /* Or NULL. With it, they are at most FONT_LIST_LIMIT. */
} FontHolder;

extern const ObjectClass font_holder_class;
