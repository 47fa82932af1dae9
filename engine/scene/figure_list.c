#include "scene/figure_list.h"

#include <string.h>

static size_t lowest_bit(size_t number) {
    return number & (~number + 1);
}

/* The first slot whose sort key is not below `sort_key`. Keys are whole and ascend, which bounds how far it
 * can be from either end: there is little to search where figures leave in the order in which they came. */
static size_t find_slot(const FigureList *list, uint32_t sort_key) {
    const uint32_t *keys = list->sort_keys.items;
    size_t count = list->slots.count;
    if (count == 0 || sort_key <= keys[0]) return 0;
    if (sort_key > keys[count - 1]) return count;
    size_t from_start = sort_key - keys[0], from_end = keys[count - 1] - sort_key;
    size_t low = from_end < count ? count - 1 - from_end : 0,
           high = from_start < count ? from_start : count - 1;
    for (size_t span = high - low + 1; span > 1; span -= span / 2) /* With no branch to mispredict. */
        low += keys[low + span / 2 - 1] < sort_key ? span / 2 : 0;
    return low;
}

/* The count of slots, for a figure that is not in the list. */
static size_t slot_of(const FigureList *list, const Figure *figure) {
    size_t slot = figure->sort_key ? find_slot(list, figure->sort_key) : list->slots.count;
    return slot < list->slots.count && list->slots.items[slot] == figure ? slot : list->slots.count;
}

static void note_hole(FigureList *list, size_t slot) {
    for (size_t node = slot + 1; node < list->hole_tree.count; node += lowest_bit(node))
        list->hole_tree.items[node]++;
}

/* The tree spans a power of two with room to spare, so that appending seldom outgrows it. */
static void ensure_hole_tree(FigureList *list) {
    if (list->hole_tree.count > list->slots.count) return;
    size_t span = 64;
    while (span <= list->slots.count) span *= 2;
    array_resize(&list->hole_tree, span + 1);
    memset(list->hole_tree.items, 0, list->hole_tree.count * sizeof(uint32_t));
    for (size_t slot = 0; slot < list->slots.count; slot++)
        if (!list->slots.items[slot]) note_hole(list, slot);
}

static void place(FigureList *list, size_t slot, Figure *figure) {
    list->slots.items[slot] = figure;
    figure->sort_key = list->sort_keys.items[slot];
    list->labelled_sort_key = 0;
}

FigureList figure_list_empty(Heap *heap) {
    return (FigureList){.slots.heap = heap, .sort_keys.heap = heap, .hole_tree.heap = heap};
}

void figure_list_free(FigureList *list) {
    figure_list_clear(list);
    array_free(&list->slots);
    array_free(&list->sort_keys);
    array_free(&list->hole_tree);
    heap_release(list->slots.heap, list->labels, list->labels_size);
}

FigureSpan figure_list_pack(FigureList *list) {
    if (list->holes) {
        size_t kept = 0;
        for (size_t slot = 0; slot < list->slots.count; slot++) {
            list->slots.items[kept] = list->slots.items[slot];
            list->sort_keys.items[kept] = list->sort_keys.items[slot];
            kept += list->slots.items[slot] != NULL;
        }
        list->slots.count = list->sort_keys.count = kept;
        list->holes = list->hole_tree.count = 0;
    }
    return (FigureSpan){list->slots.items, list->slots.count};
}

static void renumber(FigureList *list) {
    FigureSpan figures = figure_list_pack(list);
    list->last_sort_key = list->labelled_sort_key = 0;
    for (size_t slot = 0; slot < figures.count; slot++)
        figures.items[slot]->sort_key = list->sort_keys.items[slot] = ++list->last_sort_key;
}

void figure_list_append(FigureList *list, Figure *figure) {
    if (list->last_sort_key == UINT32_MAX - 1) renumber(list);
    if (list->holes > 64 && list->holes > list->slots.count / 2) figure_list_pack(list);
    figure->sort_key = *array_push(&list->sort_keys) = ++list->last_sort_key;
    *array_push(&list->slots) = object_retain(figure);
    list->revision++;
}

void figure_list_remove(FigureList *list, Figure *figure) {
    size_t slot = slot_of(list, figure);
    if (slot == list->slots.count) return;
    list->slots.items[slot] = NULL;
    list->holes++;
    list->revision++;
    note_hole(list, slot);
    figure->sort_key = 0;
    object_release(figure);
}

void figure_list_swap(FigureList *list, Figure *a, Figure *b) {
    size_t slot_a = find_slot(list, a->sort_key), slot_b = find_slot(list, b->sort_key);
    place(list, slot_a, b);
    place(list, slot_b, a);
    list->revision++;
}

void figure_list_move(FigureList *list, Figure *figure, size_t index) {
    if (index + 1 == figure_list_count(list)) {
        figure_list_remove(list, object_retain(figure));
        figure_list_append(list, figure);
        object_release(figure);
        return;
    }
    figure_list_pack(list);
    size_t slot = find_slot(list, figure->sort_key);
    for (; slot < index; slot++) place(list, slot, list->slots.items[slot + 1]);
    for (; slot > index; slot--) place(list, slot, list->slots.items[slot - 1]);
    place(list, index, figure);
    list->revision++;
}

bool figure_list_holds(const FigureList *list, const Figure *figure) {
    return slot_of(list, figure) < list->slots.count;
}

size_t figure_list_index_of_slot(FigureList *list, size_t slot) {
    size_t index = slot;
    if (!list->holes) return index;
    ensure_hole_tree(list);
    for (size_t node = slot; node > 0; node -= lowest_bit(node)) index -= list->hole_tree.items[node];
    return index;
}

Figure *figure_list_at(FigureList *list, size_t index) {
    if (!list->holes) return list->slots.items[index];
    ensure_hole_tree(list);
    size_t slot = 0;
    for (size_t stride = (list->hole_tree.count - 1) / 2; stride > 0; stride /= 2) {
        size_t figures_in_stride = stride - list->hole_tree.items[slot + stride];
        if (figures_in_stride > index) continue;
        index -= figures_in_stride;
        slot += stride;
    }
    return list->slots.items[slot];
}

void figure_list_clear(FigureList *list) {
    FigureSpan figures = figure_list_pack(list);
    for (size_t slot = 0; slot < figures.count; slot++) {
        figures.items[slot]->sort_key = 0;
        object_release(figures.items[slot]);
    }
    list->slots.count = list->sort_keys.count = list->labelled_sort_key = 0;
    list->revision++;
}

void figure_list_set_aside(FigureList *list, bool aside) {
    for (size_t slot = 0; slot < list->slots.count; slot++)
        if (list->slots.items[slot])
            list->slots.items[slot]->sort_key = aside ? 0 : list->sort_keys.items[slot];
}

Figure *figure_list_next(const FigureList *list, FigureCursor *cursor) {
    bool unmoved =
        cursor->slot < list->slots.count && list->sort_keys.items[cursor->slot] == cursor->sort_key;
    size_t slot = unmoved ? cursor->slot + 1 : find_slot(list, cursor->sort_key + 1);
    while (slot < list->slots.count && !list->slots.items[slot]) slot++;
    if (slot == list->slots.count) return NULL;
    *cursor = (FigureCursor){list->sort_keys.items[slot], (uint32_t)slot};
    return list->slots.items[slot];
}
