#include "scene/snapshot.h"

#include "base/memory.h"

#include <string.h>

/* A record is the object's address, a bit for each word of its state, and the words whose bit is set. */
struct Snapshot {
    ARRAY(unsigned char) records;
    size_t figure_count;
    int owners;
};

typedef uint32_t Word;

static size_t word_count(const ObjectClass *class) {
    return (class->state_end - sizeof(Object) + sizeof(Word) - 1) / sizeof(Word);
}

static size_t mask_size(size_t words) {
    return (words + 7) / 8;
}

/* The state of a class need not end on a word; derived members after it are left out. */
static Word read_word(const void *object, const ObjectClass *class, size_t index) {
    size_t offset = sizeof(Object) + index * sizeof(Word);
    Word word = 0;
    if (offset + sizeof word <= class->state_end)
        memcpy(&word, (const char *)object + offset, sizeof word);
    else
        memcpy(&word, (const char *)object + offset, class->state_end - offset);
    return word;
}

static void write_record(Snapshot *snapshot, Object *object) {
    if (!object || object->marked) return;
    object->marked = true;
    object_retain(object);
    const ObjectClass *class = object_class(object);
    size_t words = word_count(class);
    array_reserve(&snapshot->records,
                  snapshot->records.count + sizeof(Object *) + mask_size(words) + words * sizeof(Word));
    unsigned char *record = snapshot->records.items + snapshot->records.count;
    unsigned char *mask = record + sizeof(Object *), *end = mask + mask_size(words);
    memcpy(record, &object, sizeof(Object *));
    memset(mask, 0, mask_size(words));
    for (size_t i = 0; i < words; i++) {
        Word word = read_word(object, class, i);
        if (word == read_word(class->defaults, class, i)) continue;
        mask[i / 8] |= 1U << i % 8;
        memcpy(end, &word, sizeof word);
        end += sizeof word;
    }
    snapshot->records.count += (size_t)(end - record);
}

Object *snapshot_read(const Snapshot *snapshot, SnapshotReader *reader, void *state) {
    if (reader->position == snapshot->records.count) return NULL;
    const unsigned char *record = snapshot->records.items + reader->position;
    Object *object = NULL;
    memcpy(&object, record, sizeof(Object *));
    const ObjectClass *class = object_class(object);
    size_t words = word_count(class);
    const unsigned char *mask = record + sizeof(Object *), *end = mask + mask_size(words);
    memcpy(state, class->defaults, class->size);
    for (size_t i = 0; i < words; i++) {
        if (!(mask[i / 8] >> i % 8 & 1)) continue;
        memcpy((char *)state + sizeof(Object) + i * sizeof(Word), end, sizeof(Word));
        end += sizeof(Word);
    }
    reader->position += (size_t)(end - record);
    return object;
}

#define FOR_EACH_RECORD(object, state, snapshot)          \
    _Alignas(max_align_t) char state[POOL_LARGEST_BLOCK]; \
    SnapshotReader reader = {0};                          \
    for (Object *object = NULL; ((object) = snapshot_read(snapshot, &reader, state));)

/* The records are their own work list: each one read adds those that it refers to. */
static void write_all_reachable(Snapshot *snapshot) {
    FOR_EACH_RECORD (object, state, snapshot)
        FOR_EACH_REFERENCE (reference, object_class(object))
            write_record(snapshot, object_target(object, reference));
}

static void clear_marks(const Snapshot *snapshot) {
    FOR_EACH_RECORD (object, state, snapshot) object->marked = false;
}

Snapshot *snapshot_take(Scene *scene, Object *const *extra, size_t extra_count) {
    Snapshot *snapshot = memory_zeroed(1, sizeof *snapshot);
    FigureSpan figures = figure_list_pack(&scene->figures);
    snapshot->figure_count = figures.count;
    snapshot->owners = 1;
    for (size_t i = 0; i < figures.count; i++) write_record(snapshot, &figures.items[i]->object);
    write_record(snapshot, (Object *)scene->camera);
    write_all_reachable(snapshot);
    size_t reached = snapshot->records.count;
    for (size_t i = 0; i < extra_count; i++) write_record(snapshot, extra[i]);
    if (snapshot->records.count > reached) write_all_reachable(snapshot);
    clear_marks(snapshot);
    snapshot->records.capacity = snapshot->records.count;
    snapshot->records.items = memory_resize(snapshot->records.items, snapshot->records.count, 1);
    return snapshot;
}

Snapshot *snapshot_take_before(Scene *scene, const Snapshot *other) {
    ARRAY(Object *) overwritten = {0};
    FOR_EACH_RECORD (object, state, other) *array_push(&overwritten) = object;
    Snapshot *snapshot = snapshot_take(scene, overwritten.items, overwritten.count);
    array_free(&overwritten);
    return snapshot;
}

Snapshot *snapshot_share_if_equal(Snapshot *snapshot, Snapshot *other) {
    if (!other || other->figure_count != snapshot->figure_count ||
        other->records.count != snapshot->records.count ||
        memcmp(other->records.items, snapshot->records.items, snapshot->records.count) != 0)
        return snapshot;
    snapshot_release(snapshot);
    other->owners++;
    return other;
}

void snapshot_release(Snapshot *snapshot) {
    if (!snapshot || --snapshot->owners > 0) return;
    FOR_EACH_RECORD (object, state, snapshot) object_release(object);
    array_free(&snapshot->records);
    free(snapshot);
}

static void restore_object(Object *object, const void *state) {
    const ObjectClass *class = object_class(object);
    FOR_EACH_REFERENCE (reference, class) {
        void *saved = object_target(state, reference);
        if (saved != object_target(object, reference))
            object_assign((char *)object + reference->offset, saved);
    }
    memcpy(object + 1, (const Object *)state + 1, class->state_end - sizeof(Object));
    if (class->restored) class->restored(object);
}

void snapshot_restore(const Snapshot *snapshot, Scene *scene) {
    figure_list_clear(&scene->figures);
    FOR_EACH_RECORD (object, state, snapshot) {
        restore_object(object, state);
        if (figure_list_count(&scene->figures) < snapshot->figure_count)
            figure_list_append(&scene->figures, (Figure *)object);
    }
    store_note_edit(scene->store, NULL);
}

size_t snapshot_figure_count(const Snapshot *snapshot) {
    return snapshot->figure_count;
}
