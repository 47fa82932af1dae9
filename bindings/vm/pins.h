/* The handles that are kept alive for the engine, each under its object's `script_key`: see handles.h. */
#pragma once

#include "base/array.h"

/* Pins are kept in many small tables, since the collector cannot pause inside a table. The registry holds
 * them, at negative places. */
enum { PINS_PER_TABLE = 1024 };

typedef struct Pins {
    ARRAY(struct VmTable *) tables;
    uint32_t count;
    /* Keys are given out in turn, round and round, so figures that are made together have their pins
     * together, and are marked together. */
    uint32_t last_key;
} Pins;
