/* Contact events. The solvers only append a record whenever two bodies touch. When someone asks for events,
 * the records are merged into one for each pair, and compared with the former step's. */
#pragma once

#include "physics/collision/results.h"
#include "physics/collision/solver_set.h"

typedef enum RecordFlag {
    RECORD_TOUCHED = 1, /* At some moment of the step. */
    RECORD_LASTS = 2,   /* They still touch at its end. */
    RECORD_NEAR = 4,    /* They end it close, on a curve. That prolongs a contact, but begins none. */
    RECORD_UNTOLD = 8,  /* Its beginning was dropped, so its end must be too. */
    RECORD_TOUCHING = RECORD_TOUCHED | RECORD_LASTS,
} RecordFlag;

typedef struct ContactRecord {
    Vector normal;
    uint32_t a, b; /* Proxies. `b` is NONE for the floor. */
    float time, impulse;
    uint8_t side; /* Each side on which a body meets terrain is a contact of its own. */
    uint8_t flags;
} ContactRecord;

typedef struct ContactRecords {
    ARRAY(ContactRecord) list;
    bool merged; /* It is sorted, and holds each pair once. */
} ContactRecords;

typedef struct ContactLog {
    const Proxies *proxies;
    Storage *storage;
    ContactRecords present, former;
    /* Indices of records: former ones that ended, present ones that began, then those of them that did not
     * last. */
    ARRAY(uint32_t) events;
    size_t events_taken, first_begun, first_brief;
    bool events_known;
    /* Scratch. */
    ContactRecords spare;
    Sorter sorter;
} ContactLog;

/* Forgets all contacts, without ending them. Also readies a zeroed log whose first two members are set. */
void contact_log_reset(ContactLog *log);

/* Follows a rebuild of the proxies. */
void contact_log_renumber(ContactLog *log);

void contact_log_begin_step(ContactLog *log);

/* For a step that is skipped: the contacts stay as they are, and there are no events. */
void contact_log_skip_step(ContactLog *log);

static inline ContactRecord contact_record(const SolverBody *a, const SolverBody *b, Vector normal,
                                           double time, RecordFlag flags) {
    uint8_t side = b->kind == SHAPE_TERRAIN && !b->turned && !is_sensor_pair(a, b) ? side_of(normal) : 0;
    return (ContactRecord){normal, a->proxy, b->proxy, (float)time, 0, side, flags};
}

/* The result is valid until the next call, for setting its `impulse`. */
static inline ContactRecord *contact_log_add(ContactLog *log, const SolverBody *a, const SolverBody *b,
                                             Vector normal, double time, RecordFlag flags) {
    ContactRecord *record = array_push(&log->present.list);
    *record = contact_record(a, b, normal, time, flags);
    return record;
}

/* See world_next_contact and world_next_lasting_contact. */
bool contact_log_next_event(ContactLog *log, ContactEvent *event);
bool contact_log_next_lasting(ContactLog *log, size_t *cursor, ContactEvent *contact);
