#include "render/cutouts.h"

void cutouts_begin(Cutouts *cutouts, DrawList *list) {
    cutouts->list = list;
    cutouts->frame++;
}

static int32_t sheet_position(double frames, double frame_size, int sheet_size) {
    return (int32_t)clamp(frames * frame_size + 0.5, 0, sheet_size);
}

static DrawRegion picture_region(const Picture *picture) {
    const Bitmap *bitmap = picture->bitmap;
    const Sprite *sprite = picture->sprite;
    if (!sprite) return (DrawRegion){bitmap, 0, 0, bitmap->width, bitmap->height};
    int32_t x = sheet_position(sprite->frame, sprite->width, bitmap->width);
    int32_t y = sheet_position(sprite->row, sprite->height, bitmap->height);
    return (DrawRegion){bitmap, x, y, sheet_position(sprite->frame + 1.0, sprite->width, bitmap->width) - x,
                        sheet_position(sprite->row + 1.0, sprite->height, bitmap->height) - y};
}

void cutout_make(Cutouts *cutouts, const Picture *picture, Cutout *cutout) {
    DrawRegion region = picture_region(picture);
    const Sprite *sprite = picture->sprite;
    bool empty = region.width == 0 || region.height == 0;
    cutout->picture = picture;
    cutout->frame = cutouts->frame;
    cutout->region = (uint32_t)cutouts->list->regions.count;
    cutout->width = empty ? 0 : (float)region.width;
    cutout->height = empty ? 0 : (float)region.height;
    cutout->partial =
        empty || (sprite && (region.width <= sprite->width - 1 || region.height <= sprite->height - 1));
    if (!empty) *array_push(&cutouts->list->regions) = region;
}
