#include "assets/cache.h"
#include "assets/image.h"
#include "base/random.h"
#include "render/compose/compose.h"
#include "render/compose/pick.h"
#include "render/compose/sprite_batch.h"
#include "render/cpu/cpu_renderer.h"
#include "scene/animation.h"
#include "scene/body.h"
#include "scene/brush.h"
#include "scene/camera.h"
#include "scene/emitter.h"
#include "scene/picture.h"
#include "unit.h"

#include <math.h>

enum { SIDE = 96 };

static Store store;
static Scene scene;
static Composer *composer;
static CpuRenderer *renderer;
static DrawFrame frame;
static Random dice;
static uint32_t canvas[SIDE * SIDE];
static Bitmap *sheet;

/* A picture must show an asset, so this makes one over: black, and of two 8 x 8 frames. */
static Bitmap *black_sheet(void) {
    Bitmap *bitmap = image_get("assets/walk.png", &(Error){0});
    assert_non_null(bitmap);
    bitmap->width = 16;
    bitmap->height = 8;
    bitmap->opaque = true;
    for (int i = 0; i < 16 * 8; i++) bitmap->pixels[i] = COLOR_BLACK;
    return bitmap;
}

static int set_up(__attribute__((unused)) void **state) {
    store = (Store){0};
    scene_init(&scene, &store);
    scene.settings->width = scene.settings->height = SIDE;
    composer = composer_create();
    renderer = cpu_renderer_create(1, NULL);
    dice = (Random){5};
    sheet = black_sheet();
    return 0;
}

static int tear_down(__attribute__((unused)) void **state) {
    cpu_renderer_destroy(renderer);
    composer_destroy(composer);
    frame_free(&frame);
    frame = (DrawFrame){0};
    scene_free(&scene);
    store_free(&store);
    cache_free();
    return 0;
}

static Figure *add(FigureKind kind, double x, double y) {
    Figure *figure = scene_create_figure(&scene, kind);
    Transform *transform = figure->transform = object_create(&store, &transform_class);
    transform->x = x;
    transform->y = y;
    transform->width = transform->height = transform->radius = 10;
    figure_list_append(&scene.figures, figure);
    object_release(figure);
    return figure;
}

static const DrawInstance *compose(double blend) {
    frame_begin_cleared(&frame, SIDE, SIDE, COLOR_WHITE);
    compose_scene(composer, &scene, blend, (Vector){1, 1}, &frame);
    return frame.instances.items;
}

static void paint(void) {
    compose(1);
    cpu_renderer_start(renderer, &frame, canvas, SIDE, false);
    cpu_renderer_finish(renderer);
}

static bool one_in(unsigned chances) {
    return random_bits(&dice) % chances == 0;
}

static double modest(double low, double high) {
    return random_between(&dice, low, high);
}

/* Often at a limit of what a script may set. */
static double extreme(double low, double high) {
    static const double sizes[] = {0, 1e-300, 1e-9, 1e5, 1e15};
    double size = sizes[random_bits(&dice) % COUNT_OF(sizes)];
    return one_in(3) ? (low < 0 && one_in(2) ? -size : size) : modest(low, high);
}

typedef double Number(double low, double high);

static void add_picture(Transform *transform, Number *number) {
    transform->picture = object_create(&store, &picture_class);
    object_set_asset(transform->picture, sheet);
    if (one_in(2)) return;
    Sprite *sprite = transform->picture->sprite = object_create(&store, &sprite_class);
    sprite->width = number(8, 8);
    sprite->height = number(8, 8);
    sprite->seconds_per_frame = number(0.1, 1);
    sprite->columns = 2;
}

static void add_style(Figure *figure, Number *number) {
    Style *style = transform_own_style(figure->transform);
    style->scale_x = number(-2, 2);
    style->scale_y = number(-2, 2);
    style->line_width = number(5, 9);
    if (one_in(2)) style->pivot_x = number(-1, 1);
    if (one_in(2)) style->pivot_y = number(-1, 1);
    if (one_in(2)) style->corner_radius = number(0, 25);
    if (one_in(4)) style->parallax_y = number(0.7, 1.5);
    Vector points[5];
    for (size_t i = 0; i < COUNT_OF(points); i++) points[i] = (Vector){number(-30, 30), number(-30, 30)};
    style->points = blob_create(&store, points, one_in(3) ? 2 * sizeof(Vector) : sizeof points);
}

static Figure *add_random(FigureKind kind, Number *number) {
    Figure *figure = add(kind, number(-20, SIDE), number(-20, SIDE));
    Transform *transform = figure->transform;
    transform->width = kind == FIGURE_IMAGE && one_in(2) ? 0 : number(4, 40);
    transform->height = number(4, 40);
    transform->radius = number(4, 20);
    transform->rotation = one_in(2) ? 0 : number(-20, 20);
    transform->flags |= (uint8_t)(random_bits(&dice) & (TRANSFORM_FLIP_X | TRANSFORM_FLIP_Y));
    if (one_in(2)) transform->flags |= TRANSFORM_CLIPS;
    if (kind == FIGURE_IMAGE) add_picture(transform, number);
    if (kind > FIGURE_IMAGE || one_in(2)) add_style(figure, number);
    return figure;
}

TEST(leaves_out_what_is_off_the_target) {
    add(FIGURE_RECTANGLE, -12, 0);
    add(FIGURE_CIRCLE, 50, SIDE + 12);
    add(FIGURE_RECTANGLE, -9, 0);
    Transform *swinging_in = add(FIGURE_RECTANGLE, -40, -20)->transform;
    swinging_in->height = 100;
    swinging_in->rotation = PI / 2;
    assert_float_equal(compose(1)[0].left, -9, 0);
    assert_int_equal(frame.instances.count, 2);
}

TEST(orders_by_layer_then_by_scene_with_the_hud_last) {
    enum { COUNT = 3000 };
    for (uint32_t i = 0; i < COUNT; i++) {
        Transform *transform = add(FIGURE_RECTANGLE, 0, 0)->transform;
        transform->layer = (int16_t)(one_in(4) ? modest(INT16_MIN, INT16_MAX) : modest(-2, 2));
        transform->flags |= one_in(9) ? TRANSFORM_HUD : 0;
        transform->fill.color = COLOR_BLACK | i;
    }
    const DrawInstance *instances = compose(1);
    assert_int_equal(frame.instances.count, COUNT);
    int64_t previous = INT64_MIN;
    for (size_t i = 0; i < COUNT; i++) {
        uint32_t index = instances[i].color & 0xffffff;
        const Transform *transform = figure_list_at(&scene.figures, index)->transform;
        int64_t rank =
            ((int64_t)transform->layer + (transform->flags & TRANSFORM_HUD ? 100000 : 0)) * COUNT + index;
        assert_true(rank > previous);
        previous = rank;
    }
}

/* Half of them take the batch, and the rest the general way. The wider spreads need more digits. */
TEST(orders_by_layer_then_by_bottom_edge_then_by_scene) {
    enum { COUNT = 2000 };
    static int64_t ranks[COUNT];
    scene.settings->sorts_by_y = true;
    Figure *parent = add(FIGURE_GROUP, 0, 0);
    parent->transform->height = 0;
    for (int64_t spread = 20; spread < 1000000000; spread *= 300) {
        scene.camera->zoom = 10 / (double)spread;
        Figure *figures[COUNT];
        for (uint32_t i = 0; i < COUNT; i++) {
            bool round = one_in(2);
            int bottom = (int)(modest(-1, 1) * (double)spread), scale = one_in(2) ? 1 : (int)modest(1, 4);
            figures[i] = add(round ? FIGURE_CIRCLE : FIGURE_RECTANGLE, 0, bottom + modest(-0.4, 0.4));
            Transform *transform = figures[i]->transform;
            transform->y -= round ? 10 * scale : 5 + 5 * scale;
            if (scale > 1) transform_own_style(transform)->scale_y = one_in(2) ? scale : -scale;
            if (one_in(2)) figure_own_extras(figures[i])->parent = figure_link(parent);
            transform->rotation = one_in(2) ? 0 : 1;
            transform->layer = (int16_t)modest(-2, 2);
            transform->fill.color = COLOR_BLACK | i;
            ranks[i] = (transform->layer * (INT64_C(1) << 32) + bottom) * COUNT + i;
        }
        const DrawInstance *instances = compose(1);
        assert_int_equal(frame.instances.count, COUNT);
        for (size_t i = 1; i < COUNT; i++)
            assert_true(ranks[instances[i - 1].color & 0xffffff] < ranks[instances[i].color & 0xffffff]);
        for (size_t i = 0; i < COUNT; i++) figure_list_remove(&scene.figures, figures[i]);
    }
}

TEST(figures_share_a_run_where_sorting_leaves_one_material_side_by_side) {
    scene.settings->pixel_art = true;
    for (int i = 0; i < 6; i++) {
        Transform *transform = add(FIGURE_RECTANGLE, 0, 0)->transform;
        transform->layer = (int16_t)(i % 3);
        transform->blend = i % 3 == 2 || i == 4 ? BLEND_ADDITIVE : BLEND_NORMAL;
    }
    add(FIGURE_RECTANGLE, 0, 0)->transform->layer = 2;
    Transform *text = add(FIGURE_TEXT, 0, 0)->transform;
    transform_own_style(text)->text = blob_create(&store, "a", 1);
    text->layer = 2;
    compose(1);
    const PixelBox all = {0, 0, SIDE, SIDE};
    const DrawRun expected[] = {{0, 3, all, {BLEND_NORMAL, .filter = FILTER_NEAREST}},
                                {3, 6, all, {BLEND_ADDITIVE, .filter = FILTER_NEAREST}},
                                {6, 7, all, {BLEND_NORMAL, .filter = FILTER_NEAREST}},
                                {7, 8, all, {BLEND_NORMAL, .filter = FILTER_LINEAR}}};
    assert_int_equal(frame.runs.count, COUNT_OF(expected));
    assert_memory_equal(frame.runs.items, expected, sizeof expected);
}

TEST(an_inset_scene_is_scaled_and_clipped) {
    add(FIGURE_RECTANGLE, SIDE - 4, 0);
    frame_begin_cleared(&frame, SIDE, SIDE, COLOR_WHITE);
    compose_scene(composer, &scene, 1, (Vector){0.5, 1}, &frame);
    cpu_renderer_start(renderer, &frame, canvas, SIDE, false);
    cpu_renderer_finish(renderer);
    for (int x = 0; x < SIDE; x++)
        assert_int_equal(canvas[x], x == SIDE / 2 - 2 || x == SIDE / 2 - 1 ? COLOR_BLACK : COLOR_WHITE);
}

/* A parent that changes nothing sends its child the general way. */
TEST(a_batched_sprite_is_drawn_as_any_other_figure_is) {
    Figure *parent = add(FIGURE_GROUP, 0, 0);
    scene.camera->zoom = 0.2;
    scene.camera->x = 7.3;
    for (int round = 0; round < 2000; round++) {
        Figure *figure = add_random((FigureKind)(round % 3), modest);
        figure->transform->opacity = one_in(2) ? 1 : modest(0.1, 1);
        figure->transform->blend = (uint8_t)modest(0, BLEND_ERASE + 1);
        if (one_in(4)) transform_own_style(figure->transform)->flash.color = (Color)random_bits(&dice);
        scene.settings->pixel_art = one_in(2);
        DrawInstance fast = compose(1)[0];
        Material material = frame.runs.items->material;
        figure_own_extras(figure)->parent = figure_link(parent);
        DrawInstance general = compose(1)[0];
        assert_int_equal(frame.instances.count, 1);
        assert_true(fabsf(fast.left - general.left) + fabsf(fast.top - general.top) +
                        fabsf(fast.width - general.width) + fabsf(fast.height - general.height) +
                        fabsf(fast.rotation - general.rotation) <
                    1e-3F);
        assert_true(same_material(material, frame.runs.items->material));
        assert_memory_equal(&fast.color, &general.color, sizeof fast - offsetof(DrawInstance, color));
        figure_list_remove(&scene.figures, figure);
    }
}

/* A batch remakes only the part of its template in which a figure differs from the last. */
TEST(a_batched_sprite_takes_nothing_from_its_neighbour) {
    scene.camera->zoom = 0.2;
    for (int round = 0; round < 2000; round++) {
        Figure *pair[2];
        for (int i = 0; i < 2; i++) {
            pair[i] = add_random(one_in(2) ? FIGURE_IMAGE : (FigureKind)modest(0, 3), modest);
            Transform *own = pair[i]->transform;
            own->opacity = 1;
            own->layer = 0;
            own->blend = one_in(4) ? BLEND_ADDITIVE : BLEND_NORMAL;
            if (one_in(4)) transform_own_style(own)->flash.color = (Color)random_bits(&dice);
        }
        Transform *first = pair[0]->transform, *second = pair[1]->transform;
        if (one_in(2)) second->flags = first->flags;
        if (one_in(2) && first->picture) object_assign(&second->picture, first->picture);
        if (one_in(4)) object_assign(&second->style, NULL);
        DrawInstance after = compose(1)[1];
        assert_int_equal(frame.instances.count, 2);
        Material material = frame.runs.items[frame.runs.count - 1].material;
        DrawRegion region = after.shape == DRAW_IMAGE ? frame.regions.items[after.region] : (DrawRegion){0};
        figure_list_remove(&scene.figures, pair[0]);
        DrawInstance alone = compose(1)[0];
        if (after.shape == DRAW_IMAGE)
            assert_memory_equal(&region, &frame.regions.items[alone.region], sizeof region);
        after.region = alone.region;
        assert_memory_equal(&after, &alone, sizeof after);
        assert_true(same_material(material, frame.runs.items->material));
        figure_list_remove(&scene.figures, pair[1]);
    }
}

static bool joins_a_batch(void) {
    static ComposeContext context;
    context = (ComposeContext){.opacity = 1,
                               .frame = &frame,
                               .size = {SIDE, SIDE},
                               .world = placement_upright((Vector){0, 0}, (Vector){1, 1})};
    frame_begin(&frame, SIDE, SIDE);
    size_t drawn = draw_sprite_batch(&context, figure_list_pack(&scene.figures), 0);
    array_free(&context.spans);
    depth_sort_free(&context.order);
    return drawn == 1;
}

static void assert_each_byte_leaves_the_batch(void *object, size_t first, size_t end) {
    for (uint8_t *byte = (uint8_t *)object + first; byte < (uint8_t *)object + end; byte++) {
        *byte ^= 1;
        assert_false(joins_a_batch());
        *byte ^= 1;
    }
}

#define END_OF(Type, name) (offsetof(Type, name) + sizeof((Type *)0)->name)

/* Padding, and the flags that have no name, stand for fields that are yet to be added. */
TEST(a_batch_takes_no_figure_with_a_field_that_it_does_not_know) {
    Transform *transform = add(FIGURE_RECTANGLE, 0, 0)->transform;
    Style *style = transform_own_style(transform);
    style->scale_x = style->line_width = style->font_size = 2;
    style->tint.color = COLOR_BLACK;
    assert_each_byte_leaves_the_batch(style, offsetof(Style, parallax_x), END_OF(Style, parallax_y));
    assert_each_byte_leaves_the_batch(style, offsetof(Style, outline.color), END_OF(Style, outline));
    assert_each_byte_leaves_the_batch(style, END_OF(Style, alignment), offsetof(Style, tint));
    assert_each_byte_leaves_the_batch(style, END_OF(Style, tint), offsetof(Style, text));
    assert_each_byte_leaves_the_batch(style, END_OF(Style, shader), offsetof(Style, flash));
    assert_each_byte_leaves_the_batch(style, END_OF(Style, flash), sizeof *style);
    assert_each_byte_leaves_the_batch(transform, END_OF(Transform, lifetime), sizeof *transform);
    for (int flag = TRANSFORM_HUD; flag <= UINT8_MAX; flag *= 2) {
        transform->flags = (uint8_t)(TRANSFORM_VISIBLE | flag);
        assert_false(joins_a_batch());
    }
    transform->flags = TRANSFORM_VISIBLE | TRANSFORM_FLIP_X | TRANSFORM_CLIPS;
    assert_true(joins_a_batch());
}

TEST(frames_between_steps_blend_motion_but_not_jumps_or_arrivals) {
    Figure *removed = add(FIGURE_RECTANGLE, 0, 0), *walker = add(FIGURE_RECTANGLE, 10, 0);
    Figure *jumper = add(FIGURE_RECTANGLE, 0, 0), *child = add(FIGURE_RECTANGLE, 5, 0);
    figure_own_extras(child)->parent = figure_link(walker);
    composer_remember(composer, &scene);
    figure_list_remove(&scene.figures, removed);
    walker->transform->x = 18;
    jumper->transform->x = 80;
    add(FIGURE_RECTANGLE, 30, 0);
    scene.camera->y = -4;
    const DrawInstance *instances = compose(0.25);
    const float expected[] = {12, 80, 17, 30};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_float_equal(instances[i].left, expected[i], 1e-4);
        assert_float_equal(instances[i].top, 1, 1e-4);
    }
    assert_float_equal(compose(1)[0].left, 18, 0);
}

static void draw_square(Drawing *drawing, double x) {
    Brush *brush = object_create(&store, &brush_class);
    brush->drawing = object_retain(drawing);
    BrushCall *square = brush_add(brush, FIGURE_RECTANGLE);
    square->place = (Vector){x, 0};
    square->size = (Vector){4, 4};
    object_release(brush);
}

TEST(frames_between_steps_move_drawings_with_their_figure_and_the_camera) {
    Figure *walker = add(FIGURE_GROUP, 10, 0);
    composer_remember(composer, &scene);
    walker->transform->x = 18;
    scene.camera->y = -4;
    draw_square(figure_own_drawing(walker), 5);
    draw_square(scene.drawing = object_create(&store, &drawing_class), 40);
    const DrawInstance *instances = compose(0.25);
    assert_int_equal(frame.instances.count, 2);
    const float expected[] = {17, 40};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_float_equal(instances[i].left, expected[i], 1e-4);
        assert_float_equal(instances[i].top, 1, 1e-4);
    }
}

static bool is_picked(int x, int y) {
    FigureArray hits = {0};
    pick_figures(&scene, (Vector){x + 0.5, y + 0.5}, &hits);
    bool picked = hits.count > 0;
    array_free(&hits);
    return picked;
}

/* Lines are left out: their clicks round off the ends and corners. */
TEST(clicks_land_on_the_drawn_shape) {
    static const FigureKind kinds[] = {FIGURE_CIRCLE, FIGURE_RECTANGLE, FIGURE_IMAGE, FIGURE_POLYGON};
    int inked = 0;
    for (int round = 0; round < 600; round++) {
        Figure *figure = add_random(kinds[round % 4], modest);
        for (Figure *child = figure; !one_in(3); child = figure_parent(child)) {
            figure_own_extras(child)->parent = figure_link(add_random(FIGURE_GROUP, modest));
            child->transform->x = modest(-5, 15);
            child->transform->y = modest(-5, 15);
        }
        scene.camera->zoom = modest(0.5, 2);
        scene.camera->y = modest(-10, 10);
        paint();
        for (int y = 1; y < SIDE - 1; y += 2)
            for (int x = 1; x < SIDE - 1; x += 2) {
                const uint32_t *pixel = &canvas[y * SIDE + x];
                if (pixel[-1] != *pixel || pixel[1] != *pixel || pixel[-SIDE] != *pixel ||
                    pixel[SIDE] != *pixel)
                    continue;
                if (*pixel == COLOR_BLACK || *pixel == COLOR_WHITE)
                    assert_int_equal(is_picked(x, y), *pixel == COLOR_BLACK);
                inked += *pixel == COLOR_BLACK;
            }
        figure_list_clear(&scene.figures);
    }
    assert_true(inked > 3000);
}

TEST(a_huge_rectangle_keeps_its_near_edge) {
    Transform *transform = add(FIGURE_RECTANGLE, -1e12, 0)->transform;
    transform->width = 1e12 + 30;
    paint();
    assert_int_equal(canvas[29], COLOR_BLACK);
    assert_int_equal(canvas[30], COLOR_WHITE);
}

static void add_extreme_emitter(Style *style) {
    Emitter *emitter = style->emitter = object_create(&store, &emitter_class);
    double *amounts[] = {&emitter->life, &emitter->life_spread, &emitter->speed,
                         &emitter->arc,  &emitter->gravity_x,   &emitter->drag,
                         &emitter->size, &emitter->end_scale,   &emitter->spin};
    for (size_t i = 0; i < COUNT_OF(amounts); i++) *amounts[i] = extreme(0, 9);
    emitter->burst = 5;
    emitter->shape = FIGURE_RECTANGLE;
}

TEST(extreme_numbers_give_finite_instances) {
    for (int round = 0; round < 300; round++) {
        Figure *previous = NULL;
        for (int kind = FIGURE_LIGHT; kind >= 0; kind--) {
            Figure *figure = add_random((FigureKind)kind, extreme);
            Style *style = kind > FIGURE_IMAGE || one_in(2) ? transform_own_style(figure->transform) : NULL;
            if (style && one_in(2)) style->outline.color = COLOR_BLACK;
            if (kind == FIGURE_TEXT) style->text = blob_create(&store, "a b", 3);
            if (kind == FIGURE_PARTICLES) add_extreme_emitter(style);
            if (one_in(2)) figure_own_extras(figure)->parent = figure_link(previous);
            if (kind == FIGURE_LIGHT) {
                figure->transform->fill.color = COLOR_WHITE;
                figure->transform->flags |= TRANSFORM_SHADOWS;
            } else if (one_in(2)) {
                figure->body = object_create(&store, &body_class);
                figure->body->kind = BODY_STATIC;
            }
            previous = figure;
        }
        scene.settings->ambient.color = one_in(2) ? COLOR_BLACK : 0;
        scene.camera->zoom = clamp(extreme(0.5, 2), 1e-6, 1e6);
        scene.camera->x = scene.camera->y = 0;
        scene.camera->target = figure_link(one_in(4) ? previous : NULL);
        for (int step = 0; step < 2; step++) {
            scene.time += 0.25;
            scene_animate(&scene, 0.25);
        }
        paint();
        is_picked(SIDE / 2, SIDE / 2);
        for (size_t i = 0; i < frame.instances.count; i++) {
            const DrawInstance *instance = &frame.instances.items[i];
            assert_true(isfinite(instance->left + instance->top + instance->width + instance->height));
            assert_true(instance->width >= 0 && instance->height >= 0 && fabsf(instance->rotation) < 6.3F);
        }
        figure_list_clear(&scene.figures);
    }
}

#define SCENE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE_TEST(leaves_out_what_is_off_the_target),
        SCENE_TEST(orders_by_layer_then_by_scene_with_the_hud_last),
        SCENE_TEST(orders_by_layer_then_by_bottom_edge_then_by_scene),
        SCENE_TEST(figures_share_a_run_where_sorting_leaves_one_material_side_by_side),
        SCENE_TEST(an_inset_scene_is_scaled_and_clipped),
        SCENE_TEST(a_batched_sprite_is_drawn_as_any_other_figure_is),
        SCENE_TEST(a_batched_sprite_takes_nothing_from_its_neighbour),
        SCENE_TEST(a_batch_takes_no_figure_with_a_field_that_it_does_not_know),
        SCENE_TEST(frames_between_steps_blend_motion_but_not_jumps_or_arrivals),
        SCENE_TEST(frames_between_steps_move_drawings_with_their_figure_and_the_camera),
        SCENE_TEST(clicks_land_on_the_drawn_shape),
        SCENE_TEST(a_huge_rectangle_keeps_its_near_edge),
        SCENE_TEST(extreme_numbers_give_finite_instances),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
