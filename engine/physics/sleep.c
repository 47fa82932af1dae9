#include "physics/sleep.h"

#include "physics/collision/collider.h"
#include "physics/common/motion.h"

/* Each word is scrambled on its own, so that the processor overlaps the multiplications. */
static inline uint64_t hash_words(const void *bytes, size_t words) {
    uint64_t sum = 0, key = 0x9e3779b97f4a7c15U;
#pragma GCC unroll 8
    for (size_t i = 0; i < words; i++, key += 0xd1b54a32d192ed04U) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + i * sizeof word, sizeof word);
        word = (word ^ word >> 32) * key;
        sum += word ^ word >> 29;
    }
    return sum;
}

static inline uint64_t chain(uint64_t hash, uint64_t next) {
    hash = (hash ^ next) * 0xbf58476d1ce4e5b9U;
    return hash ^ hash >> 31;
}

static inline uint64_t hash_figure(const Figure *figure) {
    const Body *body = figure->body;
    Box box = collider_extent(figure);
    double place[] = {figure->transform->x, figure->transform->y, box.left, box.top, box.right, box.bottom};
    uint64_t hash = chain(hash_words(place, COUNT_OF(place)) + figure->kind,
                          hash_words(&body->vx, (sizeof *body - offsetof(Body, vx)) / sizeof(uint64_t)));
    if (body->tuning)
        hash = chain(hash, hash_words(&body->tuning->mass,
                                      (sizeof(BodyTuning) - offsetof(BodyTuning, mass)) / sizeof(double)));
    return figure->extras ? hash + figure->extras->touched_by.serial : hash;
}

static uint64_t hash_world(const Proxies *proxies) {
    const Settings *settings = proxies->scene->settings;
    double rules[] = {settings->steps_per_second, settings->gravity, settings->height, settings->has_floor};
    uint64_t hash = hash_words(rules, COUNT_OF(rules));
    FOR_EACH_ITEM (const Proxy, proxy, proxies->list) hash = chain(hash, hash_figure(proxy->figure));
    return hash;
}

bool sleep_can_skip(Sleep *sleep, const Proxies *proxies) {
    const Scene *scene = proxies->scene;
    uint64_t edits = scene->store->edits + scene->figures.revision, former_hash = sleep->hash;
    bool is_untouched =
        sleep->asleep && edits == sleep->edits && sleep->floor == floor_height(scene->settings);
    if (sleep->seems_still && !is_untouched) sleep->hash = hash_world(proxies);
    sleep->edits = edits;
    sleep->floor = floor_height(scene->settings);
    return sleep->asleep && sleep->hash == former_hash;
}

void sleep_note_step(Sleep *sleep, const Proxies *proxies, double checksum, bool met_terrain) {
    bool has_hash = sleep->seems_still;
    sleep->seems_still = checksum == sleep->checksum && !met_terrain;
    sleep->checksum = checksum;
    sleep->asleep = has_hash && sleep->seems_still && hash_world(proxies) == sleep->hash;
}
