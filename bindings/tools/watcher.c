/* The watcher of the game's files. The host starts and polls it; a game adds each file before reading it,
 * so that no save can slip in between. An asset's file is watched for as long as it is in the cache. */
#include "assets/watcher.h"
#include "assets/cache.h"
#include "assets/texture_atlas.h"
#include "core/runtime.h"

extern const Module watcher_module;

/* A process has one game folder, whichever Lua state asks. */
static Watcher *watcher;

/* The most that any save has been, of those that `reload_asset` has had since `take_saves_kind`. */
typedef enum SaveKind { SAVE_NONE, SAVE_INCIDENTAL, SAVE_EDIT } SaveKind;
static SaveKind saves_kind;

typedef struct Watching {
    bool owns_watcher;
} Watching;

static void follow_cache(const char *path, bool is_cached) {
    is_cached ? watcher_add(watcher, path, false) : watcher_remove(watcher, path);
}

static int watch(lua_State *lua) {
    const char *path = luaL_checkstring(lua, 1);
    if (watcher) watcher_add(watcher, path, true);
    return 0;
}

static int start_watching(lua_State *host) {
    if (!watcher) watcher = watcher_create(true);
    ((Watching *)module_state(runtime_of(host), &watcher_module))->owns_watcher = true;
    cache_observe(follow_cache);
    lua_pushinteger(host, watcher_wake_source(watcher));
    return 1;
}

static int poll_watcher(lua_State *host) {
    lua_pushnumber(host, watcher_poll(watcher, clock_now()));
    return 1;
}

static int take_change(lua_State *host) {
    lua_pushstring(host, watcher_take_change(watcher));
    return 1;
}

/* This lies outside the game, since that may have been rewound by the time that the change is noticed. */
static int note_own_write(lua_State *lua) {
    const char *path = luaL_checkstring(lua, 1);
    if (watcher) watcher_set_own_write(watcher, path, true);
    return 0;
}

static int take_own_write(lua_State *lua) {
    const char *path = luaL_checkstring(lua, 1);
    lua_pushboolean(lua, watcher && watcher_is_own_write(watcher, path));
    if (watcher) watcher_set_own_write(watcher, path, false);
    return 1;
}

static int take_saves_kind(lua_State *host) {
    lua_pushstring(host, (const char *[]){"none", "incidental", "edit"}[saves_kind]);
    saves_kind = SAVE_NONE;
    return 1;
}

static int reload_asset(lua_State *host) {
    const char *path = luaL_checkstring(host, 1);
    Error error;
    uint64_t before = 0, after = 0;
    bool was_measured = cache_measure(path, &before), reloaded = cache_reload(path, &error);
    bool is_alike = was_measured && cache_measure(path, &after) && before == after;
    bool is_incidental = watcher && (watcher_is_own_write(watcher, path) ||
                                     (is_alike && !watcher_is_permanent(watcher, path)));
    if (saves_kind != SAVE_EDIT) saves_kind = is_incidental ? SAVE_INCIDENTAL : SAVE_EDIT;
    lua_pushboolean(host, reloaded);
    lua_pushstring(host, reloaded ? NULL : error.message);
    return 2;
}

static int list_lost_names(lua_State *host) {
    const char *path = luaL_checkstring(host, 1);
    lua_newtable(host);
    const TextureAtlas *atlas =
        cache_has(&texture_atlas_kind, path) ? texture_atlas_get(path, &(Error){0}) : NULL;
    size_t at = 0;
    for (const char *name; atlas && (name = texture_atlas_next_lost(atlas, &at));) {
        lua_pushstring(host, name);
        lua_rawseti(host, -2, (lua_Integer)lua_rawlen(host, -2) + 1);
    }
    return 1;
}

static void close_watcher(void *state) {
    if (!((Watching *)state)->owns_watcher) return;
    cache_observe(NULL);
    watcher_destroy(watcher);
    watcher = NULL;
}

const Module watcher_module = {
    .state_size = sizeof(Watching),
    .close = close_watcher,
    .native_name = "enginejs.shared.native.watcher",
    .natives = (const luaL_Reg[]){{"watch", watch},
                                  {"start", start_watching},
                                  {"poll", poll_watcher},
                                  {"take_change", take_change},
                                  {"reload_asset", reload_asset},
                                  {"lost_names", list_lost_names},
                                  {"note_own_write", note_own_write},
                                  {"take_own_write", take_own_write},
                                  {"take_saves_kind", take_saves_kind},
                                  {0}},
};
