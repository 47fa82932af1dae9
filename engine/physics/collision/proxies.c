#include "physics/collision/proxies.h"

#include "physics/collision/collider.h"

void proxies_init(Proxies *proxies, Scene *scene, Storage *storage) {
    proxies->scene = scene;
    storage_clear(storage, &proxies->list);
    storage_clear(storage, &proxies->removed);
    storage_clear(storage, &proxies->platforms);
    storage_clear(storage, &proxies->newcomers);
    storage_clear(storage, &proxies->new_index);
    storage_clear(storage, &proxies->displaced);
    storage_clear(storage, &proxies->sort_keys);
    storage_clear(storage, &proxies->moved_items);
}

static void release_removed(Proxies *proxies) {
    FOR_EACH_ITEM (Figure *, figure, proxies->removed) object_release(*figure);
    proxies->removed.count = 0;
}

static void release_newcomers(Proxies *proxies) {
    FOR_EACH_ITEM (Newcomer, newcomer, proxies->newcomers) object_release(newcomer->figure);
    proxies->newcomers.count = 0;
}

void proxies_release(Proxies *proxies) {
    release_newcomers(proxies);
    FOR_EACH_ITEM (Proxy, proxy, proxies->list) object_release(proxy->figure);
    release_removed(proxies);
}

void proxies_reset(Proxies *proxies) {
    release_newcomers(proxies);
    proxies->platforms.count = 0;
    proxies->is_built = false;
}

static int compare_sort_keys(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

uint32_t proxies_find(const Proxies *proxies, const Figure *figure, uint32_t guess) {
    const Proxy *list = proxies->list.items;
    const uint32_t *keys = proxies->sort_keys.items;
    if (proxies->list.count == 0 || !figure_in_scene(figure)) return NONE;
    if (guess < proxies->list.count && list[guess].figure == figure) return guess;
    const uint32_t *found =
        bsearch(&figure->sort_key, keys, proxies->list.count, sizeof *keys, compare_sort_keys);
    return found && list[found - keys].figure == figure ? (uint32_t)(found - keys) : NONE;
}

static void displace(Proxies *proxies, size_t index) {
    *array_push(&proxies->displaced) = (Displaced){proxies->list.items[index], (uint32_t)index};
}

/* How many proxies from `at` on have the figures and the keys of the slots from `slot` on. */
static size_t run_length(const Proxies *proxies, size_t at, const FigureList *figures, size_t slot) {
    const Proxy *list = proxies->list.items + at;
    const uint32_t *keys = proxies->sort_keys.items + at, *slot_keys = figures->sort_keys.items + slot;
    Figure *const *slots = figures->slots.items + slot;
    size_t left = proxies->list.count - at,
           most = left < figures->slots.count - slot ? left : figures->slots.count - slot;
    size_t run = 0;
    while (run < most && keys[run] == slot_keys[run] && list[run].figure == slots[run]) run++;
    return run;
}

/* Rewrites the list in place. Both it and the scene are in order of sort key. A figure that has the key that
 * it had keeps its proxy, and is not even read, so a few arrivals and departures cost little in a large
 * scene. The other former proxies are displaced. */
static void merge(Proxies *proxies, const FigureList *figures, bool may_keep) {
    size_t former_count = proxies->list.count, at = 0, count = 0;
    for (size_t slot = 0; slot < figures->slots.count; slot++) {
        Figure *figure = figures->slots.items[slot];
        uint32_t key = figures->sort_keys.items[slot];
        while (at < former_count && (proxies->sort_keys.items[at] < key || !may_keep))
            displace(proxies, at++);
        size_t run = at < former_count ? run_length(proxies, at, figures, slot) : 0;
        if (run > 0) {
            if (count < at) {
                memmove(proxies->list.items + count, proxies->list.items + at, run * sizeof(Proxy));
                memmove(proxies->sort_keys.items + count, proxies->sort_keys.items + at, run * sizeof key);
            }
            slot += run - 1;
            while (run-- > 0) proxies->new_index.items[at++] = (uint32_t)count++;
        } else if (figure->body) {
            if (count == at && at < former_count) displace(proxies, at++);
            array_reserve(&proxies->list, count + 1);
            array_reserve(&proxies->sort_keys, count + 1);
            proxies->list.items[count] = (Proxy){.figure = object_retain(figure)};
            proxies->sort_keys.items[count++] = key;
        }
    }
    while (at < former_count) displace(proxies, at++);
    proxies->list.count = proxies->sort_keys.count = count;
}

/* Looks for the displaced proxies' figures, and gives their new proxies what the former ones knew. Returns
 * whether any of their indices has changed. */
static bool carry_over(Proxies *proxies) {
    uint32_t guess = 0;
    bool has_changed = false;
    FOR_EACH_ITEM (const Displaced, former, proxies->displaced) {
        uint32_t index = proxies_find(proxies, former->proxy.figure, guess);
        has_changed |= index != former->index;
        if (index != NONE) {
            guess = index + 1;
            if (proxies->is_built) proxies->list.items[index] = former->proxy;
            object_release(former->proxy.figure);
        } else {
            index = (uint32_t)(proxies->list.count + proxies->removed.count);
            *array_push(&proxies->removed) = former->proxy.figure;
        }
        proxies->new_index.items[former->index] = index;
    }
    return has_changed;
}

/* Returns false after a change that touches no body, such as a new label or a reload of the same source. */
static bool rebuild(Proxies *proxies, FigureList *figures) {
    size_t former_count = proxies->list.count;
    uint64_t bodies_lost = proxies->scene->store->bodies_lost;
    array_resize(&proxies->new_index, former_count);
    proxies->displaced.count = 0;
    figure_list_pack(figures);
    merge(proxies, figures, proxies->is_built && proxies->bodies_lost == bodies_lost);
    proxies->bodies_lost = bodies_lost;
    bool has_changed = carry_over(proxies);
    FOR_EACH_ITEM (Platform, platform, proxies->platforms)
        platform->proxy = proxies->new_index.items[platform->proxy];
    return has_changed || former_count != proxies->list.count || !proxies->is_built;
}

/* Fills in a fresh proxy as if a step had left its body at this position. */
static inline void note_origin(Proxies *proxies, Proxy *proxy, Vector position) {
    Role role = body_role(proxy->figure->body);
    proxy->position = position;
    proxy->speed = 0;
    proxy->is_static = role == ROLE_STATIC;
    proxy->is_immovable = role <= ROLE_KINEMATIC;
    /* Which have riders is not known yet. */
    if (role == ROLE_KINEMATIC)
        *array_push(&proxies->platforms) = (Platform){(uint32_t)(proxy - proxies->list.items), position};
}

void proxies_note_all(Proxies *proxies) {
    FOR_EACH_ITEM (Proxy, proxy, proxies->list) note_origin(proxies, proxy, figure_position(proxy->figure));
}

void proxies_note_newcomers(Proxies *proxies) {
    const FigureList *list = &proxies->scene->figures;
    for (size_t i = list->slots.count; i > 0 && list->sort_keys.items[i - 1] > proxies->noted_sort_key; i--) {
        Figure *figure = list->slots.items[i - 1];
        if (figure && figure->body && body_role(figure->body) <= ROLE_KINEMATIC)
            *array_push(&proxies->newcomers) = (Newcomer){object_retain(figure), figure_position(figure)};
    }
    proxies->noted_sort_key = list->last_sort_key;
}

/* Tells the proxies of the newcomers that have moved where they came from. */
static void place_newcomers(Proxies *proxies) {
    FOR_EACH_ITEM (const Newcomer, newcomer, proxies->newcomers) {
        if (is_zero(minus(figure_position(newcomer->figure), newcomer->position))) continue;
        uint32_t index = proxies_find(proxies, newcomer->figure, NONE);
        if (index != NONE && !proxies->list.items[index].is_immovable)
            note_origin(proxies, &proxies->list.items[index], newcomer->position);
    }
    release_newcomers(proxies);
}

bool proxies_update(Proxies *proxies) {
    FigureList *list = &proxies->scene->figures;
    release_removed(proxies);
    if (proxies->is_built && proxies->revision == list->revision) return false;
    bool is_stale = rebuild(proxies, list);
    place_newcomers(proxies);
    proxies->noted_sort_key = list->last_sort_key;
    proxies->revision = list->revision;
    proxies->is_built = true;
    return is_stale;
}

void proxies_move_items(Proxies *proxies, void *items, size_t size) {
    size_t former_count = proxies->new_index.count, count = proxies->list.count;
    array_resize(&proxies->moved_items, former_count * size);
    memcpy(proxies->moved_items.items, items, former_count * size);
    memset(items, 0, count * size);
    const uint32_t *new_index = proxies->new_index.items;
    for (size_t i = 0, run = 1; i < former_count; i += run, run = 1) {
        if (new_index[i] >= count) continue;
        while (i + run < former_count && new_index[i + run] == new_index[i] + run &&
               new_index[i + run] < count)
            run++;
        memcpy((char *)items + new_index[i] * size, proxies->moved_items.items + i * size, run * size);
    }
}
