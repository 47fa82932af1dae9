#include "assets/text/carets.h"

#include "assets/text/characters.h"
#include "assets/text/layouts.h"

#include <math.h>
#include <string.h>

static size_t letter_at(const TextLayout *layout, size_t position) {
    size_t letter = layout->letter_count - 1;
    while (letter > 0 && layout->letters[letter].offset > position) letter--;
    return letter;
}

static double caret_x(const Text *text, const TextLayout *layout, const TextLine *line, size_t letter) {
    const Letter *next = &layout->letters[letter];
    double x = next->level & 1 ? next->right : next->left;
    if (letter == line->first_letter)
        x = line->level ? line->width : 0;
    else if (next[-1].level < next->level)
        x = next[-1].level & 1 ? next[-1].left : next[-1].right;
    return text_line_left(text, line) + x;
}

Box text_caret(const Text *text, size_t position) {
    const TextLayout *layout = text_layout(text);
    size_t letter = letter_at(layout, position);
    const TextLine *line = layout->lines;
    while (line[1].first_letter <= letter) line++;
    double x = caret_x(text, layout, line, letter);
    return (Box){x, line->top, x, line->bottom};
}

size_t text_position_at(const Text *text, Vector point) {
    const TextLayout *layout = text_layout(text);
    const TextLine *line = layout->lines;
    while (line + 1 < layout->lines + layout->line_count && point.y >= (line->bottom + line[1].top) / 2)
        line++;
    size_t nearest = line->first_letter;
    double least = INFINITY;
    for (size_t letter = nearest; letter < line[1].first_letter; letter++) {
        double distance = fabs(caret_x(text, layout, line, letter) - point.x);
        if (distance < least) nearest = letter;
        least = lesser(least, distance);
    }
    return layout->letters[nearest].offset;
}

static int compare_lefts(const void *a, const void *b) {
    double first = ((const Letter *)a)->left, second = ((const Letter *)b)->left;
    return (first > second) - (first < second);
}

size_t text_selection(const Text *text, size_t from, size_t to, Box *boxes, size_t room) {
    static ARRAY(Letter) chosen;
    const TextLayout *layout = text_layout(text);
    size_t first = letter_at(layout, from < to ? from : to), end = letter_at(layout, from < to ? to : from);
    size_t count = 0;
    for (const TextLine *line = layout->lines; first < end; line++) {
        for (chosen.count = 0; first < end && first < line[1].first_letter; first++)
            if (layout->letters[first].right > layout->letters[first].left)
                *array_push(&chosen) = layout->letters[first];
        if (chosen.count > 1) qsort(chosen.items, chosen.count, sizeof(Letter), compare_lefts);
        for (size_t i = 0; i < chosen.count; count++) {
            double left = chosen.items[i].left, right = left, start = text_line_left(text, line);
            for (; i < chosen.count && chosen.items[i].left <= right + 1e-6; i++)
                right = greater(right, chosen.items[i].right);
            if (count < room) boxes[count] = (Box){start + left, line->top, start + right, line->bottom};
        }
    }
    return count;
}

/* The letters or words of the text that was last asked about, so that a walk through it divides it once. */
static struct {
    ARRAY(char) bytes;
    ARRAY(uint32_t) starts, stops;
    bool are_words;
} units;

static void find_units(const char *bytes, size_t length, bool by_word) {
    if (units.bytes.count == length && units.are_words == by_word &&
        memcmp(units.bytes.items, bytes, length) == 0)
        return;
    array_resize(&units.bytes, length);
    memcpy(units.bytes.items, bytes, length);
    units.are_words = by_word;
    static Characters characters;
    characters.codes.count = characters.offsets.count = units.starts.count = units.stops.count = 0;
    characters_decode(&characters, bytes, 0, length);
    unsigned wanted = by_word ? ENDS_WORD : ENDS_LETTER;
    const uint8_t *boundaries = characters_divide(&characters, wanted);
    for (size_t first = 0, end = 1, count = characters.codes.count; end <= count; end++) {
        if (end < count && !(boundaries[end - 1] & wanted)) continue;
        if (!by_word || character_is_of_word(characters.codes.items[first])) {
            *array_push(&units.starts) = characters.offsets.items[first];
            *array_push(&units.stops) = end < count ? characters.offsets.items[end] : (uint32_t)length;
        }
        first = end;
    }
}

/* How many of the rising offsets are below `limit`. */
static size_t count_below(const uint32_t *offsets, size_t count, size_t limit) {
    size_t least = 0;
    while (least < count) {
        size_t middle = (least + count) / 2;
        if (offsets[middle] < limit)
            least = middle + 1;
        else
            count = middle;
    }
    return least;
}

size_t text_boundary(const char *bytes, size_t length, size_t position, bool forward, bool by_word) {
    if (length == 0) return 0;
    size_t read = length < TEXT_BYTE_LIMIT ? length : TEXT_BYTE_LIMIT;
    find_units(bytes, read, by_word);
    if (!forward) {
        size_t before = count_below(units.starts.items, units.starts.count, position);
        return before ? units.starts.items[before - 1] : 0;
    }
    size_t next = count_below(units.stops.items, units.stops.count, position + 1);
    return next < units.stops.count && units.stops.items[next] < read ? units.stops.items[next] : length;
}
