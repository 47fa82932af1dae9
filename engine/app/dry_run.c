#include "app/dry_run.h"

SceneSnapshot scene_snapshot_take(Simulation *simulation, Object *const *extra, size_t extra_count) {
    HeldAssets *assets = store_assets(simulation->scene.store);
    held_assets_retain(assets, simulation->audio.opening_music.track);
    return (SceneSnapshot){
        .objects = snapshot_take(&simulation->scene, extra, extra_count, simulation->backup),
        .time = simulation->scene.time,
        .turns = simulation->turns,
        .generated_ids = simulation->scene.generated_ids,
        .animating = simulation->animating,
        .opening_music = simulation->audio.opening_music,
        .assets = assets,
    };
}

void scene_snapshot_restore(Simulation *simulation, const SceneSnapshot *saved) {
    snapshot_restore(saved->objects, &simulation->scene);
    simulation->scene.time = saved->time;
    simulation->scene.generated_ids = saved->generated_ids;
    world_reset(simulation->world);
}

void scene_snapshot_release(SceneSnapshot *saved) {
    snapshot_release(saved->objects);
    held_assets_release(saved->assets, saved->opening_music.track);
    *saved = (SceneSnapshot){.objects = NULL};
}

DryRun dry_run_begin(Simulation *live, const SceneSnapshot *saved) {
    Simulation *staging = simulation_create(live->scene.store);
    DryRun dry_run = {live, staging, snapshot_take_overwritten(saved->objects)};
    Scene *scene = &staging->scene;
    object_assign(&scene->settings, live->scene.settings);
    object_assign(&scene->camera, live->scene.camera);
    scene->last_serial = live->scene.last_serial;
    scene->time = staging->backup_time = saved->time;
    scene->generated_ids = saved->generated_ids;
    staging->turns = saved->turns;
    staging->animating = staging->separated = saved->animating;
    if (saved->animating) staging->backup = snapshot_retain(saved->objects);
    figure_list_set_aside(&live->scene.figures, true);
    snapshot_visit(saved->objects, &scene->figures);
    store_note_edit(scene->store, NULL);
    return dry_run;
}

void dry_run_end(const DryRun *dry_run) {
    Simulation *live = dry_run->live;
    live->scene.last_serial = dry_run->staging->scene.last_serial;
    simulation_destroy(dry_run->staging);
    snapshot_visit(dry_run->present, NULL);
    snapshot_release(dry_run->present);
    figure_list_set_aside(&live->scene.figures, false);
    /* A sound remembers its place in the last Audio that held it. */
    for (size_t i = 0; i < live->audio.held.count; i++) live->audio.held.items[i].sound->held_index = i;
    store_note_edit(live->scene.store, NULL);
}
