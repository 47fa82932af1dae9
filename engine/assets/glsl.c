#include "assets/glsl.h"

#include <stdlib.h>

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool is_letter(char character) {
    return ((character | 32) >= 'a' && (character | 32) <= 'z') || character == '_';
}

static size_t line_break_size(const char *at, const char *end) {
    if (at == end || (*at != '\r' && *at != '\n')) return 0;
    return *at == '\r' && at + 1 < end && at[1] == '\n' ? 2 : 1;
}

/* The break of a continued line is put after that line's end. */
static size_t join_lines(const char *at, const char *end, char *text) {
    char *next = text;
    for (size_t owed = 0; at < end;) {
        bool continues = *at == '\\' && line_break_size(at + 1, end);
        size_t size = line_break_size(at + continues, end);
        at += continues + size;
        owed += size > 0;
        if (!size) *next++ = *at++;
        for (; size && !continues && owed; owed--) *next++ = '\n';
    }
    *next = '\0';
    return (size_t)(next - text);
}

bool glsl_clean(const char *path, const char *bytes, size_t size, char *text, Error *error) {
    size_t mark = size >= 3 && memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    char *end = text + join_lines(bytes + mark, bytes + size, text);
    for (char *at = text; at < end; at++) {
        if (at[0] == '/' && at[1] == '/') {
            for (; at < end && *at != '\n'; at++) *at = ' ';
        } else if (at[0] == '/' && at[1] == '*') {
            char *last = at + 2;
            while (last < end && (last[0] != '*' || last[1] != '/')) last++;
            if (last == end)
                return error_set(error, "%s:%d: this comment never ends", path, glsl_line(text, at));
            for (char *blank = at; blank < last + 2; blank++)
                if (*blank != '\n') *blank = ' ';
        } else if (*at >= '\t' && *at <= '\f') {
            if (*at != '\n') *at = ' ';
        } else if ((unsigned char)*at < ' ' || (unsigned char)*at > '~') {
            return error_set(error, "%s:%d: outside comments, GLSL has only ASCII characters", path,
                             glsl_line(text, at));
        }
    }
    return true;
}

GlslToken glsl_token(const char *at) {
    at += strspn(at, " \n");
    if (*at == '#') return (GlslToken){at, (int)strcspn(at, "\n")};
    int length = 0;
    while (is_letter(at[length]) || is_digit(at[length])) length++;
    return (GlslToken){at, length ? length : *at != '\0'};
}

bool glsl_is_name(GlslToken token) {
    return is_letter(*token.start);
}

int glsl_nesting(GlslToken token) {
    return (*token.start == '{' || *token.start == '(') - (*token.start == '}' || *token.start == ')');
}

int glsl_line(const char *text, const char *at) {
    int line = 1;
    for (; text < at; text++) line += *text == '\n';
    return line;
}

static const char *after_word(const char *at, const char *word) {
    for (; *word; word++, at++)
        if ((*at | 32) != *word) return NULL;
    return at;
}

/* One line of a log, which is in one of these forms:
 *   0:12(5): error: text             Mesa
 *   0(12) : error C1008: text        NVIDIA
 *   ERROR: 0:12: text                ANGLE, and AMD's and Intel's drivers
 * Returns the text, or NULL if the line is no error with a place. */
static const char *read_entry(const char *at, long *line) {
    const char *labelled = after_word(at, "error");
    if (labelled) at = labelled + strspn(labelled, ": ");
    size_t digits = strspn(at, "0123456789");
    if (!digits || (at[digits] != ':' && at[digits] != '(') || !is_digit(at[digits + 1])) return NULL;
    char *rest = NULL;
    *line = strtol(at + digits + 1, &rest, 10);
    if (labelled) return rest + strspn(rest, ": ");
    at = rest + strspn(rest, "0123456789(): ");
    const char *qualified = after_word(at, "preprocessor") ? at + sizeof "preprocessor" - 1 : at;
    if (!(at = after_word(qualified + strspn(qualified, " "), "error"))) return NULL;
    at += strcspn(at, ":\n");
    return at + strspn(at, ": ");
}

void glsl_explain_log(const char *log, const char *path, int lines_before, int line_count, Error *error) {
    for (const char *at = log; *at; at += strcspn(at, "\n"), at += *at == '\n') {
        long line = 0;
        const char *text = read_entry(at, &line);
        if (!text) continue;
        /* What the file leaves open, such as a brace, is noticed only in the code after it. */
        line = line <= lines_before ? 1 : line - lines_before > line_count ? line_count : line - lines_before;
        error_write(error, "%s:%ld: %.*s", path, line, (int)strcspn(text, "\r\n"), text);
        return;
    }
    log += strspn(log, " \r\n");
    error_write(error, "%s: OpenGL refuses it: %.*s", path, (int)strcspn(log, "\r\n"), log);
}
