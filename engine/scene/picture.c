#include "scene/picture.h"

#include "base/maths.h"

#include <math.h>

/* Six steps of 1/60 s add up to a hair under 0.1 s, and must still end a frame of that length. */
static const double ROUNDING_SLACK = 1e-9;

static void reset_stepped_at(void *self) {
    Sprite *sprite = self;
    sprite->stepped_at = -1;
}

const ObjectClass sprite_class = {
    .size = sizeof(Sprite),
    .state_end = offsetof(Sprite, stepped_at),
    .defaults = &(const Sprite){.seconds_per_frame = 0.1, .changed_at = -1, .columns = 1, .loops = true},
    .restored = reset_stepped_at,
};

const ObjectClass picture_class = {
    .size = sizeof(Picture),
    .state_end = sizeof(Picture),
    .defaults = &(const Picture){.file = NULL},
    .references = (const Reference[]){{offsetof(Picture, sprite), true},
                                      {offsetof(Picture, surface), true},
                                      {0, false}},
    .asset = offsetof(Picture, file),
};

void picture_set_source(Picture *picture, const Bitmap *file, Surface *surface) {
    object_set_asset(picture, file);
    object_assign(&picture->surface, surface);
}

static void advance_frames(Sprite *sprite, double count, double now) {
    double frame = sprite->frame + count;
    int32_t before = sprite->frame;
    sprite->finished = sprite->just_finished = !sprite->loops && frame >= sprite->columns;
    sprite->frame = sprite->finished ? sprite->columns - 1 : (int32_t)fmod(frame, sprite->columns);
    if (!sprite->finished || sprite->frame != before) sprite->changed_at = now;
}

void sprite_step(Sprite *sprite, double now, double dt) {
    if (sprite->stepped_at == now) return;
    sprite->stepped_at = now;
    sprite->just_finished = false;
    if (sprite->changed_at < 0) sprite->changed_at = greater(now - dt, 0);
    if (sprite->seconds_per_frame <= 0 || (sprite->finished && !sprite->loops)) return;
    sprite->elapsed += dt;
    if (sprite->elapsed + ROUNDING_SLACK < sprite->seconds_per_frame) return;
    double period = greater(sprite->seconds_per_frame, ROUNDING_SLACK);
    double count = floor((sprite->elapsed + ROUNDING_SLACK) / period);
    sprite->elapsed = greater(sprite->elapsed - count * period, 0);
    advance_frames(sprite, count, now);
}

void sprite_seek(Sprite *sprite, int32_t frame) {
    sprite->frame = frame;
    sprite->elapsed = 0;
    sprite->finished = false;
}
