/* Text as a script gives it, and as it is laid out. A layout is in pixels, and depends on no window or zoom.
 */
#pragma once

#include "assets/bitmap.h"
#include "assets/text/font.h"
#include "base/color.h"

/* Only so many bytes of a text are laid out. */
enum { TEXT_BYTE_LIMIT = 1 << 20 };

typedef struct Text {
    const char *bytes; /* UTF-8. What is malformed shows as U+FFFD. */
    size_t length;
    double size;      /* The em's height. */
    double wrap;      /* The widest that a line may be; 0 for no limit. */
    double spacing;   /* Multiplies the distance from each line to the next. */
    double alignment; /* The share of a line's spare room that goes before it. */
    bool is_marked;   /* See markup.h. */
    FontList fonts;
} Text;

/* A grapheme cluster: one character as a reader counts them. */
typedef struct Letter {
    double left, right; /* From its line's left end. Spaces at a wrap lie outside the line. */
    uint32_t offset;    /* Of its first byte. */
    uint32_t number;    /* How many letters come before it, leaving out invisible ones such as U+200B. */
    uint8_t level;      /* Of the bidirectional algorithm: odd runs right to left. */
} Letter;

typedef struct PlacedGlyph {
    union {
        Font *font;
        const Bitmap *image; /* It is an em high. */
    };
    float x, y; /* Of its pen, from the left end of its line's baseline; of an image's top left corner. */
    float size;
    Color color;
    uint32_t letter;  /* The first that it stands for. */
    uint16_t letters; /* More than 1 for a ligature. */
    uint16_t id;
    bool is_image;
    bool is_colored; /* By a mark. Otherwise it has the figure's colour. */
    bool is_digit;   /* It is the first font's plain glyph for a letter that is one digit. */
} PlacedGlyph;

/* Its letters and glyphs end where those of the next begin. */
typedef struct TextLine {
    double top, baseline, bottom, width;
    uint32_t first_letter, first_glyph;
    uint8_t level; /* Of its paragraph. */
} TextLine;

typedef struct TextLayout {
    Vector size; /* The widest line's width, and the height of them all. Empty text is one line high. */
    double largest_size;
    bool has_translucent_marks;
    /* There is one more line than `line_count`, which only ends the last. The letters are in the order of
     * reading, and the last is an empty one at the text's end. */
    size_t line_count, letter_count, glyph_count;
    TextLine *lines;
    Letter *letters;
    PlacedGlyph *glyphs;
} TextLayout;

/* Where a line begins, from the figure's x. Text that has no width to wrap in is aligned about that. */
static inline double text_line_left(const Text *text, const TextLine *line) {
    return (text->wrap - line->width) * text->alignment;
}
