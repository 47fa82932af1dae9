#include "render/draw_list.h"

void draw_list_begin(DrawList *list, int width, int height, Color background) {
    list->width = width;
    list->height = height;
    list->background = background;
    list->commands.count = list->regions.count = list->polygons.count = list->points.count = 0;
}

#define COPY_ITEMS(to, from) \
    for (size_t i = 0; i < (from).count; i++) *array_push(&(to)) = (from).items[i]

void draw_list_copy(DrawList *to, const DrawList *from) {
    draw_list_begin(to, from->width, from->height, from->background);
    COPY_ITEMS(to->commands, from->commands);
    COPY_ITEMS(to->regions, from->regions);
    COPY_ITEMS(to->polygons, from->polygons);
    COPY_ITEMS(to->points, from->points);
}

void draw_list_free(DrawList *list) {
    array_free(&list->commands);
    array_free(&list->regions);
    array_free(&list->polygons);
    array_free(&list->points);
}
