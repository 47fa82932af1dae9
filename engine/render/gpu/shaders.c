#include "render/gpu/shaders.h"

#include "render/footprint.h"
#include "render/gpu/instances.h"

#include <stdio.h>

/* GLSL as C tokens, so that our macros expand in it. */
#define QUOTED(...) #__VA_ARGS__
#define GLSL(...) QUOTED(__VA_ARGS__)

// clang-format off
static const char vertex_source[] = GLSL(
    layout(location = 0) in vec4 instance_box;
    layout(location = 1) in vec2 instance_turn;
    layout(location = 2) in vec4 bounds;
    layout(location = 3) in vec4 instance_color;
    layout(location = 4) in uvec3 instance_details;
    uniform vec2 target_size;
    out vec2 position;
    flat out vec4 box, color;
    flat out vec2 turn;
    flat out uvec3 details;

    void main() {
        box = instance_box;
        turn = instance_turn;
        color = instance_color;
        details = instance_details;
        vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
        vec2 point = mix(bounds.xy, bounds.zw, corner);
        /* A turned quad shades fewer pixels than its bounds, but far corners would lose their precision. */
        if (turn.x * turn.y != 0.0 && all(lessThan(abs(box), vec4(16384.0)))) {
            vec2 offset = (corner * 2.0 - 1.0) * (box.zw + 1.0);
            point = box.xy + offset.x * turn + offset.y * vec2(-turn.y, turn.x);
        }
        position = point;
        gl_Position = vec4((point / target_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    }
);

/* The formulas of cpu/kernels.h. Colours stay blue first, as they lie in memory, until the last line. */
static const char fragment_source[] = GLSL(
    uniform sampler2D pages[PAGE_UNITS];
    uniform sampler2D edges;
    in vec2 position; /* Not gl_FragCoord, which Mesa can leave upside down after a change of framebuffer. */
    flat in vec4 box, color;
    flat in vec2 turn;
    flat in uvec3 details; /* The mode, then the instance's union. */
    out vec4 result;

    bool has(int flag) {
        return (int(details.x) & flag) != 0;
    }

    float edge_coverage(float depth) {
        return clamp(depth + 0.5, 0.0, 1.0);
    }

    float box_coverage(vec2 point, vec2 extent) {
        vec2 depth = extent - abs(point);
        return edge_coverage(depth.x) * edge_coverage(depth.y);
    }

    float ellipse_coverage(vec2 point, vec2 extent) {
        if (extent.x == extent.y) return edge_coverage(extent.x - length(point));
        vec2 unit = point / extent;
        float radius = length(unit), gradient = length(vec2(unit.x, unit.y * (extent.x / extent.y)));
        float depth = extent.x * (1.0 - radius) * ((radius + 1e-12) / (gradient + 1e-12));
        vec2 room = extent - abs(point);
        return edge_coverage(min(depth, min(room.x, room.y)));
    }

    float shape_coverage(int shape, vec2 point) {
        float line_width = uintBitsToFloat(details.y);
        vec2 hole = box.zw - line_width;
        if (shape == ELLIPSE)
            return max(ellipse_coverage(point, box.zw) - (line_width > 0.0 ? ellipse_coverage(point, hole) : 0.0), 0.0);
        float outer = has(MODE_SMOOTH) ? box_coverage(point, box.zw) : 1.0;
        return max(outer - (line_width > 0.0 ? box_coverage(point, hole) : 0.0), 0.0);
    }

    /* The signed area to the right of an edge, within the pixel from (0, 0) to (1, 1). */
    float area_beside(vec4 edge) {
        vec2 y = clamp(edge.yw, 0.0, 1.0);
        if (y.x == y.y) return 0.0;
        vec2 x = edge.x + (y - edge.y) * ((edge.z - edge.x) / (edge.w - edge.y));
        float left = min(x.x, x.y), right = max(x.x, x.y);
        vec2 inside = clamp(vec2(left, right), 0.0, 1.0);
        float swept = (inside.y - inside.x) * (inside.x + inside.y) * 0.5 + max(right - max(left, 1.0), 0.0);
        return (y.y - y.x) * (1.0 - (right - left < 1e-4 ? inside.x : swept / (right - left)));
    }

    float strip_coverage(vec2 corner) {
        float winding = 0.0;
        for (int i = int(details.y); i < int(details.y + details.z); i++)
            winding += area_beside(texelFetch(edges, ivec2(i % EDGES_PER_ROW, i / EDGES_PER_ROW), 0) - corner.xyxy);
        return min(abs(winding), 1.0);
    }

    vec4 sample_page(sampler2D page, vec2 texel) {
        return textureLod(page, texel / vec2(textureSize(page, 0)), 0.0);
    }

    /* These versions of GLSL index samplers only by constants. */
    vec4 sample_atlas(vec2 texel) {
        switch (int(details.x) >> MODE_UNIT_SHIFT) {
        case 0: return sample_page(pages[0], texel);
        case 1: return sample_page(pages[1], texel);
        case 2: return sample_page(pages[2], texel);
        case 3: return sample_page(pages[3], texel);
        case 4: return sample_page(pages[4], texel);
        case 5: return sample_page(pages[5], texel);
        case 6: return sample_page(pages[6], texel);
        }
        return sample_page(pages[7], texel);
    }

    vec4 image_color(vec2 point) {
        vec2 corner = vec2(details.y & 65535u, details.y >> 16), size = vec2(details.z & 65535u, details.z >> 16);
        vec2 flip = vec2(has(FLIP_X) ? -2.0 : 2.0, has(FLIP_Y) ? -2.0 : 2.0);
        vec2 texel = point * (size / (box.zw * flip)) + size * 0.5;
        float coverage = box_coverage(point, box.zw);
        if (has(NEAREST)) {
            texel = floor(texel + NEAREST_BIAS) + 0.5;
            coverage = float(all(lessThanEqual(abs(point), box.zw)));
        }
        return sample_atlas(corner + clamp(texel, vec2(0.5), size - 0.5)) * (has(MODE_SMOOTH) ? coverage : 1.0);
    }

    void main() {
        vec2 pixel = floor(position) + 0.5, offset = pixel - box.xy;
        vec2 point = vec2(dot(offset, turn), dot(offset, vec2(-turn.y, turn.x)));
        int shape = int(details.x) >> MODE_SHAPE_SHIFT & 15;
        vec4 shade;
        if (shape == IMAGE) shade = image_color(point);
        else if (shape == POLYGON) shade = vec4(strip_coverage(pixel - 0.5));
        else shade = vec4(shape_coverage(shape, point));
        result = (shade * color).bgra;
    }
);
// clang-format on

static bool attach_shader(const Gl *gl, GLuint program, GLenum stage, const char *source, Error *error) {
    char preamble[512];
    (void)snprintf(
        preamble, sizeof preamble,
        "#version %s\nprecision highp float; precision highp int; precision highp sampler2D;\n"
        "#define _Bool bool\n" /* Undoes stdbool.h. */
        "const int ELLIPSE = %d, IMAGE = %d, POLYGON = %d, NEAREST = %d, FLIP_X = %d, FLIP_Y = %d;\n",
        gl->is_es ? "300 es" : "330 core", DRAW_ELLIPSE, DRAW_IMAGE, DRAW_POLYGON, DRAW_NEAREST, DRAW_FLIP_X,
        DRAW_FLIP_Y);
    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, 2, (const char *[]){preamble, source}, NULL);
    gl->CompileShader(shader);
    GLint compiled = 0;
    char log[512] = "";
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->GetShaderInfoLog(shader, sizeof log, NULL, log);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
    return compiled || error_set(error, "OpenGL cannot compile a shader; try --renderer cpu: %s", log);
}

static bool link_program(const Gl *gl, GLuint program, Error *error) {
    GLint linked = 0;
    char log[512] = "";
    gl->LinkProgram(program);
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    gl->GetProgramInfoLog(program, sizeof log, NULL, log);
    return linked || error_set(error, "OpenGL cannot link the shaders; try --renderer cpu: %s", log);
}

GLuint shaders_build(const Gl *gl, Error *error) {
    GLuint program = gl->CreateProgram();
    if (!attach_shader(gl, program, GL_VERTEX_SHADER, vertex_source, error) ||
        !attach_shader(gl, program, GL_FRAGMENT_SHADER, fragment_source, error) ||
        !link_program(gl, program, error))
        return 0;
    GLint units[PAGE_UNITS];
    for (int unit = 0; unit < PAGE_UNITS; unit++) units[unit] = unit;
    gl->UseProgram(program);
    gl->Uniform1iv(gl->GetUniformLocation(program, "pages"), PAGE_UNITS, units);
    gl->Uniform1i(gl->GetUniformLocation(program, "edges"), PAGE_UNITS);
    return program;
}
