/* How a snapshot's records are written and read. */
#include "vm/records.h"

#include "platform/paging.h"
#include "vm/table.h"

static uint64_t epoch = 1;

void records_note_replacement(void) {
    epoch++;
}

/* The C library would keep the pages of each size that a list has outgrown. */
static void note_freed(size_t bytes) {
    if (bytes >= 4 << 20) return_free_pages();
}

static void reserve(lua_State *lua, Words *words, size_t capacity) {
    size_t old_bytes = words->capacity * sizeof(uint32_t);
    if (capacity > INT32_MAX) luaM_error(lua);
    words->items = luaM_saferealloc_(lua, words->items, old_bytes, capacity * sizeof(uint32_t));
    words->capacity = capacity;
    note_freed(old_bytes);
}

void words_resize(lua_State *lua, Words *words, size_t count) {
    reserve(lua, words, count);
    if (count > words->count)
        memset(words->items + words->count, 0, (count - words->count) * sizeof(uint32_t));
    words->count = count;
}

void words_grow(lua_State *lua, Words *words) {
    reserve(lua, words, words->capacity * 2 + 64);
}

void words_free(lua_State *lua, Words *words) {
    words_resize(lua, words, 0);
}

void records_resize_things(lua_State *lua, HeapSnapshot *snapshot, uint32_t count) {
    Table *things = snapshot->things;
    size_t old_bytes = things->alimit * sizeof(TValue);
    for (uint32_t i = count; i < things->alimit; i++) setempty(&things->array[i]);
    luaH_resizearray(lua, things, count);
    note_freed(old_bytes);
}

/* Things that lie side by side get neighbouring slots, so that a walk over them stays in the cache. */
static inline uint32_t *slot_for(const HeapSnapshot *snapshot, const GCObject *object) {
    uint64_t address = (uintptr_t)object;
    size_t mask = snapshot->index.count - 1, at = (address >> 10) * 0x9e3779b97f4a7c15U >> 32;
    for (at += address >> 5 & 31;; at += 33) {
        uint32_t *slot = &snapshot->index.items[at & mask];
        if (!*slot || gcvalue(thing_at(snapshot, (int32_t)*slot - 1)) == object) return slot;
    }
}

static void build_index(lua_State *lua, HeapSnapshot *snapshot) {
    size_t size = 64;
    while (snapshot->contents.count * 3 >= size * 2) size *= 2;
    words_free(lua, &snapshot->index);
    words_resize(lua, &snapshot->index, size);
    for (int32_t number = 0; number < thing_count(snapshot); number++)
        *slot_for(snapshot, gcvalue(thing_at(snapshot, number))) = (uint32_t)number + 1;
    snapshot->index_epoch = epoch;
}

static inline uint32_t *find_slot(lua_State *lua, HeapSnapshot *snapshot, const TValue *value) {
    if (snapshot->index_epoch != epoch || snapshot->contents.count * 3 >= snapshot->index.count * 2)
        build_index(lua, snapshot);
    return slot_for(snapshot, gcvalue(value));
}

int32_t records_find(lua_State *lua, HeapSnapshot *snapshot, const TValue *value) {
    return iscollectable(value) ? (int32_t)*find_slot(lua, snapshot, value) - 1 : NO_THING;
}

int32_t records_number(lua_State *lua, HeapSnapshot *snapshot, const TValue *value) {
    uint32_t *slot = find_slot(lua, snapshot, value), count = (uint32_t)thing_count(snapshot);
    if (*slot) return (int32_t)*slot - 1;
    Table *things = snapshot->things;
    if (count >= WORD_RANGE) luaM_error(lua);
    if (count == things->alimit) records_resize_things(lua, snapshot, count + count / 2 + 64);
    words_push(lua, &snapshot->contents, 0);
    setobj2t(lua, &things->array[count], value);
    luaC_barrierback(lua, obj2gco(things), value);
    *slot = count + 1;
    return (int32_t)count;
}

HeapSnapshot *records_locate(lua_State *lua, HeapSnapshot *snapshot, const TValue *value, int32_t *number) {
    for (; snapshot; snapshot = snapshot->parent) {
        *number = records_find(lua, snapshot, value);
        if (*number != NO_THING && snapshot->contents.items[*number]) break;
    }
    return snapshot;
}

static inline void write_value(lua_State *lua, HeapSnapshot *snapshot, Words *words, const TValue *value) {
    WordKind kind = WORD_WIDE;
    int32_t payload = rawtt(value);
    lua_Number real = ttisfloat(value) ? fltvalue(value) : 0.5;
    if (iscollectable(value))
        kind = WORD_THING, payload = records_number(lua, snapshot, value);
    else if (ttisinteger(value) && ivalue(value) >= -WORD_RANGE && ivalue(value) < WORD_RANGE)
        kind = WORD_INTEGER, payload = (int32_t)ivalue(value);
    else if (!signbit(real) && real < WORD_RANGE && real == (int32_t)real)
        kind = WORD_WHOLE_FLOAT, payload = (int32_t)real;
    else if (ttisnil(value) || ttisboolean(value))
        kind = WORD_TAG, payload = ttisnil(value) ? LUA_VNIL : payload;
    words_push(lua, words, (uint32_t)payload << WORD_KIND_BITS | kind);
    if (kind != WORD_WIDE) return;
    words_push(lua, words, (uint32_t)val_(value).i);
    words_push(lua, words, (uint32_t)((uint64_t)val_(value).i >> 32));
}

static uint32_t begin_record(lua_State *lua, HeapSnapshot *snapshot, uint32_t header, Table *metatable) {
    uint32_t place = (uint32_t)snapshot->words.count;
    TValue value = {{.gc = (GCObject *)metatable}, ctb(LUA_VTABLE)};
    words_push(lua, &snapshot->words, header);
    words_push(lua, &snapshot->words, 0);
    snapshot->keys.count = 0;
    words_push(lua, &snapshot->keys, 0);
    words_push(lua, &snapshot->keys, metatable ? (uint32_t)records_number(lua, snapshot, &value) + 1 : 0);
    return place;
}

static inline void write_entry(lua_State *lua, HeapSnapshot *snapshot, const TValue *key,
                               const TValue *value) {
    snapshot->keys.items[0]++;
    write_value(lua, snapshot, &snapshot->keys, key);
    write_value(lua, snapshot, &snapshot->words, value);
}

static uint32_t end_record(lua_State *lua, HeapSnapshot *snapshot, uint32_t place) {
    const Words *keys = &snapshot->keys;
    Words *words = &snapshot->words;
    uint32_t hash = 0;
    for (size_t i = 0; i < keys->count; i++) hash = (hash + keys->items[i]) * 0x9e3779b1U;
    uint32_t *cached = &snapshot->key_cache[(hash >> 16) % KEY_CACHE_SIZE];
    if (*cached + keys->count > words->count ||
        memcmp(words->items + *cached, keys->items, keys->count * sizeof(uint32_t)) != 0) {
        *cached = (uint32_t)words->count;
        for (size_t i = 0; i < keys->count; i++) words_push(lua, words, keys->items[i]);
    }
    words->items[place + 1] = *cached;
    return place;
}

/* A closure of a system library, or of the engine, is as closed to a reload as a C function is. */
ThingKind records_kind_of(lua_State *lua, const TValue *thing) {
    if (ttistable(thing)) return THING_TABLE;
    if (!ttisLclosure(thing)) return is_handle(lua, gcvalue(thing)) ? THING_OBJECT : THING_OPAQUE;
    const Proto *proto = clLvalue(thing)->p;
    bool is_unnamed =
        proto->source && *getstr(proto->source) != '@' && !vm_is_engine_source(getstr(proto->source));
    return notes_of(proto)->site || is_unnamed ? THING_CLOSURE : THING_OPAQUE;
}

Table *fields_of_handle(const TValue *handle) {
    const Udata *userdata = uvalue(handle);
    return userdata->nuvalue && ttistable(&userdata->uv[0].uv) ? hvalue(&userdata->uv[0].uv) : NULL;
}

static Table *table_of(ThingKind kind, const TValue *thing) {
    return kind == THING_TABLE ? hvalue(thing) : kind == THING_OBJECT ? fields_of_handle(thing) : NULL;
}

static uint32_t used_array(const Table *table) {
    uint32_t size = table ? table->alimit : 0;
    while (size && isempty(&table->array[size - 1])) size--;
    return size;
}

uint32_t records_write(lua_State *lua, HeapSnapshot *snapshot, const TValue *thing, bool is_new) {
    ThingKind kind = records_kind_of(lua, thing);
    const Table *table = table_of(kind, thing);
    const LClosure *closure = kind == THING_CLOSURE ? clLvalue(thing) : NULL;
    uint32_t size = used_array(table), header = size << HEADER_BITS | (is_new ? HEADER_IS_NEW : 0) | kind;
    uint32_t place = begin_record(lua, snapshot, header, table ? table->metatable : NULL);
    if (table) {
        for (uint32_t i = 0; i < size; i++) write_value(lua, snapshot, &snapshot->words, &table->array[i]);
        FOR_EACH_NODE(node, table)
        write_entry(lua, snapshot, &(TValue){keyval(node), keytt(node)}, gval(node));
    }
    for (int i = 0; closure && i < closure->nupvalues; i++) {
        TValue name = value_of(obj2gco(closure->p->upvalues[i].name));
        write_entry(lua, snapshot, &name, closure->upvals[i]->v.p);
    }
    return end_record(lua, snapshot, place);
}

uint32_t records_write_pairs(lua_State *lua, HeapSnapshot *snapshot, int count) {
    uint32_t place = begin_record(lua, snapshot, THING_OBJECT, NULL);
    for (int i = -2 * count; i < 0; i += 2)
        write_entry(lua, snapshot, value_at(lua, i + 1), value_at(lua, i));
    return end_record(lua, snapshot, place);
}

static inline bool is_next(const HeapSnapshot *snapshot, const uint32_t **at, const TValue *value) {
    Item item = read_value(snapshot, at);
    return values_identical(&item.value, value);
}

/* A reload may have given the closure other upvalues, so they go by name. */
static bool closure_matches(const LClosure *closure, Reader *reader) {
    bool matches = reader->key_count == closure->nupvalues;
    for (uint32_t i = 0; matches && i < reader->key_count; i++) {
        Item name = reader_next_key(reader);
        int place = upvalue_named(closure->p, tsvalue(&name.value));
        matches = place >= 0 && is_next(reader->snapshot, &reader->value, closure->upvals[place]->v.p);
    }
    return matches;
}

bool records_match(const HeapSnapshot *snapshot, int32_t number) {
    ThingKind kind = header_of(snapshot, number) & HEADER_KIND;
    Reader reader = records_read(snapshot, snapshot->contents.items[number]);
    if (kind == THING_CLOSURE) return closure_matches(clLvalue(thing_at(snapshot, number)), &reader);
    const Table *table = table_of(kind, thing_at(snapshot, number));
    if (!table) return reader.array_size + reader.key_count == 0;
    const Table *metatable =
        reader.metatable == NO_THING ? NULL : hvalue(thing_at(snapshot, reader.metatable));
    if (table->metatable != metatable || used_array(table) != reader.array_size) return false;
    for (uint32_t i = 0; i < reader.array_size; i++)
        if (!is_next(snapshot, &reader.value, &table->array[i])) return false;
    FOR_EACH_NODE(node, table) {
        if (reader.key_count-- == 0 ||
            !is_next(snapshot, &reader.key, &(TValue){keyval(node), keytt(node)}) ||
            !is_next(snapshot, &reader.value, gval(node)))
            return false;
    }
    return reader.key_count == 0;
}
