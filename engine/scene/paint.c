#include "scene/paint.h"

static RecentColor *recent_color(Store *store, const char *text, size_t length) {
    uint32_t hash = 0;
    for (size_t i = 0; i < length; i++) hash = hash * 33 + (uint8_t)text[i];
    return &store->recent_colors[hash % STORE_RECENT_COLORS];
}

static bool says(const Blob *spelling, const char *text, size_t length) {
    return spelling && spelling->size == length && memcmp(spelling->bytes, text, length) == 0;
}

static bool is_usual_spelling(Color color, const char *text, size_t length) {
    char usual[COLOR_HEX_SIZE];
    return color != COLOR_TRANSPARENT && color_to_hex(color, usual) == length &&
           memcmp(text, usual, length) == 0;
}

static bool set(Paint *paint, Blob *spelling, Color color) {
    if (paint->spelling != spelling) object_assign((char *)paint + offsetof(Paint, spelling), spelling);
    paint->color = color;
    return true;
}

bool paint_spell(Paint *paint, Store *store, const char *text, size_t length) {
    if (says(paint->spelling, text, length)) return true;
    RecentColor *recent = recent_color(store, text, length);
    if (says(recent->spelling, text, length)) return set(paint, recent->spelling, recent->color);
    Color color = 0;
    if (!color_parse(text, length, &color)) return false;
    if (is_usual_spelling(color, text, length)) return set(paint, NULL, color);
    Blob *spelling = blob_create(store, text, length);
    if (!spelling) return false;
    object_release(recent->spelling);
    *recent = (RecentColor){spelling, color};
    return set(paint, spelling, color);
}

bool paint_set_color(Paint *paint, Store *store, Color color) {
    if (color == COLOR_TRANSPARENT) return paint_spell(paint, store, "#00000000", COLOR_HEX_SIZE);
    return set(paint, NULL, color);
}
