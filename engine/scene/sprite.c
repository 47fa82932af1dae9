#include "scene/sprite.h"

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
    .references = (const Reference[]){{offsetof(Sprite, cells), false},
                                      {offsetof(Sprite, durations), false},
                                      {0, false}},
    .restored = reset_stepped_at,
};

/* A save may have changed the clip. */
static void follow_clip(Sprite *sprite, const AtlasClip *clip) {
    sprite->columns = clip->plan.length;
    if (sprite->frame >= sprite_length(sprite)) sprite->frame = sprite_length(sprite) - 1;
    if (sprite->clip_loops != clip->plan.loops) sprite->loops = sprite->clip_loops = clip->plan.loops;
}

Sprite *sprite_for_clip(Store *store, const AtlasClip *clip) {
    Sprite *sprite = object_create(store, &sprite_class);
    if (!sprite) return NULL;
    sprite->plays_clip = sprite->clip_loops = true;
    sprite->width = clip->frames->part.full_width;
    sprite->height = clip->frames->part.full_height;
    follow_clip(sprite, clip);
    return sprite;
}

static void advance_frames(Sprite *sprite, double count, double now) {
    double frame = sprite->frame + count;
    int32_t before = sprite->frame, length = sprite_length(sprite);
    sprite->finished = sprite->just_finished = !sprite->loops && frame >= length;
    sprite->frame = sprite->finished ? length - 1 : (int32_t)fmod(frame, length);
    if (!sprite->finished || sprite->frame != before) sprite->changed_at = now;
}

static double seconds_of(const Sprite *sprite, const AtlasClip *clip, int32_t frame) {
    if (sprite->durations && (size_t)frame < sprite->durations->size / sizeof(double))
        return ((const double *)(const void *)sprite->durations->bytes)[frame];
    double seconds = clip ? clip_frame(clip, sprite_cell(sprite, frame))->seconds : 0;
    return seconds > 0 ? seconds : sprite->seconds_per_frame;
}

__attribute__((noinline)) static void pass_even_frames(Sprite *sprite, double now) {
    double period = greater(sprite->seconds_per_frame, ROUNDING_SLACK);
    double count = floor((sprite->elapsed + ROUNDING_SLACK) / period);
    sprite->elapsed = greater(sprite->elapsed - count * period, 0);
    advance_frames(sprite, count, now);
}

/* Whole loops after the first change nothing, and are not counted. */
__attribute__((noinline)) static void pass_uneven_frames(Sprite *sprite, const AtlasClip *clip, double now) {
    int32_t length = sprite_length(sprite), frame = sprite->frame, count = 0;
    for (double loop = 0; count < 2 * length && (frame < length || sprite->loops); frame++) {
        if (frame == length) frame = 0;
        double seconds = seconds_of(sprite, clip, frame);
        if (seconds == 0) sprite->elapsed = 0;
        if (seconds == 0 || sprite->elapsed + ROUNDING_SLACK < seconds) break;
        sprite->elapsed = greater(sprite->elapsed - seconds, 0);
        loop += seconds;
        if (++count == length) sprite->elapsed = fmod(sprite->elapsed, loop);
    }
    if (count > 0) advance_frames(sprite, count, now);
}

/* Most steps end no frame, so what passes frames is kept out of line. */
void sprite_step(Sprite *sprite, const AtlasClip *clip, double now, double dt) {
    if (sprite->stepped_at == now) return;
    sprite->stepped_at = now;
    sprite->just_finished = false;
    if (clip) follow_clip(sprite, clip);
    if (sprite->changed_at < 0) sprite->changed_at = greater(now - dt, 0);
    if (sprite->seconds_per_frame <= 0 || (sprite->finished && !sprite->loops)) return;
    sprite->elapsed += dt;
    if (clip || sprite->durations)
        pass_uneven_frames(sprite, clip, now);
    else if (sprite->elapsed + ROUNDING_SLACK >= sprite->seconds_per_frame)
        pass_even_frames(sprite, now);
}

void sprite_seek(Sprite *sprite, int32_t frame) {
    sprite->frame = frame;
    sprite->elapsed = 0;
    sprite->finished = false;
}
