#include "platform/window.h"

bool desktop_may_have_gpu(void) {
    return true;
}
