#include "app/simulation.h"

#include "platform/clock.h"
#include "scene/animation.h"

Simulation *simulation_create(Store *store) {
    Simulation *simulation = heap_zeroed(&store->heap, sizeof *simulation);
    scene_init(&simulation->scene, store);
    simulation->world = world_create(&simulation->scene);
    audio_init(&simulation->audio, store, true);
    simulation->audio.awaits_turn = true;
    return simulation;
}

void simulation_destroy(Simulation *simulation) {
    audio_free(&simulation->audio);
    world_destroy(simulation->world);
    snapshot_release(simulation->backup);
    scene_free(&simulation->scene);
    heap_release(&simulation->scene.store->heap, simulation, sizeof *simulation);
}

static void separate_overlaps(Simulation *simulation) {
    world_resolve_initial_overlaps(simulation->world);
    simulation->separated = true;
    store_note_edit(simulation->scene.store, NULL);
}

bool simulation_start(Simulation *simulation) {
    if (simulation->animating) return false;
    separate_overlaps(simulation);
    snapshot_release(simulation->backup);
    simulation->backup = snapshot_take(&simulation->scene, NULL, 0, NULL);
    simulation->backup_time = simulation->scene.time;
    simulation->animating = true;
    audio_start(&simulation->audio, &simulation->scene);
    return true;
}

bool simulation_stop(Simulation *simulation) {
    if (!simulation->animating) return false;
    simulation->animating = simulation->separated = false;
    simulation->stops++;
    audio_stop_all(&simulation->audio);
    snapshot_restore(simulation->backup, &simulation->scene);
    simulation->scene.time = simulation->backup_time;
    world_reset(simulation->world);
    return true;
}

/* A listener that stops the animation ends the step, so that the restored scene stays as it was saved. */
static bool run_phase(Simulation *simulation, StepPhase phase, PhaseListener *listener, void *context) {
    uint64_t stops = simulation->stops;
    listener(context, phase);
    return simulation->stops == stops;
}

static void step_world(Simulation *simulation) {
    double start = simulation->timed ? clock_now() : 0;
    world_step(simulation->world);
    if (simulation->timed) simulation->physics_seconds += clock_now() - start;
}

static void step(Simulation *simulation, PhaseListener *listener, void *context) {
    Scene *scene = &simulation->scene;
    if (!simulation->separated) separate_overlaps(simulation);
    double seconds = scene_step_seconds(scene);
    scene->counter++;
    scene->time += seconds;
    world_note_newcomers(simulation->world);
    if (!run_phase(simulation, PHASE_UPDATE, listener, context)) return;
    world_note_newcomers(simulation->world);
    if (!run_phase(simulation, PHASE_TIMERS, listener, context)) return;
    step_world(simulation);
    audio_after_step(&simulation->audio, scene);
    if (!run_phase(simulation, PHASE_CONTACTS, listener, context)) return;
    scene_animate(scene, seconds);
    listener(context, PHASE_END);
}

void simulation_turn(Simulation *simulation, bool forced, PhaseListener *listener, void *context) {
    const Settings *settings = simulation->scene.settings;
    simulation->turns++;
    audio_set_volume(&simulation->audio, settings->volume); /* A snapshot may have put it back. */
    audio_pass_time(&simulation->audio, 1 / (settings->steps_per_second * settings->time_scale));
    bool uninterrupted = run_phase(simulation, PHASE_INPUT, listener, context);
    if (!simulation->animating && !uninterrupted) return;
    if (!simulation->animating && !forced)
        listener(context, PHASE_STOPPED);
    else if (simulation->scene.settings->paused)
        listener(context, PHASE_PAUSED);
    else
        step(simulation, listener, context);
}
