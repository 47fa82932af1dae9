#include "platform/keyboard.h"

#include "platform/web/browser.h"

#include <SDL.h>

int32_t keyboard_code_at(__attribute__((unused)) int scancode, const char *place) {
    int character = browser_character_at(place);
    return character ? character : SDL_GetKeyFromName(place);
}

void keyboard_take_text(const PixelBox *caret) {
    PixelBox box = caret ? *caret : (PixelBox){0};
    browser_take_text(caret != NULL, box.left, box.top, box.right - box.left, box.bottom - box.top);
}

char *clipboard_read(void) {
    return browser_read_clipboard();
}

void clipboard_write(const char *text) {
    browser_write_clipboard(text);
}
