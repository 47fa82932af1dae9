/* A font as an object, so that styles and a script's handle can share one hold on it. */
#pragma once

#include "assets/font.h"
#include "scene/object.h"

typedef struct FontHolder {
    Object object;
    Font *font;
} FontHolder;

extern const ObjectClass font_holder_class;
