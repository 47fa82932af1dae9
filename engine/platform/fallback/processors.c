#include "platform/processors.h"

int allowed_processor_count(void) {
    return 0;
}
