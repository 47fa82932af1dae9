#include "render/gpu/shadow_sheet.h"

#include "render/gpu/shaders.h"
#include "render/gpu/shadow_cells.h"

enum { SMALLEST_SIDE = 2048 };

#pragma push_macro("bool")
#undef bool

// clang-format off
/* A shadow's outline runs along its wall, out along one ray, round two chords beyond the cell, and back. */
static const char vertex_source[] = GLSL(
    layout(location = 0) in vec4 wall;
    layout(location = 1) in vec2 light;
    layout(location = 2) in vec4 cell;
    uniform vec2 sheet_size;
    out vec2 position;
    flat out vec4 inner, outer;
    flat out vec2 middle;

    void main() {
        vec2 from = normalize(wall.xy), to = normalize(wall.zw), across = to - from;
        float reach = 2.0 * max(length(max(light - cell.xy, cell.zw - light)),
                                max(length(wall.xy), length(wall.zw)));
        inner = light.xyxy + wall;
        outer = light.xyxy + vec4(from, to) * reach;
        middle = light + normalize(from + to + vec2(across.y, -across.x)) * reach;
        vec2 low = min(min(min(inner.xy, inner.zw), min(outer.xy, outer.zw)), middle);
        vec2 high = max(max(max(inner.xy, inner.zw), max(outer.xy, outer.zw)), middle);
        position = mix(floor(low), ceil(high), bvec2(gl_VertexID & 1, gl_VertexID >> 1));
        position = clamp(position, cell.xy, cell.zw);
        gl_Position = vec4(position / sheet_size * 2.0 - 1.0, 0.0, 1.0);
    }
);

static const char fragment_source[] = GLSL(
    in vec2 position;
    flat in vec4 inner, outer;
    flat in vec2 middle;
    out vec4 result;

    void main() {
        vec4 corner = floor(position).xyxy;
        result = vec4(abs(area_beside(inner - corner) + area_beside(vec4(inner.zw, outer.zw) - corner) +
                          area_beside(vec4(outer.zw, middle) - corner) + area_beside(vec4(middle, outer.xy) - corner) -
                          area_beside(vec4(inner.xy, outer.xy) - corner)));
    }
);
// clang-format on

#pragma pop_macro("bool")

static bool build_program(ShadowSheet *sheet, const Gl *gl) {
    sheet->program = shaders_build_own(
        gl, (StageSource){{SHADER_PRECISION, "", vertex_source}},
        (StageSource){{SHADER_PRECISION, shaders_area_source, fragment_source}}, &(Error){0});
    if (sheet->program) sheet->size_uniform = gl->GetUniformLocation(sheet->program, "sheet_size");
    return sheet->program;
}

bool shadow_sheet_prepare(ShadowSheet *sheet, const Gl *gl, PixelSize lit) {
    bool is_needed = lit.width > 0 && lit.height > 0;
    if (is_needed ? lit.width <= sheet->size.width && lit.height <= sheet->size.height : !sheet->texture)
        return true;
    gl->DeleteFramebuffers(1, &sheet->framebuffer);
    gl->DeleteTextures(1, &sheet->texture);
    *sheet = (ShadowSheet){.program = sheet->program, .size_uniform = sheet->size_uniform};
    if (!is_needed) return true;
    PixelSize size = {greater_int(lit.width, SMALLEST_SIDE), greater_int(lit.height, SMALLEST_SIDE)};
    sheet->texture = gl_create_texture(gl, GL_NEAREST);
    if ((!sheet->program && !build_program(sheet, gl)) || !gl_allocate_texture_as(gl, GL_R8, GL_RED, size))
        return false;
    sheet->size = size;
    sheet->framebuffer = gl_create_framebuffer(gl, sheet->texture);
    return true;
}

void shadow_sheet_draw(const ShadowSheet *sheet, const Gl *gl, PixelBox area, size_t first, size_t end) {
    gl->BindFramebuffer(GL_FRAMEBUFFER, sheet->framebuffer);
    gl->Viewport(0, 0, sheet->size.width, sheet->size.height);
    gl->Scissor(area.left, area.top, area.right - area.left, area.bottom - area.top);
    gl->ClearColor(0, 0, 0, 0);
    gl->Clear(GL_COLOR_BUFFER_BIT);
    gl->BlendFunc(GL_ONE, GL_ONE);
    gl->UseProgram(sheet->program);
    gl->Uniform2f(sheet->size_uniform, (float)sheet->size.width, (float)sheet->size.height);
#define MEMBER(name) \
    sizeof(WallInstance), (const void *)(first * sizeof(WallInstance) + offsetof(WallInstance, name))
    gl->VertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, MEMBER(wall));
    gl->VertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, MEMBER(light));
    gl->VertexAttribPointer(2, 4, GL_UNSIGNED_SHORT, GL_FALSE, MEMBER(cell));
#undef MEMBER
    gl->DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)(end - first));
}
