#include "assets/document_limits.h"

bool document_check_json(const char *text, size_t length, Error *error) {
    size_t values = 0;
    int depth = 0;
    bool quoted = false;
    for (size_t i = 0; i < length; i++) {
        char byte = text[i];
        if (quoted && byte == '\\') i++;
        if (byte == '"') quoted = !quoted;
        if (quoted) continue;
        bool opens = byte == '[' || byte == '{';
        depth += opens - (byte == ']' || byte == '}');
        values += opens || byte == ',';
        if (depth > DOCUMENT_DEPTH_LIMIT) return error_set(error, DOCUMENT_TOO_DEEP);
        if (values > DOCUMENT_VALUE_LIMIT) return error_set(error, DOCUMENT_TOO_FULL);
    }
    return true;
}
