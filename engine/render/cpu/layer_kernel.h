/* Materials that the other kernels do not know. Such an instance is painted plainly on a layer, a second tile
 * that starts transparent, and this blends the layer into the tile. */
#pragma once

#include "render/cpu/shape_kernels.h"

KERNEL Pixels flashed(Pixels pixels, Color flash) {
    uint32_t share = (flash >> 24) + (flash >> 31);
    return mixed(pixels, faded(same_pixels(flash | COLOR_BLACK), pixels >> 24), paired(same_pixels(share)));
}

/* Of the pixels from (x, y) rightwards, in the pass's coordinates. */
KERNEL Floats mask_coverage(const DrawMask *masks, uint32_t number, int x, int y) {
    Floats coverage = same_floats(1);
    for (; number; number = masks[number - 1].outer) {
        const DrawMask *mask = &masks[number - 1];
        Floats across = to_floats(lane_numbers() + x) + 0.5F - mask->center_x;
        float down = (float)y + 0.5F - mask->center_y;
        Points points = {across * mask->cosine + down * mask->sine,
                         down * mask->cosine - across * mask->sine};
        points = beyond(points, mask->half_width - mask->radius_x, mask->half_height - mask->radius_y);
        coverage = lanes_min(coverage, ellipse_coverage(points, mask->radius_x, mask->radius_y));
    }
    return coverage;
}

static inline void blend_layer(Tile *tile, const Tile *layer, PixelBox bounds, Material material,
                               const DrawMask *masks) {
    Area area;
    if (!find_area(&area, tile, &bounds)) return;
    uint64_t columns = bit_range(area.box.left, area.box.right);
    for (int y = area.box.top; y < area.box.bottom; y++) {
        uint64_t open = tile->open[y] & columns;
        for (int x = area.box.left; x < area.box.right; x += LANES) {
            int place = y * TILE_SIZE + x;
            Pixels pixels = lanes_load(layer->pixels + place) & lanes_mask((LaneSet)(open >> x));
            if (lanes_set((Pixels)(pixels == 0)) == ALL_LANES) continue;
            if (material.flash) pixels = flashed(pixels, material.flash);
            if (material.mask)
                pixels = covered(pixels,
                                 mask_coverage(masks, material.mask, tile->box.left + x, tile->box.top + y));
            if (!tile->topmost_first) {
                blend_as((BlendMode)material.blend, tile->pixels + place, pixels);
                continue;
            }
            lanes_store(tile->stack + tile->stacked, pixels);
            tile->stack_places[tile->stacked / LANES] = (uint16_t)(place | material.blend << PLACE_BITS);
            tile->stacked += LANES;
        }
    }
}
