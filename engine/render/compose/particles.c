#include "render/compose/particles.h"

#include <math.h>
#include <string.h>

typedef double Doubles __attribute__((vector_size(16)));
typedef float Floats __attribute__((vector_size(16))); /* As an instance begins: left, top, width, height. */
typedef uint32_t Words __attribute__((vector_size(16))); /* The rest of it. */
_Static_assert(sizeof(Floats) + sizeof(Words) == sizeof(DrawInstance),
               "an instance is written in two halves");

/* Larger than any target, and small enough to multiply as a float. */
static const double SIZE_LIMIT = 1e9;

static Color color_at_death(const Emitter *emitter, Color birth, double opacity) {
    Color color = emitter->end_color.color;
    return color_faded(color >> 24 ? color_faded(color, opacity) : birth, emitter->end_opacity);
}

/* A particle's first angle and the way it spins come from a hash of its random lifetime, which saves storing
 * them.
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
static Doubles position_of(const Particle *particle, double lag) {
    if (lag <= 0) return (Doubles){particle->x, particle->y};
    double back = lesser(lag, particle->age * particle->lifetime);
    return (Doubles){particle->x - particle->vx * back, particle->y - particle->vy * back};
}

void draw_particles(const DrawState *state, const Emitter *emitter, const ParticleTemplate *model) {
    DrawFrame *frame = state->frame;
    array_reserve(&frame->instances, frame->instances.count + emitter->count);
    DrawInstance *instances = frame->instances.items, shared = model->instance;
    Color birth = shared.color, death = color_at_death(emitter, birth, state->opacity);
    Vector origin = state->placement.origin, scale = state->placement.scale;
    Vector middle = {state->size.width / 2.0, state->size.height / 2.0};
    float width = (float)lesser(model->size.x * fabs(scale.x), SIZE_LIMIT),
          height = (float)lesser(model->size.y * fabs(scale.y), SIZE_LIMIT);
    float growth = (float)lesser(emitter->end_scale, SIZE_LIMIT) - 1;
    float spin = shared.shape == DRAW_ELLIPSE ? 0 : (float)lesser(fabs(emitter->spin) / (2 * PI), SIZE_LIMIT);
    double lag = model->lag, reach = (double)(width + height) * greater(1, 1 + growth) / 2;
    Doubles centre = {middle.x, middle.y}, limit = centre + reach;
    Doubles from = {origin.x, origin.y}, stretch = {scale.x, scale.y};
    bool is_turned = state->placement.rotation != 0;
    double cosine = state->placement.cosine, sine = state->placement.sine;
    if (is_turned) shared.rotation += wrapped_angle(state->placement.rotation);
    Floats box_at_birth = {-width / 2, -height / 2, width, height};
    Words rest;
    memcpy(&rest, (char *)&shared + sizeof(Floats), sizeof rest);

    DrawInstance *instance = instances + frame->instances.count;
    const Particle *particle = emitter_particles(emitter);
    for (const Particle *end = particle + emitter->count; particle < end; particle++) {
        __builtin_prefetch(particle + PARTICLES_AHEAD);
        Doubles along = position_of(particle, lag) * stretch;
        if (is_turned) along = along * cosine + (Doubles){-along[1], along[0]} * sine;
        Doubles at = from + along, offset = at - centre;
        if (!(fabs(offset[0]) < limit[0] && fabs(offset[1]) < limit[1])) continue;
        float age = particle->age;
        Floats box = (Floats){(float)at[0], (float)at[1], 0, 0} + box_at_birth * (1 + growth * age);
        memcpy(instance, &box, sizeof box);
        memcpy((char *)instance + sizeof box, &rest, sizeof rest);
        instance->color = color_mix(birth, death, (uint32_t)(int32_t)(age * 256));
        if (spin > 0) instance->rotation = rotation_of(particle, spin);
        instance++;
    }
    frame->instances.count = (size_t)(instance - instances);
}
