#include "platform/speaker.h"

#include "platform/web/browser.h"

enum { BLOCK_FRAMES = 1024 };

static SpeakerSource *playing;
static bool headless;

const int16_t *browser_mix(void) {
    static int16_t samples[2 * BLOCK_FRAMES];
    playing(samples, BLOCK_FRAMES);
    return samples;
}

void speaker_go_headless(void) {
    headless = true;
}

bool speaker_open(int rate, SpeakerSource *source, Error *error) {
    (void)error;
    if (!playing && !headless) browser_open_speaker(rate, BLOCK_FRAMES);
    playing = source;
    return true;
}

void speaker_keep_up(void) {
    if (playing && !headless) browser_fill_speaker();
}

void speaker_close(void) {
    if (playing) browser_close_speaker();
    playing = NULL;
}
