/* Font files. Measures are in ems, so that text lays out the same at every size and zoom. */
#pragma once

#include "base/error.h"
#include "base/maths.h"
#include "base/memo.h"

#include <stddef.h>
#include <stdint.h>

/* What digits.h has found out. */
typedef struct Digits {
    unsigned layouts; /* How many have been made with digits, until `stand_ins` is known. */
    bool is_known;
    char stand_ins[10];
    uint32_t glyphs[10];
} Digits;

enum { FONT_ALPHABETS = 4 };

typedef struct Font {
    uint32_t id; /* Unique to this font's present content, so it changes on a reload. */
    double ascent, line_height;
    double unit; /* Of its own grid, in which the shaper answers. */
    bool has_color;
    bool is_emoji;     /* It has colour and no letters; its digits and space are only parts of emoji. */
    bool is_pixel_art; /* Its round letters are made of upright and level edges. */
    Vector corner;     /* Of one of those letters. */
    Digits digits;
    struct {
        unsigned requests;
        struct Alphabet *known; /* See alphabet.h. */
        Memo pairs;
    } alphabets[FONT_ALPHABETS];
    struct FT_FaceRec_ *face;
    struct hb_font_t *shaper;
    char *bytes; /* The file, which the face goes on reading. NULL for the built-in font. */
    size_t size;
} Font;

enum { FONT_LIST_LIMIT = 16 };

/* Fonts in the order in which a letter is looked for. The built-in one follows them. */
typedef struct FontList {
    size_t count; /* At least 1. */
    Font *items[FONT_LIST_LIMIT];
} FontList;

/* A TrueType or OpenType file, as an asset of the cache; NULL on failure. */
Font *font_get(const char *path, Error *error);

/* It is opened on first use. */
Font *font_built_in(void);

/* 0 if it has none. */
uint32_t font_glyph(const Font *font, uint32_t character);
