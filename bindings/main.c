#include "assets/archive.h"
#include "host/run.h"
#include "modules.h"
#include "platform/loop.h"
#include "platform/process.h"

/* A Lua error would not do: a script that catches it takes the file for absent, plays on as another game and
 * may save that. A recording needs no closing, since its file is whole at every moment. */
static _Noreturn void end_damaged_game(const Error *error) {
    fprintf(stderr, "enginejs: %s\n", error->message);
    fflush(NULL);
    process_exit_now(EXIT_FAILURE);
}

static Runtime *host;

static NextFrame frame(void) {
    return run_frame(host);
}

static int finish(void) {
    int status = run_finish(host);
    if (status == EXIT_SUCCESS && (fflush(stdout) != 0 || ferror(stdout))) {
        fputs("enginejs: the standard output could not be written\n", stderr);
        status = EXIT_FAILURE;
    }
    process_end(status);
    return status;
}

int main(__attribute__((unused)) int count, char **words) {
    words = process_begin(words);
    archive_on_bad_entry(end_damaged_game);
    host = run_start(&engine_api, words);
    return loop_run(frame, finish);
}
