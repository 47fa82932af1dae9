#include "app/rehearsal.h"

Moment moment_take(Simulation *simulation, Object *const *extra, size_t extra_count) {
    HeldAssets *assets = store_assets(simulation->scene.store);
    held_assets_retain(assets, simulation->audio.opening_music.track);
    return (Moment){
        .objects = snapshot_take(&simulation->scene, extra, extra_count, simulation->backup),
        .time = simulation->scene.time,
        .turns = simulation->turns,
        .generated_ids = simulation->scene.generated_ids,
        .animating = simulation->animating,
        .opening_music = simulation->audio.opening_music,
        .assets = assets,
    };
}

void moment_release(Moment *moment) {
    snapshot_release(moment->objects);
    held_assets_release(moment->assets, moment->opening_music.track);
    *moment = (Moment){.objects = NULL};
}

Rehearsal rehearsal_begin(Simulation *live, const Moment *moment) {
    Simulation *staging = simulation_create(live->scene.store);
    Rehearsal rehearsal = {live, staging, snapshot_take_overwritten(moment->objects)};
    Scene *scene = &staging->scene;
    object_assign(&scene->settings, live->scene.settings);
    object_assign(&scene->camera, live->scene.camera);
    scene->last_serial = live->scene.last_serial;
    scene->time = staging->backup_time = moment->time;
    scene->generated_ids = moment->generated_ids;
    staging->turns = moment->turns;
    staging->animating = staging->separated = moment->animating;
    if (moment->animating) staging->backup = snapshot_retain(moment->objects);
    figure_list_set_aside(&live->scene.figures, true);
    snapshot_visit(moment->objects, &scene->figures);
    store_note_edit(scene->store, NULL);
    return rehearsal;
}

void rehearsal_end(const Rehearsal *rehearsal) {
    Simulation *live = rehearsal->live;
    live->scene.last_serial = rehearsal->staging->scene.last_serial;
    simulation_destroy(rehearsal->staging);
    snapshot_visit(rehearsal->present, NULL);
    snapshot_release(rehearsal->present);
    figure_list_set_aside(&live->scene.figures, false);
    /* A sound remembers its place in the last Audio that held it. */
    for (size_t i = 0; i < live->audio.held.count; i++) live->audio.held.items[i].sound->held_index = i;
    store_note_edit(live->scene.store, NULL);
}
