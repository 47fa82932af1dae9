#include "physics/collision/query_tree.h"

#include "base/random.h"
#include "physics/collision/collider.h"
#include "scene/camera.h"
#include "scene/emitter.h"
#include "scene/sound.h"

/* A query in a sorted tree tests about this many nodes; sorting one item costs about as much as SORT_WORK. */
enum { FAIR_WORK = 16, SORT_WORK = 6, SPARE_ITEMS = 64 };

void index_free(Index *index) {
    tree_free(&index->tree);
    sorter_free(&index->sorter);
    sorter_free(&index->order);
    array_free(&index->items);
    array_free(&index->filings);
    array_free(&index->buckets);
    array_free(&index->findings);
    *index = (Index){0};
}

static Figure *figure_of(const Index *index, uint32_t item) {
    Figure *figure = figure_follow(index->items.items[item].link);
    return figure && figure->ticket == index->items.items[item].ticket && figure->body ? figure : NULL;
}

/* Masks are left to the visit, since most queries ignore them. */
static inline Filter leaf_filter(const Figure *figure) {
    Filter filter = figure ? body_filter(figure->body, body_role(figure->body)) : (Filter){0, 0, 0};
    filter.mask = UINT32_MAX;
    return filter;
}

static inline Box leaf_box(const Figure *figure) {
    if (!figure) return (Box){INFINITY, INFINITY, -INFINITY, -INFINITY};
    return box_moved(collider_extent(figure), (Vector){figure->transform->x, figure->transform->y});
}

static uint32_t *bucket_of(const Index *index, const void *object) {
    return &index->buckets.items[random_mix((uintptr_t)object) % index->buckets.count];
}

static void file(Index *index, const void *object, uint32_t item) {
    uint32_t *bucket = bucket_of(index, object);
    *array_push(&index->filings) = (Filing){object, item, *bucket};
    *bucket = (uint32_t)index->filings.count;
}

static void file_sprite(Index *index, uint32_t item, const Figure *figure) {
    const Sprite *sprite = figure && figure->transform->picture ? figure->transform->picture->sprite : NULL;
    if (!sprite || sprite == index->items.items[item].sprite || index->buckets.count == 0) return;
    index->items.items[item].sprite = sprite;
    file(index, sprite, item);
}

/* A tile layer moves with its parents. */
static void file_lineage(Index *index, uint32_t item, const Figure *figure) {
    for (const Figure *member = figure; member; member = figure_parent(member)) {
        file(index, member, item);
        if (member != figure) file(index, member->transform, item);
    }
}

static void file_item(Index *index, uint32_t item) {
    const Figure *figure = figure_of(index, item);
    if (!figure) return;
    file(index, figure->transform, item);
    file(index, figure->body, item);
    if (figure->kind == FIGURE_TILES) file_lineage(index, item, figure);
    index->items.items[item].sprite = NULL;
    file_sprite(index, item, figure);
}

static void file_all(Index *index) {
    array_resize(&index->buckets, 2 * index->tree.item_at.count);
    memset(index->buckets.items, 0, index->buckets.count * sizeof(uint32_t));
    index->filings.count = 0;
    for (uint32_t item = 0; item < index->items.count; item++) file_item(index, item);
}

static void refresh_item(Index *index, uint32_t item) {
    const Figure *figure = figure_of(index, item);
    tree_update(&index->tree, item, leaf_box(figure), leaf_filter(figure));
    file_sprite(index, item, figure);
    index->sorted = false;
}

static void refresh_all(Index *index) {
    for (uint32_t item = 0; item < index->items.count; item++) {
        const Figure *figure = figure_of(index, item);
        tree_set(&index->tree, item, leaf_box(figure), leaf_filter(figure));
        file_sprite(index, item, figure);
    }
    tree_refit(&index->tree);
    index->moved = index->sorted = false;
}

static void add_item(Index *index, Figure *figure) {
    *array_push(&index->items) = (IndexItem){figure_link(figure), figure->ticket, NULL};
}

static void rebuild(Index *index, const FigureList *list) {
    index->items.count = index->buckets.count = index->removals = 0;
    for (size_t i = 0; i < list->slots.count; i++)
        if (list->slots.items[i] && list->slots.items[i]->body) add_item(index, list->slots.items[i]);
    tree_resize(&index->tree, index->items.count + index->items.count / 4 + SPARE_ITEMS);
    index->built = index->moved = true;
}

/* Each addition and each removal raises the revision by one. False if anything else did too. */
static bool follow_list(Index *index, const FigureList *list) {
    if (!index->built || list->last_ticket < index->last_ticket) return false;
    size_t added = list->last_ticket - index->last_ticket;
    size_t removed = index->figure_count + added - figure_list_count(list);
    index->removals += removed;
    if (list->revision - index->revision != added + removed ||
        index->items.count + added > index->tree.item_at.count ||
        index->removals > index->items.count / 2 + SPARE_ITEMS)
        return false;
    FigureCursor cursor = {index->last_ticket, UINT32_MAX};
    for (Figure *figure = NULL; (figure = figure_list_next(list, &cursor));) {
        if (!figure->body) continue;
        add_item(index, figure);
        if (index->buckets.count) file_item(index, (uint32_t)index->items.count - 1);
        refresh_item(index, (uint32_t)index->items.count - 1);
    }
    return true;
}

/* False if the edit may have changed any body. An object's class is known from its address alone. */
static bool follow_edit(Index *index, const void *object) {
    const ObjectClass *class = object ? object_class(object) : NULL;
    if (class == &settings_class || class == &camera_class || class == &sound_class ||
        class == &emitter_class)
        return true;
    if (class != &transform_class && class != &body_class && class != &sprite_class && class != &figure_class)
        return false;
    if (index->buckets.count == 0) file_all(index);
    for (uint32_t at = *bucket_of(index, object); at; at = index->filings.items[at - 1].next) {
        if (index->filings.items[at - 1].object != object) continue;
        if (class == &figure_class) {
            index->buckets.count = 0; /* A layer's lineage may have changed. */
            return false;
        }
        refresh_item(index, index->filings.items[at - 1].item);
    }
    return true;
}

static void follow_edits(Index *index, const Store *store) {
    index->moved |= store->edits - index->edits > STORE_RECENT_EDITS;
    for (uint64_t edit = index->edits; edit < store->edits && !index->moved; edit++) {
        const void *object = store->recent_edits[edit % STORE_RECENT_EDITS];
        bool repeats = edit > index->edits && object == store->recent_edits[(edit - 1) % STORE_RECENT_EDITS];
        index->moved = !repeats && !follow_edit(index, object);
    }
    index->edits = store->edits;
}

static void catch_up(Index *index, Scene *scene) {
    const FigureList *list = &scene->figures;
    if ((!index->built || index->revision != list->revision) && !follow_list(index, list))
        rebuild(index, list);
    index->revision = list->revision;
    index->last_ticket = list->last_ticket;
    index->figure_count = figure_list_count(list);
    follow_edits(index, scene->store);
    if (index->moved) refresh_all(index);
    if (index->sorted || index->work <= SORT_WORK * index->tree.item_at.count) return;
    tree_sort(&index->tree, &index->sorter);
    index->sorted = true;
    index->work = 0;
}

static void note_work(Index *index, size_t work) {
    if (work > FAIR_WORK && !index->sorted) index->work += work - FAIR_WORK;
}

typedef struct Walk {
    const Index *index;
    uint32_t layer;
    FigureVisitor *visit;
    FigureTracer *trace;
    void *context;
    double reach;
} Walk;

static bool visit_item(void *context, uint32_t item) {
    const Walk *walk = context;
    Figure *figure = figure_of(walk->index, item);
    if (figure && (walk->layer == ANY_LAYER || figure->body->mask & walk->layer))
        walk->visit(walk->context, figure);
    return true;
}

void index_visit(Index *index, Scene *scene, Box box, Filter filter, FigureVisitor *visit, void *context) {
    catch_up(index, scene);
    Walk walk = {index, filter.layer, .visit = visit, .context = context};
    note_work(index, tree_query(&index->tree, 0, box, filter, visit_item, &walk));
}

static double trace_item(void *context, uint32_t item) {
    Walk *walk = context;
    Figure *figure = figure_of(walk->index, item);
    if (figure) walk->reach = walk->trace(walk->context, figure);
    return walk->reach;
}

void index_trace(Index *index, Scene *scene, Vector from, Vector travel, uint32_t mask, FigureTracer *visit,
                 void *context) {
    catch_up(index, scene);
    Walk walk = {index, .trace = visit, .context = context, .reach = 1};
    note_work(index,
              tree_trace(&index->tree, from, travel, (Filter){ANY_LAYER, mask, TREE_ANY}, trace_item, &walk));
}
