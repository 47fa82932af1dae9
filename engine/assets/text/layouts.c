#include "assets/text/layouts.h"

#include "assets/text/digits.h"
#include "assets/text/glyphs.h"
#include "assets/text/lines.h"
#include "assets/text/plain.h"
#include "base/memory.h"

#include <string.h>

enum { SPARE_BYTES = 2 << 20, FEWEST_BUCKETS = 8192 };

/* Up to so many bytes, a plain text takes no longer to lay out than to find. */
enum { SHORT_TEXT = 24 };

/* Its key and its layout's arrays follow it in one block. */
typedef struct Entry {
    struct Entry *next;
    uint64_t hash;
    uint64_t kept_until; /* A scene's number. */
    size_t key_words, bytes;
    TextLayout layout;
    uint64_t key[];
} Entry;

static struct {
    Entry **buckets;
    size_t bucket_count, count;
    size_t bytes, byte_limit; /* Of the entries: now, and at the next sweep. */
    ARRAY(uint64_t) key;
    MarkedText marked;
} layouts;

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

/* Whether the digit at `index` is sure to be a letter by itself, and a cluster by itself when it is shaped.
 */
static bool stands_alone(const Text *text, size_t index) {
    int before = index > 0 ? (uint8_t)text->bytes[index - 1] : 0;
    int after = index + 1 < text->length ? (uint8_t)text->bytes[index + 1] : 0;
    return (before | after) < 0x80 && !(text->is_marked && (before == ']' || after == '['));
}

/* In the key, digits that are letters of the first font are their stand-ins. Returns whether there are any.
 */
static bool make_key(const Text *text) {
    enum { NUMBERS = 3, FIXED_WORDS = NUMBERS + 2 };
    size_t fonts = text->fonts.count;
    array_resize(&layouts.key, FIXED_WORDS + fonts + text->length / 8 + 1);
    uint64_t *key = layouts.key.items, files = text->is_marked ? layouts.marked.files : 0, word = 0;
    memcpy(key, (const double[NUMBERS]){text->size, text->wrap, text->spacing}, NUMBERS * sizeof *key);
    key += NUMBERS;
    *key++ = (uint64_t)text->length << 8 | fonts << 1 | text->is_marked;
    *key++ = files;
    for (size_t i = 0; i < fonts; i++) *key++ = text->fonts.items[i]->id;
    const Digits *digits = &text->fonts.items[0]->digits;
    bool has_digits = false, in_mark = false;
    for (size_t i = 0; i < text->length; i++) {
        char byte = text->bytes[i];
        if (text->is_marked) in_mark = byte == '[' || (in_mark && byte != ']');
        if (is_digit(byte) && !in_mark && !files && stands_alone(text, i)) {
            has_digits = true;
            if (digits->is_known) byte = digits->stand_ins[byte - '0'];
        }
        word = word << 8 | (uint8_t)byte;
        if (i % 8 == 7) *key++ = word;
    }
    *key = word;
    return has_digits;
}

static uint64_t hash_key(void) {
    uint64_t hash = 0;
    for (size_t i = 0; i < layouts.key.count; i++)
        hash = ((hash << 31 | hash >> 33) ^ layouts.key.items[i]) * 0x9e3779b97f4a7c15U;
    return hash >> 32;
}

static Entry **bucket_of(uint64_t hash) {
    return &layouts.buckets[hash & (layouts.bucket_count - 1)];
}

static Entry *find(uint64_t hash) {
    for (Entry *entry = layouts.count ? *bucket_of(hash) : NULL; entry; entry = entry->next)
        if (entry->hash == hash && entry->key_words == layouts.key.count &&
            memcmp(entry->key, layouts.key.items, entry->key_words * sizeof *entry->key) == 0)
            return entry;
    return NULL;
}

static void insert(Entry *entry) {
    entry->next = *bucket_of(entry->hash);
    *bucket_of(entry->hash) = entry;
    layouts.count++;
    layouts.bytes += entry->bytes;
}

/* Frees what has not been drawn lately, and makes buckets for all that may come before the next sweep. */
static void sweep(void) {
    Entry *kept = NULL;
    size_t bytes = 0, count = 0;
    for (size_t i = 0; i < layouts.bucket_count; i++)
        for (Entry *entry = layouts.buckets[i], *next = NULL; entry; entry = next) {
            next = entry->next;
            if (entry->kept_until <= glyphs_scene()) {
                free(entry);
                continue;
            }
            entry->next = kept;
            kept = entry;
            bytes += entry->bytes;
            count++;
        }
    free((void *)layouts.buckets);
    for (layouts.bucket_count = FEWEST_BUCKETS; layouts.bucket_count < 8 * count;) layouts.bucket_count *= 2;
    layouts.buckets = (Entry **)memory_zeroed(layouts.bucket_count, sizeof(Entry *));
    layouts.count = layouts.bytes = 0;
    layouts.byte_limit = 2 * bytes + SPARE_BYTES;
    for (Entry *next = NULL; kept; kept = next) {
        next = kept->next;
        insert(kept);
    }
}

static void *append(char **end, const void *items, size_t size) {
    void *copy = *end;
    if (size) memcpy(copy, items, size);
    *end += size;
    return copy;
}

static Entry *add(uint64_t hash, TextLayout layout) {
    if (layouts.bytes >= layouts.byte_limit || layouts.count >= layouts.bucket_count / 2) sweep();
    size_t key = layouts.key.count * sizeof(uint64_t), lines = (layout.line_count + 1) * sizeof(TextLine);
    size_t letters = layout.letter_count * sizeof(Letter), glyphs = layout.glyph_count * sizeof(PlacedGlyph);
    size_t bytes = sizeof(Entry) + key + lines + letters + glyphs;
    Entry *entry = memory_resize(NULL, 1, bytes);
    *entry = (Entry){.hash = hash, .key_words = layouts.key.count, .bytes = bytes, .layout = layout};
    char *end = (char *)entry->key;
    append(&end, layouts.key.items, key);
    entry->layout.lines = append(&end, layout.lines, lines);
    entry->layout.letters = append(&end, layout.letters, letters);
    entry->layout.glyphs = append(&end, layout.glyphs, glyphs);
    insert(entry);
    return entry;
}

static void show_digits(TextLayout *layout, const Text *text) {
    const uint32_t *glyphs = text->fonts.items[0]->digits.glyphs;
    for (PlacedGlyph *glyph = layout->glyphs; glyph < layout->glyphs + layout->glyph_count; glyph++)
        if (glyph->is_digit)
            glyph->id = (uint16_t)glyphs[text->bytes[layout->letters[glyph->letter].offset] - '0'];
}

/* Marks are read each time, since the files that they name may have changed or been freed. */
static Entry *entry_for(const Text *text, bool *has_stand_ins) {
    if (text->is_marked) markup_read(&layouts.marked, text);
    bool has_digits = make_key(text);
    *has_stand_ins = has_digits && text->fonts.items[0]->digits.is_known;
    uint64_t hash = hash_key();
    Entry *entry = find(hash);
    if (entry) return entry;
    if (has_digits) digits_note_layout(text->fonts.items[0]);
    const TextLayout *plain = text->length > SHORT_TEXT ? plain_lay_out(text) : NULL;
    if (plain) return add(hash, *plain);
    if (!text->is_marked) markup_read(&layouts.marked, text);
    return add(hash, lines_lay_out(text, &layouts.marked));
}

const TextLayout *text_layout(const Text *text) {
    const TextLayout *plain = text->length <= SHORT_TEXT ? plain_lay_out(text) : NULL;
    if (plain) return plain;
    bool has_stand_ins = false;
    return &entry_for(text, &has_stand_ins)->layout;
}

const TextLayout *text_layout_to_draw(const Text *text) {
    const TextLayout *plain = text->length <= SHORT_TEXT ? plain_lay_out(text) : NULL;
    if (plain) return plain;
    bool has_stand_ins = false;
    Entry *entry = entry_for(text, &has_stand_ins);
    if (has_stand_ins) show_digits(&entry->layout, text);
    /* One that is drawn only once, as a changing label's is, need not outlast its scene. */
    entry->kept_until = glyphs_scene() + (entry->kept_until ? GLYPH_SCENES_KEPT : 1);
    return &entry->layout;
}
