#include "platform/key_names.h"

#include "platform/keyboard.h"

#include <SDL.h>

_Static_assert((int)KEY_PLACE_COUNT == (int)SDL_NUM_SCANCODES, "a place for each scancode");

static void copy_lower_case(char name[KEY_NAME_SIZE], const char *text) {
    SDL_strlcpy(name, text, KEY_NAME_SIZE);
    for (; *name; name++)
        if (*name >= 'A' && *name <= 'Z') *name += 'a' - 'A';
}

void key_place(int scancode, char place[KEY_NAME_SIZE]) {
    /* SDL has no name for the key that an ISO keyboard has beside the left Shift. */
    bool is_iso = scancode == SDL_SCANCODE_NONUSBACKSLASH;
    copy_lower_case(place, is_iso ? "<" : SDL_GetScancodeName((SDL_Scancode)scancode));
}

int key_scancode(const char *place) {
    return SDL_strcmp(place, "<") == 0 ? SDL_SCANCODE_NONUSBACKSLASH : (int)SDL_GetScancodeFromName(place);
}

static bool is_character(SDL_Keycode code) {
    return code > SDLK_SPACE && code != SDLK_DELETE && !(code & SDLK_SCANCODE_MASK);
}

/* SDL_iconv_string() would bring the C library's tables of encodings into a browser's download. */
static void encode_utf8(uint32_t character, char *text) {
    int rest = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    *text++ = (char)(rest ? 0xff80 >> rest | character >> 6 * rest : character);
    while (rest-- > 0) *text++ = (char)(0x80 | (character >> 6 * rest & 0x3f));
    *text = 0;
}

/* A key that types a character is called by it. SDL_GetKeyName() will not do for those, since under
 * sdl2-compat it gives what they type with Shift. A key with no code goes by its place. */
static void describe(int scancode, SDL_Keycode code, char text[KEY_NAME_SIZE]) {
    if (is_character(code))
        encode_utf8((uint32_t)code, text);
    else
        copy_lower_case(text, SDL_GetKeyName(code));
    if (!*text) key_place(scancode, text);
}

/* Between these lie more Latin letters, and punctuation. */
static bool is_of_another_script(SDL_Keycode code) {
    return is_character(code) && ((code >= 0x370 && code < 0x1d00) || code >= 0x2d00);
}

static bool is_layout_latin(void) {
    for (int scancode = SDL_SCANCODE_A; scancode <= SDL_SCANCODE_Z; scancode++) {
        char place[KEY_NAME_SIZE];
        key_place(scancode, place);
        if (is_of_another_script(keyboard_code_at(scancode, place))) return false;
    }
    return true;
}

/* Under a layout of another script every key goes by its place, so that a game's "w" is still there, even
 * where that key types punctuation. */
void key_name(int scancode, int32_t code, char name[KEY_NAME_SIZE]) {
    enum { END_OF_LATIN = 0x250 };
    if (is_character(code) && (code >= END_OF_LATIN || !is_layout_latin()))
        key_place(scancode, name);
    else
        describe(scancode, code, name);
}

bool key_label(const char *wanted, bool is_place, char label[KEY_NAME_SIZE]) {
    for (int scancode = SDL_SCANCODE_A; scancode < KEY_PLACE_COUNT; scancode++) {
        char place[KEY_NAME_SIZE], name[KEY_NAME_SIZE];
        key_place(scancode, place);
        if (!*place || (is_place && SDL_strcmp(place, wanted) != 0)) continue;
        SDL_Keycode code = keyboard_code_at(scancode, place);
        key_name(scancode, code, name);
        if (!is_place && SDL_strcmp(name, wanted) != 0) continue;
        describe(scancode, code, label);
        return true;
    }
    return false;
}
