/* The keyboard's layout, its input method and the clipboard. All need a connection to the desktop. */
#pragma once

#include "base/pixels.h"

/* SDL's code of the key with that scancode, in the player's present layout. */
int32_t keyboard_code_at(int scancode);

/* Switches typed text, the input method and any on-screen keyboard on, with the caret in that box of the
 * window; or for NULL, off. Cheap when nothing changes. */
void keyboard_take_text(const PixelBox *caret);

/* UTF-8, which the caller frees; empty if the clipboard holds no text. */
char *clipboard_read(void);
void clipboard_write(const char *text);
