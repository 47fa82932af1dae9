#include "assets/bitmap.h"

#include "base/array.h"

typedef struct IdRecord {
    uint64_t retired_at;
    uint32_t locks;
} IdRecord;

static ARRAY(IdRecord) records; /* By id. */
static ARRAY(uint32_t) spare_ids;
static uint64_t retirements;

uint32_t bitmap_new_id(void) {
    if (spare_ids.count) return spare_ids.items[--spare_ids.count];
    if (records.count == 0) *array_push(&records) = (IdRecord){0};
    *array_push(&records) = (IdRecord){0};
    return (uint32_t)records.count - 1;
}

uint32_t bitmap_new_revision(void) {
    static uint32_t last_revision;
    return ++last_revision;
}

void bitmap_free(Bitmap *bitmap) {
    if (!bitmap->id) return;
    bitmap_retire(bitmap);
    *array_push(&spare_ids) = bitmap->id;
    free(bitmap->pixels);
    *bitmap = (Bitmap){0};
}

void bitmap_retire(const Bitmap *bitmap) {
    records.items[bitmap->id].retired_at = ++retirements;
}

uint64_t bitmap_retirements(void) {
    return retirements;
}

uint64_t bitmap_retired_at(uint32_t id) {
    return records.items[id].retired_at;
}

void bitmap_lock(const Bitmap *bitmap) {
    records.items[bitmap->id].locks++;
}

void bitmap_unlock(const Bitmap *bitmap) {
    records.items[bitmap->id].locks--;
}

bool bitmap_is_locked(const Bitmap *bitmap) {
    return records.items[bitmap->id].locks > 0;
}
