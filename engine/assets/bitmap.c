#include "assets/bitmap.h"

uint32_t bitmap_new_id(void) {
    static uint32_t last_id;
    return ++last_id;
}
