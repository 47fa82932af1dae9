#include "platform/parallel.h"

#include "platform/clock.h"
#include "platform/processors.h"
#include "platform/workers.h"

#include <SDL.h>
#include <assert.h>
#include <math.h>
#include <stdatomic.h>

/* A thread that has waited this many turns gives up its core, which the one that it waits for may need. */
enum { SPIN_LIMIT = 1 << 14, THREAD_LIMIT = 4 };

/* Taking a range costs about as much as a few items. Several for each thread even out their speeds. */
enum { LEAST_RANGE = 128, RANGE_LIMIT = 16 };

/* Of every so many rounds, a few go the way that has been faster, and then as many go the other way. */
enum { TRIAL_PERIOD = 64, TRIAL_ROUNDS = 3 };

/* Sharing keeps another core busy, so it must take at most this share of the time. */
#define LEAST_GAIN 0.95

static struct {
    unsigned count;
    bool prefers_sharing, is_under_way, is_shared;
    double began;
    double shortest[2]; /* In seconds, of the latest rounds that were not shared, and that were. */
    double ratio;       /* Of the second to the first, smoothed. */
} rounds = {.prefers_sharing = true, .ratio = LEAST_GAIN};

static bool should_share(void) {
    unsigned place = rounds.count++ % TRIAL_PERIOD;
    if (place == TRIAL_ROUNDS) rounds.shortest[0] = rounds.shortest[1] = INFINITY;
    if (place == 3 * TRIAL_ROUNDS && rounds.shortest[0] > 0) {
        rounds.ratio = (rounds.ratio + rounds.shortest[1] / rounds.shortest[0]) / 2;
        rounds.prefers_sharing = rounds.ratio < LEAST_GAIN;
    }
    return rounds.prefers_sharing != (place >= 2 * TRIAL_ROUNDS && place < 3 * TRIAL_ROUNDS);
}

/* Each atomic has a cache line of its own. */
static struct {
    /* The tasks that are left: the first in the upper half, and the end in the lower. The main thread takes
     * them from the front and the others from the back, so that each mostly meets the same data again. */
    _Alignas(64) atomic_uint left;
    atomic_bool is_open;
    void (*run)(void *context, size_t task);
    void *context;
    _Alignas(64) atomic_uint ended_by_others;
    _Alignas(64) Workers *workers;
    WorkStage helping;
} loop;

static bool take_task(bool from_front, size_t *task) {
    unsigned left = atomic_load(&loop.left);
    while (left >> 16 < (left & 0xffff)) {
        *task = from_front ? left >> 16 : (left & 0xffff) - 1;
        if (atomic_compare_exchange_weak(&loop.left, &left, from_front ? left + 0x10000 : left - 1))
            return true;
    }
    return false;
}

static void wait_a_turn(unsigned *turns) {
    SDL_CPUPauseInstruction();
    if (++*turns % SPIN_LIMIT == 0) SDL_Delay(0);
}

static void help(__attribute__((unused)) void *context, __attribute__((unused)) size_t number,
                 __attribute__((unused)) int thread) {
    for (unsigned turns = 0; atomic_load(&loop.is_open); wait_a_turn(&turns))
        for (size_t task = 0; take_task(false, &task); turns = 0) {
            loop.run(loop.context, task);
            atomic_fetch_add(&loop.ended_by_others, 1);
        }
}

/* The last helpers are collected only here, when they have long since left. */
void parallel_begin(void) {
    rounds.is_under_way = true;
    rounds.is_shared = should_share();
    rounds.began = clock_now();
    if (!rounds.is_shared) return;
    if (!loop.workers) {
        int threads = SDL_min(useful_thread_count(), THREAD_LIMIT);
        loop.workers = workers_create(threads);
        loop.helping = (WorkStage){help, (size_t)threads - 1};
    }
    if (loop.helping.task_count == 0) return;
    workers_finish(loop.workers);
    atomic_store(&loop.is_open, true);
    workers_start(loop.workers, &loop.helping, 1, NULL);
}

void parallel_end(void) {
    if (!rounds.is_under_way) return;
    rounds.is_under_way = false;
    atomic_store(&loop.is_open, false);
    double seconds = clock_now() - rounds.began;
    rounds.shortest[rounds.is_shared] = SDL_min(rounds.shortest[rounds.is_shared], seconds);
}

bool parallel_is_sharing(void) {
    return atomic_load(&loop.is_open);
}

void parallel_for(size_t count, void (*run)(void *context, size_t task), void *context) {
    assert(count <= PARALLEL_TASK_LIMIT);
    if (count < 2 || !parallel_is_sharing()) {
        for (size_t task = 0; task < count; task++) run(context, task);
        return;
    }
    loop.run = run;
    loop.context = context;
    atomic_store(&loop.ended_by_others, 0);
    atomic_store(&loop.left, (unsigned)count);
    for (size_t task = 0; take_task(true, &task); count--) run(context, task);
    for (unsigned turns = 0; atomic_load(&loop.ended_by_others) < count;) wait_a_turn(&turns);
}

typedef struct Ranges {
    size_t count, tasks;
    RangeWork *work;
    void *context;
    atomic_uint flags;
} Ranges;

static void run_range(void *context, size_t task) {
    Ranges *ranges = context;
    size_t size = ranges->count / ranges->tasks, first = task * size;
    unsigned flags =
        ranges->work(ranges->context, first, task + 1 < ranges->tasks ? first + size : ranges->count);
    if (flags) atomic_fetch_or(&ranges->flags, flags);
}

unsigned parallel_ranges(size_t count, RangeWork *work, void *context) {
    if (count < (size_t)2 * LEAST_RANGE || !parallel_is_sharing()) return work(context, 0, count);
    Ranges ranges = {count, SDL_min(count / LEAST_RANGE, RANGE_LIMIT), work, context, 0};
    parallel_for(ranges.tasks, run_range, &ranges);
    return atomic_load(&ranges.flags);
}
