#pragma once

/* The host tells how many of its window's pixels one of the canvas takes, or 0 if the window has yet to be
 * drawn. Until it has told, there is taken to be no window, and nothing to gain by loading in the background.
 */
void precarga_note_screen(double scale);
