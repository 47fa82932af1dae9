#include "scene/font_holder.h"

const ObjectClass font_holder_class = {
    .size = sizeof(FontHolder),
    .state_end = sizeof(FontHolder),
    .defaults = &(const FontHolder){.font = NULL},
    .references = (const Reference[]){{offsetof(FontHolder, fallback), false}, {0, false}},
    .asset = offsetof(FontHolder, font),
};
