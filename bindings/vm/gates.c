#include "vm/gates.h"

/* An instruction is reported BURST times at once, and LEAK times in each period for as long as it likes. */
enum { BURST = 4096, LEAK = 32, REPEAT_COST = 64, SAMPLES = 2 };

static size_t size_for(int count) {
    return sizeof(Gates) + (size_t)count * (sizeof(Instruction) + sizeof(Meter));
}

static Meter *meters_of(Gates *gates) {
    return (Meter *)(gates->words + gates->count);
}

void gates_create(lua_State *lua, Proto *proto) {
    Gates *gates = G(lua)->frealloc(G(lua)->ud, NULL, 0, size_for(proto->sizecode));
    if (!gates) return;
    memset(gates, 0, size_for(proto->sizecode));
    gates->count = proto->sizecode;
    for (int pc = 0; pc < gates->count; pc++) gates->words[pc] = GATE_OPEN;
    notes_of(proto)->gates = gates;
    notes_of(proto)->gate_offset = (uintptr_t)gates->words - (uintptr_t)proto->code;
}

static void unlink_gates(Gates *gates) {
    if (!gates->link) return;
    if (gates->next) gates->next->link = gates->link;
    *gates->link = gates->next;
    gates->link = NULL;
}

void gates_free(lua_State *lua, const Proto *proto) {
    Gates *gates = notes_of(proto)->gates;
    if (!gates) return;
    unlink_gates(gates);
    G(lua)->frealloc(G(lua)->ud, gates, size_for(gates->count), 0);
}

bool gate_pass(Gates **busy, const Proto *proto, int pc, bool repeats) {
    Gates *gates = notes_of(proto)->gates;
    if (!gates->link) {
        gates->next = *busy, gates->link = busy;
        if (*busy) (*busy)->link = &gates->next;
        *busy = gates;
    }
    Meter *meter = meter_of(proto, pc);
    meter->level += repeats && !meter->is_sampled ? REPEAT_COST : 1;
    meter->has_run = true;
    if (meter->level < BURST) return false;
    gates->words[pc] = 0;
    return !repeats && !meter->is_sampled;
}

void gate_ignore(const Proto *proto, int pc) {
    notes_of(proto)->gates->words[pc] = 0;
    meter_of(proto, pc)->is_ignored = true;
}

/* A gate that has closed is opened for a few samples. If they are all taken, the instruction is still busy.
 */
static bool rest(Gates *gates, int pc) {
    Meter *meter = meters_of(gates) + pc;
    bool is_closed = gates->words[pc] != GATE_OPEN, stays_busy = is_closed && meter->is_sampled;
    if (is_closed)
        meter->level = BURST - SAMPLES;
    else
        meter->level = meter->has_run && !meter->is_sampled && meter->level > LEAK ? meter->level - LEAK : 0;
    bool turns_busy = stays_busy && !meter->is_busy && meter->has_flooded;
    meter->is_busy = stays_busy, meter->is_sampled = is_closed, meter->has_run = false;
    gates->words[pc] = GATE_OPEN;
    return turns_busy;
}

bool gates_rest(Gates **busy) {
    bool any = false;
    for (Gates *gates = *busy, *next = NULL; gates; gates = next) {
        bool is_idle = true;
        next = gates->next;
        for (int pc = 0; pc < gates->count; pc++) {
            if (!meters_of(gates)[pc].level) continue;
            any |= rest(gates, pc);
            is_idle = false;
        }
        if (is_idle) unlink_gates(gates);
    }
    return any;
}

void gates_reset(Gates **busy) {
    for (Gates *gates = *busy; gates; gates = *busy) {
        for (int pc = 0; pc < gates->count; pc++) {
            if (meters_of(gates)[pc].is_ignored) continue;
            meters_of(gates)[pc] = (Meter){.has_flooded = meters_of(gates)[pc].has_flooded};
            gates->words[pc] = GATE_OPEN;
        }
        unlink_gates(gates);
    }
}
