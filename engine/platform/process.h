/* The start and the end of the process. */
#pragma once

/* Call it first. It readies the standard streams, and gives the command line in UTF-8. */
char **process_begin(char **words);

/* Call it last. After a failure whose messages have had nowhere to go, it shows them to the user. */
void process_end(int status);

/* As process_end and _Exit. It waits for no other thread. */
_Noreturn void process_exit_now(int status);
