/* What compose/shading.h keeps while it composes a list of figures. */
#pragma once

#include "scene/placement.h"

/* A figure that has a shader. The boxes are in its own coordinates. */
typedef struct ShadedArea {
    const Figure *figure;
    Placement placement; /* To the target. */
    Box box;             /* What uv runs over. */
    Box drawn;           /* The bounds of what has gone into its layer. */
    double opacity;
    uint16_t number; /* Of its layer's shading. */
} ShadedArea;

typedef struct RecentShader {
    const struct Shader *shader;
    uint32_t program;
} RecentShader;

enum { RECENT_SHADERS = 8 };

typedef struct ShadingState {
    bool is_used;             /* The game has made a shader. */
    uint16_t layer;           /* That of the group whose drawing these figures are; or 0. */
    ARRAY(ShadedArea) groups; /* Each after those around it. */
    RecentShader recent[RECENT_SHADERS];
    size_t recent_count;
} ShadingState;
