#include "platform/processors.h"

#include <unistd.h>

int allowed_processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (int)count : 0;
}
