#include "scratch.h"

#include "platform/watcher.h"

static int folders_watched(const Watcher *watcher) {
    char line[512];
    snprintf(line, sizeof line, "/proc/self/fdinfo/%d", watcher_descriptor(watcher));
    FILE *info = fopen(line, "r");
    int count = 0;
    while (fgets(line, sizeof line, info)) count += strstr(line, "inotify wd:") != NULL;
    fclose(info);
    return count;
}

TEST(a_removed_file_is_forgotten_with_its_folder_unless_it_is_permanent) {
    in_scratch("mkdir room && touch kept gone room/alone");
    Watcher *watcher = watcher_create(&(Error){0});
    const char *names[] = {"kept", "gone", "room/alone"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        watcher_add(watcher, scratch_path(names[i]), names[i], false);
    watcher_add(watcher, scratch_path("kept"), "kept", true);
    assert_int_equal(folders_watched(watcher), 2);
    for (size_t i = 0; i < COUNT_OF(names); i++) watcher_remove(watcher, names[i]);
    assert_int_equal(folders_watched(watcher), 1);
    in_scratch("touch kept gone room/alone");
    watcher_poll(watcher);
    assert_string_equal(watcher_take_change(watcher), "kept");
    assert_null(watcher_take_change(watcher));
    watcher_destroy(watcher);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_removed_file_is_forgotten_with_its_folder_unless_it_is_permanent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
