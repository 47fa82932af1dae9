/* snprintf for one conversion, spelt as glibc spells it. Other C libraries are as exact, but differ in %a, in
 * %p, and in what is not finite. */
#pragma once

#include <stddef.h>

int number_format(char *text, size_t size, const char *format, double number);
int pointer_format(char *text, size_t size, const char *format, const void *pointer);
