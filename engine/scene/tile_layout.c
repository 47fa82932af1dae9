#include "scene/tile_layout.h"

#include "base/array.h"

#include <math.h>

bool tile_layout_stores_alike(const TileLayout *a, const TileLayout *b) {
    const CellPlace probes[] = {{0, 1}, {1, 0}};
    for (size_t i = 0; i < COUNT_OF(probes); i++) {
        CellPlace in_a = tile_layout_stored(a, probes[i]), in_b = tile_layout_stored(b, probes[i]);
        if (in_a.column != in_b.column || in_a.row != in_b.row) return false;
    }
    return true;
}

static double row_pitch(const TileLayout *layout) {
    if (layout->arrangement == TILES_ALIGNED) return layout->height;
    return (layout->height + (layout->arrangement == TILES_STAGGERED_ROWS ? layout->side : 0)) / 2;
}

/* How far every other stored row is moved across. */
static double stagger(const TileLayout *layout) {
    return layout->arrangement == TILES_ALIGNED ? 0 : tile_layout_step(layout).x / 2;
}

static Vector unstaggered_corner(const TileLayout *layout, CellPlace stored) {
    Vector step = tile_layout_step(layout);
    return (Vector){stored.column * step.x + (stored.row + 1.0) * layout->skew.x + layout->origin.x,
                    stored.row * row_pitch(layout) + layout->height + stored.column * step.y +
                        layout->origin.y};
}

Vector tile_layout_corner(const TileLayout *layout, CellPlace stored) {
    Vector corner = unstaggered_corner(layout, stored);
    corner.x += (tile_parity(stored.row) ^ layout->shifts_even) * stagger(layout);
    return corner;
}

Vector tile_layout_centre(const TileLayout *layout, CellPlace place) {
    Vector corner = tile_layout_corner(layout, tile_layout_stored(layout, place));
    return (Vector){corner.x + (layout->width - layout->skew.x) / 2,
                    corner.y - (layout->height - layout->skew.y) / 2};
}

static int32_t whole(double coordinate) {
    return (int32_t)floor(clamp(coordinate, -TILE_COORDINATE_LIMIT, TILE_COORDINATE_LIMIT));
}

/* The columns and rows that it takes to go so far. */
static inline Vector in_steps(const TileLayout *layout, Vector way) {
    Vector pitch = {tile_layout_step(layout).x, row_pitch(layout)}, skew = layout->skew;
    if (skew.x == 0 && skew.y == 0) return (Vector){way.x / pitch.x, way.y / pitch.y};
    double area = pitch.x * pitch.y - skew.x * skew.y;
    return (Vector){(way.x * pitch.y - way.y * skew.x) / area, (way.y * pitch.x - way.x * skew.y) / area};
}

/* Each band holds the pointed tops and the middles of one row, and between the tops the ends of the row
 * above. */
static CellPlace place_in_staggered_rows(const TileLayout *layout, Vector size, Vector point) {
    double tip = (size.y - layout->side) / 2, pitch = tip + layout->side;
    int32_t row = whole(point.y / pitch);
    double across = point.x / size.x - (tile_parity(row) ^ layout->shifts_even) / 2.0;
    double from_middle = fabs(across - floor(across) - 0.5) * 2;
    if (point.y - row * pitch < tip * from_middle) row = whole(row - 1);
    return (CellPlace){whole(point.x / size.x - (tile_parity(row) ^ layout->shifts_even) / 2.0), row};
}

CellPlace tile_layout_place_at(const TileLayout *layout, Vector point) {
    Vector size = {layout->width, layout->height};
    point = (Vector){point.x - layout->origin.x, point.y - layout->origin.y};
    switch ((TileArrangement)layout->arrangement) {
    case TILES_ISOMETRIC: {
        double across = point.x / size.x - 0.5, down = point.y / size.y;
        return (CellPlace){whole(down + across), whole(down - across)};
    }
    case TILES_STAGGERED_ROWS: return place_in_staggered_rows(layout, size, point);
    case TILES_STAGGERED_COLUMNS: {
        CellPlace mirrored =
            place_in_staggered_rows(layout, (Vector){size.y, size.x}, (Vector){point.y, point.x});
        return (CellPlace){mirrored.row, mirrored.column};
    }
    default: {
        Vector steps = in_steps(layout, point);
        return (CellPlace){whole(steps.x), whole(steps.y)};
    }
    }
}

static Box bounds_of(Vector a, Vector b, Vector c, Vector d) {
    return (Box){lesser(lesser(a.x, b.x), lesser(c.x, d.x)), lesser(lesser(a.y, b.y), lesser(c.y, d.y)),
                 greater(greater(a.x, b.x), greater(c.x, d.x)),
                 greater(greater(a.y, b.y), greater(c.y, d.y))};
}

Box tile_layout_corner_bounds(const TileLayout *layout, CellPlace first, CellPlace last) {
    Box bounds = bounds_of(unstaggered_corner(layout, first), unstaggered_corner(layout, last),
                           unstaggered_corner(layout, (CellPlace){first.column, last.row}),
                           unstaggered_corner(layout, (CellPlace){last.column, first.row}));
    bounds.right += stagger(layout);
    return bounds;
}

Box tile_layout_cells_within(const TileLayout *layout, Box area) {
    Vector zero = {layout->origin.x + layout->skew.x, layout->origin.y + layout->height};
    area = (Box){area.left - zero.x - stagger(layout), area.top - zero.y, area.right - zero.x,
                 area.bottom - zero.y};
    Vector first = in_steps(layout, (Vector){area.left, area.top});
    Vector last = in_steps(layout, (Vector){area.right, area.bottom});
    if (layout->skew.x == 0 && layout->skew.y == 0) return (Box){first.x, first.y, last.x, last.y};
    return bounds_of(first, last, in_steps(layout, (Vector){area.left, area.bottom}),
                     in_steps(layout, (Vector){area.right, area.top}));
}
