/* A temporary folder, mounted as the game's, for the length of one test. Include this first. */
#pragma once

#define _XOPEN_SOURCE 700

#include "assets/cache.h"
#include "platform/speaker.h"
#include "unit.h"

#include <stdio.h>
#include <string.h>

static char scratch[64];

/* Runs a shell command in the folder. */
static inline void in_scratch(const char *command) {
    char line[1024];
    snprintf(line, sizeof line, "cd '%s' && %s", scratch, command);
    assert_int_equal(system(line), 0);
}

static inline const char *scratch_path(const char *name) {
    static char path[256];
    snprintf(path, sizeof path, "%s/%s", scratch, name);
    return path;
}

static inline int scratch_open(__attribute__((unused)) void **state) {
    snprintf(scratch, sizeof scratch, "/tmp/enginejs año XXXXXX");
    return mkdtemp(scratch) && files_mount_folder(scratch, &(Error){0}) ? 0 : 1;
}

static inline int scratch_close(__attribute__((unused)) void **state) {
    cache_free();
    speaker_close();
    files_unmount();
    in_scratch("rm -r \"$PWD\"");
    return 0;
}

#define scratch_test(name) cmocka_unit_test_setup_teardown(name, scratch_open, scratch_close)

static inline void assert_says(const Error *error, const char *text) {
    if (!strstr(error->message, text)) fail_msg("\"%s\" lacks \"%s\"", error->message, text);
}
