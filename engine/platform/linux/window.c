#define _POSIX_C_SOURCE 200809L
#include "platform/window.h"

#include "base/array.h"

#include <glob.h>

bool desktop_may_have_gpu(void) {
    /* Mesa, NVIDIA, WSL, and the vendors' drivers for Mali and Vivante. */
    static const char *const devices[] = {"/dev/dri/renderD*", "/dev/nvidia[0-9]*", "/dev/dxg", "/dev/mali*",
                                          "/dev/galcore"};
    for (size_t i = 0; i < COUNT_OF(devices); i++) {
        glob_t matches;
        bool found = glob(devices[i], GLOB_NOSORT, NULL, &matches) == 0;
        globfree(&matches);
        if (found) return true;
    }
    return false;
}
