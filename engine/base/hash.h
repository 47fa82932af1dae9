#pragma once

#include <stddef.h>
#include <stdint.h>

/* FNV-1a. Stored files hold these values, so it must not change. */
static inline uint64_t hash_bytes(const char *bytes, size_t size) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < size; i++) hash = (hash ^ (unsigned char)bytes[i]) * 0x100000001b3U;
    return hash;
}
