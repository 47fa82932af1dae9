#include "platform/keyboard.h"

#include "base/memory.h"

#include <SDL.h>

int32_t keyboard_code_at(int scancode, __attribute__((unused)) const char *place) {
    return SDL_GetKeyFromScancode((SDL_Scancode)scancode);
}

/* SDL tells only the window that has the keyboard, so each that gains it is told again. */
void keyboard_take_text(const PixelBox *caret) {
    static SDL_Rect told_rect;
    static Uint32 told_window;
    SDL_Window *focus = SDL_GetKeyboardFocus();
    Uint32 window = focus ? SDL_GetWindowID(focus) : 0;
    bool is_news = window != told_window || !caret != !SDL_IsTextInputActive();
    told_window = window;
    if (!caret) {
        if (is_news) SDL_StopTextInput();
        return;
    }
    SDL_Rect rect = {caret->left, caret->top, caret->right - caret->left, caret->bottom - caret->top};
    if (is_news) SDL_StartTextInput();
    if (is_news || !SDL_RectEquals(&rect, &told_rect)) SDL_SetTextInputRect(&rect);
    told_rect = rect;
}

char *clipboard_read(void) {
    char *text = SDL_GetClipboardText(), *copy = memory_copy_string(text ? text : "");
    SDL_free(text);
    return copy;
}

void clipboard_write(const char *text) {
    SDL_SetClipboardText(text);
}
