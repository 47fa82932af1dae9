/* The functions of the C library that Lua needs and Windows does otherwise. These do as Linux's do: text is
 * UTF-8, and a file's bytes are never translated. */
#pragma once

#include <stdio.h>
#include <time.h>

/* streams.c */
FILE *windows_fopen(const char *path, const char *mode);
FILE *windows_tmpfile(void);
const char *windows_strerror(int number);

/* Makes an empty file, as mkstemp does. False on failure. */
_Bool windows_tmpname(char *path, size_t size);

/* buffering.c. What streams.c opens is for these alone. They take any other stream too. */
int windows_getc(FILE *stream);
int windows_ungetc(int last_read, FILE *stream);
size_t windows_fread(void *into, size_t size, size_t count, FILE *stream);
size_t windows_fwrite(const void *bytes, size_t size, size_t count, FILE *stream);
int windows_fflush(FILE *stream);
int windows_fseek(FILE *stream, long long offset, int whence);
long long windows_ftell(FILE *stream);
int windows_setvbuf(FILE *stream, char *bytes, int mode, size_t size);
int windows_ferror(FILE *stream);
int windows_feof(FILE *stream);
void windows_clearerr(FILE *stream);
int windows_fclose(FILE *stream);

/* renaming.c */
int windows_rename(const char *from, const char *to);
int windows_remove(const char *path);

/* commands.c. Commands are cmd.exe's. What is read from one has "\n" in place of "\r\n". */
int windows_system(const char *command);
FILE *windows_popen(const char *command, const char *mode);
int windows_pclose(FILE *stream);

/* The result lasts until the next call. */
const char *windows_getenv(const char *name);

/* calendar.c. They take any year, and the formats are C99's in the C locale. strftime takes one conversion,
 * and the result of the last call of gmtime or localtime. */
struct tm *windows_gmtime(const time_t *time, struct tm *date);
struct tm *windows_localtime(const time_t *time, struct tm *date);
time_t windows_mktime(struct tm *date);
size_t windows_strftime(char *text, size_t size, const char *conversion, const struct tm *date);

/* numbers.c. The format is one conversion. */
int windows_write_double(FILE *stream, const char *format, double number);
int windows_write_integer(FILE *stream, const char *format, long long integer);
