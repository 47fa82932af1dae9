/* Windows has no signals. The console's events come on a thread of their own, and ticks from another. */
#include "platform/signals.h"

#include "platform/windows/signals.h"

#include "platform/process.h"
#include "platform/windows/win32.h"

#include <stdatomic.h>
#include <stdio.h>

enum { LOOKS_PER_TICK = 2 };

static atomic_int termination;

void signals_raise_termination(int number) {
    if (!win32_interruption) process_exit_now(128 + number);
    atomic_store(&termination, number);
    SetEvent(win32_interruption);
}

/* For a closing console Windows ends the process as soon as this returns, or else after five seconds. */
static BOOL WINAPI handle_console_event(DWORD event) {
    if (atomic_load(&termination)) return FALSE;
    bool is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
    signals_raise_termination(is_key ? UNIX_SIGINT : UNIX_SIGHUP);
    if (!is_key) Sleep(INFINITE);
    return TRUE;
}

void signals_catch_termination(void) {
    if (win32_interruption) return;
    win32_interruption = CreateEventW(NULL, TRUE, FALSE, NULL);
    if (win32_interruption) SetConsoleCtrlHandler(handle_console_event, TRUE);
}

int signals_termination(void) {
    return atomic_load(&termination);
}

static struct {
    HANDLE thread;
    double seconds;
    void (*tick)(void);
} busy;

static double seconds_computed(void) {
    FILETIME created, ended, kernel = {0}, user = {0};
    GetThreadTimes(busy.thread, &created, &ended, &kernel, &user);
    double high = (double)kernel.dwHighDateTime + user.dwHighDateTime;
    return (high * 0x1p32 + kernel.dwLowDateTime + user.dwLowDateTime) * 1e-7;
}

/* The busy thread stands still during a tick, as it does for a signal handler. SuspendThread only asks for
 * that; GetThreadContext waits for it. */
static DWORD WINAPI tick_while_busy(__attribute__((unused)) void *nothing) {
    for (double due = seconds_computed() + busy.seconds;;) {
        Sleep((DWORD)(busy.seconds * 1000 / LOOKS_PER_TICK));
        if (seconds_computed() < due || SuspendThread(busy.thread) == (DWORD)-1) continue;
        CONTEXT context = {.ContextFlags = CONTEXT_INTEGER};
        if (GetThreadContext(busy.thread, &context)) busy.tick();
        ResumeThread(busy.thread);
        due += busy.seconds;
    }
    return 0;
}

void signals_tick_while_busy(double seconds, void (*tick)(void)) {
    if (busy.tick) return;
    busy.seconds = seconds;
    busy.tick = tick;
    busy.thread = OpenThread(THREAD_ALL_ACCESS, FALSE, GetCurrentThreadId());
    HANDLE ticker = busy.thread ? CreateThread(NULL, 0, tick_while_busy, NULL, 0, NULL) : NULL;
    if (ticker) CloseHandle(ticker);
}

/* A message box needs locks that the busy thread may hold, so that runs on. */
void signals_exit_now(const char *message) {
    DWORD written = 0;
    WriteFile(GetStdHandle(STD_ERROR_HANDLE), message, (DWORD)strlen(message), &written, NULL);
    if (busy.thread) ResumeThread(busy.thread);
    process_exit_now(1);
}
