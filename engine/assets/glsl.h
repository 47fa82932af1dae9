/* GLSL as text: what can be learnt of it with no OpenGL. */
#pragma once

#include "base/error.h"

#include <stddef.h>
#include <string.h>

/* A name, a number, one other character, or a whole line of the preprocessor's. Empty at the text's end. */
typedef struct GlslToken {
    const char *start;
    int length;
} GlslToken;

/* Copies a file to `text`, which has room for `size` + 1 bytes, without what drivers disagree about: a byte
 * order mark, carriage returns, comments and continued lines. Every line keeps its number. */
bool glsl_clean(const char *path, const char *bytes, size_t size, char *text, Error *error);

/* The first token at or after `at`, in clean text. */
GlslToken glsl_token(const char *at);

static inline GlslToken glsl_next(GlslToken token) {
    return glsl_token(token.start + token.length);
}

static inline bool glsl_same(GlslToken a, GlslToken b) {
    return a.length == b.length && memcmp(a.start, b.start, (size_t)a.length) == 0;
}

static inline bool glsl_is(GlslToken token, const char *text) {
    return glsl_same(token, (GlslToken){text, (int)strlen(text)});
}

bool glsl_is_name(GlslToken token);

/* 1 for an opening brace or parenthesis, -1 for a closing one, else 0. */
int glsl_nesting(GlslToken token);

/* The line that `at` is on, from 1. */
int glsl_line(const char *text, const char *at);

/* Words the first error in a driver's log as "path:line: message". The file's `line_count` lines came after
 * `lines_before` others. */
void glsl_explain_log(const char *log, const char *path, int lines_before, int line_count, Error *error);
