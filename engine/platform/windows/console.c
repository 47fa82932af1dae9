#include "platform/windows/console.h"

#include <string.h>

enum { MOST_UNITS = 1024, BYTES_PER_UNIT = 3, CONTROL_Z = 26 };

static char pending[(MOST_UNITS + 1) * BYTES_PER_UNIT];
static DWORD taken, filled;

static bool refill(HANDLE console) {
    wchar_t units[MOST_UNITS + 1];
    DWORD count = 0, more = 0, kept = 0;
    if (!ReadConsoleW(console, units, MOST_UNITS, &count, NULL)) return false;
    bool is_cut = count && (IS_HIGH_SURROGATE(units[count - 1]) || units[count - 1] == L'\r');
    if (is_cut && count == MOST_UNITS) ReadConsoleW(console, units + count, 1, &more, NULL);
    count = count && units[0] == CONTROL_Z ? 0 : count + more;
    for (DWORD i = 0; i < count; i++)
        if (units[i] != L'\r' || i + 1 == count || units[i + 1] != L'\n') units[kept++] = units[i];
    taken = 0;
    filled = (DWORD)WideCharToMultiByte(CP_UTF8, 0, units, (int)kept, pending, sizeof pending, NULL, NULL);
    return true;
}

bool console_read(HANDLE console, void *into, DWORD size, DWORD *count) {
    *count = 0;
    if (taken == filled && !refill(console)) return false;
    *count = min(size, filled - taken);
    memcpy(into, pending + taken, *count);
    taken += *count;
    return true;
}
