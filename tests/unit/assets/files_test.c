#include "scratch.h"

static void assert_reads(const char *path, const char *text) {
    FileData data = {0};
    Error error = {0};
    if (!files_read(path, &data, &error)) fail_msg("%s", error.message);
    assert_string_equal(data.bytes, text);
    free(data.bytes);
}

static void assert_refused(const char *path, const char *cause) {
    FileData data;
    Error error;
    assert_false(files_read(path, &data, &error));
    assert_says(&error, path);
    assert_says(&error, cause);
}

static void assert_normal(const char *path, const char *expected) {
    char *normal = files_normalize(path);
    assert_string_equal(normal, expected);
    free(normal);
}

static void mount_archive(const char *name) {
    assert_true(files_mount_archive(scratch_path(name), &(Error){0}));
}

TEST(every_spelling_of_a_path_has_one_normal_form) {
    assert_normal("./a//b.png", "a/b.png");
    assert_normal("a/c/../b.png", "a/b.png");
    assert_normal(scratch_path("a/b.png"), "a/b.png");
    assert_normal("../other/b.png", "/tmp/other/b.png");
    assert_normal("/../../b.png", "/b.png");
}

static void assert_names_match_exactly(void) {
    assert_reads("./art//Ball.png", "ball");
    assert_true(files_exists("art/Ball.png"));
    assert_false(files_exists("art/ball.png"));
    assert_false(files_exists("art"));
    assert_refused("Art/ball.PNG", "did you mean 'art/Ball.png'?");
    assert_refused("art/Bal.png", "did you mean 'art/Ball.png'?");
    assert_refused("art\\Ball.png", "did you mean 'art/Ball.png'?");
    assert_refused("art", "folder");
}

TEST(a_miss_names_the_near_match_in_a_folder_and_in_an_archive) {
    in_scratch("mkdir art && printf ball > art/Ball.png && touch main.lua && zip -qr game.zip art main.lua");
    assert_names_match_exactly();
    mount_archive("game.zip");
    assert_names_match_exactly();
    assert_null(files_disk_path("main.lua"));
    assert_refused("../main.lua", "not found");
    assert_refused("/main.lua", "outside");
}

TEST(an_archive_may_hold_the_game_in_one_folder_and_follow_a_program) {
    in_scratch("mkdir game __MACOSX && printf hi > game/main.lua && zip -qr game.zip game __MACOSX &&"
               "cat /bin/sh game.zip > packed");
    mount_archive("packed");
    assert_reads("main.lua", "hi");
}

TEST(a_damaged_archive_is_refused_by_name) {
    in_scratch("seq 1000 > a && zip -q whole.zip a && head -c 500 whole.zip > cut.zip");
    Error error;
    assert_false(files_mount_archive(scratch_path("cut.zip"), &error));
    assert_says(&error, "cut.zip");
}

TEST(pipes_and_oversized_files_are_refused_without_reading) {
    in_scratch("mkfifo pipe && truncate -s 3G huge");
    assert_refused("pipe", "pipe or a device");
    assert_refused("huge", "3221225472 bytes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(every_spelling_of_a_path_has_one_normal_form),
        scratch_test(a_miss_names_the_near_match_in_a_folder_and_in_an_archive),
        scratch_test(an_archive_may_hold_the_game_in_one_folder_and_follow_a_program),
        scratch_test(a_damaged_archive_is_refused_by_name),
        scratch_test(pipes_and_oversized_files_are_refused_without_reading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
