#include "physics/collision/contact_log.h"

static void swap_records(ContactRecords *a, ContactRecords *b) {
    ContactRecords first = *a;
    *a = *b;
    *b = first;
}

void contact_log_skip_step(ContactLog *log) {
    log->events_taken = storage_clear(log->storage, &log->events);
    log->events_known = true;
}

void contact_log_reset(ContactLog *log) {
    storage_clear(log->storage, &log->present.list);
    storage_clear(log->storage, &log->former.list);
    contact_log_skip_step(log);
}

void contact_log_begin_step(ContactLog *log) {
    swap_records(&log->present, &log->former);
    log->present.list.count = log->events.count = log->events_taken = 0;
    log->present.merged = log->events_known = false;
}

void contact_log_renumber(ContactLog *log) {
    const uint32_t *new_index = log->proxies->new_index.items;
    FOR_EACH_ITEM (ContactRecord, record, log->present.list) {
        record->a = new_index[record->a];
        if (record->b != NONE) record->b = new_index[record->b];
    }
    log->present.merged = false;
}

/* The same whichever of the two bodies is `a`. Proxies and removed figures number under 2^24. */
static uint64_t pair_key(const ContactRecord *record) {
    uint64_t low = record->a < record->b ? record->a : record->b, high = record->a ^ record->b ^ low;
    return low << 32 | (high & 0xffffffU) << 8 | record->side;
}

/* Of the records of one pair, the first tells how they met, and any may tell that they stayed. The hardest
 * hit gives the impulse. */
static void merge(ContactLog *log, ContactRecords *records) {
    if (records->merged) return;
    sorter_clear(&log->sorter, log->storage);
    for (size_t i = 0; i < records->list.count; i++)
        sorter_add(&log->sorter, pair_key(&records->list.items[i]), i);
    sorter_sort(&log->sorter);
    storage_clear(log->storage, &log->spare.list);
    FOR_EACH_ITEM (const Keyed, entry, log->sorter.entries) {
        const ContactRecord *record = &records->list.items[entry->item];
        if (log->spare.list.count == 0 || entry->key != entry[-1].key)
            *array_push(&log->spare.list) = *record;
        ContactRecord *pair = &log->spare.list.items[log->spare.list.count - 1];
        pair->flags |= record->flags & ~RECORD_UNTOLD;
        if (record->impulse > pair->impulse) pair->impulse = record->impulse;
        if (pair->flags & RECORD_NEAR && pair->flags & RECORD_TOUCHED) pair->flags |= RECORD_LASTS;
    }
    swap_records(records, &log->spare);
    records->merged = true;
}

/* Walks both steps' records in order of key. Lists the contacts that ended, and gives the sorter those that
 * began. */
static void compare_steps(ContactLog *log) {
    const ContactRecord *former = log->former.list.items;
    ContactRecord *present = log->present.list.items;
    size_t former_count = log->former.list.count, count = log->present.list.count;
    sorter_clear(&log->sorter, log->storage);
    for (size_t i = 0, j = 0; i < former_count || j < count;) {
        uint64_t former_key = i < former_count ? pair_key(&former[i]) : UINT64_MAX;
        uint64_t key = j < count ? pair_key(&present[j]) : UINT64_MAX;
        bool was = former_key <= key && (former[i].flags & (RECORD_LASTS | RECORD_UNTOLD)) == RECORD_LASTS;
        bool is = key <= former_key;
        if (was && is && present[j].flags & RECORD_NEAR) present[j].flags |= RECORD_LASTS;
        if (was && !(is && present[j].flags & RECORD_LASTS)) *array_push(&log->events) = (uint32_t)i;
        if (is && !was && present[j].flags & RECORD_TOUCHED)
            sorter_add(&log->sorter, number_key(present[j].time), j);
        i += former_key <= key;
        j += is;
    }
}

static void find_events(ContactLog *log) {
    merge(log, &log->former);
    merge(log, &log->present);
    compare_steps(log);
    sorter_sort(&log->sorter);
    log->first_begun = log->events.count;
    FOR_EACH_ITEM (const Keyed, entry, log->sorter.entries) *array_push(&log->events) = entry->item;
    log->first_brief = log->events.count;
    FOR_EACH_ITEM (const Keyed, entry, log->sorter.entries)
        if (!(log->present.list.items[entry->item].flags & RECORD_LASTS))
            *array_push(&log->events) = entry->item;
    log->events_known = true;
}

static Figure *figure_at(const Proxies *proxies, uint32_t index) {
    if (index == NONE) return NULL;
    size_t count = proxies->list.count;
    return index < count ? proxies->list.items[index].figure : proxies->removed.items[index - count];
}

/* Fills in an event, and returns whether its figures are still in the scene. */
static bool describe(const Proxies *proxies, const ContactRecord *record, bool began, ContactEvent *event) {
    Figure *a = figure_at(proxies, record->a), *b = figure_at(proxies, record->b);
    *event = (ContactEvent){a, b, record->normal, began ? record->impulse : 0, began};
    return figure_in_scene(a) && (!b || figure_in_scene(b));
}

bool contact_log_next_event(ContactLog *log, ContactEvent *event) {
    if (!log->events_known) find_events(log);
    while (log->events_taken < log->events.count) {
        size_t at = log->events_taken++;
        ContactRecords *records = at < log->first_begun ? &log->former : &log->present;
        ContactRecord *record = &records->list.items[log->events.items[at]];
        bool began = at >= log->first_begun && at < log->first_brief;
        if (!describe(log->proxies, record, began, event) && began) record->flags |= RECORD_UNTOLD;
        if (!(record->flags & RECORD_UNTOLD)) return true;
    }
    return false;
}

bool contact_log_next_lasting(ContactLog *log, size_t *cursor, ContactEvent *contact) {
    if (!log->events_known) find_events(log);
    merge(log, &log->present);
    while (*cursor < log->present.list.count) {
        const ContactRecord *record = &log->present.list.items[(*cursor)++];
        if (record->flags & RECORD_LASTS && describe(log->proxies, record, true, contact)) return true;
    }
    return false;
}
