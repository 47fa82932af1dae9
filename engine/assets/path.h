/* Paths as text. Release every result with free(). */
#pragma once

/* An empty `folder` adds nothing, and nor does any before an absolute `path`. */
char *path_join(const char *folder, const char *path);

/* The same path without empty parts, "." or any ".." that has a folder before it. */
char *path_simplify(const char *path);
