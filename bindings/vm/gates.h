/* Which instructions report to the trace (trace.h), and how often. Each instruction of a game's function has
 * a gate. It is open until the instruction has run too often, so a busy loop soon costs one comparison for
 * each write; and it opens again once the instruction has had a rest. */
#pragma once

#include "vm/notes.h"

/* No instruction looks like this, so a function without gates can have its own code stand for closed ones. */
#define GATE_OPEN (~(Instruction)0)

typedef struct Meter {
    uint16_t level;       /* Of a leaky bucket. */
    bool has_run : 1;     /* In this period. */
    bool is_sampled : 1;  /* It has closed, and is open for a few reports only. */
    bool is_busy : 1;     /* Those were all taken too. */
    bool has_flooded : 1; /* It has written to more places at once than were reported. */
    bool is_ignored : 1;
} Meter;

typedef struct Gates {
    struct Gates *next, **link; /* Among those that have been passed lately, if `link` is set. */
    int count;
    Instruction words[]; /* Then as many meters. */
} Gates;

static inline bool gate_is_open(const Proto *proto, const Instruction *instruction) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the gates are another block than the code. */
    return *(const Instruction *)((uintptr_t)instruction + notes_of(proto)->gate_offset) == GATE_OPEN;
}

static inline Meter *meter_of(const Proto *proto, int pc) {
    Gates *gates = notes_of(proto)->gates;
    return (Meter *)(gates->words + gates->count) + pc;
}

/* Without the memory for them, the function has none. */
void gates_create(lua_State *lua, Proto *proto);
void gates_free(lua_State *lua, const Proto *proto);

/* Counts a report. `repeats`: it is of the place that the instruction wrote in the step before. Returns
 * whether that closes the gate on a flood. */
bool gate_pass(Gates **busy, const Proto *proto, int pc, bool repeats);

/* Closes one for good. */
void gate_ignore(const Proto *proto, int pc);

enum { GATE_PERIOD = 64 }; /* Steps. */

/* Call it once in a period. Returns whether some instruction has turned out to run all the time. */
bool gates_rest(Gates **busy);

void gates_reset(Gates **busy);
