/* Sonido, the music and the master volume. */
#include "api/canal.h"
#include "api/transform.h"
#include "assets/cache.h"
#include "audio/clip.h"
#include "audio/track.h"
#include "core/check.h"
#include "core/collector.h"
#include "core/handle.h"
#include "core/property.h"
#include "core/raise.h"

#include <string.h>

#define LOWEST_PITCH 0.01
#define HIGHEST_PITCH 100.0
#define LONGEST_FADE 3600.0

static const Type sonido_type;

/* In the order of SoundTrigger, from TRIGGER_RUNNING. */
static const char *const activations[] = {"inicial", "colision", "colisionInversa", NULL};

static Audio *audio_of(lua_State *lua) {
    return &runtime_of(lua)->simulation->audio;
}

static void get_source(lua_State *lua, void *self) {
    lua_pushstring(lua, cache_path_of(((Sound *)self)->clip));
}

static void set_source(void *self, Argument value) {
    collector_before_load(value.lua);
    Error error;
    Clip *clip = clip_get(check_string(value, NULL), &error);
    if (!clip) raise_error(value.lua, "%s", error.message);
    object_set_asset(self, clip);
}

static void get_activation(lua_State *lua, void *self) {
    SoundTrigger trigger = ((Sound *)self)->trigger;
    lua_pushstring(lua, trigger == TRIGGER_NONE ? NULL : activations[trigger - TRIGGER_RUNNING]);
}

static void set_activation(void *self, Argument value) {
    sound_set_trigger(self,
                      is_absent(value) ? TRIGGER_NONE : TRIGGER_RUNNING + check_choice(value, activations));
}

static void get_looping(lua_State *lua, void *self) {
    lua_pushboolean(lua, sound_loops(self));
}

static void set_looping(void *self, Argument value) {
    ((Sound *)self)->looping = check_boolean(value) ? LOOP_ALWAYS : LOOP_NEVER;
}

static void get_bus(lua_State *lua, void *self) {
    const Blob *name = ((Sound *)self)->bus;
    lua_pushstring(lua, name ? name->bytes : EFFECTS_BUS_NAME);
}

static void set_bus(void *self, Argument value) {
    if (!is_absent(value)) canal_check_name(value);
    property_set_stored(self, value);
}

static void refresh(lua_State *lua, void *self) {
    audio_refresh(audio_of(lua), self);
}

static const Property sonido_properties[] = {
    {"src", "The path of a WAV, OGG, MP3, FLAC, AIFF or tracker file.", VALUE_CUSTOM, PROPERTY_REQUIRED,
     .lua_type = "string", .guesses = "path file ruta source", .get = get_source, .set = set_source,
     .changed = refresh},
    {"activacion",
     "When a figure plays it: from `Animar` to the stop, once at each landing, or while in the air.",
     VALUE_CUSTOM, PROPERTY_OPTIONAL, .lua_type = "\"inicial\"|\"colision\"|\"colisionInversa\"",
     .guesses = "activation trigger mode", .get = get_activation, .set = set_activation},
    {"volumen", "1 is as recorded.", VALUE_NUMBER, 0, offsetof(Sound, tone.volume), 0, LOUDEST,
     .guesses = "volume gain", .changed = refresh},
    {"paneo", "From -1, left, to 1, right.", VALUE_NUMBER, 0, offsetof(Sound, tone.pan), -1, 1,
     .guesses = "pan balance", .changed = refresh},
    {"tono", "2 is twice as fast and an octave higher.", VALUE_NUMBER, 0, offsetof(Sound, tone.pitch),
     LOWEST_PITCH, HIGHEST_PITCH, .guesses = "pitch rate speed", .changed = refresh},
    {"bucle", "Repeats until stopped. Unless set, true for `inicial` and `colisionInversa`.", VALUE_CUSTOM,
     .lua_type = "boolean", .guesses = "loop looping", .get = get_looping, .set = set_looping,
     .changed = refresh},
    {"intervalo", "A play that comes sooner than this many seconds after the last is dropped. 0 by default.",
     VALUE_NUMBER, 0, offsetof(Sound, interval), 0, NUMBER_LIMIT,
     .guesses = "interval cooldown voces maxVoices"},
    {"canal", "The name of its Canal, `\"efectos\"` unless set.", VALUE_TEXT, PROPERTY_OPTIONAL,
     offsetof(Sound, bus), .guesses = "bus channel group", .get = get_bus, .set = set_bus,
     .changed = refresh},
    {0},
};

static int create(lua_State *lua) {
    construct_positional(lua, &sonido_type, (const char *const[]){"src", "activacion", NULL});
    return 1;
}

/* Pushes the next key and value of the optional table in argument 2. */
static bool next_option(lua_State *lua) {
    if (lua_isnoneornil(lua, 2)) return false;
    check_table(argument(lua, 2));
    return lua_next(lua, 2);
}

/* The option on top of the stack, if it is one of the type's, which then words any complaint. */
static Argument option_of(lua_State *lua, const Type *type) {
    const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2) : "";
    FOR_EACH_NAMED (Property, property, type->properties)
        if (strcmp(property->name, key) == 0) return (Argument){lua, lua_gettop(lua), type, property};
    binding_refuse_key(lua, binding_of(runtime_of(lua), type), lua_gettop(lua) - 1);
}

/* Fills `target` from the table in argument 2, by the properties of a type that has no objects. */
static void read_options(lua_State *lua, const Type *type, void *target) {
    lua_settop(lua, 2);
    for (lua_pushnil(lua); next_option(lua); lua_pop(lua, 1))
        property_set_stored(target, option_of(lua, type));
}

typedef struct PlayOptions {
    Tone tone;
    bool ignores_pause;
} PlayOptions;

static const Type tone_options = {
    .name = "OpcionesSonido",
    .doc = "What one play of a Sonido uses in place of the Sonido's own fields.",
    .properties =
        (const Property[]){
            {"volumen", "1 is as recorded.", VALUE_NUMBER, PROPERTY_OPTIONAL,
             offsetof(PlayOptions, tone.volume), 0, LOUDEST, .guesses = "volume gain"},
            {"paneo", "From -1, left, to 1, right.", VALUE_NUMBER, PROPERTY_OPTIONAL,
             offsetof(PlayOptions, tone.pan), -1, 1, .guesses = "pan balance"},
            {"tono", "2 is an octave higher.", VALUE_NUMBER, PROPERTY_OPTIONAL,
             offsetof(PlayOptions, tone.pitch), LOWEST_PITCH, HIGHEST_PITCH, .guesses = "pitch rate speed"},
            {"enPausa", "If true it plays once, and does not wait for a paused Canal.", VALUE_BOOLEAN,
             PROPERTY_OPTIONAL, offsetof(PlayOptions, ignores_pause), .guesses = "ignorePause"},
            {0},
        },
};

static const Type music_options = {
    .name = "OpcionesMusica",
    .doc = "How `g.Musica` plays a file.",
    .properties =
        (const Property[]){
            {"volumen", "1, as recorded, by default.", VALUE_NUMBER, PROPERTY_OPTIONAL,
             offsetof(Music, volume), 0, LOUDEST, .guesses = "volume gain"},
            {"fundido", "Seconds to fade the last music out, and again to fade this in. 0 by default.",
             VALUE_NUMBER, PROPERTY_OPTIONAL, offsetof(Music, fade), 0, LONGEST_FADE,
             .guesses = "fade fadeIn"},
            {"bucle", "Whether it repeats. True by default.", VALUE_BOOLEAN, PROPERTY_OPTIONAL,
             offsetof(Music, loops), .guesses = "loop looping"},
            {0},
        },
};

static int play(lua_State *lua) {
    Sound *sound = check_object(argument(lua, 1), &sonido_type);
    PlayOptions options = {.tone = sound->tone};
    read_options(lua, &tone_options, &options);
    if (sound_loops(sound) && !options.ignores_pause) sound->tone = options.tone;
    handle_pin(lua, 1);
    (options.ignores_pause ? audio_play_through_pause : audio_play)(audio_of(lua), sound, options.tone);
    refresh(lua, sound);
    lua_settop(lua, 1);
    return 1;
}

static int stop(lua_State *lua) {
    audio_stop(audio_of(lua), check_object(argument(lua, 1), &sonido_type));
    return 0;
}

static const Type sonido_type = {
    .name = "Sonido",
    .doc = "A sound file and how to play it. A file is decoded once, however many use it.",
    .class = &sound_class,
    .construct = create,
    .properties = sonido_properties,
    .methods =
        (const Function[]){
            {"Reproducir", "opciones?: OpcionesSonido", "Sonido",
             "Plays it, over any earlier play, and returns it. A loop plays once at a time and keeps the "
             "options as its fields.",
             .call = play},
            {"Detener", "", NULL, "Stops every play of it.", .call = stop},
            {0},
        },
};

static int play_music(lua_State *lua) {
    const char *path = check_string(argument(lua, 1), NULL);
    Music music = {.volume = 1, .loops = true};
    read_options(lua, &music_options, &music);
    collector_before_load(lua);
    Error error;
    music.track = track_get(path, !runtime_of(lua)->stepping, &error);
    if (!music.track) raise_error(lua, "%s", error.message);
    audio_set_music(audio_of(lua), music);
    return 0;
}

static void check_music(lua_State *lua) {
    Error error;
    if (!audio_check_music(audio_of(lua), &error)) raise_error(lua, "g.Musica: %s", error.message);
}

static int stop_music(lua_State *lua) {
    Argument fade = argument(lua, 1);
    audio_set_music(audio_of(lua),
                    (Music){.fade = is_absent(fade) ? 0 : check_between(fade, 0, LONGEST_FADE)});
    return 0;
}

static void follow_volume(lua_State *lua, void *self) {
    audio_set_volume(audio_of(lua), ((Settings *)self)->volume);
}

const Module sonido_module = {
    .title = "Sound",
    .types = (const Type *const[]){&sonido_type, &tone_options, &music_options, NULL},
    .functions =
        (const Function[]){
            {"Sonido", "campos: SonidoInit", "Sonido", "Loads a sound.", .call = create,
             .overload = "src: string, activacion?: string"},
            {"Musica", "src: string, opciones?: OpcionesMusica", NULL,
             "Streams a file in place of the last music. The file that is playing goes on, at the new "
             "volume.",
             .call = play_music},
            {"DetenerMusica", "fundido?: number", NULL,
             "Stops the music, fading it out over that many seconds.", .call = stop_music},
            {0},
        },
    .properties =
        (const Property[]){
            {"volumen", "The master volume, over sounds and music. 1 by default.", VALUE_NUMBER, 0,
             offsetof(Settings, volume), 0, LOUDEST, .guesses = "volume masterVolume",
             .changed = follow_volume},
            {0},
        },
    .transform_properties =
        (const Property[]){
            {"sonido", "Plays as its `activacion` says while the figure is in the scene.", VALUE_OBJECT,
             PROPERTY_OPTIONAL, STYLE(sound), .type = &sonido_type, .guesses = "sound audio"},
            {0},
        },
    .on_phase[PHASE_INPUT] = check_music,
};
