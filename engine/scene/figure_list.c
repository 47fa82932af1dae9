#include "scene/figure_list.h"

#include <string.h>

static size_t lowest_bit(size_t number) {
    return number & (~number + 1);
}

/* The first slot whose sort key is not below `ticket`. */
static size_t find_slot(const FigureList *list, uint32_t ticket) {
    size_t low = 0, high = list->slots.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (list->tickets.items[middle] < ticket)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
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
    figure->ticket = list->tickets.items[slot];
    list->labelled_ticket = 0;
}

FigureList figure_list_empty(Heap *heap) {
    return (FigureList){.slots.heap = heap, .tickets.heap = heap, .hole_tree.heap = heap};
}

void figure_list_free(FigureList *list) {
    figure_list_clear(list);
    array_free(&list->slots);
    array_free(&list->tickets);
    array_free(&list->hole_tree);
    heap_release(list->slots.heap, list->labels, list->labels_size);
}

FigureSpan figure_list_pack(FigureList *list) {
    if (list->holes) {
        size_t kept = 0;
        for (size_t slot = 0; slot < list->slots.count; slot++) {
            list->slots.items[kept] = list->slots.items[slot];
            list->tickets.items[kept] = list->tickets.items[slot];
            kept += list->slots.items[slot] != NULL;
        }
        list->slots.count = list->tickets.count = kept;
        list->holes = list->hole_tree.count = 0;
    }
    return (FigureSpan){list->slots.items, list->slots.count};
}

static void renumber(FigureList *list) {
    FigureSpan figures = figure_list_pack(list);
    list->last_ticket = list->labelled_ticket = 0;
    for (size_t slot = 0; slot < figures.count; slot++)
        figures.items[slot]->ticket = list->tickets.items[slot] = ++list->last_ticket;
}

void figure_list_append(FigureList *list, Figure *figure) {
    if (list->last_ticket == UINT32_MAX - 1) renumber(list);
    if (list->holes > 64 && list->holes > list->slots.count / 2) figure_list_pack(list);
    figure->ticket = *array_push(&list->tickets) = ++list->last_ticket;
    *array_push(&list->slots) = object_retain(figure);
    list->revision++;
}

void figure_list_remove(FigureList *list, Figure *figure) {
    size_t slot = find_slot(list, figure->ticket);
    list->slots.items[slot] = NULL;
    list->holes++;
    list->revision++;
    note_hole(list, slot);
    figure->ticket = 0;
    object_release(figure);
}

void figure_list_swap(FigureList *list, Figure *a, Figure *b) {
    size_t slot_a = find_slot(list, a->ticket), slot_b = find_slot(list, b->ticket);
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
    size_t slot = find_slot(list, figure->ticket);
    for (; slot < index; slot++) place(list, slot, list->slots.items[slot + 1]);
    for (; slot > index; slot--) place(list, slot, list->slots.items[slot - 1]);
    place(list, index, figure);
    list->revision++;
}

bool figure_list_holds(const FigureList *list, const Figure *figure) {
    size_t slot = figure->ticket ? find_slot(list, figure->ticket) : list->slots.count;
    return slot < list->slots.count && list->slots.items[slot] == figure;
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
        figures.items[slot]->ticket = 0;
        object_release(figures.items[slot]);
    }
    list->slots.count = list->tickets.count = list->labelled_ticket = 0;
    list->revision++;
}

void figure_list_set_aside(FigureList *list, bool aside) {
    for (size_t slot = 0; slot < list->slots.count; slot++)
        if (list->slots.items[slot]) list->slots.items[slot]->ticket = aside ? 0 : list->tickets.items[slot];
}

Figure *figure_list_next(const FigureList *list, FigureCursor *cursor) {
    bool unmoved = cursor->slot < list->slots.count && list->tickets.items[cursor->slot] == cursor->ticket;
    size_t slot = unmoved ? cursor->slot + 1 : find_slot(list, cursor->ticket + 1);
    while (slot < list->slots.count && !list->slots.items[slot]) slot++;
    if (slot == list->slots.count) return NULL;
    *cursor = (FigureCursor){list->tickets.items[slot], (uint32_t)slot};
    return list->slots.items[slot];
}
