/* The keyboard's layout, its input method and the clipboard. All need a connection to the desktop. */
#pragma once

#include "base/pixels.h"

/* SDL's code of a key in the player's layout, given both its scancode and its name on a US keyboard. */
int32_t keyboard_code_at(int scancode, const char *place);

/* Switches typed text, the input method and any on-screen keyboard on, with the caret in that box of the
 * window; or for NULL, off. Cheap when nothing changes. */
void keyboard_take_text(const PixelBox *caret);

/* UTF-8, which the caller frees; empty if the clipboard holds no text. */
char *clipboard_read(void);
void clipboard_write(const char *text);
