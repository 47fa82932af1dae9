#include "scene/sound.h"

/* Never cleared, since a clone or a snapshot can bring a trigger back. */
static bool any_trigger_was_set;

const ObjectClass sound_class = {
    .size = sizeof(Sound),
    .state_end = offsetof(Sound, serial),
    .defaults = &(const Sound){.tone = {.volume = 1, .pitch = 1}},
    .asset = offsetof(Sound, clip),
};

void sound_set_trigger(Sound *sound, SoundTrigger trigger) {
    sound->trigger = (uint8_t)trigger;
    if (trigger != TRIGGER_NONE) any_trigger_was_set = true;
}

bool sound_triggers_possible(Store *store) {
    return any_trigger_was_set && store_count(store, &sound_class) > 0;
}
