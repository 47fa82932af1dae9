#include "scene/picture.h"

const ObjectClass picture_class = {
    .size = sizeof(Picture),
    .state_end = sizeof(Picture),
    .defaults = &(const Picture){.file = NULL},
    .references = (const Reference[]){{offsetof(Picture, sprite), true},
                                      {offsetof(Picture, surface), true},
                                      {offsetof(Picture, atlas), false},
                                      {0, false}},
    .asset = offsetof(Picture, file),
};

const ObjectClass atlas_holder_class = {
    .size = sizeof(AtlasHolder),
    .state_end = sizeof(AtlasHolder),
    .defaults = &(const AtlasHolder){.atlas = NULL},
    .references = (const Reference[]){{offsetof(AtlasHolder, sheet), false}, {0, false}},
    .asset = offsetof(AtlasHolder, atlas),
};

void picture_set_source(Picture *picture, const Bitmap *file, Surface *surface) {
    if (file != picture_file(picture)) picture_leave_atlas(picture);
    object_set_asset(picture, file);
    object_assign(&picture->surface, surface);
}

void picture_step_clip(Picture *picture, double now, double dt) {
    Sprite *sprite = picture->sprite;
    const SubImage *before = &picture_frame(picture)->part;
    sprite_step(sprite, picture->clip, now, dt);
    const SubImage *after = &picture_frame(picture)->part;
    if (before->full_width != after->full_width || before->full_height != after->full_height)
        store_note_edit(object_store(sprite), sprite); /* A collider may have the frame's size. */
}

bool picture_play(Picture *picture, const AtlasClip *clip) {
    Sprite *sprite = NULL;
    if (clip->plan.kind == CLIP_TAG && !(sprite = sprite_for_clip(object_store(picture), clip))) return false;
    picture->clip = clip;
    object_assign(&picture->sprite, sprite);
    object_release(sprite);
    return true;
}

void picture_leave_atlas(Picture *picture) {
    if (!picture_grid(picture)) object_assign(&picture->sprite, NULL);
    object_set_asset(picture, picture_file(picture));
    picture->clip = NULL;
    object_assign(&picture->atlas, NULL);
}
