/* A snapshot records what each table, closure and figure that scripts can reach held at one time, in about a
 * third of the memory that they take. It keeps all of them alive.
 *
 * A snapshot may be taken since another, its parent. It then has records only of what is new or has changed.
 *
 * Each thing that a record mentions, and each string, has a number: its index in a Lua list. A record is a
 * row of words: a header, where its keys are, the values of its array, and those of its keys. Records with
 * the same keys and metatable share them. A closure's keys are the names of its upvalues, and a figure's are
 * those of the script's own fields. The properties of an engine object are a second record, made on demand.
 */
#pragma once

#include "vm/functions.h"
#include "vm/natives.h"

#include <math.h>

typedef struct Words {
    uint32_t *items;
    size_t count, capacity;
} Words;

enum { NO_THING = -1, KEY_CACHE_SIZE = 256 };

typedef struct HeapSnapshot {
    Table *things;
    struct HeapSnapshot *parent;
    Words words;
    Words contents, properties; /* By number: where its record is in `words`, or 0. */
    /* The rest is made on demand, and can be freed at any time. */
    Words index;   /* Open addressing, from an address to its number + 1. */
    Words holders; /* By number: that of the first record which mentions it, + 1. */
    Words owners;  /* Likewise, of an object that has it as a property. */
    uint64_t index_epoch;
    Words keys;                         /* Those of the record that is being written. */
    uint32_t key_cache[KEY_CACHE_SIZE]; /* Where recent lists of keys are, by their hash. */
    PushProperties push_properties;
} HeapSnapshot;

/* A key or a value of a record. */
typedef struct Item {
    TValue value;
    int32_t number; /* Or NO_THING. */
} Item;

/* A record, as it is being read: first the array's values, then each key and its value. */
typedef struct Reader {
    const HeapSnapshot *snapshot;
    const uint32_t *value, *key;
    uint32_t array_size, key_count;
    int32_t metatable; /* Or NO_THING. */
} Reader;

typedef enum ThingKind { THING_TABLE, THING_CLOSURE, THING_OBJECT, THING_OPAQUE } ThingKind;

/* A header has these, and the array's size above them. */
enum { HEADER_KIND = 3, HEADER_IS_NEW = 4, HEADER_BITS = 3 };

/* A value is one word, whose low bits say what the others are. After WORD_WIDE, they are a Lua tag, and two
 * more words hold the value. */
typedef enum WordKind { WORD_THING, WORD_INTEGER, WORD_WHOLE_FLOAT, WORD_TAG, WORD_WIDE } WordKind;
enum { WORD_KIND_BITS = 3, WORD_RANGE = 1 << (31 - WORD_KIND_BITS) };

void words_resize(lua_State *lua, Words *words, size_t count); /* Added ones are 0. */
void words_grow(lua_State *lua, Words *words);
void words_free(lua_State *lua, Words *words);

static inline void words_push(lua_State *lua, Words *words, uint32_t word) {
    if (words->count == words->capacity) words_grow(lua, words);
    words->items[words->count++] = word;
}

static inline const TValue *thing_at(const HeapSnapshot *snapshot, int32_t number) {
    return &snapshot->things->array[number];
}

static inline int32_t thing_count(const HeapSnapshot *snapshot) {
    return (int32_t)snapshot->contents.count;
}

/* 0 if it has no record. */
static inline uint32_t header_of(const HeapSnapshot *snapshot, int32_t number) {
    return snapshot->words.items[snapshot->contents.items[number]];
}

/* Whether it has a record here, and none in a parent. */
static inline bool is_new_thing(const HeapSnapshot *snapshot, int32_t number) {
    return header_of(snapshot, number) & HEADER_IS_NEW;
}

/* Where its properties are, or 0. */
static inline uint32_t properties_of(const HeapSnapshot *snapshot, int32_t number) {
    return (size_t)number < snapshot->properties.count ? snapshot->properties.items[number] : 0;
}

/* The number of a value in this snapshot alone, or NO_THING. */
int32_t records_find(lua_State *lua, HeapSnapshot *snapshot, const TValue *value);

/* Likewise, for a collectable value that gets a number if it has none. */
int32_t records_number(lua_State *lua, HeapSnapshot *snapshot, const TValue *value);

/* Finds the nearest of a snapshot and its parents that has a record of the value, or else returns NULL. */
HeapSnapshot *records_locate(lua_State *lua, HeapSnapshot *snapshot, const TValue *value, int32_t *number);

/* Those beyond `count` are let go. */
void records_resize_things(lua_State *lua, HeapSnapshot *snapshot, uint32_t count);

/* Call it when the things of snapshots have been replaced by others. */
void records_note_replacement(void);

ThingKind records_kind_of(lua_State *lua, const TValue *thing);

/* Both add a record and return where it is: of what a thing holds now, or of `count` values and keys that are
 * on top of the stack. */
uint32_t records_write(lua_State *lua, HeapSnapshot *snapshot, const TValue *thing, bool is_new);
uint32_t records_write_pairs(lua_State *lua, HeapSnapshot *snapshot, int count);

static inline Item read_value(const HeapSnapshot *snapshot, const uint32_t **at) {
    uint32_t word = *(*at)++;
    int32_t payload = (int32_t)word >> WORD_KIND_BITS;
    Value value = {.i = payload};
    switch (word & ((1 << WORD_KIND_BITS) - 1)) {
    case WORD_THING:
        return (Item){{thing_at(snapshot, payload)->value_, thing_at(snapshot, payload)->tt_}, payload};
    case WORD_INTEGER: return (Item){{value, LUA_VNUMINT}, NO_THING};
    case WORD_WHOLE_FLOAT: return (Item){{{.n = payload}, LUA_VNUMFLT}, NO_THING};
    case WORD_WIDE: value.i = (lua_Integer)((uint64_t)(*at)[1] << 32 | (*at)[0]), *at += 2; break;
    default: break;
    }
    return (Item){{value, (lu_byte)payload}, NO_THING};
}

static inline Reader records_read(const HeapSnapshot *snapshot, uint32_t place) {
    const uint32_t *record = snapshot->words.items + place, *keys = snapshot->words.items + record[1];
    int32_t metatable = (int32_t)keys[1] - 1;
    return (Reader){snapshot, record + 2, keys + 2, record[0] >> HEADER_BITS, keys[0], metatable};
}

static inline Item reader_metatable(const Reader *reader) {
    if (reader->metatable == NO_THING) return (Item){{{NULL}, LUA_VNIL}, NO_THING};
    return (Item){*thing_at(reader->snapshot, reader->metatable), reader->metatable};
}

static inline Item reader_next_value(Reader *reader) {
    return read_value(reader->snapshot, &reader->value);
}

static inline Item reader_next_key(Reader *reader) {
    return read_value(reader->snapshot, &reader->key);
}

/* Whether a thing holds just what its record says, in the same order. */
bool records_match(const HeapSnapshot *snapshot, int32_t number);

/* Stricter than ==, as 1 is not 1.0; and looser, as NaN is itself. */
static inline bool values_identical(const TValue *a, const TValue *b) {
    if (rawtt(a) != rawtt(b)) return ttisnil(a) && ttisnil(b);
    if (ttisnil(a) || ttisboolean(a)) return true;
    if (ttisfloat(a)) return fltvalue(a) == fltvalue(b) || (isnan(fltvalue(a)) && isnan(fltvalue(b)));
    if (ttislngstring(a)) return luaS_eqlngstr(tsvalue(a), tsvalue(b));
    return ttisinteger(a) ? ivalue(a) == ivalue(b) : val_(a).p == val_(b).p;
}

/* The table of a figure's script fields, or NULL. */
Table *fields_of_handle(const TValue *handle);
