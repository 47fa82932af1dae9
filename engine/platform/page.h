/* The web page around a game. Where there is none, these do nothing and return false. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Shows the text over the game, where the player can copy it. */
bool page_show_error(const char *text);

/* Has the browser save the bytes among the player's downloads. */
bool page_download(const char *name, const char *bytes, size_t size);
