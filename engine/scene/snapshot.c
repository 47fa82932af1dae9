#include "scene/snapshot.h"

#include "scene/body.h"

#include <string.h>

/* A record is a Header; the object's address, unless it lies just after the one before; then a bit for each
 * word of its state, and the words whose bit is set. The first `shared_size` bytes of records are those of
 * `shared`, which has all its records itself. */
struct Snapshot {
    Store *store;
    Snapshot *shared;
    size_t shared_size;
    ARRAY(unsigned char) records;
    ARRAY(const void *) assets; /* Held: those that the records name. */
    size_t figure_count;
    int references;
    const Object *last_saved;
};

typedef uint32_t Word;

/* Twice the record's size, plus 1 if it has no address. */
typedef uint16_t Header;

#define FOR_EACH_RECORD(object, snapshot) \
    SnapshotReader reader = {0};          \
    for (Object *object = NULL; ((object) = snapshot_next(snapshot, &reader));)

static size_t state_size(const ObjectClass *class) {
    return class->state_end - sizeof(Object);
}

static size_t word_count(const ObjectClass *class) {
    return (state_size(class) + sizeof(Word) - 1) / sizeof(Word);
}

static size_t mask_size(const ObjectClass *class) {
    return (word_count(class) + 7) / 8;
}

/* The state need not end on a word; the derived bytes after it read as 0. */
static void read_words(const void *object, const ObjectClass *class, Word *words) {
    words[state_size(class) / sizeof(Word)] = 0;
    memcpy(words, (const Object *)object + 1, state_size(class));
}

static Object *next_block(const Object *object) {
    return object ? (Object *)((const char *)object + pool_of(object)->block_size) : NULL;
}

static Header header_of(const unsigned char *record) {
    Header header = 0;
    memcpy(&header, record, sizeof header);
    return header;
}

static size_t mask_offset(bool is_adjacent) {
    return sizeof(Header) + (is_adjacent ? 0 : sizeof(Object *));
}

static size_t encode(const Object *object, const Object *previous, unsigned char *record) {
    const ObjectClass *class = object_class(object);
    Word words[POOL_LARGEST_BLOCK / sizeof(Word)], defaults[COUNT_OF(words)];
    read_words(object, class, words);
    read_words(class->defaults, class, defaults);
    bool is_adjacent = object == next_block(previous);
    memcpy(record + sizeof(Header), &object, sizeof(Object *));
    unsigned char *mask = record + mask_offset(is_adjacent), *end = mask + mask_size(class);
    memset(mask, 0, mask_size(class));
    for (size_t i = 0, count = word_count(class); i < count; i++) {
        if (words[i] == defaults[i]) continue;
        mask[i / 8] |= 1U << i % 8;
        memcpy(end, &words[i], sizeof(Word));
        end += sizeof(Word);
    }
    Header header = (Header)((end - record) * 2 + is_adjacent);
    memcpy(record, &header, sizeof header);
    return (size_t)(end - record);
}

static void decode(const unsigned char *record, const ObjectClass *class, void *state) {
    const unsigned char *mask = record + mask_offset(header_of(record) & 1), *word = mask + mask_size(class);
    memcpy(state, class->defaults, class->size);
    for (size_t i = 0, count = word_count(class); i < count; i++) {
        if (!(mask[i / 8] >> i % 8 & 1)) continue;
        memcpy((char *)state + sizeof(Object) + i * sizeof(Word), word, sizeof(Word));
        word += sizeof(Word);
    }
}

static const unsigned char *record_at(const Snapshot *snapshot, size_t position) {
    if (position < snapshot->shared_size) return snapshot->shared->records.items + position;
    return snapshot->records.items + (position - snapshot->shared_size);
}

Object *snapshot_next(const Snapshot *snapshot, SnapshotReader *reader) {
    if (reader->position == snapshot->shared_size + snapshot->records.count) return NULL;
    const unsigned char *record = record_at(snapshot, reader->position);
    Object *object = next_block(reader->previous);
    if (!(header_of(record) & 1)) memcpy(&object, record + sizeof(Header), sizeof(Object *));
    reader->previous = object;
    reader->position += header_of(record) / 2;
    return object;
}

/* Many figures show few files, so an asset among the last few listed is not listed again. */
static void hold_asset(Snapshot *snapshot, const void *asset) {
    enum { RECENT = 8 };
    for (size_t back = 1; back <= RECENT && back <= snapshot->assets.count; back++)
        if (snapshot->assets.items[snapshot->assets.count - back] == asset) return;
    held_assets_retain(store_assets(snapshot->store), asset);
    *array_push(&snapshot->assets) = asset;
}

static void save(Snapshot *snapshot, Object *object) {
    if (!object || object->marked) return;
    object->marked = true;
    object_retain(object);
    if (object_class(object)->asset) hold_asset(snapshot, object_asset(object, object_class(object)));
    unsigned char record[2 * POOL_LARGEST_BLOCK];
    size_t size = encode(object, snapshot->last_saved, record), count = snapshot->records.count;
    snapshot->last_saved = object;
    const Snapshot *shared = count == 0 ? snapshot->shared : NULL;
    if (shared && snapshot->shared_size + size <= shared->records.count &&
        memcmp(shared->records.items + snapshot->shared_size, record, size) == 0) {
        snapshot->shared_size += size;
        return;
    }
    array_resize(&snapshot->records, count + size);
    memcpy(snapshot->records.items + count, record, size);
}

/* A breadth-first search whose queue is the records themselves: reading one saves what it refers to. */
static void save_reachable(Snapshot *snapshot, SnapshotReader *reader) {
    for (Object *object = NULL; (object = snapshot_next(snapshot, reader));)
        FOR_EACH_REFERENCE (reference, object_class(object)) save(snapshot, object_target(object, reference));
}

static Snapshot *begin(Store *store, Snapshot *similar) {
    Snapshot *snapshot = heap_zeroed(&store->heap, sizeof *snapshot);
    snapshot->store = store;
    snapshot->records.heap = snapshot->assets.heap = &store->heap;
    snapshot->references = 1;
    if (similar) snapshot->shared = snapshot_retain(similar->shared ? similar->shared : similar);
    return snapshot;
}

static Snapshot *finish(Snapshot *snapshot) {
    FOR_EACH_RECORD (object, snapshot) object->marked = false;
    size_t size = snapshot->records.count;
    void *fitted =
        heap_resize(snapshot->records.heap, snapshot->records.items, snapshot->records.capacity, size);
    if (fitted || size == 0) snapshot->records.items = fitted, snapshot->records.capacity = size;
    if (snapshot->shared_size == 0) {
        snapshot_release(snapshot->shared);
        snapshot->shared = NULL;
    }
    return snapshot;
}

Snapshot *snapshot_take(Scene *scene, Object *const *extra, size_t extra_count, Snapshot *similar) {
    Snapshot *snapshot = begin(scene->store, similar);
    SnapshotReader reader = {0};
    FigureSpan figures = figure_list_pack(&scene->figures);
    snapshot->figure_count = figures.count;
    for (size_t i = 0; i < figures.count; i++) save(snapshot, &figures.items[i]->object);
    save(snapshot, (Object *)scene->camera);
    save_reachable(snapshot, &reader);
    for (size_t i = 0; i < extra_count; i++) save(snapshot, extra[i]);
    save_reachable(snapshot, &reader);
    return finish(snapshot);
}

Snapshot *snapshot_take_overwritten(const Snapshot *other) {
    Snapshot *snapshot = begin(other->store, NULL);
    FOR_EACH_RECORD (object, other) save(snapshot, object);
    save_reachable(snapshot, &(SnapshotReader){0});
    return finish(snapshot);
}

Snapshot *snapshot_retain(Snapshot *snapshot) {
    snapshot->references++;
    return snapshot;
}

void snapshot_release(Snapshot *snapshot) {
    if (!snapshot || --snapshot->references > 0) return;
    FOR_EACH_RECORD (object, snapshot) object_release(object);
    for (size_t i = 0; i < snapshot->assets.count; i++)
        held_assets_release(store_assets(snapshot->store), snapshot->assets.items[i]);
    array_free(&snapshot->assets);
    snapshot_release(snapshot->shared);
    array_free(&snapshot->records);
    heap_release(&snapshot->store->heap, snapshot, sizeof *snapshot);
}

static void restore_object(Object *object, const unsigned char *record) {
    const ObjectClass *class = object_class(object);
    _Alignas(max_align_t) char state[POOL_LARGEST_BLOCK];
    decode(record, class, state);
    FOR_EACH_REFERENCE (reference, class) {
        void *saved = object_target(state, reference);
        if (saved != object_target(object, reference))
            object_assign((char *)object + reference->offset, saved);
    }
    if (class->asset && object_asset(state, class) != object_asset(object, class))
        object_set_asset(object, object_asset(state, class));
    memcpy(object + 1, state + sizeof(Object), state_size(class));
    if (class == &figure_class) figure_claim_body((Figure *)object);
}

void snapshot_visit(const Snapshot *snapshot, FigureList *figures) {
    size_t position = 0;
    FOR_EACH_RECORD (object, snapshot) {
        restore_object(object, record_at(snapshot, position));
        position = reader.position;
        if (figures && figure_list_count(figures) < snapshot->figure_count)
            figure_list_append(figures, (Figure *)object);
    }
}

void snapshot_restore(const Snapshot *snapshot, Scene *scene) {
    figure_list_clear(&scene->figures);
    snapshot_visit(snapshot, &scene->figures);
    FOR_EACH_RECORD (object, snapshot)
        if (object_class(object)->restored) object_class(object)->restored(object);
    store_note_edit(scene->store, NULL);
}
