#pragma once

#include "platform/windows/win32.h"

#include <stdio.h>

/* A stream for the functions of buffering.c, with a mode as fopen's. It owns the file, even if it fails. */
FILE *buffering_open(HANDLE file, const char *mode);
