#define _XOPEN_SOURCE 700
#include "platform/process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* Otherwise the next file to be opened would take a closed standard stream's descriptor, and receive what is
 * printed. */
static void fill_closed_streams(void) {
    int spare = 0;
    while ((spare = open("/dev/null", O_RDWR)) >= 0 && spare <= STDERR_FILENO) continue;
    if (spare >= 0) close(spare);
}

static void do_nothing(int number) {
    (void)number;
}

char **process_begin(char **words) {
    fill_closed_streams();
    /* A write past the limit on a file's size now fails, instead of ending the process. Unlike SIG_IGN, a
     * handler is not passed on to the programs that a game starts. */
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = do_nothing, .sa_flags = SA_RESTART}, NULL);
    setvbuf(stdout, NULL, _IOLBF, 0);
    return words;
}

void process_end(__attribute__((unused)) int status) {}

void process_exit_now(int status) {
    _Exit(status);
}
