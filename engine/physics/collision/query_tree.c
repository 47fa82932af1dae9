#include "physics/collision/query_tree.h"

#include "base/random.h"
#include "physics/collision/collider.h"
#include "scene/camera.h"
#include "scene/emitter.h"
#include "scene/joint.h"
#include "scene/sound.h"

/* A query in a sorted tree tests about this many nodes; sorting one item costs about as much as SORT_WORK. */
enum { FAIR_WORK = 16, SORT_WORK = 6, SPARE_ITEMS = 64 };

static Figure *figure_of(const QueryTree *query, uint32_t item) {
    Figure *figure = figure_follow(query->items.items[item].link);
    return figure && figure->sort_key == query->items.items[item].sort_key && figure->body ? figure : NULL;
}

/* Masks are left to the visit, since most queries ignore them. */
static inline Filter leaf_filter(const Figure *figure) {
    Filter filter = figure ? body_filter(figure->body, body_role(figure->body)) : (Filter){0, 0, 0};
    filter.mask = UINT32_MAX;
    return filter;
}

static inline Box leaf_box(const Figure *figure) {
    return figure ? collider_bounds(figure) : (Box){INFINITY, INFINITY, -INFINITY, -INFINITY};
}

static uint32_t *bucket_of(const QueryTree *query, const void *object) {
    return &query->buckets.items[random_mix((uintptr_t)object) % query->buckets.count];
}

static void watch(QueryTree *query, const void *object, uint32_t item) {
    uint32_t *bucket = bucket_of(query, object);
    *array_push(&query->watches) = (Watch){object, item, *bucket};
    *bucket = (uint32_t)query->watches.count;
}

static void watch_anew(QueryTree *query, uint32_t item, const void **watched, const void *object) {
    if (!object || object == *watched) return;
    *watched = object;
    watch(query, object, item);
}

static void watch_picture(QueryTree *query, uint32_t item, const Figure *figure) {
    const Picture *picture = figure ? figure->transform->picture : NULL;
    if (!picture || query->buckets.count == 0) return;
    watch_anew(query, item, &query->items.items[item].picture, picture);
    watch_anew(query, item, &query->items.items[item].sprite, picture->sprite);
}

static void watch_item(QueryTree *query, uint32_t item) {
    const Figure *figure = figure_of(query, item);
    if (!figure) return;
    watch(query, figure->transform, item);
    watch(query, figure->body, item);
    /* A tile layer and a part move with their ancestors. */
    bool may_have_parent = figure->kind == FIGURE_TILES || figure->body->kind == BODY_PART;
    int steps = 0;
    for (const Figure *at = figure; at && may_have_parent; at = figure_next_ancestor(at, &steps)) {
        watch(query, at, item);
        if (at != figure) watch(query, at->transform, item);
        if (at != figure && at->body) watch(query, at->body, item);
    }
    query->items.items[item].picture = query->items.items[item].sprite = NULL;
    watch_picture(query, item, figure);
}

static void watch_all(QueryTree *query) {
    storage_zero(query->storage, &query->buckets, 2 * query->tree.item_at.count);
    storage_clear(query->storage, &query->watches);
    for (uint32_t item = 0; item < query->items.count; item++) watch_item(query, item);
}

static void refresh_item(QueryTree *query, uint32_t item) {
    const Figure *figure = figure_of(query, item);
    tree_update(&query->tree, item, leaf_box(figure), leaf_filter(figure));
    watch_picture(query, item, figure);
    query->sorted = false;
}

static void refresh_all(QueryTree *query) {
    for (uint32_t item = 0; item < query->items.count; item++) {
        if (item + AHEAD < query->items.count)
            __builtin_prefetch(query->items.items[item + AHEAD].link.figure);
        const Figure *figure = figure_of(query, item);
        tree_set(&query->tree, item, leaf_box(figure), leaf_filter(figure));
        watch_picture(query, item, figure);
    }
    tree_refit(&query->tree);
    query->moved = query->sorted = false;
}

static void add_item(QueryTree *query, Figure *figure) {
    *array_push(&query->items) = (QueryItem){figure_link(figure), figure->sort_key, NULL, NULL};
}

static void rebuild(QueryTree *query, const FigureList *list) {
    query->buckets.count = query->removals = storage_clear(query->storage, &query->items);
    for (size_t i = 0; i < list->slots.count; i++)
        if (list->slots.items[i] && list->slots.items[i]->body) add_item(query, list->slots.items[i]);
    tree_resize(&query->tree, query->storage, query->items.count + query->items.count / 4 + SPARE_ITEMS);
    for (size_t item = query->items.count; item < query->tree.item_at.count; item++)
        tree_set(&query->tree, item, leaf_box(NULL), leaf_filter(NULL));
    query->built = query->moved = true;
}

/* Each addition and each removal raises the revision by one. False if anything else did too. */
static bool follow_list(QueryTree *query, const FigureList *list) {
    if (!query->built || list->last_sort_key < query->last_sort_key) return false;
    size_t added = list->last_sort_key - query->last_sort_key;
    size_t removed = query->figure_count + added - figure_list_count(list);
    query->removals += removed;
    bool fits = query->items.count + added <= query->tree.item_at.count;
    bool is_sparse = query->removals > query->items.count / 2 + SPARE_ITEMS;
    if (list->revision - query->revision != added + removed || !fits || is_sparse) return false;
    FigureCursor cursor = {query->last_sort_key, UINT32_MAX};
    for (Figure *figure = NULL; (figure = figure_list_next(list, &cursor));) {
        if (!figure->body) continue;
        add_item(query, figure);
        if (query->buckets.count) watch_item(query, (uint32_t)query->items.count - 1);
        refresh_item(query, (uint32_t)query->items.count - 1);
    }
    return true;
}

/* False if the edit may have changed any body. An object's class is known from its address alone. */
static bool follow_edit(QueryTree *query, const void *object) {
    const ObjectClass *class = object ? object_class(object) : NULL;
    if (class == &settings_class || class == &camera_class || class == &sound_class ||
        class == &emitter_class || class == &joint_class)
        return true;
    if (class != &transform_class && class != &body_class && class != &picture_class &&
        class != &sprite_class && class != &figure_class)
        return false;
    if (query->buckets.count == 0) watch_all(query);
    for (uint32_t at = *bucket_of(query, object); at; at = query->watches.items[at - 1].next) {
        if (query->watches.items[at - 1].object != object) continue;
        if (class == &figure_class) {
            query->buckets.count = 0; /* Its parent may have changed. */
            return false;
        }
        refresh_item(query, query->watches.items[at - 1].item);
    }
    return true;
}

static void follow_edits(QueryTree *query, const Store *store) {
    query->moved |= store->edits - query->edits > STORE_RECENT_EDITS;
    for (uint64_t edit = query->edits; edit < store->edits && !query->moved; edit++) {
        const void *object = store->recent_edits[edit % STORE_RECENT_EDITS];
        bool repeats = edit > query->edits && object == store->recent_edits[(edit - 1) % STORE_RECENT_EDITS];
        query->moved = !repeats && !follow_edit(query, object);
    }
    query->edits = store->edits;
}

static void catch_up(QueryTree *query) {
    const FigureList *list = &query->scene->figures;
    if ((!query->built || query->revision != list->revision) && !follow_list(query, list))
        rebuild(query, list);
    query->revision = list->revision;
    query->last_sort_key = list->last_sort_key;
    query->figure_count = figure_list_count(list);
    follow_edits(query, query->scene->store);
    if (query->moved) refresh_all(query);
    if (query->sorted || query->wasted_work <= SORT_WORK * query->tree.item_at.count) return;
    tree_sort(&query->tree);
    query->sorted = true;
    query->wasted_work = 0;
}

static void note_work(QueryTree *query, size_t work) {
    if (work > FAIR_WORK && !query->sorted) query->wasted_work += work - FAIR_WORK;
}

typedef struct Walk {
    const QueryTree *query;
    uint32_t layer;
    FigureVisitor *visit;
    void *context;
} Walk;

static bool visit_item(void *context, uint32_t item) {
    const Walk *walk = context;
    Figure *figure = figure_of(walk->query, item);
    if (figure && (walk->layer == ANY_LAYER || figure->body->mask & walk->layer))
        walk->visit(walk->context, figure);
    return true;
}

void query_tree_visit(QueryTree *query, Box box, Filter filter, FigureVisitor *visit, void *context) {
    catch_up(query);
    Walk walk = {query, filter.layer, visit, context};
    note_work(query, tree_query(&query->tree, 0, box, filter, visit_item, &walk));
}

void query_tree_cast_ray(QueryTree *query, const Ray *ray, uint32_t mask, FigureVisitor *visit,
                         void *context) {
    catch_up(query);
    Walk walk = {query, ANY_LAYER, visit, context};
    Filter filter = {ANY_LAYER, mask, TREE_ANY};
    note_work(query, tree_cast_ray(&query->tree, ray, filter, visit_item, &walk));
}
