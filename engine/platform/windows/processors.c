#include "platform/processors.h"

#include "platform/windows/win32.h"

int allowed_processor_count(void) {
    DWORD_PTR allowed = 0, all = 0;
    return GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) ? __builtin_popcountll(allowed) : 0;
}
