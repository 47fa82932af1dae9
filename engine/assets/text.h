/* Breaks UTF-8 text into lines and walks along them. A malformed byte shows as U+FFFD. */
#pragma once

#include "assets/font.h"
#include "base/maths.h"

typedef struct Text {
    const char *next, *end; /* What is left of it. `next` is NULL after the last line. */
    Font *font;             /* Never NULL. */
    double size;            /* The em's height in pixels. */
    double wrap;            /* The widest that a line may be; 0 for no limit. */
} Text;

typedef struct TextLine {
    const char *start, *end;
    double width;
} TextLine;

/* Takes the next line off the text; false if there is none. Lines wrap at spaces, after hyphens and around
 * CJK characters, and inside a word only where it is wider than a whole line. */
bool text_take_line(Text *text, TextLine *line);

/* The widest line's width, and the height of them all. Empty text is one line high. */
Vector text_measure(Text text);

/* Zero all but `next` to start a line. */
typedef struct Pen {
    const char *next;
    uint32_t character; /* The one just passed; 0 if it has no glyph, as for a control character. */
    double start, end;  /* Where it lies along the line, in ems. */
} Pen;

/* Passes one character. `pen->next` must be before the text's end. */
void pen_advance(Pen *pen, const Text *text);
