#define _POSIX_C_SOURCE 200809L
#include "unit.h"

#include "render/png.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const uint32_t pixels[] = {0xff102030, 0x80405060};

TEST(channels_are_written_in_order) {
    char path[] = "/tmp/enginejs-png-XXXXXX";
    close(mkstemp(path));
    Error error;
    assert_true(png_write(path, pixels, 2, 1, &error));
    png_image image = {.version = PNG_IMAGE_VERSION};
    uint8_t bytes[8];
    assert_true(png_image_begin_read_from_file(&image, path) &&
                png_image_finish_read(&image, NULL, bytes, 0, NULL));
    assert_memory_equal(bytes, "\x10\x20\x30\xff\x40\x50\x60\x80", 8);
    unlink(path);
}

TEST(a_full_disk_and_a_missing_folder_are_reported) {
    Error error;
    assert_false(png_write("/dev/full", pixels, 2, 1, &error));
    assert_non_null(strstr(error.message, "/dev/full: No space left"));
    assert_false(png_write("no such folder/a.png", pixels, 2, 1, &error));
    assert_non_null(strstr(error.message, "a.png: No such file"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(channels_are_written_in_order),
        cmocka_unit_test(a_full_disk_and_a_missing_folder_are_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
