#include "scene/emitter.h"

#include "scene/placement.h"

#include <math.h>
#include <string.h>

/* Keeps speeds and times well inside a float, whatever a script asks. */
static const double FLOAT_LIMIT = 1e15;

/* Every life is cut by up to this share. The noise serves each particle as a random seed, and makes a life
 * of a whole number of steps end on the last of them, whatever the rounding. */
static const double LIFE_NOISE = 2e-4;

void emitter_clear(Emitter *emitter) {
    object_assign(&emitter->particles, NULL);
    object_assign(&emitter->placed, NULL);
    emitter->count = emitter->placed_count = 0;
    emitter->random = (Random){0};
    emitter->accumulator = 0;
}

static void reset_stepped_at(void *self) {
    Emitter *emitter = self;
    emitter->stepped_at = -1;
}

const ObjectClass emitter_class = {
    .size = sizeof(Emitter),
    .state_end = offsetof(Emitter, stepped_at),
    .defaults = &(const Emitter){.life = 1,
                                 .speed = 100,
                                 .angle = -PI / 2,
                                 .arc = 2 * PI,
                                 .size = 8,
                                 .end_scale = 1,
                                 .active = true},
    .references = (const Reference[]){{offsetof(Emitter, end_color.spelling), false},
                                      {offsetof(Emitter, particles), false},
                                      {offsetof(Emitter, placed), false},
                                      {0, false}},

    .restored = reset_stepped_at,
};

static float to_float(double value) {
    return (float)clamp(value, -FLOAT_LIMIT, FLOAT_LIMIT);
}

/* Makes a list this emitter's alone, with room for `more`. Out of memory, it loses the items instead. */
static bool own_list(Emitter *emitter, Blob **list, size_t *count, size_t more, size_t item_size) {
    const Blob *old = *list;
    size_t needed = *count + more;
    if (needed == 0 || (old && old->object.references == 1 && old->size >= needed * item_size)) return true;
    Blob *larger = blob_create(object_store(emitter), NULL, (needed + needed / 2) * item_size);
    if (larger && old) memcpy(larger->bytes, old->bytes, *count * item_size);
    if (!larger) *count = 0;
    object_assign(list, larger);
    object_release(larger);
    return larger != NULL;
}

static bool make_writable(Emitter *emitter, size_t more) {
    return own_list(emitter, &emitter->particles, &emitter->count, more, sizeof(Particle));
}

static PlacedBurst *placed_bursts(const Emitter *emitter) {
    return (PlacedBurst *)(void *)emitter->placed->bytes;
}

bool emitter_burst_at(Emitter *emitter, Vector place, int32_t count) {
    if (count == 0 || emitter->placed_count == PARTICLE_LIMIT) return true;
    if (!own_list(emitter, &emitter->placed, &emitter->placed_count, 1, sizeof(PlacedBurst))) return false;
    placed_bursts(emitter)[emitter->placed_count++] = (PlacedBurst){place, count};
    return true;
}

static void move_particles(Emitter *emitter, double dt) {
    if (emitter->count == 0 || !make_writable(emitter, 0)) return;
    float kept = (float)exp(-emitter->drag * dt), seconds = to_float(dt);
    float gain_x = to_float(emitter->gravity_x * dt), gain_y = to_float(emitter->gravity_y * dt);
    Particle *particles = emitter_particles(emitter);
    size_t alive = 0;
    for (size_t i = 0, count = emitter->count; i < count; i++) {
        const Particle *old = &particles[i];
        __builtin_prefetch(old + PARTICLES_AHEAD);
        /* The tiny term keeps a dragged speed from sinking into denormal numbers, which are slow. */
        float vx = old->vx * kept + (gain_x + 1e-20F), vy = old->vy * kept + (gain_y + 1e-20F);
        float age = old->age + seconds / old->lifetime;
        if (age < 1)
            particles[alive++] = (Particle){old->x + vx * dt, old->y + vy * dt, vx, vy, age, old->lifetime};
    }
    emitter->count = alive;
}

static double random_around(Random *random, double middle, double spread) {
    return random_between(random, middle - spread, middle + spread);
}

/* Adds a particle that left `elapsed` seconds ago, unless that was its whole life. */
static void add_particle(Emitter *emitter, const GlobalTransform *global, double elapsed) {
    Random *random = &emitter->random;
    const Placement *placement = &global->placement;
    Vector spot;
    spot.x = random_between(random, global->extent.left, global->extent.right);
    spot.y = random_between(random, global->extent.top, global->extent.bottom);
    double angle = random_around(random, emitter->angle, emitter->arc / 2);
    double speed = random_around(random, emitter->speed, emitter->speed_spread);
    double life = random_around(random, emitter->life, emitter->life_spread);
    float lifetime =
        to_float(greater(life, 1e-9) * random_between(random, 1 - LIFE_NOISE, 1 - LIFE_NOISE / 2));
    float age = to_float(elapsed / lifetime);
    if (age >= 1) return;

    Placement turn = *placement;
    turn.origin = (Vector){0, 0};
    Vector velocity = placement_apply(&turn, (Vector){cos(angle) * speed, sin(angle) * speed});
    float vx = to_float(velocity.x), vy = to_float(velocity.y);
    spot = placement_apply(placement, spot);
    emitter_particles(emitter)[emitter->count++] =
        (Particle){spot.x + vx * elapsed, spot.y + vy * elapsed, vx, vy, age, lifetime};
}

static uint64_t bits_of(double number) {
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static void seed(Emitter *emitter, Vector place, double now) {
    uint64_t time_and_place = random_mix(random_mix(bits_of(now)) + bits_of(place.x)) + bits_of(place.y);
    emitter->random = (Random){random_mix(emitter->seed ? (uint64_t)emitter->seed : time_and_place)};
}

/* A stream's particles are spread over the step, or they would leave in visible waves. */
static void give_off(Emitter *emitter, const GlobalTransform *global, double burst_wanted,
                     double stream_wanted, double now, double dt) {
    size_t room = PARTICLE_LIMIT - emitter->count;
    size_t burst = (size_t)clamp(burst_wanted, 0, (double)room);
    size_t stream = (size_t)clamp(stream_wanted, 0, (double)(room - burst));
    if (burst + stream == 0 || !placement_is_usable(&global->placement) ||
        !make_writable(emitter, burst + stream))
        return;
    if (emitter->random.state == 0) seed(emitter, global->placement.origin, now);
    for (size_t i = stream; i-- > 0;) add_particle(emitter, global, dt * (double)i / (double)stream);
    for (size_t i = 0; i < burst; i++) add_particle(emitter, global, 0);
}

void emitter_step(Emitter *emitter, const Figure *figure, double now, double dt) {
    if (emitter->stepped_at != now) {
        emitter->stepped_at = now;
        emitter->owner_serial = figure->serial;
        bool had_particles = emitter->count > 0;
        move_particles(emitter, dt);
        bool emitting =
            emitter->burst > 0 || emitter->placed_count > 0 || (emitter->active && emitter->rate > 0);
        emitter->just_emptied = had_particles && emitter->count == 0 && !emitting;
        emitter->accumulator =
            emitter->active ? fmod(emitter->accumulator, 1) + emitter->rate * dt + 1e-9 : 0;
    }
    if (emitter->burst <= 0 && emitter->accumulator < 1 && emitter->placed_count == 0) return;
    GlobalTransform global = figure_global_transform(figure, NULL);
    give_off(emitter, &global, emitter->burst, emitter->accumulator, now, dt);
    for (size_t i = 0; i < emitter->placed_count; i++) {
        PlacedBurst burst = placed_bursts(emitter)[i];
        global.placement.origin = burst.place;
        give_off(emitter, &global, (double)burst.count, 0, now, dt);
    }
    emitter->burst = 0;
    emitter->placed_count = 0;
}
