#include "platform/clock.h"

#include "platform/windows/win32.h"

#include <math.h>
#include <stdatomic.h>
#include <time.h>

enum { TIMER_HIGH_RESOLUTION = 2, UNITS_PER_SECOND = 10000000, LONGEST_WAIT_SECONDS = 3600 };

double clock_now(void) {
    LARGE_INTEGER count, frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

uint64_t clock_calendar_seconds(void) {
    return (uint64_t)time(NULL);
}

/* Before Windows 10 1803 there is only the plain timer, whose step SDL brings down to a millisecond. */
static HANDLE create_timer(void) {
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, TIMER_HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    return timer ? timer : CreateWaitableTimerW(NULL, FALSE, NULL);
}

/* A WakeSource is the handle of an event: Windows keeps handles within 32 bits. */
void clock_wait_until(double time, WakeSource wake) {
    static _Atomic(HANDLE) spare_timer; /* A thread that finds none, since another is waiting, makes one. */
    double seconds = fmin(time - clock_now(), LONGEST_WAIT_SECONDS);
    if (seconds <= 0) return;
    HANDLE timer = atomic_exchange(&spare_timer, NULL);
    if (!timer) timer = create_timer();
    HANDLE handles[3] = {timer};
    DWORD count = 1;
    if (win32_interruption) handles[count++] = win32_interruption;
    if (wake != WAKE_NEVER) handles[count++] = LongToHandle(wake);
    LARGE_INTEGER due = {.QuadPart = -(LONGLONG)ceil(seconds * UNITS_PER_SECOND)};
    if (!timer || !SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE) ||
        WaitForMultipleObjects(count, handles, FALSE, INFINITE) == WAIT_FAILED)
        Sleep((DWORD)ceil(seconds * 1000));
    timer = atomic_exchange(&spare_timer, timer);
    if (timer) CloseHandle(timer);
}
