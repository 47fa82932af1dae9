#include "platform/page.h"

#include "platform/web/browser.h"

bool page_show_error(const char *text) {
    browser_show_error(text);
    return true;
}

bool page_download(const char *name, const char *bytes, size_t size) {
    browser_download(name, bytes, size);
    return true;
}
