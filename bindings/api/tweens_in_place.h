/* The steps of a tween that need neither Lua's stack nor a script's code, which are nearly all of them: it
 * waits, or is on its way with fields that only have to be stored. */
#pragma once

#include "api/tween.h"

/* Runs a step of the list's tweens from `first` to `last`, passing over those whose style lacks `needed`. It
 * stops at one that has ended or needs more, and returns its place: that one's step is still to be run. */
lua_Integer tweens_advance_in_place(Store *store, const VmTable *list, lua_Integer first, lua_Integer last,
                                    TweenStyle needed, double step);
