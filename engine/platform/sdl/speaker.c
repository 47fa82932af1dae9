#include "platform/speaker.h"

#include "platform/quiet.h"
#include "platform/sdl/sdl_mixer.h"

#include <SDL.h>
#include <stdio.h>

enum { BUFFER_FRAMES = 512 };

static bool is_open, headless, warned;

static void warn_silent(const char *cause) {
    if (!warned) fprintf(stderr, "enginejs: %s; the game runs without sound\n", cause);
    warned = true;
}

/* SDL goes on mixing for a device that is gone, so nothing but the warning is needed. It also reports
 * the devices that are not open, as device 0. */
static int watch_for_loss(void *unused, SDL_Event *event) {
    (void)unused;
    if (event->type == SDL_AUDIODEVICEREMOVED && event->adevice.which != 0)
        warn_silent("the sound device was lost");
    return 0;
}

void speaker_go_headless(void) {
    headless = true;
}

static bool start_mixer(int rate) {
    int saved = quiet_begin(stderr);
    bool started = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    bool opened = started && mix.OpenAudioDevice(rate, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL, 0) == 0;
    if (started && !opened) SDL_QuitSubSystem(SDL_INIT_AUDIO);
    quiet_end(stderr, saved);
    return opened;
}

static void fill(void *source, Uint8 *stream, int size) {
    ((SpeakerSource *)source)((int16_t *)(void *)stream, (size_t)size / (2 * sizeof(int16_t)));
}

bool speaker_open(int rate, SpeakerSource *source, Error *error) {
    if (is_open || headless) return true;
    if (!sdl_mixer_load(error)) return false;
    if (!start_mixer(rate)) {
        SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
        if (!start_mixer(rate)) return error_set(error, "sound cannot be started: %s", SDL_GetError());
        warn_silent("no sound device could be opened");
    }
    SDL_AddEventWatch(watch_for_loss, NULL);
    mix.SetPostMix(fill, (void *)source);
    is_open = true;
    return true;
}

void speaker_keep_up(void) {}

void speaker_close(void) {
    if (!is_open) return;
    is_open = false;
    SDL_DelEventWatch(watch_for_loss, NULL);
    mix.CloseAudio();
    mix.Quit();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}
