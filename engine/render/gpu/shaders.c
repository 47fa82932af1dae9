#include "render/gpu/shaders.h"

#include "base/maths.h"
#include "render/frame/quad.h"
#include "render/gpu/draw_calls.h"

#include <stdio.h>

#pragma push_macro("bool")
#undef bool
#undef true

// clang-format off
/* The rules of quad.c, for both axes at once. Doing them here leaves the processor only a copy to make. */
static const char quad_source[] = GLSL(
    struct Quad {
        vec4 bounds; /* Left, top, right, bottom. */
        vec4 box;    /* The centre, then half the size. */
        float opacity;
    };

    vec2 nearest_edge(vec2 coordinate, float slack) {
        return floor(clamp(coordinate, -REACH, REACH) + (0.5 + EDGE_BIAS + slack));
    }

    /* A series, because the built-in functions may be wrong in the fourth decimal. */
    vec2 turn_of(float quarters, float rest) {
        float square = rest * rest;
        vec2 turn = vec2(1.0);
        for (float n = 8.0; n > 0.0; n -= 2.0) turn = 1.0 - turn * square / vec2(n * (n - 1.0), n * (n + 1.0));
        turn.y *= rest;
        if ((int(quarters) & 1) != 0) turn = vec2(-turn.y, turn.x);
        return (int(quarters) & 2) != 0 ? -turn : turn;
    }

    Quad place_upright(vec2 start, vec2 size, bool sideways, bool unscaled, bool filtered) {
        if (sideways) {
            start += (size - size.yx) * 0.5;
            size = size.yx;
        }
        bvec2 thin = lessThan(size, vec2(unscaled ? 0.0 : 1.0));
        bvec2 keeps_size = unscaled ? bvec2(true) : equal(size, min(floor(size), REACH - abs(start)));
        vec2 first = nearest_edge(mix(start, start + size * 0.5 - 0.5, thin), 0.0);
        vec2 end = mix(nearest_edge(start + size, SEAM_SLACK), first + floor(size + 0.5), keeps_size);
        end = mix(end, first + 1.0, thin);
        vec4 snapped = vec4(first + end, end - first) * 0.5, exact = vec4(start + size * 0.5, size * 0.5);
        bvec2 keeps_position = filtered ? not(thin) : equal(max(-first, end), vec2(REACH));
        vec4 box = mix(snapped, exact, keeps_position.xyxy);
        vec2 opacity = mix(vec2(1.0), size, thin);
        return Quad(vec4(first, end), sideways ? box.xywz : box, opacity.x * opacity.y);
    }

    Quad place_smooth(vec2 start, vec2 size, vec2 turn) {
        vec2 center = start + size * 0.5, extent = max(size * 0.5, 0.5), opacity = min(size, 1.0);
        vec2 reach = (extent + 0.5) * abs(turn.x) + (extent.yx + 0.5) * abs(turn.y);
        vec4 bounds = vec4(nearest_edge(center - reach, 0.0), nearest_edge(center + reach, 0.0));
        return Quad(bounds, vec4(center, extent), opacity.x * opacity.y);
    }
);

static const char vertex_source[] = GLSL(
    layout(location = 0) in vec4 instance_box;
    layout(location = 1) in float rotation;
    layout(location = 2) in vec4 instance_color;
    layout(location = 3) in uint instance_detail; /* Its union. */
    layout(location = 4) in uvec2 instance_style; /* Its shape and flags. */
    layout(location = 5) in float roundness;
    layout(location = 6) in vec4 instance_flash;
    uniform sampler2D regions;
    uniform vec2 target_size; /* Of the viewport. */
    uniform bool to_screen;   /* The screen has its top row last; a page has it first. */
    uniform vec4 batch[2];    /* Zeros; or a batch's offset, first region and added flags, and then its flash. */
    out vec2 position;
    flat out vec4 box, color, flash;
    flat out vec4 detail; /* An image's texels, a strip's first edge and count, a line width and radius, or a shadow's offset. */
    flat out vec2 turn;
    flat out ivec3 style; /* The shape, the flags and the page's unit. */

    Quad place_instance(vec2 start, vec2 size) {
        float angle = style.x == ELLIPSE && size.x == size.y ? 0.0 : rotation;
        float quarters = round(angle / (PI / 2.0)), rest = angle - quarters * (PI / 2.0);
        bool upright = abs(rest) < QUARTER_TURN_SLACK;
        turn = turn_of(quarters, upright ? 0.0 : rest);
        if (!upright || style.x == ELLIPSE) {
            style.y |= SMOOTH;
            return place_smooth(start, size, turn);
        }
        bool unscaled = style.x == IMAGE && all(lessThan(abs(size - detail.zw), vec2(UNSCALED_SLACK)));
        if (unscaled) style.y |= NEAREST;
        return place_upright(start, size, turn.x == 0.0, unscaled, style.x == IMAGE && (style.y & NEAREST) == 0);
    }

    /* Returns whether there is anything to draw. */
    bool read_detail() {
        int index = int(instance_detail) + int(batch[0].z);
        detail = vec4(0.0);
        if (style.x == POLYGON) {
            detail.xy = vec2(index, rotation);
        } else if (style.x == IMAGE) {
            detail = texelFetch(regions, ivec2(index % TABLE_WIDTH, index / TABLE_WIDTH), 0);
            style.z = int(detail.x) / UNIT_STRIDE;
            detail.x -= float(style.z * UNIT_STRIDE);
            return detail.z > 0.0;
        } else if ((style.y & SHADOWED) != 0) {
            detail.xy = vec2(instance_detail & 65535u, instance_detail >> 16) - 32768.0;
        } else if ((style.y & OUTLINE) != 0) {
            detail.x = uintBitsToFloat(instance_detail);
            return detail.x > 0.0;
        }
        return true;
    }

    vec2 corner_of(Quad quad) {
        vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
        /* A turned quad shades fewer pixels than its bounds, but far corners would lose their precision. */
        if (turn.x * turn.y == 0.0 || any(greaterThan(abs(box), vec4(16384.0))))
            return clamp(mix(quad.bounds.xy, quad.bounds.zw, bvec2(corner)), vec2(0.0), target_size);
        vec2 offset = (corner * 2.0 - 1.0) * (box.zw + 1.0);
        return box.xy + offset.x * turn + offset.y * vec2(-turn.y, turn.x);
    }

    vec4 clip_position(vec2 pixel) {
        return vec4((pixel / target_size * 2.0 - 1.0) * vec2(1.0, to_screen ? -1.0 : 1.0), 0.0, 1.0);
    }

    void main() {
        vec2 start = instance_box.xy + batch[0].xy, size = instance_box.zw;
        style = ivec3(instance_style.x, int(instance_style.y) | int(batch[0].w), 0);
        bool shows = read_detail() && all(greaterThan(size, vec2(0.0)));
        Quad quad = Quad(vec4(start, start + size), vec4(0.0), 1.0);
        turn = vec2(1.0, 0.0);
        if (style.x != POLYGON) quad = place_instance(start, size);
        box = quad.box;
        float alpha = round(instance_color.a * quad.opacity * 255.0) / 255.0;
        color = vec4(instance_color.rgb * alpha, alpha);
        flash = (style.y & FLASHES) != 0 ? instance_flash : batch[1];
        if (style.x == RECTANGLE) detail.y = roundness * min(box.z, box.w);
        position = shows ? corner_of(quad) : vec2(0.0);
        gl_Position = clip_position(position);
    }
);

const char shaders_area_source[] = GLSL(
    float area_beside(vec4 edge) {
        vec2 y = clamp(edge.yw, 0.0, 1.0);
        if (y.x == y.y) return 0.0;
        vec2 x = edge.x + (y - edge.y) * ((edge.z - edge.x) / (edge.w - edge.y));
        float left = min(x.x, x.y), right = max(x.x, x.y);
        vec2 inside = clamp(vec2(left, right), 0.0, 1.0);
        float swept = (inside.y - inside.x) * (inside.x + inside.y) * 0.5 + max(right - max(left, 1.0), 0.0);
        return (y.y - y.x) * (1.0 - (right - left < 1e-4 ? inside.x : swept / (right - left)));
    }
);

/* The formulas of cpu/kernels.h. Colours stay blue first, as they lie in memory, except on the screen. */
static const char fragment_source[] = GLSL(
    uniform sampler2D pages[PAGE_UNITS];
    uniform sampler2D edges;
    uniform bool to_screen;
    uniform int mask;
    in vec2 position; /* Not gl_FragCoord, which Mesa can leave upside down after a change of framebuffer. */
    flat in vec4 box, color, flash, detail;
    flat in vec2 turn;
    flat in ivec3 style;
    out vec4 result;

    bool has(int flag) {
        return (style.y & flag) != 0;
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

    float rounded_coverage(vec2 point, float inset) {
        float radius = max(detail.y - inset, 0.5);
        return edge_coverage(radius - length(max(abs(point) - (box.zw - inset - radius), 0.0)));
    }

    float shape_coverage(int shape, vec2 point) {
        float line_width = detail.x < min(box.z, box.w) ? detail.x : 0.0;
        if (detail.y > 0.0)
            return max(rounded_coverage(point, 0.0) - (line_width > 0.0 ? rounded_coverage(point, line_width) : 0.0), 0.0);
        vec2 hole = box.zw - line_width;
        if (shape == ELLIPSE)
            return max(ellipse_coverage(point, box.zw) - (line_width > 0.0 ? ellipse_coverage(point, hole) : 0.0), 0.0);
        float outer = has(SMOOTH) ? box_coverage(point, box.zw) : 1.0;
        return max(outer - (line_width > 0.0 ? box_coverage(point, hole) : 0.0), 0.0);
    }

    vec4 edge_entry(int index) {
        return texelFetch(edges, ivec2(index % TABLE_WIDTH, index / TABLE_WIDTH), 0);
    }

    vec2 turned_back(vec2 offset, vec2 by) {
        return vec2(dot(offset, by), dot(offset, vec2(-by.y, by.x)));
    }

    float mask_coverage(vec2 pixel) {
        float coverage = 1.0;
        for (int entry = mask; entry >= 0; entry = int(edge_entry(entry + 2).x)) {
            vec4 place = edge_entry(entry), form = edge_entry(entry + 1);
            vec2 beyond = max(abs(turned_back(pixel - place.xy, form.xy)) - (place.zw - form.zw), 0.0);
            coverage = min(coverage, ellipse_coverage(beyond, form.zw));
        }
        return coverage;
    }

    float glow_strength(vec2 pixel, vec2 point) {
        point /= box.zw;
        if (style.x == POLYGON) {
            vec4 place = edge_entry(int(detail.x) - 2);
            point = turned_back(pixel - place.xy, edge_entry(int(detail.x) - 1).xy) / place.zw;
        }
        float rest = max(1.0 - dot(point, point), 0.0);
        return rest * rest;
    }

    float strip_coverage(vec2 corner) {
        float winding = 0.0;
        for (int i = int(detail.x); i < int(detail.x + detail.y); i++)
            winding += area_beside(edge_entry(i) - corner.xyxy);
        return min(abs(winding), 1.0);
    }

    vec4 sample_page(sampler2D page, vec2 texel) {
        return textureLod(page, texel / vec2(textureSize(page, 0)), 0.0);
    }

    /* These versions of GLSL index samplers only by constants. */
    vec4 sample_atlas(vec2 texel) {
        switch (style.z) {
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

    vec2 image_texel(vec2 point) {
        vec2 flip = vec2(has(FLIP_X) ? -2.0 : 2.0, has(FLIP_Y) ? -2.0 : 2.0);
        return point * (detail.zw / (box.zw * flip)) + detail.zw * 0.5;
    }

    vec4 image_color(vec2 point) {
        vec2 corner = detail.xy, size = detail.zw, texel = image_texel(point);
        float coverage = box_coverage(point, box.zw);
        if (has(NEAREST)) {
            texel = floor(texel + NEAREST_BIAS) + 0.5;
            coverage = float(all(lessThanEqual(abs(point), box.zw)));
        }
        return sample_atlas(corner + clamp(texel, vec2(0.5), size - 0.5)) * (has(SMOOTH) ? coverage : 1.0);
    }

    void show(vec4 shade, vec2 pixel) {
        shade.rgb = mix(shade.rgb, flash.rgb * shade.a, flash.a);
        if (mask >= 0) shade *= mask_coverage(pixel);
        if (has(ADDITIVE)) shade.a = 0.0;
        result = to_screen ? shade.bgra : shade;
    }

    void main() {
        vec2 pixel = floor(position) + 0.5, point = turned_back(pixel - box.xy, turn);
        int shape = style.x;
        vec4 shade;
        if (shape == IMAGE) shade = image_color(point);
        else if (shape == POLYGON) shade = vec4(strip_coverage(pixel - 0.5));
        else if (shape == LIGHTMAP) shade = texelFetch(pages[0], ivec2(pixel), 0);
        else shade = vec4(has(GLOW) ? 1.0 : shape_coverage(shape, point));
        if (has(GLOW)) shade *= glow_strength(pixel, point);
        if (has(SHADOWED) && shade.a > 0.0) shade *= 1.0 - texelFetch(pages[0], ivec2(pixel + detail.xy), 0).r;
        show(shade * color, pixel);
    }
);
// clang-format on

#pragma pop_macro("bool")

StageSource shaders_source(GLenum stage) {
    static char preamble[512];
    (void)snprintf(
        preamble, sizeof preamble,
        SHADER_PRECISION
        "const int RECTANGLE = %d, ELLIPSE = %d, IMAGE = %d, POLYGON = %d; const float REACH = %d.0;\n"
        "const int ADDITIVE = %d, NEAREST = %d, FLIP_X = %d, FLIP_Y = %d, OUTLINE = %d, SMOOTH = 1 << 16;\n"
        "const int FLASHES = %d, GLOW = %d, LIGHTMAP = %d, SHADOWED = %d;\n",
        DRAW_RECTANGLE, DRAW_ELLIPSE, DRAW_IMAGE, DRAW_POLYGON, QUAD_REACH, INSTANCE_ADDITIVE,
        INSTANCE_NEAREST, DRAW_FLIP_X, DRAW_FLIP_Y, DRAW_OUTLINE, INSTANCE_FLASHES, DRAW_GLOW,
        INSTANCE_LIGHTMAP, DRAW_SHADOWED);
    bool is_vertex = stage == GL_VERTEX_SHADER;
    return (StageSource){{preamble, is_vertex ? quad_source : shaders_area_source,
                          is_vertex ? vertex_source : fragment_source}};
}

bool shaders_attach(const Gl *gl, GLuint program, GLenum stage, const char *const *parts, int count,
                    ShaderLog *log) {
    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, count, parts, NULL);
    gl->CompileShader(shader);
    GLint compiled = 0;
    gl->GetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    gl->GetShaderInfoLog(shader, sizeof log->text, NULL, log->text);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
    return compiled;
}

bool shaders_link(const Gl *gl, GLuint program, ShaderLog *log) {
    GLint linked = 0;
    gl->LinkProgram(program);
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    gl->GetProgramInfoLog(program, sizeof log->text, NULL, log->text);
    return linked;
}

static GLint find_uniform(const Gl *gl, GLuint program, const char *prefix, const char *name) {
    char whole[64];
    (void)snprintf(whole, sizeof whole, "%s%s", prefix, name);
    return gl->GetUniformLocation(program, whole);
}

Program shaders_set_up(const Gl *gl, GLuint program, const char *prefix) {
    GLint units[PAGE_UNITS];
    for (int unit = 0; unit < PAGE_UNITS; unit++) units[unit] = unit;
    gl->UseProgram(program);
    gl->Uniform1iv(find_uniform(gl, program, prefix, "pages"), PAGE_UNITS, units);
    gl->Uniform1i(find_uniform(gl, program, prefix, "edges"), EDGE_UNIT);
    gl->Uniform1i(find_uniform(gl, program, prefix, "regions"), REGION_UNIT);
    return (Program){program, find_uniform(gl, program, prefix, "target_size"),
                     find_uniform(gl, program, prefix, "to_screen"),
                     find_uniform(gl, program, prefix, "mask"), find_uniform(gl, program, prefix, "batch")};
}

static bool attach_own(const Gl *gl, GLuint program, GLenum stage, StageSource source, ShaderLog *log) {
    const char *parts[] = {gl->is_es ? "#version 300 es\n" : "#version 330 core\n", source.parts[0],
                           source.parts[1], source.parts[2]};
    return shaders_attach(gl, program, stage, parts, COUNT_OF(parts), log);
}

GLuint shaders_build_own(const Gl *gl, StageSource vertex, StageSource fragment, Error *error) {
    GLuint program = gl->CreateProgram();
    ShaderLog log = {""};
    if (attach_own(gl, program, GL_VERTEX_SHADER, vertex, &log) &&
        attach_own(gl, program, GL_FRAGMENT_SHADER, fragment, &log) && shaders_link(gl, program, &log))
        return program;
    gl->DeleteProgram(program);
    error_write(error, "OpenGL cannot build the engine's shaders; try --renderer cpu: %.512s", log.text);
    return 0;
}

Program shaders_build(const Gl *gl, Error *error) {
    GLuint program =
        shaders_build_own(gl, shaders_source(GL_VERTEX_SHADER), shaders_source(GL_FRAGMENT_SHADER), error);
    return program ? shaders_set_up(gl, program, "") : (Program){0};
}
