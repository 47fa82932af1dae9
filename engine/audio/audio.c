#include "audio/audio.h"

#include "assets/cache.h"
#include "audio/track.h"
#include "base/maths.h"
#include "scene/body.h"

#include <string.h>

void audio_init(Audio *audio, Store *store, bool muted) {
    *audio = (Audio){.store = store, .muted = true, .volume = 1, .clock = 1};
    audio->held.heap = audio->standing.heap = audio->was_standing.heap = audio->log.heap = &store->heap;
    audio->buses.heap = &store->heap;
    audio_set_muted(audio, muted);
}

static Bus *find_bus(const Audio *audio, uint64_t id) {
    for (size_t i = 0; i < audio->buses.count; i++)
        if (audio->buses.items[i].id == id) return &audio->buses.items[i];
    return NULL;
}

static Bus bus_of(const Audio *audio, uint64_t id) {
    const Bus *bus = find_bus(audio, id);
    return bus ? *bus : (Bus){.id = id, .volume = 1};
}

static void send_bus(const Audio *audio, uint64_t id) {
    Bus bus = bus_of(audio, id);
    bus.paused |= id == MUSIC_BUS && audio->awaits_turn;
    if (!audio->muted) mixer_set_bus(bus);
}

void audio_set_bus(Audio *audio, Bus bus) {
    Bus *kept = find_bus(audio, bus.id);
    if (kept && kept->volume == bus.volume && kept->paused == bus.paused) return;
    *(kept ? kept : array_push(&audio->buses)) = bus;
    send_bus(audio, bus.id);
}

static void assign_music(Audio *audio, Music *member, Music music) {
    held_assets_assign(store_assets(audio->store), (void *)&member->track, music.track);
    *member = music;
}

static void drop_oldest_played(Audio *audio, size_t count) {
    if (count == 0) return;
    for (size_t i = 0; i < count; i++)
        heap_release(&audio->store->heap, audio->log.items[i].path, strlen(audio->log.items[i].path) + 1);
    audio->log.count -= count;
    memmove(audio->log.items, audio->log.items + count, audio->log.count * sizeof(Played));
}

void audio_clear_log(Audio *audio) {
    drop_oldest_played(audio, audio->log.count);
}

void audio_free(Audio *audio) {
    audio_stop_all(audio);
    assign_music(audio, &audio->opening_music, (Music){0});
    audio_clear_log(audio);
    array_free(&audio->buses);
    array_free(&audio->held);
    array_free(&audio->standing);
    array_free(&audio->was_standing);
    array_free(&audio->log);
}

void audio_set_volume(Audio *audio, double volume) {
    if (!audio->muted && volume != audio->volume) mixer_set_volume(volume);
    audio->volume = volume;
}

void audio_set_muted(Audio *audio, bool muted) {
    if (audio->muted == muted) return;
    audio->muted = muted;
    mixer_stop_all();
    if (muted) return;
    mixer_set_volume(audio->volume);
    send_bus(audio, MUSIC_BUS);
    Music music = audio->music;
    if (audio->music_seconds > music.fade) music.fade = 0;
    mixer_start_music(music, audio->music_seconds);
    for (size_t i = 0; i < audio->held.count; i++) {
        HeldSound *held = &audio->held.items[i];
        held->cue.clip = held->sound->clip;
        held->cue.bus = bus_of(audio, sound_bus(held->sound));
        if (held->cue.loops) mixer_play(held->cue);
    }
}

void audio_after_restore(Audio *audio, bool muted) {
    audio->muted = true;
    audio_set_muted(audio, muted);
}

static void log_played(Audio *audio, const void *asset, Played played) {
    if (audio->log.count == AUDIO_LOG_LIMIT) drop_oldest_played(audio, AUDIO_LOG_LIMIT / 2);
    const char *path = cache_path_of(asset);
    size_t size = strlen(path) + 1;
    played.path = memcpy(heap_zeroed(&audio->store->heap, size), path, size);
    *array_push(&audio->log) = played;
}

/* Or fading out. */
static bool is_music_playing(const Audio *audio) {
    const Music *music = &audio->music;
    if (audio->music_seconds < 0) return true;
    return music->track && (music->loops || !track_has_ended(music->track, audio->music_seconds));
}

void audio_set_music(Audio *audio, Music music) {
    bool is_same = music.track && music.track == audio->music.track && music.loops == audio->music.loops;
    if (music.track && !(is_same && music.loops))
        log_played(audio, music.track, (Played){NULL, {music.volume, 0, 1}, music.loops, true});
    bool goes_on = is_same && is_music_playing(audio);
    if (!goes_on) audio->music_seconds = music.fade > 0 && is_music_playing(audio) ? -music.fade : 0;
    assign_music(audio, &audio->music, music);
    if (!audio->muted) goes_on ? mixer_adjust_music(music) : mixer_start_music(music, audio->music_seconds);
}

void audio_await_turn(Audio *audio) {
    if (audio->awaits_turn) return;
    audio->awaits_turn = true;
    send_bus(audio, MUSIC_BUS);
}

void audio_pass_time(Audio *audio, double seconds) {
    audio->clock += seconds;
    if (audio->awaits_turn) audio->awaits_turn = false, send_bus(audio, MUSIC_BUS);
    if (!bus_of(audio, MUSIC_BUS).paused) audio->music_seconds += seconds;
}

double audio_music_position(const Audio *audio) {
    const Music *music = &audio->music;
    return music->track ? track_position(music->track, greater(audio->music_seconds, 0), music->loops) : 0;
}

void audio_seek_music(Audio *audio, double seconds) {
    if (!audio->music.track) return;
    audio->music_seconds = seconds;
    if (!audio->muted) mixer_seek_music(seconds);
}

void audio_keep_music_in_step(const Audio *audio) {
    if (!audio->muted) mixer_keep_music_to(audio->music_seconds);
}

bool audio_check_music(Audio *audio, Error *error) {
    if (!audio->music.track || track_check(audio->music.track, audio->music_seconds, error)) return true;
    audio_set_music(audio, (Music){0});
    return false;
}

void audio_end_top_level(Audio *audio) {
    assign_music(audio, &audio->opening_music, audio->music);
}

void audio_merge(Audio *live, const Audio *staged) {
    Music before = live->opening_music, now = staged->opening_music;
    if (before.track != now.track || before.volume != now.volume || before.loops != now.loops)
        audio_set_music(live, now);
    assign_music(live, &live->opening_music, now);
}

static void start_voice(Audio *audio, Cue cue) {
    log_played(audio, cue.clip, (Played){NULL, cue.tone, cue.loops, false});
    if (!audio->muted) mixer_play(cue);
}

/* A voice can outlive its Sound, whose address may then be another's, so the mixer knows it by a number. */
static uint64_t serial_of(Sound *sound) {
    if (sound->serial == 0) sound->serial = ++object_store(sound)->last_sound_serial;
    return sound->serial;
}

static Cue cue_of(const Audio *audio, Sound *sound, Tone tone) {
    return (Cue){sound->clip, tone, serial_of(sound), .bus = bus_of(audio, sound_bus(sound))};
}

static Cue held_cue(const Audio *audio, Sound *sound) {
    Cue cue = cue_of(audio, sound, sound->tone);
    cue.loops = sound_loops(sound);
    cue.adjustable = true;
    return cue;
}

static HeldSound *find_held(const Audio *audio, const Sound *sound) {
    HeldSound *held = sound->held_index < audio->held.count ? &audio->held.items[sound->held_index] : NULL;
    return held && held->sound == sound ? held : NULL;
}

static HeldSound *hold(Audio *audio, Sound *sound) {
    HeldSound *held = find_held(audio, sound);
    if (held) return held;
    sound->held_index = audio->held.count;
    held = array_push(&audio->held);
    *held = (HeldSound){.sound = object_retain(sound), .cue = held_cue(audio, sound)};
    start_voice(audio, held->cue);
    return held;
}

/* Moves the last entry of the list into the gap. */
static void release_held(Audio *audio, HeldSound *held) {
    Sound *sound = held->sound;
    *held = audio->held.items[--audio->held.count];
    held->sound->held_index = (size_t)(held - audio->held.items);
    object_release(sound);
}

static void update_voice(Audio *audio, HeldSound *held) {
    Cue was = held->cue, now = held_cue(audio, held->sound);
    held->cue = now;
    bool same_tone = now.tone.volume == was.tone.volume && now.tone.pan == was.tone.pan &&
                     now.tone.pitch == was.tone.pitch;
    bool same = same_tone && now.clip == was.clip && now.loops == was.loops && now.bus.id == was.bus.id;
    if (!audio->muted && !same) mixer_adjust(now);
    if (held->by_script && !held->by_figure && !now.loops)
        release_held(audio, held); /* It plays to its end. */
}

void audio_refresh(Audio *audio, const Sound *sound) {
    HeldSound *held = find_held(audio, sound);
    if (held) update_voice(audio, held);
}

/* A sound may outlive its Audio, so its last play can seem to lie ahead. */
static void play_once(Audio *audio, Sound *sound, Cue cue) {
    const double rounding = 1e-7;
    double since = audio->clock - sound->played_at;
    if (sound->played_at > 0 && since >= 0 && since < sound->interval - rounding) return;
    sound->played_at = audio->clock;
    start_voice(audio, cue);
}

void audio_play(Audio *audio, Sound *sound, Tone tone) {
    if (sound_loops(sound))
        hold(audio, sound)->by_script = true;
    else
        play_once(audio, sound, cue_of(audio, sound, tone));
}

void audio_play_through_pause(Audio *audio, Sound *sound, Tone tone) {
    Cue cue = cue_of(audio, sound, tone);
    cue.ignores_pause = true;
    play_once(audio, sound, cue);
}

void audio_stop(Audio *audio, Sound *sound) {
    if (!audio->muted) mixer_stop(serial_of(sound), false);
    HeldSound *held = find_held(audio, sound);
    if (held) held->by_script = false;
    /* If a trigger holds it, it stays listed, so that the next step does not start it again. */
    if (held && !held->by_figure) release_held(audio, held);
}

void audio_stop_all(Audio *audio) {
    while (audio->held.count > 0) release_held(audio, audio->held.items);
    audio->standing.count = 0;
    assign_music(audio, &audio->music, (Music){0});
    audio->music_seconds = 0;
    if (!audio->muted) mixer_stop_all();
}

static int compare_serials(const void *a, const void *b) {
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

static void note_standing(Audio *audio, const Figure *figure, Sound *sound) {
    *array_push(&audio->standing) = figure->serial;
    const Serials *was_standing = &audio->was_standing;
    if (was_standing->count == 0 || !bsearch(&figure->serial, was_standing->items, was_standing->count,
                                             sizeof *was_standing->items, compare_serials))
        play_once(audio, sound, cue_of(audio, sound, sound->tone));
}

static bool is_airborne(const Body *body) {
    bool fixed = body->kind == BODY_STATIC || (body->kind == BODY_CLASSIC && body->fall == 0);
    return !fixed && !body_is_standing(body);
}

/* Before the first step no body knows yet whether it stands. */
static void follow_trigger(Audio *audio, const Figure *figure, Sound *sound, bool stepped) {
    const Body *body = stepped ? figure->body : NULL;
    if (sound->trigger == TRIGGER_RUNNING ||
        (sound->trigger == TRIGGER_AIRBORNE && body && is_airborne(body)))
        hold(audio, sound)->by_figure = true;
    if (sound->trigger == TRIGGER_LANDING && body && body_touched_down(body))
        note_standing(audio, figure, sound);
}

static void follow_triggers(Audio *audio, Scene *scene, bool stepped) {
    Serials was_standing = audio->standing;
    audio->standing = audio->was_standing;
    audio->standing.count = 0;
    audio->was_standing = was_standing;
    FigureSpan figures = figure_list_pack(&scene->figures);
    for (size_t i = 0; i < figures.count; i++) {
        const Style *style = figures.items[i]->transform->style;
        if (style && style->sound) follow_trigger(audio, figures.items[i], style->sound, stepped);
    }
    if (audio->standing.count > 1)
        qsort(audio->standing.items, audio->standing.count, sizeof *audio->standing.items, compare_serials);
}

static void follow_scene(Audio *audio, Scene *scene, bool stepped) {
    for (size_t i = 0; i < audio->held.count; i++) audio->held.items[i].by_figure = false;
    if (sound_triggers_possible(scene->store)) follow_triggers(audio, scene, stepped);
    for (size_t i = audio->held.count; i-- > 0;) {
        HeldSound *held = &audio->held.items[i];
        if (held->by_script || held->by_figure) {
            update_voice(audio, held);
        } else {
            if (!audio->muted) mixer_stop(held->cue.source, true);
            release_held(audio, held);
        }
    }
}

void audio_start(Audio *audio, Scene *scene) {
    follow_scene(audio, scene, false);
}

void audio_after_step(Audio *audio, Scene *scene) {
    follow_scene(audio, scene, true);
}
