#include "platform/processors.h"

/* Threads would need response headers that most hosts do not send. */
int allowed_processor_count(void) {
    return 1;
}
