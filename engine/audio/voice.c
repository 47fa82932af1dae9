#include "audio/voice.h"

#include "base/maths.h"

#include <SDL.h>

enum { WINDOW = 1024 };

static bool is_paused(const Cue *cue) {
    return cue->bus.paused && !cue->ignores_pause;
}

static Stereo gain_of(const Cue *cue) {
    double volume = is_paused(cue) ? 0 : cue->tone.volume * cue->bus.volume;
    return (Stereo){(float)(volume * lesser(1, 1 - cue->tone.pan)),
                    (float)(volume * lesser(1, 1 + cue->tone.pan))};
}

Voice voice_start(Cue cue) {
    return (Voice){.cue = cue, .gain = gain_of(&cue)};
}

/* Takes whole rounds of the loop off the position, until it is less than `margin` frames past the end. */
static void drop_rounds(Voice *voice, uint64_t margin) {
    Timing timing = voice->cue.clip->timing;
    Position limit = (timing.loop_end + margin) << POSITION_BITS;
    Position round = (timing.loop_end - timing.loop_start) << POSITION_BITS;
    if (voice->cue.loops && voice->position >= limit)
        voice->position -= ((voice->position - limit) / round + 1) * round;
}

void voice_adjust(Voice *voice, Cue cue) {
    if (!cue.loops || cue.clip != voice->cue.clip) drop_rounds(voice, 0);
    voice->cue = cue;
}

/* Copies frames in the order in which they play, with silence before the start and after the end. */
static void gather(const Cue *cue, int64_t first, size_t count, float *left, float *right) {
    Timing timing = cue->clip->timing;
    int64_t start = (int64_t)timing.loop_start, end = (int64_t)(cue->loops ? timing.loop_end : timing.length);
    for (size_t done = 0; done < count;) {
        int64_t at = first + (int64_t)done;
        if (cue->loops && at >= end) at = start + (at - start) % (end - start);
        if (at < 0 || at >= end) {
            left[done] = right[done] = 0;
            done++;
            continue;
        }
        const Frame *frames = cue->clip->frames + at;
        size_t run = SDL_min(count - done, (size_t)(end - at));
        for (size_t i = 0; i < run; i++) left[done + i] = frames[i].left, right[done + i] = frames[i].right;
        done += run;
    }
}

static void read_clip(const Cue *cue, Position position, Position stride, Stereo *results, size_t count) {
    size_t reach = resampler_reach(stride);
    uint64_t most = ((Position)(WINDOW - 2 * reach - 2) << POSITION_BITS) / stride + 1;
    for (size_t done = 0; done < count;) {
        size_t size = (size_t)SDL_min(count - done, most);
        Position first = ((Position)reach << POSITION_BITS) + (uint32_t)position;
        size_t needed = (size_t)((first + (size - 1) * stride) >> POSITION_BITS) + reach + 1;
        float left[WINDOW], right[WINDOW];
        gather(cue, (int64_t)(position >> POSITION_BITS) - (int64_t)reach, needed, left, right);
        resample(left, cue->clip->is_mono ? left : right, first, stride, results + done, size);
        position += size * stride;
        done += size;
    }
}

bool voice_add(Voice *voice, Stereo *block, size_t count) {
    const Cue *cue = &voice->cue;
    Stereo gain = voice->gain, goal = voice->stopping ? (Stereo){0, 0} : gain_of(cue);
    bool is_silent = gain.left + gain.right + goal.left + goal.right == 0;
    if (is_silent && is_paused(cue)) return !voice->stopping;
    Position stride = resampler_stride(cue->tone.pitch * cue->clip->timing.rate / MIX_RATE);
    if (!is_silent) {
        Stereo sound[BLOCK_FRAMES];
        read_clip(cue, voice->position, stride, sound, count);
        Stereo slope = {(goal.left - gain.left) / (float)count, (goal.right - gain.right) / (float)count};
        for (size_t i = 0; i < count; i++) {
            gain = (Stereo){gain.left + slope.left, gain.right + slope.right};
            block[i].left += gain.left * sound[i].left;
            block[i].right += gain.right * sound[i].right;
        }
    }
    voice->gain = goal;
    voice->position += count * stride;
    drop_rounds(voice, REACH_LIMIT);
    return !voice->stopping && (cue->loops || voice->position < cue->clip->timing.length << POSITION_BITS);
}
