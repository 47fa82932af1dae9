#include "render/gpu/effect_source.h"

#include "assets/glsl.h"
#include "render/frame/quad.h"
#include "render/gpu/draw_calls.h"
#include "render/gpu/shaders.h"

#include <stdio.h>

#pragma push_macro("bool")
#undef bool

// clang-format off
/* These follow the engine's own stages, whose `main` is by then a function like any other. */
static const char vertex_source[] = GLSL(
    layout(location = SHADING_ATTRIBUTE) in uint shading_entry;
    uniform sampler2D edges;
    flat out vec4 to_uv;   /* From pixels along the instance's axes, as a matrix. */
    flat out vec4 shading; /* The uv of its middle, the opacity and the kind. */
    flat out vec4 shaded;  /* The middle and half the size of what is shaded, in those pixels. */
    flat out vec2 tamano;

    vec4 shading_part(int part) {
        int index = int(shading_entry) + part;
        return texelFetch(edges, ivec2(index % TABLE_WIDTH, index / TABLE_WIDTH), 0);
    }

    void place_shaded() {
        main();
        to_uv = shading_part(0) / (2.0 * box.zzww);
        shading = shading_part(1);
        tamano = shading_part(2).xy;
        style.y = style.y & ~NEAREST | int(instance_style.y) & NEAREST;
        shaded = vec4(0.0, 0.0, box.zw);
        if (int(shading.w) != OF_INSTANCE) return;
        mat2 from_uv = inverse(mat2(to_uv));
        vec4 figure = vec4(from_uv * (0.5 - shading.xy), abs(from_uv * vec2(0.5)));
        bool is_round = style.x == ELLIPSE && instance_box.z == instance_box.w && rotation != 0.0;
        if (!is_round && all(lessThan(abs(figure - shaded), vec4(0.05)))) return;
        /* A circle's uv turns though its shape need not, and a trimmed frame is smaller than its figure. */
        if (is_round) turn = vec2(cos(rotation), sin(rotation));
        shaded = figure;
        vec2 offset = shaded.xy + (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * (shaded.zw + 1.0);
        position = box.xy + offset.x * turn + offset.y * vec2(-turn.y, turn.x);
        if (turn.x * turn.y == 0.0) position = clamp(position, vec2(0.0), target_size);
        gl_Position = clip_position(position);
    }
);

static const char fragment_source[] = GLSL(
    uniform sampler2D source; /* The image's page, the layer, or a copy of the canvas. */
    uniform vec2 target_size;
    uniform float tiempo;
    flat in vec4 to_uv, shading, shaded;
    flat in vec2 tamano;
    const float SLACK = 0.05;

    bool is_kind(int kind) {
        return int(shading.w) == kind;
    }

    /* Such a picture is solid up to its box, whose edge is antialiased after the effect and not before. */
    bool fills_box() {
        return is_kind(OF_INSTANCE) && style.x != ELLIPSE && (style.x == IMAGE || detail.y == 0.0);
    }

    vec4 unshaded_at(vec2 point) {
        vec4 texels = vec4(0.0, 0.0, is_kind(OF_CANVAS) ? box.zw * 2.0 : target_size);
        vec2 texel = box.xy + point.x * turn + point.y * vec2(-turn.y, turn.x);
        bool is_inside = all(lessThanEqual(abs(point), box.zw + (fills_box() ? SLACK : 0.5)));
        vec4 factor = vec4(1.0);
        if (is_kind(OF_INSTANCE)) {
            if (style.x != IMAGE) return color * (fills_box() ? float(is_inside) : shape_coverage(style.x, point));
            texels = detail;
            texel = image_texel(point);
            factor = color;
        } else {
            is_inside = is_kind(OF_CANVAS) || is_inside && clamp(texel, vec2(0.0), target_size) == texel;
        }
        if (has(NEAREST)) texel = floor(texel + NEAREST_BIAS) + 0.5;
        texel = texels.xy + clamp(texel, vec2(0.5), texels.zw - 0.5);
        bool is_screen = is_kind(OF_CANVAS) && to_screen;
        vec4 found = sample_page(source, is_screen ? vec2(texel.x, target_size.y - texel.y) : texel);
        return (is_screen ? found.bgra : found) * factor * float(is_inside);
    }

    /* Light that was added to a group's layer has no alpha, and counts as its own. */
    vec4 muestra(vec2 uv) {
        vec4 found = unshaded_at(inverse(mat2(to_uv)) * (uv - shading.xy));
        float alpha = max(max(found.r, found.g), max(found.b, found.a));
        return alpha > 0.0 ? vec4(found.bgr / alpha, min(alpha / shading.z, 1.0)) : vec4(0.0);
    }

    vec2 own_point() {
        return turned_back(floor(position) + 0.5 - box.xy, turn);
    }

    vec2 own_uv() {
        vec2 point = fills_box() ? clamp(own_point(), shaded.xy - shaded.zw, shaded.xy + shaded.zw) : own_point();
        return mat2(to_uv) * point + shading.xy;
    }

    void show_effect(vec4 effect) {
        vec2 point = own_point() - shaded.xy;
        bool is_soft = has(SMOOTH) && !(style.x == IMAGE && has(NEAREST));
        float coverage =
            is_soft ? box_coverage(point, shaded.zw) : float(all(lessThanEqual(abs(point), shaded.zw + SLACK)));
        effect = clamp(effect, 0.0, 1.0);
        float alpha = (fills_box() ? effect.a * coverage : min(effect.a, coverage)) * shading.z;
        show(vec4(effect.bgr * alpha, is_kind(OF_CANVAS) ? 1.0 : alpha), floor(position) + 0.5);
    }
);
// clang-format on

#pragma pop_macro("bool")

typedef ARRAY(char) Text;
typedef ARRAY(GlslToken) Names;

/* The text always ends with a NUL, which is not counted. */
static void append_bytes(Text *text, const char *bytes, size_t size) {
    array_reserve(text, text->count + size + 1);
    memcpy(text->items + text->count, bytes, size);
    text->items[text->count += size] = '\0';
}

static void append(Text *text, const char *more) {
    append_bytes(text, more, strlen(more));
}

/* What is declared outside all brackets, but for what a game's shader is meant to use. */
static void find_global_names(const char *source, Names *names) {
    GlslToken before = {"", 0};
    int depth = 0;
    for (GlslToken token = glsl_token(source); token.length; before = token, token = glsl_next(token)) {
        depth += glsl_nesting(token);
        bool follows_type = (glsl_is_name(before) && !glsl_is(before, "highp")) || glsl_is(before, ",");
        if (depth || !follows_type || !glsl_is_name(token) || glsl_is_name(glsl_next(token))) continue;
        if (!glsl_is(token, "muestra") && !glsl_is(token, "tiempo") && !glsl_is(token, "tamano"))
            *array_push(names) = token;
    }
}

static void append_prefixed(Text *text, const char *source) {
    Names names = {0};
    find_global_names(source, &names);
    const char *copied = source;
    for (GlslToken token = glsl_token(source); token.length; token = glsl_next(token)) {
        size_t i = 0;
        while (i < names.count && !glsl_same(names.items[i], token)) i++;
        if (i == names.count) continue;
        append_bytes(text, copied, (size_t)(token.start - copied));
        append(text, EFFECT_PREFIX);
        copied = token.start;
    }
    append(text, copied);
    array_free(&names);
}

char *effect_source(const ShaderFile *file, GLenum stage, const char *version, int *lines_before) {
    bool is_vertex = stage == GL_VERTEX_SHADER;
    char kinds[64];
    (void)snprintf(kinds, sizeof kinds, "const int OF_INSTANCE = %d, OF_CANVAS = %d;", SHADING_INSTANCE,
                   SHADING_CANVAS);
    Text ours = {0}, text = {0};
    StageSource parts = shaders_source(stage);
    for (size_t i = 0; i < COUNT_OF(parts.parts); i++) append(&ours, parts.parts[i]);
    append(&ours, kinds);
    append(&ours, is_vertex ? vertex_source : fragment_source);
    append(&text, version);
    if (!is_vertex) append(&text, file->extensions);
    append_prefixed(&text, ours.items);
    array_free(&ours);
    append(&text, "\n");
    *lines_before = glsl_line(text.items, text.items + text.count) - 1;
    if (!is_vertex) append(&text, file->source);
    append(&text, is_vertex ? "void main() { " EFFECT_PREFIX "place_shaded(); }\n"
                            : "\nvoid main() { " EFFECT_PREFIX "show_effect(efecto(" EFFECT_PREFIX
                              "own_uv())); }\n");
    return text.items;
}
