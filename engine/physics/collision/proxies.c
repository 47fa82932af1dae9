#include "physics/collision/proxies.h"

#include "physics/collision/collider.h"

void proxies_init(Proxies *proxies, Scene *scene, Storage *storage) {
    proxies->scene = scene;
    storage_clear(storage, &proxies->list);
    storage_clear(storage, &proxies->removed);
    storage_clear(storage, &proxies->platforms);
    storage_clear(storage, &proxies->newcomers);
    storage_clear(storage, &proxies->new_index);
    storage_clear(storage, &proxies->former);
    storage_clear(storage, &proxies->sort_keys);
    storage_clear(storage, &proxies->former_keys);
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
    const uint32_t *found = bsearch(&figure->sort_key, keys, proxies->list.count, sizeof *keys, compare_sort_keys);
    return found && list[found - keys].figure == figure ? (uint32_t)(found - keys) : NONE;
}

/* Makes the new list. Both it and the former one are in order of sort key. A figure that has the key that it
 * had keeps its proxy, and is not even read, so a few arrivals and departures cost little in a large scene.
 * The other former proxies are left with NONE in `new_index`. */
static void merge(Proxies *proxies, const FigureList *figures, bool may_keep) {
    const Proxy *former = proxies->former.items;
    const uint32_t *former_keys = proxies->former_keys.items;
    size_t former_count = may_keep ? proxies->former.count : 0, at = 0;
    uint32_t *new_index = proxies->new_index.items, count = 0;
    for (size_t slot = 0, slots = figures->slots.count; slot < slots; slot++) {
        Figure *figure = figures->slots.items[slot];
        uint32_t key = figures->sort_keys.items[slot];
        while (at < former_count && former_keys[at] < key) new_index[at++] = NONE;
        bool is_kept = at < former_count && former_keys[at] == key && former[at].figure == figure;
        if (!is_kept && !figure->body) continue;
        array_reserve(&proxies->list, count + 1);
        array_reserve(&proxies->sort_keys, count + 1);
        proxies->sort_keys.items[count] = key;
        if (is_kept) {
            proxies->list.items[count] = former[at];
            new_index[at++] = count;
        } else {
            proxies->list.items[count] = (Proxy){.figure = object_retain(figure)};
        }
        count++;
    }
    while (at < proxies->former.count) new_index[at++] = NONE;
    proxies->list.count = proxies->sort_keys.count = count;
}

/* Looks for the figures that `merge` did not find, and gives their new proxies what the former ones knew.
 * Returns whether any index has changed. */
static bool carry_over(Proxies *proxies) {
    uint32_t guess = 0, *new_index = proxies->new_index.items;
    bool has_changed = proxies->former.count != proxies->list.count;
    for (uint32_t i = 0, count = (uint32_t)proxies->former.count; i < count; i++) {
        const Proxy *former = &proxies->former.items[i];
        if (new_index[i] == NONE && (new_index[i] = proxies_find(proxies, former->figure, guess)) != NONE) {
            guess = new_index[i] + 1;
            if (proxies->is_built) proxies->list.items[new_index[i]] = *former;
            object_release(former->figure);
        } else if (new_index[i] == NONE) {
            new_index[i] = (uint32_t)(proxies->list.count + proxies->removed.count);
            *array_push(&proxies->removed) = former->figure;
        }
        has_changed |= new_index[i] != i;
    }
    return has_changed || proxies->removed.count > 0;
}

/* Returns false after a change that touches no body, such as a new label or a reload of the same source. */
static bool rebuild(Proxies *proxies, FigureList *figures) {
    ProxyList list = proxies->former;
    proxies->former = proxies->list;
    proxies->list = list;
    SortKeys keys = proxies->former_keys;
    proxies->former_keys = proxies->sort_keys;
    proxies->sort_keys = keys;
    array_resize(&proxies->new_index, proxies->former.count);
    uint64_t bodies_taken = proxies->scene->store->bodies_taken;
    figure_list_pack(figures);
    merge(proxies, figures, proxies->is_built && proxies->bodies_taken == bodies_taken);
    proxies->bodies_taken = bodies_taken;
    bool has_changed = carry_over(proxies);
    FOR_EACH_ITEM (Platform, platform, proxies->platforms)
        platform->proxy = proxies->new_index.items[platform->proxy];
    return has_changed || !proxies->is_built;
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
        while (i + run < former_count && new_index[i + run] == new_index[i] + run && new_index[i + run] < count) run++;
        memcpy((char *)items + new_index[i] * size, proxies->moved_items.items + i * size, run * size);
    }
}
