#include "render/particles.h"

#include <math.h>
#include <string.h>

/* Larger than any target, and small enough to multiply as a float. */
static const double SIZE_LIMIT = 1e9;

static Color color_at_death(const Emitter *emitter, Color birth, double opacity) {
    Color color = emitter->end_color.color;
    return color_faded(color >> 24 ? color_faded(color, opacity) : birth, emitter->end_opacity);
}

/* A particle's first angle and its direction come from the noise in its lifetime, which saves storing them.
 */
static float rotation_of(const Particle *particle, float turns_a_second) {
    uint32_t noise = 0;
    memcpy(&noise, &particle->lifetime, sizeof noise);
    noise *= 0x9e3779b1U;
    /* A whole turn is 2^32, so the integers wrap as the angle does. */
    float turns = particle->age * particle->lifetime * turns_a_second;
    uint32_t angle = (uint32_t)(int64_t)((turns < 0x1p30F ? turns : 0x1p30F) * 0x1p32F) + noise;
    uint32_t reversal = -(noise >> 16 & 1);
    return (float)(int32_t)(angle ^ reversal) * (float)(PI / 0x1p31);
}

/* Where it was `lag` seconds ago, or at its birth if that is later. */
static Vector position_of(const Particle *particle, double lag) {
    if (lag <= 0) return (Vector){particle->x, particle->y};
    double back = lesser(lag, particle->age * particle->lifetime);
    return (Vector){particle->x - particle->vx * back, particle->y - particle->vy * back};
}

void draw_particles(const Brush *brush, const Emitter *emitter, const ParticleLook *look) {
    DrawList *list = brush->list;
    array_reserve(&list->commands, list->commands.count + emitter->count);
    DrawCommand *commands = list->commands.items, shared = look->command;
    shared.flags |= brush->flags & (shared.shape == DRAW_IMAGE ? ~0 : DRAW_ADDITIVE);
    Color birth = shared.color, death = color_at_death(emitter, birth, brush->opacity);
    Vector origin = brush->placement.origin, scale = brush->placement.scale;
    Vector middle = {list->width / 2.0, list->height / 2.0};
    float width = (float)lesser(look->size.x * scale.x, SIZE_LIMIT),
          height = (float)lesser(look->size.y * scale.y, SIZE_LIMIT);
    float growth = (float)lesser(emitter->end_scale, SIZE_LIMIT) - 1;
    float spin = shared.shape == DRAW_ELLIPSE ? 0 : (float)lesser(fabs(emitter->spin) / (2 * PI), SIZE_LIMIT);
    double lag = look->lag, reach = (double)(width + height) * greater(1, 1 + growth) / 2;

    size_t count = list->commands.count;
    const Particle *particles = emitter_particles(emitter);
    for (size_t i = 0, total = emitter->count; i < total; i++) {
        const Particle *particle = &particles[i];
        Vector at = position_of(particle, lag);
        double x = origin.x + at.x * scale.x, y = origin.y + at.y * scale.y;
        if (!(fabs(x - middle.x) < middle.x + reach && fabs(y - middle.y) < middle.y + reach)) continue;
        float factor = 1 + growth * particle->age;
        DrawCommand *command = &commands[count++];
        command->region = shared.region;
        command->shape = shared.shape;
        command->flags = shared.flags;
        command->width = width * factor;
        command->height = height * factor;
        command->left = (float)x - command->width / 2;
        command->top = (float)y - command->height / 2;
        command->color = color_mix(birth, death, (uint32_t)(int32_t)(particle->age * 256));
        command->rotation = spin > 0 ? rotation_of(particle, spin) : 0;
    }
    list->commands.count = count;
}
