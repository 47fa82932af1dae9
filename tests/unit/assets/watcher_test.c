/* The watcher is given a time of the test's own, so no test waits. */
#define _GNU_SOURCE
#include "scratch.h"

#include "assets/watcher.h"

#include <fcntl.h>
#include <math.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define TICK 0.01

static Watcher *watcher;
static double now;

/* These three take the place of the C library's, to play systems that this one is not. */
static struct Pretence {
    bool no_inotify, no_watches_left;
    time_t stopped_time; /* Every file's. */
} pretence;
static size_t stats;

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
int inotify_init1(int flags) {
    return pretence.no_inotify ? (errno = EMFILE, -1) : (int)syscall(SYS_inotify_init1, flags);
}

int inotify_add_watch(int descriptor, const char *path, uint32_t mask) {
    if (pretence.no_watches_left) return errno = ENOSPC, -1;
    return (int)syscall(SYS_inotify_add_watch, descriptor, path, mask);
}

int stat(const char *restrict path, struct stat *restrict status) {
    stats++;
    int result = fstatat(AT_FDCWD, path, status, 0);
    if (pretence.stopped_time)
        status->st_mtim = status->st_ctim = (struct timespec){pretence.stopped_time, 0};
    return result;
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

static void start(bool use_events) {
    watcher = watcher_create(use_events);
    now = clock_now();
}

static int stop(void **state) {
    watcher_destroy(watcher);
    pretence = (struct Pretence){0};
    return scratch_close(state);
}

static void watch(const char *path) {
    watcher_add(watcher, path, true);
}

/* Polls for up to that long. Returns the first batch of changes, sorted, each followed by a space. */
static const char *taken_within(double seconds) {
    static char text[256];
    FileNames names = {0};
    for (long ticks = lround(seconds / TICK); ticks > 0 && !names.count; ticks--) {
        now += TICK;
        if (watcher_poll(watcher, now) > now) continue;
        for (const char *path = NULL; (path = watcher_take_change(watcher));)
            *array_push(&names) = strdup(path);
    }
    file_names_sort(&names);
    size_t size = 0;
    text[0] = '\0';
    for (size_t i = 0; i < names.count && size < sizeof text; i++)
        size += (size_t)snprintf(text + size, sizeof text - size, "%s ", names.items[i]);
    file_names_free(&names);
    return text;
}

/* Too soon for anything but an event. */
#define assert_taken_at_once(paths) assert_string_equal(taken_within(2 * TICK), paths)
#define assert_taken(paths) assert_string_equal(taken_within(5), paths)

static void append(FILE *file) {
    assert_true(fputs("more", file) >= 0 && fflush(file) == 0);
}

static void save(const char *path) {
    FILE *file = fopen(scratch_path(path), "a");
    append(file);
    fclose(file);
}

static int folders_watched(void) {
    char line[512];
    snprintf(line, sizeof line, "/proc/self/fdinfo/%d", watcher_wake_source(watcher));
    FILE *info = fopen(line, "r");
    int count = 0;
    while (fgets(line, sizeof line, info)) count += strstr(line, "inotify wd:") != NULL;
    fclose(info);
    return count;
}

TEST(a_removed_file_is_forgotten_with_its_folder_unless_it_is_permanent) {
    in_scratch("mkdir room && touch kept gone room/alone");
    start(true);
    const char *names[] = {"kept", "gone", "room/alone"};
    for (size_t i = 0; i < COUNT_OF(names); i++) watcher_add(watcher, names[i], false);
    watch("kept");
    assert_int_equal(folders_watched(), 2);
    in_scratch("touch kept gone room/alone");
    watcher_poll(watcher, now);
    for (size_t i = 0; i < COUNT_OF(names); i++) watcher_remove(watcher, names[i]);
    assert_int_equal(folders_watched(), 1);
    assert_taken_at_once("kept ");
    assert_taken("");
}

static void try_every_way_to_save(double seconds) {
    static const char *const ways[] = {
        "echo 22 > lib/a",
        "echo 3 > new && mv new lib/a",
        "rm lib/a && echo 444 > lib/a",
        "touch -m -d 2001-01-01 lib/a",
        "rm -r lib",
        "mkdir lib && echo 5 > lib/a",
        "mkdir other && echo 6 > other/a && ln -sf ../other/a lib/a",
        "echo 77 > other/a",
    };
    in_scratch("mkdir lib && echo 1 > lib/a && touch b");
    watch("lib/a");
    watch("b");
    watch("missing/c");
    assert_taken("");
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        in_scratch(ways[i]);
        assert_string_equal(taken_within(seconds), "lib/a ");
        assert_taken("");
    }
}

TEST(events_tell_of_every_kind_of_save_at_once) {
    start(true);
    try_every_way_to_save(2 * TICK);
}

TEST(every_kind_of_save_is_found_without_events) {
    start(false);
    assert_int_equal(watcher_wake_source(watcher), WAKE_NEVER);
    try_every_way_to_save(1);
}

TEST(every_kind_of_save_is_found_when_inotify_is_refused) {
    pretence.no_inotify = true;
    start(true);
    assert_int_equal(watcher_wake_source(watcher), WAKE_NEVER);
    try_every_way_to_save(1);
}

TEST(every_kind_of_save_is_found_when_no_watches_are_left) {
    pretence.no_watches_left = true;
    start(true);
    try_every_way_to_save(1);
    assert_int_equal(folders_watched(), 0);
}

TEST(a_file_that_stays_open_is_taken_when_its_writer_rests_and_not_again_on_closing) {
    start(true);
    watch("a");
    FILE *file = fopen(scratch_path("a"), "w");
    for (int i = 0; i < 5; i++) {
        append(file);
        assert_string_equal(taken_within(WATCHER_OPEN_SECONDS - 2 * TICK), "");
    }
    assert_string_equal(taken_within(5 * TICK), "a ");
    fclose(file);
    assert_taken("");
}

TEST(closing_ends_the_wait_for_a_writer_and_touching_does_not) {
    start(true);
    watch("a");
    FILE *file = fopen(scratch_path("a"), "w");
    append(file);
    in_scratch("chmod 600 a");
    assert_string_equal(taken_within(0.2), "");
    fclose(file);
    assert_taken_at_once("a ");
}

TEST(a_time_of_modification_that_is_set_without_opening_the_file_is_a_save) {
    in_scratch("touch a b");
    start(true);
    watch("a");
    watch("b");
    assert_int_equal(utimensat(AT_FDCWD, scratch_path("a"), (struct timespec[]){{0, UTIME_OMIT}, {9, 0}}, 0),
                     0);
    assert_taken("a ");
    save("b");
    assert_taken_at_once("b ");
}

static void write_one_file_all_the_time(bool use_events) {
    start(use_events);
    watch("log");
    watch("a");
    FILE *log = fopen(scratch_path("log"), "w");
    int times_taken = 0;
    for (int tick = 0; tick < 400; tick++) {
        append(log);
        if (tick == 100) save("a");
        const char *taken = taken_within(TICK);
        if (*taken) assert_string_equal(taken, "a ");
        times_taken += *taken != '\0';
        if (use_events && tick == 101) assert_int_equal(times_taken, 1);
    }
    assert_int_equal(times_taken, 1);
    assert_taken("log ");
    fclose(log);
}

TEST(a_file_that_is_written_all_the_time_holds_up_no_other) {
    write_one_file_all_the_time(true);
}

TEST(nor_does_it_without_events) {
    write_one_file_all_the_time(false);
}

TEST(files_that_are_saved_together_are_taken_together) {
    start(true);
    watch("a");
    watch("b");
    save("a");
    FILE *slow = fopen(scratch_path("b"), "w");
    append(slow);
    assert_string_equal(taken_within(0.1), "");
    fclose(slow);
    assert_taken_at_once("a b ");
}

static void save_twice_in_one_tick(bool use_events) {
    pretence.stopped_time = time(NULL) + 60;
    in_scratch("echo 1 > a");
    start(use_events);
    watch("a");
    in_scratch("echo 2 > a");
    assert_taken("a ");
    in_scratch("echo 3 > a");
    assert_taken("a ");
    assert_taken("");
}

TEST(saves_of_one_size_within_a_tick_of_the_file_systems_clock_are_told_apart) {
    save_twice_in_one_tick(true);
}

TEST(so_they_are_without_events) {
    save_twice_in_one_tick(false);
}

TEST(events_come_from_a_folder_that_was_swapped_in) {
    in_scratch("mkdir -p art/deep new/deep && echo 1 > art/deep/a && echo 2 > new/deep/a");
    start(true);
    watch("art/deep/a");
    in_scratch("mv art old && mv new art");
    assert_taken("art/deep/a ");
    save("old/deep/a");
    assert_taken("");
    save("art/deep/a");
    assert_taken_at_once("art/deep/a ");
    assert_int_equal(folders_watched(), 1);
}

static void mount_game(const char *folder) {
    assert_true(files_mount_folder(scratch_path(folder), &(Error){0}));
    start(true);
    watch("a");
}

TEST(the_games_folder_is_followed_wherever_it_goes) {
    in_scratch("mkdir -p work/game far/away && echo 1 > work/game/a");
    mount_game("work/game");
    static const char *const moves[][2] = {
        {"mv work play && mkdir -p work/game && echo 2 > work/game/a", "play/game"},
        {"mv play/game play/toy", "play/toy"},
        {"mv play far/away && ln -s far/away/play play && mv far near", "near/away/play/toy"},
    };
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        in_scratch(moves[i][0]);
        assert_taken("");
        assert_string_equal(files_origin(), scratch_path(moves[i][1]));
        char path[64];
        snprintf(path, sizeof path, "%s/a", moves[i][1]);
        save(path);
        assert_taken_at_once("a ");
    }
}

TEST(a_new_folder_at_the_games_path_takes_over_once_the_old_is_deleted) {
    in_scratch("mkdir game new && echo 1 > game/a && echo 2 > new/a");
    mount_game("game");
    in_scratch("mv game old && mv new game");
    assert_taken("");
    in_scratch("rm -r old");
    assert_taken("a ");
    assert_string_equal(files_origin(), scratch_path("game"));
    save("game/a");
    assert_taken_at_once("a ");
}

TEST(a_save_is_found_though_its_event_was_lost_in_a_flood) {
    in_scratch("touch a x y");
    start(true);
    watch("a");
    FILE *limit = fopen("/proc/sys/fs/inotify/max_queued_events", "r");
    char text[32];
    long count = strtol(fgets(text, sizeof text, limit), NULL, 10);
    fclose(limit);
    for (long i = 0; i <= count; i++) chmod(scratch_path(i % 2 ? "x" : "y"), 0600);
    save("a");
    assert_taken("a ");
}

enum { MANY = 10000 };

static void watch_many(void) {
    for (int i = 0; i < MANY; i++) {
        char path[32];
        snprintf(path, sizeof path, "room%d", i);
        watch(path);
    }
}

static size_t looks_in_a_second(void) {
    stats = 0;
    assert_string_equal(taken_within(1), "");
    return stats;
}

TEST(many_files_are_looked_at_a_few_at_a_time) {
    start(false);
    watch_many();
    stats = 0;
    watcher_poll(watcher, now += 60);
    assert_in_range(stats, 1, MANY - 1);
    save("room9999");
    assert_string_equal(taken_within(60), "room9999 ");
}

/* A write through a hard link in another folder sends this one no event. */
TEST(looking_is_slow_while_events_come_and_quick_once_one_has_not) {
    in_scratch("mkdir elsewhere && touch room0 && ln room0 elsewhere/link");
    start(true);
    watch_many();
    looks_in_a_second();
    size_t relying = looks_in_a_second();
    save("elsewhere/link");
    assert_string_equal(taken_within(1000), "room0 ");
    assert_string_equal(taken_within(10), "");
    assert_true(looks_in_a_second() > 2 * relying);
}

#define watcher_test(name) cmocka_unit_test_setup_teardown(name, scratch_open, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        watcher_test(a_removed_file_is_forgotten_with_its_folder_unless_it_is_permanent),
        watcher_test(events_tell_of_every_kind_of_save_at_once),
        watcher_test(every_kind_of_save_is_found_without_events),
        watcher_test(every_kind_of_save_is_found_when_inotify_is_refused),
        watcher_test(every_kind_of_save_is_found_when_no_watches_are_left),
        watcher_test(a_file_that_stays_open_is_taken_when_its_writer_rests_and_not_again_on_closing),
        watcher_test(closing_ends_the_wait_for_a_writer_and_touching_does_not),
        watcher_test(a_time_of_modification_that_is_set_without_opening_the_file_is_a_save),
        watcher_test(a_file_that_is_written_all_the_time_holds_up_no_other),
        watcher_test(nor_does_it_without_events),
        watcher_test(files_that_are_saved_together_are_taken_together),
        watcher_test(saves_of_one_size_within_a_tick_of_the_file_systems_clock_are_told_apart),
        watcher_test(so_they_are_without_events),
        watcher_test(events_come_from_a_folder_that_was_swapped_in),
        watcher_test(the_games_folder_is_followed_wherever_it_goes),
        watcher_test(a_new_folder_at_the_games_path_takes_over_once_the_old_is_deleted),
        watcher_test(a_save_is_found_though_its_event_was_lost_in_a_flood),
        watcher_test(many_files_are_looked_at_a_few_at_a_time),
        watcher_test(looking_is_slow_while_events_come_and_quick_once_one_has_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
