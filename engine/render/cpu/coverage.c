#include "render/cpu/coverage.h"

#include "base/maths.h"

#include <string.h>

/* Until the last pass a cell holds how much more is covered of its pixel than of the one before. */

/* An upright piece of edge, `height` tall, at `x` within that column. */
static void add_step(float *cells, int column, double x, double height) {
    double beyond = height * (x - column);
    cells[column] += (float)(height - beyond);
    cells[column + 1] += (float)beyond;
}

/* Within one pixel, a slanted piece covers as much as an upright one through its middle. */
static void add_crossing(float *cells, int width, double left, double right, double height) {
    if (left >= width) return;
    if (right <= 0 || right - left < 1e-6) {
        double x = greater(left, 0);
        add_step(cells, (int)x, x, height);
        return;
    }
    double rise = height / (right - left), start = greater(left, 0), end = lesser(right, width);
    cells[0] += (float)((start - left) * rise);
    for (int column = (int)start; column < end; column++) {
        double from = greater(column, start), to = lesser(column + 1, end), part = (to - from) * rise;
        add_step(cells, column, (from + to) / 2, part);
    }
}

static void add_edge(Coverage *coverage, PixelBox box, Edge edge) {
    if (edge.y0 == edge.y1 || lesser(edge.x0, edge.x1) >= box.right) return;
    double slope = ((double)edge.x1 - edge.x0) / ((double)edge.y1 - edge.y0),
           sign = edge.y1 > edge.y0 ? 1 : -1;
    double top = greater(lesser(edge.y0, edge.y1), box.top),
           bottom = lesser(greater(edge.y0, edge.y1), box.bottom);
    double start = (double)edge.x0 - box.left;
    for (int row = (int)top; row < bottom; row++) {
        double y = greater(row, top), stop = lesser(row + 1, bottom);
        double a = start + (y - edge.y0) * slope, b = start + (stop - edge.y0) * slope;
        add_crossing(coverage->rows[row - box.top], box.right - box.left, lesser(a, b), greater(a, b),
                     (stop - y) * sign);
    }
}

void coverage_measure(Coverage *coverage, PixelBox box, const Edge *edges, size_t edge_count) {
    int width = box.right - box.left, height = box.bottom - box.top;
    memset(coverage->rows, 0, (size_t)height * sizeof coverage->rows[0]);
    for (size_t i = 0; i < edge_count; i++) add_edge(coverage, box, edges[i]);
    for (int x = 1; x < width; x++)
        for (int y = 0; y < height; y++) coverage->rows[y][x] += coverage->rows[y][x - 1];
}
