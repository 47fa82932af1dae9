/* Snapshots of the simulation, and dry runs that start from one, for the engine's own Lua. */
#include "api/figura.h"
#include "app/dry_run.h"
#include "core/binding.h"
#include "core/handle.h"
#include "core/raise.h"

static const char type_name[] = "SceneSnapshot";

static SceneSnapshot *check_snapshot(lua_State *lua, int index) {
    SceneSnapshot *saved = luaL_checkudata(lua, index, type_name);
    luaL_argcheck(lua, saved->objects, index, "the snapshot has been dropped");
    return saved;
}

static int drop(lua_State *lua) {
    scene_snapshot_release(luaL_checkudata(lua, 1, type_name));
    return 0;
}

static SceneSnapshot *push_snapshot(lua_State *lua) {
    SceneSnapshot *saved = lua_newuserdatauv(lua, sizeof *saved, 0);
    *saved = (SceneSnapshot){.objects = NULL};
    if (luaL_newmetatable(lua, type_name))
        luaL_setfuncs(lua, (const luaL_Reg[]){{"__gc", drop}, {"__close", drop}, {0}}, 0);
    lua_setmetatable(lua, -2);
    return saved;
}

/* In the list of extra objects, g stands for the settings. */
static int take(lua_State *lua) {
    size_t count = lua_rawlen(lua, 1);
    Object **extra = lua_newuserdatauv(lua, count * sizeof(Object *), 0);
    SceneSnapshot *saved = push_snapshot(lua);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(lua, 1, (lua_Integer)i + 1);
        const Type *type = handle_type(lua, -1);
        if (type && !type->class) lua_getiuservalue(lua, -1, 1); /* A view stands for its owner. */
        if (type) handle_pin(lua, -1);
        extra[i] = type ? handle_object(lua, -1) : &scene_of(lua)->settings->object;
        lua_settop(lua, 3);
    }
    *saved = scene_snapshot_take(runtime_of(lua)->simulation, extra, count);
    return 1;
}

static int backup(lua_State *lua) {
    SceneSnapshot *saved = push_snapshot(lua);
    const Simulation *simulation = runtime_of(lua)->simulation;
    if (!simulation->backup) return 0;
    *saved = (SceneSnapshot){.objects = snapshot_retain(simulation->backup), .time = simulation->backup_time};
    return 1;
}

static int set_backup(lua_State *lua) {
    Simulation *simulation = runtime_of(lua)->simulation;
    Snapshot *objects = snapshot_retain(check_snapshot(lua, 1)->objects);
    snapshot_release(simulation->backup);
    simulation->backup = objects;
    return 0;
}

static int dry_run(lua_State *lua) {
    Runtime *runtime = runtime_of(lua);
    const SceneSnapshot *saved = check_snapshot(lua, 1);
    lua_settop(lua, 2);
    lua_pushcfunction(lua, raise_keep_traceback);
    lua_insert(lua, 2);
    DryRun dry_run = dry_run_begin(runtime->simulation, saved);
    runtime->simulation = dry_run.staging;
    int status = lua_pcall(lua, 0, LUA_MULTRET, 2);
    runtime->simulation = dry_run.live;
    dry_run_end(&dry_run);
    return status == LUA_OK ? lua_gettop(lua) - 2 : lua_error(lua);
}

static int restore(lua_State *lua) {
    scene_snapshot_restore(runtime_of(lua)->live, check_snapshot(lua, 1));
    return 0;
}

static int objects_of(lua_State *lua) {
    const Snapshot *objects = check_snapshot(lua, 1)->objects;
    SnapshotReader reader = {0};
    int count = 0;
    while (snapshot_next(objects, &reader)) count++;
    lua_createtable(lua, count + 1, 0); /* Callers add g. */
    reader = (SnapshotReader){0}, count = 0;
    for (Object *object = NULL; (object = snapshot_next(objects, &reader));) {
        if (object_class(object) == &settings_class || !binding_of_object(object)) continue;
        handle_push(lua, object);
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

static int merge_music(lua_State *lua) {
    audio_merge(&runtime_of(lua)->live->audio,
                &(Audio){.opening_music = check_snapshot(lua, 1)->opening_music});
    return 0;
}

static int last_serial(lua_State *lua) {
    Scene *scene = scene_of(lua);
    scene->last_serial = (uint64_t)luaL_optinteger(lua, 1, (lua_Integer)scene->last_serial);
    lua_pushinteger(lua, (lua_Integer)scene->last_serial);
    return 1;
}

static int clone_scene(lua_State *lua) {
    lua_newtable(lua);
    lua_newtable(lua);
    FigureCursor cursor = {0};
    lua_Integer count = 0;
    for (Figure *figure = NULL; (figure = figure_list_next(&scene_of(lua)->figures, &cursor));) {
        figura_push_clone(lua, figure);
        lua_rawseti(lua, -3, ++count);
        handle_push(lua, figure);
        lua_rawseti(lua, -2, count);
    }
    return 2;
}

const Module scene_snapshots_module = {
    .native_name = "enginejs.game.native.scene_snapshots",
    .natives = (const luaL_Reg[]){{"take", take},
                                  {"drop", drop},
                                  {"backup", backup},
                                  {"set_backup", set_backup},
                                  {"dry_run", dry_run},
                                  {"restore", restore},
                                  {"objects_of", objects_of},
                                  {"merge_music", merge_music},
                                  {"last_serial", last_serial},
                                  {"clone_scene", clone_scene},
                                  {0}},
};
