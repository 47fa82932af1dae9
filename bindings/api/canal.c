/* Canal: a bus of sounds. The objects are kept by name in the game's state, where a reload finds them as it
 * does a script's own, and the Audio follows them. */
#include "api/canal.h"

#include "audio/track.h"
#include "core/check.h"
#include "core/handle.h"
#include "core/raise.h"
#include "core/scripts.h"

#define LATEST_POSITION 1e6

extern const Module canal_module;

typedef struct Canal {
    Object object;
    Blob *name;
    Bus bus;
} Canal;

static const ObjectClass canal_class = {
    .size = sizeof(Canal),
    .state_end = sizeof(Canal),
    .defaults = &(const Canal){.bus.volume = 1},
    .references = (const Reference[]){{offsetof(Canal, name), false}, {0}},
};

static Audio *audio_of(lua_State *lua) {
    return &runtime_of(lua)->simulation->audio;
}

static void follow(lua_State *lua, void *self) {
    audio_set_bus(audio_of(lua), ((Canal *)self)->bus);
}

static void get_position(lua_State *lua, void *self) {
    if (((Canal *)self)->bus.id != MUSIC_BUS) {
        lua_pushnil(lua);
        return;
    }
    audio_keep_music_in_step(audio_of(lua));
    lua_pushnumber(lua, audio_music_position(audio_of(lua)));
}

static void set_position(void *self, Argument value) {
    const Canal *canal = self;
    if (canal->bus.id != MUSIC_BUS)
        raise_error(value.lua, "only the Canal '" MUSIC_BUS_NAME "' has a posicion, and this is '%s'",
                    canal->name->bytes);
    audio_seek_music(audio_of(value.lua), check_between(value, 0, LATEST_POSITION));
}

static void get_duration(lua_State *lua, void *self) {
    const Track *track = audio_of(lua)->music.track;
    if (((Canal *)self)->bus.id == MUSIC_BUS)
        lua_pushnumber(lua, track ? track_seconds(track) : 0);
    else
        lua_pushnil(lua);
}

static const Type canal_type = {
    .name = "Canal",
    .doc = "A bus: the sounds whose `canal` is its name. The music is on `\"musica\"`.",
    .class = &canal_class,
    .properties =
        (const Property[]){
            {"nombre", "As given to `g.Canal`.", VALUE_TEXT, PROPERTY_READ_ONLY, offsetof(Canal, name),
             .guesses = "name"},
            {"volumen", "Multiplies the volume of all that is on it. 1 by default.", VALUE_NUMBER, 0,
             offsetof(Canal, bus.volume), 0, LOUDEST, .guesses = "volume gain", .changed = follow},
            {"pausa", "While true, all that is on it waits where it is.", VALUE_BOOLEAN, 0,
             offsetof(Canal, bus.paused), .guesses = "pause paused pausado", .changed = follow},
            {"posicion", "Seconds into the music's file; set it to seek. Nil but on `\"musica\"`.",
             VALUE_CUSTOM, PROPERTY_DERIVED, .lua_type = "number?",
             .guesses = "position time seek tell posición", .get = get_position, .set = set_position},
            {"duracion", "The length of the music's file in seconds; 0 with none. Nil but on `\"musica\"`.",
             VALUE_CUSTOM, PROPERTY_READ_ONLY | PROPERTY_DERIVED, .lua_type = "number?",
             .guesses = "duration length duración longitud", .get = get_duration},
            {0},
        },
};

/* With its accent, the music's name would silently be another bus. */
const char *canal_check_name(Argument value) {
    const char *name = check_string(value, NULL);
    if (!*name) refuse(value, "a name, such as \"" EFFECTS_BUS_NAME "\"");
    if (strcmp(name, "música") == 0) refuse(value, "\"" MUSIC_BUS_NAME "\", without the accent");
    return name;
}

static bool *is_in_use(lua_State *lua) {
    return module_state(runtime_of(lua), &canal_module);
}

static void push_by_name(lua_State *lua) {
    script_require(lua, "enginejs.game.state");
    luaL_getsubtable(lua, -1, "lasting");
    luaL_getsubtable(lua, -1, "buses");
}

static int get_canal(lua_State *lua) {
    const char *name = canal_check_name(argument(lua, 1));
    *is_in_use(lua) = true;
    push_by_name(lua);
    if (lua_getfield(lua, -1, name) != LUA_TNIL) return 1;
    Canal *canal = handle_create(lua, &canal_type);
    canal->bus.id = bus_id(name);
    canal->name = blob_create(object_store(canal), name, strlen(name));
    if (!canal->name) raise_error(lua, "not enough memory");
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -4, name);
    return 1;
}

/* A reload or a snapshot can bring in a Canal, or put one back, without writing its fields. */
static void follow_all(lua_State *lua) {
    if (!*is_in_use(lua)) return;
    int top = lua_gettop(lua);
    push_by_name(lua);
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) follow(lua, handle_object(lua, -1));
    lua_settop(lua, top);
}

const Module canal_module = {
    .title = "Buses",
    .types = (const Type *const[]){&canal_type, NULL},
    .functions = (const Function[]){{"Canal", "nombre: string", "Canal",
                                     "The bus of that name, which is made if it is new.", .call = get_canal},
                                    {0}},
    .state_size = sizeof(bool),
    .on_phase[PHASE_INPUT] = follow_all,
    .on_reload = follow_all,
};
