#include "platform/page.h"

bool page_show_error(const char *text) {
    (void)text;
    return false;
}

bool page_download(const char *name, const char *bytes, size_t size) {
    (void)name, (void)bytes, (void)size;
    return false;
}
