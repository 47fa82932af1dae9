/* Finds figures by name or tag at the cost of what is found. The index grows as figures are added, and is
 * built afresh only after the scene's order has changed. */
#pragma once

#include "scene/figure_list.h"

typedef enum LabelKind { LABEL_NAME, LABEL_TAG } LabelKind;

typedef struct Label {
    LabelKind kind;
    const char *text;
    size_t length;
} Label;

/* Tags are the words of a text. Moves `tag` on to the next one before `end`, or returns false. Start with a
 * tag of length 0 at the start of the text. */
bool labels_next_tag(Label *tag, const char *end);

bool figure_has_label(const Figure *figure, Label label);

/* Must be called when the tags of a figure have changed. */
void labels_note_tags(FigureList *list, const Figure *figure);

/* Returns false to end the search. It must not change the list or any label. */
typedef bool LabelVisitor(void *context, Figure *figure);

/* Visits in scene order the figures that have the label. */
void labels_find(FigureList *list, Label label, LabelVisitor *visit, void *context);
