#include "scratch.h"

#include <zip.h>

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

static void assert_right_or_reported(const char *path, const char *text) {
    FileData data = {0};
    Error error;
    assert_true(files_exists(path));
    if (files_read(path, &data, &error))
        assert_string_equal(data.bytes, text);
    else
        assert_says(&error, "flipped.zip', '");
    free(data.bytes);
}

static void check_with_each_byte_damaged(const char *name) {
    FileData whole;
    assert_true(filesystem_read(scratch_path(name), FILE_SIZE_LIMIT, &whole, &(Error){0}));
    FILE *copy = fopen(scratch_path("flipped.zip"), "wb");
    assert_non_null(copy);
    size_t mounted = 0;
    for (size_t i = 0; i < whole.size * 2; i++) {
        int flip = i % 2 ? 1 : 0x88;
        whole.bytes[i / 2] = (char)(whole.bytes[i / 2] ^ flip);
        assert_true(fseek(copy, 0, SEEK_SET) == 0 && fwrite(whole.bytes, whole.size, 1, copy) &&
                    !fflush(copy));
        whole.bytes[i / 2] = (char)(whole.bytes[i / 2] ^ flip);
        if (!files_mount_archive(scratch_path("flipped.zip"), &(Error){0})) continue;
        mounted++;
        assert_right_or_reported("lib/a.lua", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab");
        assert_right_or_reported("main.lua", "main");
        assert_right_or_reported("año", "");
    }
    assert_in_range(mounted, whole.size / 2, whole.size * 2 - 1);
    fclose(copy);
    free(whole.bytes);
}

TEST(no_damaged_byte_of_an_archive_changes_or_hides_a_file) {
    in_scratch("mkdir -p g/lib && printf aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab > g/lib/a.lua && printf main > "
               "g/main.lua &&"
               "touch g/año && zip -qXr folder.zip g && cd g && zip -qXr0 ../stored.zip . &&"
               "zip -qXr -fz ../zip64.zip . && (echo a program; zip -qXr - . | cat) > ../streamed.zip");
    const char *names[] = {"folder.zip", "stored.zip", "zip64.zip", "streamed.zip"};
    for (size_t i = 0; i < COUNT_OF(names); i++) check_with_each_byte_damaged(names[i]);
}

TEST(names_are_read_as_utf8_or_else_as_cp437) {
    in_scratch("printf 1 > año && printf 2 > \"$(printf 'ni\\244o')\" && LC_ALL=C zip -q names.zip a*o ni*");
    mount_archive("names.zip");
    assert_reads("año", "1");
    assert_reads("niño", "2");
}

TEST(an_entry_that_cannot_be_unpacked_is_refused) {
    in_scratch("seq 1000 | tee a > b && ln -s a c && zip -qP word odd.zip a && zip -qyZ bzip2 odd.zip b c");
    mount_archive("odd.zip");
    assert_refused("a", "encrypted");
    assert_refused("b", "neither stored nor deflated");
    assert_refused("c", "a link");
}

TEST(a_large_entry_is_read_whole_from_zip64_after_a_program) {
    in_scratch("seq 200000 > a && zip -q -fz a.zip a && cat /bin/sh a.zip > packed");
    FileData plain;
    assert_true(files_read("a", &plain, &(Error){0}));
    mount_archive("packed");
    assert_reads("a", plain.bytes);
    free(plain.bytes);
}

/* Writes over the directory's first record. */
static void alter_record(const char *name, size_t offset, const char *bytes, size_t size) {
    FileData whole;
    assert_true(filesystem_read(scratch_path(name), FILE_SIZE_LIMIT, &whole, &(Error){0}));
    size_t at = 0;
    while (memcmp(whole.bytes + at, "PK\1\2", 4) != 0) at++;
    free(whole.bytes);
    FILE *file = fopen(scratch_path(name), "r+b");
    assert_true(file && fseek(file, (long)(at + offset), SEEK_SET) == 0 && fwrite(bytes, size, 1, file));
    fclose(file);
}

static bool libzip_opens(const char *name, int flags) {
    zip_t *zip = zip_open(scratch_path(name), ZIP_RDONLY | flags, NULL);
    if (zip) zip_discard(zip);
    return zip != NULL;
}

/* The reasons for assets/zip_headers.h. */
TEST(libzip_alone_neither_follows_a_program_nor_tells_a_damaged_name) {
    in_scratch("seq 99 > main.lua && zip -q a.zip main.lua && cat /bin/sh a.zip > appended &&"
               "zip -q - main.lua | cat > streamed.zip && cp a.zip b.zip");
    alter_record("b.zip", 46, "p", 1);
    assert_false(libzip_opens("appended", 0));
    mount_archive("appended");
    assert_false(libzip_opens("streamed.zip", ZIP_CHECKCONS));
    mount_archive("streamed.zip");
    assert_true(libzip_opens("b.zip", 0));
    mount_archive("b.zip");
    assert_refused("main.lua", "different names");
}

TEST(a_record_whose_checksum_and_sizes_are_zeroed_is_no_empty_file) {
    in_scratch("printf text > main.lua && zip -q a.zip main.lua");
    alter_record("a.zip", 16, (char[12]){0}, 12);
    mount_archive("a.zip");
    assert_refused("main.lua", "different checksums");
}

TEST(a_header_is_found_by_its_zip64_offset) {
    in_scratch("printf text > a && zip -qX -fz a.zip a");
    /* The record's one ZIP64 number, after its name and the field's own four bytes, was the size. */
    alter_record("a.zip", 24, "\4\0\0\0", 4);
    alter_record("a.zip", 42, "\xff\xff\xff\xff", 4);
    alter_record("a.zip", 46 + 1 + 4, (char[8]){0}, 8);
    mount_archive("a.zip");
    assert_reads("a", "text");
}

TEST(backslashes_part_folders_in_an_archive_from_windows) {
    in_scratch("printf text > 'lib\\a' && zip -q a.zip lib*a && touch main.lua && zip -q a.zip main.lua");
    alter_record("a.zip", 5, (char[]){ZIP_OPSYS_DOS}, 1);
    mount_archive("a.zip");
    assert_reads("lib/a", "text");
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
        scratch_test(no_damaged_byte_of_an_archive_changes_or_hides_a_file),
        scratch_test(names_are_read_as_utf8_or_else_as_cp437),
        scratch_test(an_entry_that_cannot_be_unpacked_is_refused),
        scratch_test(a_large_entry_is_read_whole_from_zip64_after_a_program),
        scratch_test(libzip_alone_neither_follows_a_program_nor_tells_a_damaged_name),
        scratch_test(a_record_whose_checksum_and_sizes_are_zeroed_is_no_empty_file),
        scratch_test(a_header_is_found_by_its_zip64_offset),
        scratch_test(backslashes_part_folders_in_an_archive_from_windows),
        scratch_test(pipes_and_oversized_files_are_refused_without_reading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
