/* The layouts and the line of work of scenes/rigid.lua, for any physics library. A peer defines the five
 * functions that are declared first. All is in pixels, and a box is given by its centre. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BODIES = 100000, WORLD = -1, LINKS = 30, LINK_LENGTH = 40, CHAIN_SPACING = 2600 };
static const double FRICTION = 0.6, GRAVITY = 980;

typedef struct Box {
    double x, y, width, height;
} Box;

typedef struct State {
    double x, y, angle, speed;
} State;

/* One body that nothing moves, turning about the origin. */
static void add_solid(const Box *boxes, int count, double spin);
/* Bodies of mass 1, numbered from 0. */
static void add_box(Box box, bool collides);
static void add_hinge(int a, int b, double x, double y);
static State state_of(int body);
static void step(void);

typedef struct Run {
    const char *kind;
    int count, steps;
    bool shows_work;
} Run;

/* The arguments are the kind, the count, the steps and, to have the work done printed, `work`. */
static Run read_arguments(int argc, char **argv) {
    if (argc < 4 || strtol(argv[2], NULL, 10) > MOST_BODIES) exit(2);
    return (Run){argv[1], (int)strtol(argv[2], NULL, 10), (int)strtol(argv[3], NULL, 10),
                 argc > 4 && strcmp(argv[4], "work") == 0};
}

static bool is_kind(Run run, const char *kind) {
    return strcmp(run.kind, kind) == 0;
}

/* Each layout returns the number of bodies that it made. */
static int lay_out_pyramid(int count) {
    int rows = (sqrt(8 * count + 1) - 1) / 2;
    Box ground = {0, 50, 20000, 100};
    add_solid(&ground, 1, 0);
    for (int row = 0; row < rows; row++)
        for (int i = 0; i < rows - row; i++)
            add_box((Box){(i - (rows - row - 1) / 2.0) * 52, -25.0 - row * 50, 50, 50}, true);
    return rows * (rows + 1) / 2;
}

static int lay_out_tumbler(int count) {
    int columns = ceil(sqrt(count * 5 / 3.0));
    double inside = columns * 18, middle = inside + 50, length = 2 * inside + 200;
    Box walls[] = {{-middle, 0, 100, length},
                   {middle, 0, 100, length},
                   {0, -middle, length, 100},
                   {0, middle, length, 100}};
    add_solid(walls, 4, 225 / inside);
    for (int i = 0; i < count; i++) {
        int row = i / columns;
        add_box((Box){(i % columns - (columns - 1) / 2.0) * 32, inside - 100 - row * 32, 25, 25}, true);
    }
    return count;
}

static double hinge_x(int link) {
    int chain = link / LINKS;
    return chain * CHAIN_SPACING + link % LINKS * LINK_LENGTH;
}

static int lay_out_chains(int count) {
    count -= count % LINKS;
    for (int i = 0; i < count; i++) {
        add_box((Box){hinge_x(i) + LINK_LENGTH / 2.0, 0, LINK_LENGTH, 10}, false);
        add_hinge(i, i % LINKS ? i - 1 : WORLD, hinge_x(i), 0);
    }
    return count;
}

/* The gaps at all hinges, as a percentage of the chains' length. */
static double stretch(int count) {
    double gaps = 0, end_x = 0, end_y = 0;
    for (int i = 0; i < count; i++) {
        if (i % LINKS == 0) end_x = hinge_x(i), end_y = 0;
        State link = state_of(i);
        double dx = cos(link.angle) * LINK_LENGTH / 2, dy = sin(link.angle) * LINK_LENGTH / 2;
        gaps += hypot(link.x - dx - end_x, link.y - dy - end_y);
        end_x = link.x + dx, end_y = link.y + dy;
    }
    return 100 * gaps / (count * LINK_LENGTH);
}

/* Returns false if the kind is none of these layouts. */
static bool play_rigid(Run run) {
    bool is_chains = is_kind(run, "chains");
    int count = is_chains                 ? lay_out_chains(run.count)
                : is_kind(run, "pyramid") ? lay_out_pyramid(run.count)
                : is_kind(run, "tumbler") ? lay_out_tumbler(run.count)
                                          : 0;
    if (count == 0) return false;
    double worst_stretch = 0, y = 0, speed = 0;
    for (int i = 0; i < run.steps; i++) {
        step();
        if (is_chains && run.shows_work) worst_stretch = fmax(worst_stretch, stretch(count));
    }
    if (!run.shows_work) return true;
    for (int i = 0; i < count; i++) y += state_of(i).y, speed += state_of(i).speed;
    printf("bodies %d, mean y %.1f, mean speed %.1f, the last at y %.1f", count, y / count, speed / count,
           state_of(count - 1).y);
    if (is_chains) printf(", stretch %.3f%%, at worst %.3f%%", stretch(count), worst_stretch);
    printf("\n");
    return true;
}
