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

/* The digits of a lower-case #rrggbb are tested and converted all at once, a byte each. */
static bool read_usual_hex(const char *text, size_t length, Color *color) {
    if (length != 7 || text[0] != '#') return false;
    const uint64_t ONES = 0x0101010101010000U, HIGH = 0x80 * ONES;
    uint64_t digits = 0;
    memcpy(&digits, text, sizeof digits);
    digits = __builtin_bswap64(digits) << 8 & 0xff * ONES;
    uint64_t numerals = (digits + (0x80 - '0') * ONES) & ~(digits + (0x7f - '9') * ONES);
    uint64_t letters = (digits + (0x80 - 'a') * ONES) & ~(digits + (0x7f - 'f') * ONES);
    if (((numerals | letters) & ~digits & HIGH) != HIGH) return false;
    uint64_t values = (digits & 15 * ONES) + (digits >> 6 & ONES) * 9, pairs = values | values >> 4;
    *color = COLOR_BLACK | (Color)((pairs >> 32 & 0xff0000) | (pairs >> 24 & 0xff00) | (pairs >> 16 & 0xff));
    return true;
}

/* Recent spellings are shared, and not parsed again. The store keeps the reference. */
static bool read_text(Store *store, const char *text, size_t length, RecentColor *result) {
    *result = (RecentColor){NULL, 0};
    if (read_usual_hex(text, length, &result->color)) return true;
    RecentColor *recent = recent_color(store, text, length);
    if (!says(recent->spelling, text, length)) {
        if (!color_parse(text, length, &result->color)) return false;
        if (is_usual_spelling(result->color, text, length)) return true;
        result->spelling = blob_create(store, text, length);
        if (!result->spelling) return false;
        object_release(recent->spelling);
        *recent = *result;
    }
    *result = *recent;
    return true;
}

const KnownColor *paint_learn(Store *store, KnownColor *known, const char *text, size_t length) {
    RecentColor read;
    if (!read_text(store, text, length, &read)) return NULL;
    if (known->spelling != read.spelling) object_assign(&known->spelling, read.spelling);
    known->text = text;
    known->color = read.color;
    store->knows_colors = true;
    return known;
}

void paint_forget_texts(Store *store) {
    for (size_t i = 0; store->knows_colors && i < COUNT_OF(store->known_colors); i++)
        store->known_colors[i].text = NULL;
    store->knows_colors = false;
}

bool paint_set_color(Paint *paint, Store *store, Color color) {
    if (color == COLOR_TRANSPARENT) return paint_set_text(paint, store, "#00000000", COLOR_HEX_SIZE);
    paint_set(paint, NULL, color);
    return true;
}
