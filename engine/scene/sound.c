#include "scene/sound.h"

const ObjectClass sound_class = {
    .size = sizeof(Sound),
    .state_end = offsetof(Sound, serial),
    .defaults = &(const Sound){.tone = {.volume = 1, .pitch = 1}},
    .asset = offsetof(Sound, clip),
};

void sound_set_trigger(Sound *sound, SoundTrigger trigger) {
    sound->trigger = (uint8_t)trigger;
    if (trigger != TRIGGER_NONE) object_store(sound)->any_trigger_was_set = true;
}

bool sound_triggers_possible(Store *store) {
    return store->any_trigger_was_set && store_count(store, &sound_class) > 0;
}
