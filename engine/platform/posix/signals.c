#define _XOPEN_SOURCE 700
#include "platform/signals.h"

#include <signal.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

static volatile sig_atomic_t termination;

static void handle_termination(int number) {
    termination = number;
}

void signals_catch_termination(void) {
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        struct sigaction action;
        sigaction(numbers[i], NULL, &action);
        bool is_pipe = numbers[i] == SIGPIPE;
        if (action.sa_handler == SIG_IGN && (numbers[i] == SIGHUP || is_pipe)) continue; /* As under nohup. */
        action =
            (struct sigaction){.sa_handler = handle_termination, .sa_flags = is_pipe ? 0 : (int)SA_RESETHAND};
        sigaction(numbers[i], &action, NULL);
    }
}

int signals_termination(void) {
    return termination;
}

static void (*volatile on_tick)(void);

static void handle_tick(int number) {
    (void)number;
    on_tick();
}

void signals_tick_while_busy(double seconds, void (*tick)(void)) {
    if (on_tick) return;
    on_tick = tick;
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = handle_tick, .sa_flags = SA_RESTART}, NULL);
    signals_start_busy_timer(seconds);
}

void signals_exit_now(const char *message) {
    ssize_t written = write(STDERR_FILENO, message, strlen(message));
    (void)written;
    _exit(1);
}
