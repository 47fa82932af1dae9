#include "assets/preload.h"

#include "base/maths.h"
#include "base/memory.h"
#include "platform/clock.h"
#include "platform/processors.h"
#include "platform/thread.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* A thread is waited for this long after it starts, so that many small files go through in one step. */
static const double WORTH_WAITING = 0.002;

enum { SHARE_STEPS = 1000 };

/* A file is read, and then decoded. While there is a thread, only that touches `data` and `work`. */
static struct Job {
    const AssetKind *kind; /* NULL while there is no job. */
    char *path, *disk_path;
    FileStamp stamp;
    FileData data;
    void *work;
    Thread *thread;
    double thread_started;
    bool has_ended;
} job;

static atomic_int steps_done; /* Of the job, below SHARE_STEPS. */

static void read_from_disk(__attribute__((unused)) void *context) {
    job.has_ended = !filesystem_read(job.disk_path, FILE_SIZE_LIMIT, &job.data, &(Error){0});
}

static void decode_a_piece(void) {
    double share = job.kind->decoder->proceed(job.work);
    atomic_store(&steps_done, (int)(share * (SHARE_STEPS - 1)));
    job.has_ended = share >= 1;
}

static void decode_all(__attribute__((unused)) void *context) {
    while (!job.has_ended) decode_a_piece();
}

static bool start_thread(void (*run)(void *context)) {
    job.thread_started = clock_now();
    job.thread = useful_thread_count() > 1 ? thread_start(run, NULL) : NULL;
    return job.thread != NULL;
}

/* An archive is read here, since only the main thread may use it. */
static void begin_job(const AssetKind *kind, const char *path) {
    bool exists = files_exists(path);
    job = (struct Job){.kind = kind,
                       .path = memory_copy_string(path),
                       .disk_path = exists ? files_disk_path(path) : NULL,
                       .stamp = files_stamp(path)};
    atomic_store(&steps_done, 0);
    if (job.disk_path && start_thread(read_from_disk)) return;
    job.has_ended = !files_read(path, &job.data, &(Error){0});
}

/* Returns whether the job has ended. */
static bool work_until(double deadline) {
    do {
        if (job.thread) {
            double until = isinf(deadline) ? deadline : lesser(deadline, job.thread_started + WORTH_WAITING);
            if (!thread_finish(job.thread, until - clock_now())) return false;
            job.thread = NULL;
        } else if (!job.has_ended && !job.work) {
            job.work = job.kind->decoder->begin(job.path, &job.data);
            start_thread(decode_all);
        } else if (!job.has_ended) {
            decode_a_piece();
        }
        if (!job.thread && job.has_ended) return true;
    } while (clock_now() < deadline);
    return false;
}

static void end_job(void) {
    if (job.work) cache_adopt(job.kind, job.path, job.stamp, job.work);
    free(job.data.bytes);
    free(job.disk_path);
    free(job.path);
    job = (struct Job){.kind = NULL};
}

double preload_advance(const AssetKind *kind, const char *path, double deadline) {
    while (!cache_has(kind, path)) {
        if (!job.kind) begin_job(kind, path);
        bool is_own = job.kind == kind && strcmp(job.path, path) == 0;
        if (!work_until(deadline)) return is_own ? (double)atomic_load(&steps_done) / SHARE_STEPS : 0;
        end_job();
        if (is_own) break;
    }
    return 1;
}

void preload_finish(void) {
    for (bool has_ended = !job.kind; !has_ended;) has_ended = work_until(INFINITY);
    end_job();
}
