#include "scene/sound.h"

#include "base/hash.h"

const ObjectClass sound_class = {
    .size = sizeof(Sound),
    .state_end = offsetof(Sound, serial),
    .defaults = &(const Sound){.tone = {.volume = 1, .pitch = 1}},
    .references = (const Reference[]){{offsetof(Sound, bus), false}, {0}},
    .asset = offsetof(Sound, clip),
};

uint64_t bus_id(const char *name) {
    if (strcmp(name, EFFECTS_BUS_NAME) == 0) return EFFECTS_BUS;
    return strcmp(name, MUSIC_BUS_NAME) == 0 ? MUSIC_BUS : hash_bytes(name, strlen(name));
}

void sound_set_trigger(Sound *sound, SoundTrigger trigger) {
    sound->trigger = (uint8_t)trigger;
    if (trigger != TRIGGER_NONE) object_store(sound)->any_trigger_was_set = true;
}

bool sound_triggers_possible(Store *store) {
    return store->any_trigger_was_set && store_count(store, &sound_class) > 0;
}
