#include "assets/text/carets.h"

#include "assets/text/characters.h"
#include "assets/text/layouts.h"

#include <math.h>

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

size_t text_boundary(const char *bytes, size_t length, size_t position, bool forward, bool by_word) {
    static Characters characters;
    characters.codes.count = characters.offsets.count = 0;
    characters_decode(&characters, bytes, 0, length < TEXT_BYTE_LIMIT ? length : TEXT_BYTE_LIMIT);
    unsigned wanted = by_word ? ENDS_WORD : ENDS_LETTER;
    const uint8_t *boundaries = characters_divide(&characters, wanted);
    size_t count = characters.codes.count, last_start = 0;
    for (size_t first = 0, end = 1; end <= count; end++) {
        if (end < count && !(boundaries[end - 1] & wanted)) continue;
        size_t start = characters.offsets.items[first],
               stop = end < count ? characters.offsets.items[end] : length;
        bool counts = !by_word || character_is_of_word(characters.codes.items[first]);
        if (counts && forward && stop > position) return stop;
        if (counts && start < position) last_start = start;
        first = end;
    }
    return forward ? length : last_start;
}
