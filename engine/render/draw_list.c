#include "render/draw_list.h"

void draw_list_begin(DrawList *list, int width, int height, Color background) {
    list->width = width;
    list->height = height;
    list->background = background;
    list->commands.count = list->regions.count = list->polygons.count = list->points.count = 0;
}

void draw_list_free(DrawList *list) {
    array_free(&list->commands);
    array_free(&list->regions);
    array_free(&list->polygons);
    array_free(&list->points);
}
