#pragma once

/* The engine's exit status is 128 plus one of these, on every system. */
enum { UNIX_SIGHUP = 1, UNIX_SIGINT = 2, UNIX_SIGPIPE = 13 };

/* Does what that signal does on Unix: it is noted after signals_catch_termination, and fatal before. */
void signals_raise_termination(int number);
