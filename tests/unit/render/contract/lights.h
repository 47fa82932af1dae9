/* Lights and their shadows. */
#pragma once

#include "screen.h"

static double glow_at(const DrawInstance *light, int x, int y) {
    double radius = light->width / 2.0,
           part = hypot(x + 0.5 - light->left - radius, y + 0.5 - light->top - radius) / radius;
    return part < 1 ? pow(1 - part * part, 2) : 0;
}

TEST(what_lies_behind_is_multiplied_by_the_ambient_light_plus_the_lights) {
    const Color world = 0xffe0c080, ambient = 0xff102040;
    begin(RED);
    add_cover(world);
    begin_run(&frame, UNCLIPPED, (Material){.blend = BLEND_AMBIENT});
    add_shape(&frame, DRAW_RECTANGLE, 0, 0, WIDTH, HEIGHT, ambient);
    begin_run(&frame, UNCLIPPED, (Material){.blend = BLEND_LIGHT});
    add_shape(&frame, DRAW_ELLIPSE, 10.3F, -20, 140, 140, 0xffff8020)->flags = DRAW_GLOW;
    DrawInstance *cut =
        add_polygon(&frame, (DrawPoint[]){{0, 0}, {130, 0}, {130, 200}, {0, 200}}, 4, 0xffa0ffff);
    *cut = (DrawInstance){50, 10, 120, 120, .color = cut->color, .shape = DRAW_POLYGON, .flags = DRAW_GLOW};
    begin_run(&frame, UNCLIPPED, NORMAL);
    add_shape(&frame, DRAW_RECTANGLE, 0, HEIGHT - 10, WIDTH, 10, GREEN);
    render();
    assert_int_equal(count_of(GREEN), WIDTH * 10);
    const DrawInstance *lights = &frame.instances.items[2];
    for (int i = 0; i < AREA - WIDTH * 10; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        for (int shift = 0; shift < 24; shift += 8) {
            double sum = channel_of(ambient, shift) +
                         channel_of(lights[0].color, shift) * glow_at(&lights[0], x, y) +
                         (x < 130 ? channel_of(lights[1].color, shift) * glow_at(&lights[1], x, y) : 0);
            assert_float_equal(channel_of(screen[i], shift), (channel_of(world, shift) * lesser(sum, 1)),
                               (1.5 / 255));
        }
    }
}

/* The light's own shadow gets no walls yet. */
static void add_lamp(float x, float y, float radius, Color color) {
    DrawInstance *light =
        add_shape(&frame, DRAW_ELLIPSE, x - radius, y - radius, 2 * radius, 2 * radius, color);
    light->flags = DRAW_GLOW | DRAW_SHADOWED;
    light->shadow = (uint32_t)frame.shadows.count;
    *array_push(&frame.shadows) = (DrawShadow){x, y, UNCLIPPED, (uint32_t)frame.walls.count, 0};
}

static void add_wall(DrawPoint from, DrawPoint to) {
    bool is_clockwise = from.x * to.y > from.y * to.x;
    *array_push(&frame.walls) = is_clockwise ? (DrawWall){from, to} : (DrawWall){to, from};
    frame.shadows.items[frame.shadows.count - 1].wall_count++;
}

static void begin_darkness(void) {
    begin(COLOR_WHITE);
    begin_run(&frame, UNCLIPPED, (Material){.blend = BLEND_AMBIENT});
    add_cover(COLOR_BLACK);
    begin_run(&frame, UNCLIPPED, (Material){.blend = BLEND_LIGHT});
}

TEST(a_ring_of_walls_lets_no_light_out_and_keeps_its_area) {
    enum { SIDES = 7, RADIUS = 50 };
    begin_darkness();
    add_lamp(100.3F, 70.6F, 1e5F, COLOR_WHITE);
    DrawPoint corners[SIDES];
    for (int i = 0; i < SIDES; i++)
        corners[i] =
            (DrawPoint){(float)(RADIUS * cos(2 * PI * i / SIDES)), (float)(RADIUS * sin(2 * PI * i / SIDES))};
    for (int i = 0; i < SIDES; i++) add_wall(corners[i], corners[(i + 1) % SIDES]);
    render();
    assert_float_equal(painted_area(), SIDES * RADIUS * RADIUS * sin(2 * PI / SIDES) / 2, 2);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (hypot(x - 100, y - 70) > RADIUS + 2) assert_in_range(pixel_at(x, y) & 255, 0, 1);
}

/* More than a GPU's shadow sheet holds at once. Each lights only the column left of its wall. */
TEST(each_of_many_lights_has_its_own_shadow) {
    enum { LIGHTS = 200 };
    begin_darkness();
    for (int i = 0; i < LIGHTS; i++) {
        add_lamp(0.5F, 70, 1e5F, COLOR_BLACK | 1);
        add_wall((DrawPoint){(float)i + 0.5F, -80}, (DrawPoint){(float)i + 0.5F, 80});
    }
    render();
    for (int x = 0; x < WIDTH; x++) assert_int_equal(pixel_at(x, 70) & 255, greater_int(LIGHTS - x, 0));
}

#define CONTRACT_OF_LIGHTS                                                                 \
    cmocka_unit_test(what_lies_behind_is_multiplied_by_the_ambient_light_plus_the_lights), \
        cmocka_unit_test(a_ring_of_walls_lets_no_light_out_and_keeps_its_area),            \
        cmocka_unit_test(each_of_many_lights_has_its_own_shadow)
