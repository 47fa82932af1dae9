/* What is typed at the console, which gives UTF-8 only by way of UTF-16. */
#pragma once

#include "platform/windows/win32.h"

/* As ReadFile. A line ends in "\n", and one that begins with Ctrl+Z is the end of the input. */
bool console_read(HANDLE console, void *into, DWORD size, DWORD *count);
