#include "render/frame/surface_copies.h"
#include "unit.h"

static const Bitmap *shown(SurfaceCopies *copies, const Bitmap *source, SurfaceAccess access) {
    DrawFrame frame = {0};
    *array_push(&frame.regions) = (DrawRegion){source, 0, 0, 1, 1};
    surface_copies_apply(copies, &frame, access);
    const Bitmap *bitmap = frame.regions.items[0].bitmap;
    frame_free(&frame);
    return bitmap;
}

TEST(a_copy_keeps_its_pixels_while_the_game_writes) {
    SurfaceCopies copies = {0};
    uint32_t pixel = 1;
    Bitmap source = {1, 1, .pixels = &pixel};
    const Bitmap *copy = shown(&copies, &source, SURFACES_COPIED);
    pixel = 2;
    source.revision = 0;
    assert_int_equal(*copy->pixels, 1);
    assert_int_equal(*shown(&copies, &source, SURFACES_BORROWED)->pixels, 2);
    surface_copies_free(&copies);
}

TEST(borrowed_pixels_are_followed_when_they_move_unchanged) {
    SurfaceCopies copies = {0};
    uint32_t pixels[] = {1, 1};
    Bitmap source = {1, 1, .pixels = pixels};
    Bitmap first = *shown(&copies, &source, SURFACES_BORROWED);
    assert_ptr_equal(first.pixels, pixels);
    source.pixels++;
    Bitmap second = *shown(&copies, &source, SURFACES_BORROWED);
    assert_ptr_equal(second.pixels, pixels + 1);
    assert_int_equal(second.id, first.id);
    assert_int_equal(second.revision, first.revision);
    surface_copies_free(&copies);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_keeps_its_pixels_while_the_game_writes),
        cmocka_unit_test(borrowed_pixels_are_followed_when_they_move_unchanged),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
