#include "render/compose/pictures.h"

/* Past this many copies along a side of the target, each is drawn larger instead. */
enum { COPIES_LIMIT = 512 };

typedef struct PictureDrawer {
    const DrawState *state;
    RegionCache *regions;
    const Bitmap *bitmap;
    SubImage part;
} PictureDrawer;

/* One of the three slices along an axis: which pixels, and where they go. */
typedef struct Strip {
    int32_t first, end;
    double from, to;
    double period; /* Of its copies. 0 stretches it. */
} Strip;

__attribute__((always_inline)) static inline void draw_part(const DrawState *state, RegionCache *regions,
                                                            const PictureRegion *shown, Box box) {
    SubImage part = shown->part;
    if (subimage_is_trimmed(part)) {
        Vector scale = {(box.right - box.left) / part.full_width, (box.bottom - box.top) / part.full_height};
        Vector corner = {box.left + part.left * scale.x, box.top + part.top * scale.y};
        box = (Box){corner.x, corner.y, corner.x + part.width * scale.x, corner.y + part.height * scale.y};
    }
    DrawInstance instance = {.shape = DRAW_IMAGE,
                             .color = state->tint,
                             .region = region_share(regions, state->frame, shown->region)};
    if (part.rotated) { /* draw_box scales a box before it turns it, so the two scales change places too. */
        double ratio = fabs(state->placement.scale.y / state->placement.scale.x);
        Vector centre = {(box.left + box.right) / 2, (box.top + box.bottom) / 2};
        Vector half = {(box.bottom - box.top) / 2 * ratio, (box.right - box.left) / 2 / ratio};
        box = (Box){centre.x - half.x, centre.y - half.y, centre.x + half.x, centre.y + half.y};
        instance.rotation = UNDO_PACKED_TURN;
    }
    draw_box(state, box, instance);
}

/* Borders that do not fit, in the picture or in the box, shrink together. */
static void cut_strips(Strip strips[3], Strip whole, int32_t before, int32_t after, bool repeats) {
    before = lesser_int(before, whole.end);
    after = lesser_int(after, whole.end - before);
    double share = before + after > 0 ? lesser((whole.to - whole.from) / (before + after), 1) : 1;
    double from = whole.from + before * share, to = whole.to - after * share;
    strips[0] = (Strip){0, before, whole.from, from, 0};
    strips[1] = (Strip){before, whole.end - after, from, to, repeats ? whole.end - after - before : 0};
    strips[2] = (Strip){whole.end - after, whole.end, to, whole.to, 0};
}

/* Leaves out the copies that lie outside `low` to `high`, and returns how many are left. */
static int count_copies(Strip *strip, double low, double high) {
    double end = lesser(strip->to, high);
    if (strip->first == strip->end || !(greater(strip->from, low) < end)) return 0;
    if (strip->period == 0) return 1;
    strip->period = greater(strip->period, (end - greater(strip->from, low)) / COPIES_LIMIT);
    if (low > strip->from) strip->from += floor((low - strip->from) / strip->period) * strip->period;
    return (int)clamp(ceil((end - strip->from) / strip->period), 0, COPIES_LIMIT + 1);
}

/* The last copy is cut short, at the nearest pixel. */
static Strip copy_of(Strip strip, int index) {
    if (strip.period == 0) return strip;
    double from = strip.from + index * strip.period, to = lesser(from + strip.period, strip.to);
    double pixels = clamp((to - from) / strip.period, 0, 1) * (strip.end - strip.first);
    return (Strip){strip.first, strip.first + greater_int((int)(pixels + 0.5), 1), from, to, 0};
}

__attribute__((noinline)) static void draw_slice(const PictureDrawer *drawer, Strip across, Strip down,
                                                 Box area) {
    int columns = count_copies(&across, area.left, area.right),
        rows = count_copies(&down, area.top, area.bottom);
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            Strip x = copy_of(across, column), y = copy_of(down, row);
            PictureRegion piece = part_region(
                drawer->bitmap, subimage_crop(drawer->part, (PixelBox){x.first, y.first, x.end, y.end}));
            if (!piece.empty)
                draw_part(drawer->state, drawer->regions, &piece, (Box){x.from, y.from, x.to, y.to});
        }
}

void draw_picture(const DrawState *state, RegionCache *regions, const Picture *picture,
                  const PictureRegion *shown, Box box) {
    if (!picture_is_pieced(picture)) {
        draw_part(state, regions, shown, box);
        return;
    }
    SubImage part = shown->part;
    PictureDrawer drawer = {state, regions, shown->region.bitmap, part};
    Borders borders = picture_borders(picture);
    Strip across[3], down[3];
    cut_strips(across, (Strip){0, part.full_width, box.left, box.right, 0}, borders.left, borders.right,
               picture->repeats);
    cut_strips(down, (Strip){0, part.full_height, box.top, box.bottom, 0}, borders.top, borders.bottom,
               picture->repeats);
    Box area = visible_area(state);
    for (int slice = 0; slice < 9; slice++) draw_slice(&drawer, across[slice % 3], down[slice / 3], area);
}
