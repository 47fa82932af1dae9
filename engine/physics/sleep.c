#include "physics/sleep.h"

#include "physics/collision/state_hash.h"
#include "physics/common/motion.h"

static uint64_t hash_world(const Proxies *proxies) {
    uint64_t hash = hash_rules(proxies->scene->settings);
    FOR_EACH_ITEM (const Proxy, proxy, proxies->list) hash = hash_chain(hash, hash_body_now(proxy->figure));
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

void sleep_note_step(Sleep *sleep, const Proxies *proxies, double checksum, bool is_restless) {
    bool has_hash = sleep->seems_still;
    sleep->seems_still = checksum == sleep->checksum && !is_restless;
    sleep->checksum = checksum;
    sleep->asleep = has_hash && sleep->seems_still && hash_world(proxies) == sleep->hash;
}
