#include "scene/labels.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/random.h"

#include <string.h>

/* A candidate: the figure of this sort key had a label of this hash. `next` counts from 1; 0 ends a chain. */
typedef struct Entry {
    uint32_t hash, sort_key, next;
} Entry;

/* A chain of entries by ascending sort key. */
typedef struct Bucket {
    uint32_t first, last;
} Bucket;

typedef struct Slot {
    Entry entry;
    Bucket bucket;
} Slot;

typedef struct LabelIndex {
    uint32_t count, capacity; /* The capacity is a power of two. */
    Slot slots[];
} LabelIndex;

static bool is_space(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r';
}

bool labels_next_tag(Label *tag, const char *end) {
    const char *start = tag->text + tag->length;
    while (start < end && is_space(*start)) start++;
    const char *stop = start;
    while (stop < end && !is_space(*stop)) stop++;
    *tag = (Label){LABEL_TAG, start, (size_t)(stop - start)};
    return stop > start;
}

#define FOR_EACH_TAG(tag, blob)                                     \
    for (Label tag = {LABEL_TAG, (blob) ? (blob)->bytes : NULL, 0}; \
         (blob) && labels_next_tag(&(tag), (blob)->bytes + (blob)->size);)

static bool label_equals(Label label, const char *text, size_t length) {
    return label.length == length && memcmp(label.text, text, length) == 0;
}

bool figure_has_label(const Figure *figure, Label label) {
    const FigureExtras *extras = figure->extras;
    if (!extras) return false;
    if (label.kind == LABEL_NAME)
        return extras->name && label_equals(label, extras->name->bytes, extras->name->size);
    FOR_EACH_TAG(tag, extras->tags)
    if (label_equals(label, tag.text, tag.length)) return true;
    return false;
}

static uint32_t hash_of(Label label) {
    return (uint32_t)random_mix(hash_bytes(label.text, label.length) + label.kind);
}

static Entry *entry_at(LabelIndex *index, uint32_t number) {
    return &index->slots[number - 1].entry;
}

static Bucket *bucket_of(LabelIndex *index, uint32_t hash) {
    return &index->slots[hash & (index->capacity - 1)].bucket;
}

/* False if the index is full. */
static bool add_label(LabelIndex *index, Label label, uint32_t sort_key) {
    uint32_t hash = hash_of(label);
    Bucket *bucket = bucket_of(index, hash);
    bool at_end = bucket->last && entry_at(index, bucket->last)->sort_key < sort_key;
    uint32_t *link = at_end ? &entry_at(index, bucket->last)->next : &bucket->first;
    for (; *link && entry_at(index, *link)->sort_key <= sort_key; link = &entry_at(index, *link)->next)
        if (entry_at(index, *link)->sort_key == sort_key && entry_at(index, *link)->hash == hash) return true;
    if (index->count == index->capacity) return false;
    uint32_t number = ++index->count;
    *entry_at(index, number) = (Entry){hash, sort_key, *link};
    if (!*link) bucket->last = number;
    *link = number;
    return true;
}

static bool add_figure(LabelIndex *index, const Figure *figure) {
    const FigureExtras *extras = figure->extras;
    if (!extras) return true;
    if (extras->name &&
        !add_label(index, (Label){LABEL_NAME, extras->name->bytes, extras->name->size}, figure->sort_key))
        return false;
    FOR_EACH_TAG(tag, extras->tags)
    if (!add_label(index, tag, figure->sort_key)) return false;
    return true;
}

void labels_note_tags(FigureList *list, const Figure *figure) {
    if (figure_list_holds(list, figure) && figure->sort_key <= list->labelled_sort_key &&
        !add_figure(list->labels, figure))
        list->labelled_sort_key = 0;
}

static bool add_new_figures(FigureList *list) {
    FigureCursor cursor = {.sort_key = list->labelled_sort_key};
    for (const Figure *figure = NULL; (figure = figure_list_next(list, &cursor));)
        if (!add_figure(list->labels, figure)) return false;
    list->labelled_sort_key = list->last_sort_key;
    return true;
}

/* Leaves spare room in proportion to the scene, so that the cost of rebuilding is amortised. */
static void rebuild(FigureList *list) {
    FigureSpan figures = figure_list_pack(list);
    size_t labels = 0;
    for (size_t i = 0; i < figures.count; i++) {
        const FigureExtras *extras = figures.items[i]->extras;
        if (!extras) continue;
        labels += extras->name != NULL;
        FOR_EACH_TAG(tag, extras->tags) labels++;
    }
    if (labels > UINT32_MAX / 8) memory_exhausted();
    uint32_t capacity = 64;
    while (capacity < labels * 2 + figures.count / 16) capacity *= 2;
    heap_release(list->slots.heap, list->labels, list->labels_size);
    list->labels_size = sizeof(LabelIndex) + capacity * sizeof(Slot);
    list->labels = heap_zeroed(list->slots.heap, list->labels_size);
    list->labels->capacity = capacity;
    list->labelled_sort_key = 0;
    add_new_figures(list);
}

static Figure *figure_with_key(const FigureList *list, uint32_t sort_key) {
    Figure *figure = figure_list_next(list, &(FigureCursor){.sort_key = sort_key - 1});
    return figure && figure->sort_key == sort_key ? figure : NULL;
}

void labels_find(FigureList *list, Label label, LabelVisitor *visit, void *context) {
    if (list->labelled_sort_key == 0 || !add_new_figures(list)) rebuild(list);
    LabelIndex *index = list->labels;
    uint32_t hash = hash_of(label), previous = 0;
    Bucket *bucket = bucket_of(index, hash);
    for (uint32_t *link = &bucket->first; *link;) {
        Entry *entry = entry_at(index, *link);
        Figure *figure = figure_with_key(list, entry->sort_key);
        if (!figure) {
            *link = entry->next;
            if (!*link) bucket->last = previous;
            continue;
        }
        if (entry->hash == hash && figure_has_label(figure, label) && !visit(context, figure)) return;
        previous = *link;
        link = &entry->next;
    }
}
