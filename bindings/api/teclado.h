#pragma once

#include "core/runtime.h"

/* Two opposite corners. */
typedef struct Caret {
    Vector start, end;
} Caret;

/* Whether the game takes text; and where on the canvas it last said that its caret is. */
bool teclado_takes_text(const Runtime *runtime, Caret *caret);
