#include "scene/transform.h"

#include <math.h>
#include <string.h>

const Style default_style = {
    .scale_x = 1,
    .scale_y = 1,
    .pivot_x = 0.5,
    .pivot_y = 0.5,
    .parallax_x = 1,
    .parallax_y = 1,
    .line_width = 1,
    .font_size = 16,
    .line_spacing = 1,
    .letter_limit = INFINITY,
    .tint.color = COLOR_WHITE,
};

const ObjectClass style_class = {
    .size = sizeof(Style),
    .state_end = sizeof(Style),
    .defaults = &default_style,
    .references = (const Reference[]){{offsetof(Style, outline.spelling), false},
                                      {offsetof(Style, tint.spelling), false},
                                      {offsetof(Style, flash.spelling), false},
                                      {offsetof(Style, text), false},
                                      {offsetof(Style, font_holder), false},
                                      {offsetof(Style, points), false},
                                      {offsetof(Style, parallax_origin), false},
                                      {offsetof(Style, sound), true},
                                      {offsetof(Style, emitter), true},
                                      {offsetof(Style, tiles), true},
                                      {offsetof(Style, shader), true},
                                      {0, false}},
};

const Reference transform_references[] = {{offsetof(Transform, picture), true},
                                          {offsetof(Transform, style), true},
                                          {offsetof(Transform, fill.spelling), false},
                                          {offsetof(Transform, lifetime), true},
                                          {0, false}};

const ObjectClass transform_class = {
    .size = sizeof(Transform),
    .state_end = sizeof(Transform),
    .defaults = &(const Transform)TRANSFORM_DEFAULTS,
    .references = transform_references,
};

void transform_drop_default_style(Transform *transform) {
    const Object *style = (const Object *)transform->style, *usual = &default_style.object;
    if (style && memcmp(style + 1, usual + 1, sizeof(Style) - sizeof(Object)) == 0)
        object_assign(&transform->style, NULL);
}

Style *transform_own_style(Transform *transform) {
    if (!transform->style) transform->style = object_create(object_store(transform), &style_class);
    return transform->style;
}
