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

/* A change that touches no body, such as a new label or a reload of the same source, needs no rebuild. */
static bool has_same_bodies(const Proxies *proxies, FigureSpan figures) {
    size_t count = 0;
    for (size_t i = 0; i < figures.count; i++) {
        if (!figures.items[i]->body) continue;
        if (count == proxies->list.count || proxies->list.items[count++].figure != figures.items[i])
            return false;
    }
    return count == proxies->list.count;
}

static int compare_sort_keys(const void *figure, const void *proxy) {
    uint32_t a = ((const Figure *)figure)->sort_key, b = ((const Proxy *)proxy)->figure->sort_key;
    return (a > b) - (a < b);
}

uint32_t proxies_find(const Proxies *proxies, const Figure *figure, uint32_t guess) {
    const Proxy *list = proxies->list.items;
    if (proxies->list.count == 0 || !figure_in_scene(figure)) return NONE;
    if (guess < proxies->list.count && list[guess].figure == figure) return guess;
    const Proxy *found = bsearch(figure, list, proxies->list.count, sizeof *list, compare_sort_keys);
    return found && found->figure == figure ? (uint32_t)(found - list) : NONE;
}

/* Gives the new proxies what the former ones knew, and fills `new_index`. */
static void carry_over(Proxies *proxies) {
    uint32_t guess = 0;
    proxies->new_index.count = 0;
    FOR_EACH_ITEM (const Proxy, former, proxies->former) {
        uint32_t index = proxies_find(proxies, former->figure, guess);
        if (index != NONE) {
            guess = index + 1;
            if (proxies->is_built) proxies->list.items[index] = *former;
            object_release(former->figure);
        } else {
            index = (uint32_t)(proxies->list.count + proxies->removed.count);
            *array_push(&proxies->removed) = former->figure;
        }
        *array_push(&proxies->new_index) = index;
    }
}

static void rebuild(Proxies *proxies, FigureSpan figures) {
    ProxyList spare = proxies->former;
    proxies->former = proxies->list;
    proxies->list = spare;
    proxies->list.count = 0;
    for (size_t i = 0; i < figures.count; i++)
        if (figures.items[i]->body)
            *array_push(&proxies->list) = (Proxy){.figure = object_retain(figures.items[i])};
    carry_over(proxies);
    FOR_EACH_ITEM (Platform, platform, proxies->platforms)
        platform->proxy = proxies->new_index.items[platform->proxy];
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
    FigureSpan figures = figure_list_pack(list);
    bool is_stale = !proxies->is_built || !has_same_bodies(proxies, figures);
    if (is_stale) rebuild(proxies, figures);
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
    for (size_t i = 0; i < former_count; i++)
        if (proxies->new_index.items[i] < count)
            memcpy((char *)items + proxies->new_index.items[i] * size, proxies->moved_items.items + i * size,
                   size);
}
