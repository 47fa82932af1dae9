#include "scratch.h"

#include <SDL.h>
#include <unistd.h>

/* What the engine says when SDL reports that a device has gone. */
static const char *warning_after_removal_of(SDL_AudioDeviceID device) {
    static char said[128];
    FILE *log = tmpfile();
    int saved = dup(STDERR_FILENO);
    dup2(fileno(log), STDERR_FILENO);
    SDL_PushEvent(&(SDL_Event){.adevice = {.type = SDL_AUDIODEVICEREMOVED, .which = device}});
    dup2(saved, STDERR_FILENO);
    close(saved);
    rewind(log);
    said[fread(said, 1, sizeof said - 1, log)] = '\0';
    fclose(log);
    return said;
}

static void silence(int16_t *samples, size_t frames) {
    memset(samples, 0, 2 * frames * sizeof *samples);
}

/* SDL gives 0 for a device that is not open, and numbers the open ones from 2. */
TEST(only_the_device_that_plays_is_reported_as_lost) {
    assert_true(speaker_open(44100, silence, &(Error){0}));
    assert_string_equal(warning_after_removal_of(0), "");
    assert_int_equal(SDL_GetAudioDeviceStatus(2), SDL_AUDIO_PLAYING);
    assert_non_null(strstr(warning_after_removal_of(2), "the sound device was lost"));
}

int main(void) {
    setenv("SDL_AUDIODRIVER", "dummy", true);
    const struct CMUnitTest tests[] = {scratch_test(only_the_device_that_plays_is_reported_as_lost)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
