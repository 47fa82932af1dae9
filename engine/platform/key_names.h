/* What keys are called, in lower case. A key has a place, which is its name on a US keyboard, and a name in
 * the player's layout. Places are numbered by SDL's scancodes. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { KEY_PLACE_COUNT = 512, KEY_NAME_SIZE = 32 };

/* Empty for a number that is no key's. */
void key_place(int scancode, char place[KEY_NAME_SIZE]);

/* The reverse; 0 for no key's place. */
int key_scancode(const char *place);

/* `code` is SDL's for the key, in some layout. */
void key_name(int scancode, int32_t code, char name[KEY_NAME_SIZE]);

/* What the player's layout has on the key with that place, or that name. Unlike a name, it may be in any
 * script. False if there is no such key. */
bool key_label(const char *wanted, bool is_place, char label[KEY_NAME_SIZE]);
