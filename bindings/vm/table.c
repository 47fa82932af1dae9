/* The functions of ltable.h, for the layout that table.h describes. `alimit` is always the array's real size.
 */
#include "vm/table.h"

#include "base/hash.h"
#include "base/random.h"
#include "vm/objects.h"
#include "vm/vm.h"

#include <assert.h>
#include <string.h>

enum { ARRAY_BITS = 30, NODE_BITS = 26, LEAST_NODE_BITS_WITH_HINTS = 5, LEAST_GAP = 8 };

/* A table is followed by a word with the last border that `#` found in its array, where the next search
 * begins. While the array is short, that leaves room for the table's site. */
enum { TABLE_SIZE = sizeof(Table) + sizeof(uint32_t), SHORT_ARRAY_BITS = 32 - SITE_BITS };

static uint32_t *last_word(const Table *table) {
    return (uint32_t *)(table + 1);
}

static uint32_t hint_mask(const Table *table) {
    return table->alimit >> SHORT_ARRAY_BITS ? ~0U : (1U << SHORT_ARRAY_BITS) - 1;
}

static uint32_t border_hint(const Table *table) {
    return *last_word(table) & hint_mask(table);
}

static void set_border_hint(Table *table, uint32_t border) {
    *last_word(table) = (*last_word(table) & ~hint_mask(table)) | border;
}

Site table_site(const Table *table) {
    return (*last_word(table) & ~hint_mask(table)) >> SHORT_ARRAY_BITS;
}

void table_set_site(Table *table, Site site) {
    *last_word(table) = border_hint(table) | (site << SHORT_ARRAY_BITS & ~hint_mask(table));
}

static void set_array(Table *table, TValue *array, unsigned size) {
    uint32_t site_bits = *last_word(table) & ~hint_mask(table);
    table->array = array;
    table->alimit = size;
    *last_word(table) = site_bits;
    set_border_hint(table, size);
}

const TValue table_absent = {ABSTKEYCONSTANT};

/* The hash part of every table that has none. */
static const struct {
    int32_t buckets[2];
    Node node;
} no_nodes = {.node.u.tt_ = LUA_VEMPTY};

/* ---- Finding ---- */

static uint32_t hash_bits(uint64_t bits) {
    return (uint32_t)((bits ^ bits >> 32) * 0x9e3779b97f4a7c15U >> 32);
}

/* Consecutive integers, such as the ids of a game's entities, get consecutive buckets. */
static uint32_t hash_number(const Table *table, lua_Integer bits) {
    return (uint32_t)bits + hash_bits((uint64_t)bits >> table->lsizenode);
}

/* Tables, closures, userdata and threads: the keys that are compared by address. */
static bool is_object(const TValue *key) {
    return iscollectable(key) && !ttisstring(key);
}

/* A float key is never a whole number. */
static inline uint32_t hash_of(const Table *table, const TValue *key) {
    if (ttisshrstring(key)) return tsvalue(key)->hash;
    if (is_object(key)) return hash_bits((uintptr_t)gcvalue(key));
    if (ttisnumber(key)) return hash_number(table, val_(key).i);
    if (ttisstring(key)) return luaS_hashlongstr(tsvalue(key));
    return ttisboolean(key) ? ttistrue(key) : hash_bits((uintptr_t)val_(key).p);
}

static inline bool has_key(const Node *node, const TValue *key) {
    if (keytt(node) != rawtt(key)) return false;
    if (ttisnumber(key)) return keyival(node) == val_(key).i;
    if (ttislngstring(key)) return luaS_eqlngstr(keystrval(node), tsvalue(key));
    return ttisboolean(key) || keyval(node).p == val_(key).p;
}

static Node *node_numbered(const Table *table, int32_t number) {
    return number ? gnode(table, number - 1) : NULL;
}

#define FOR_EACH_IN_CHAIN(node, table, hash)                                  \
    for (Node *node = node_numbered(table, *table_bucket(table, hash)); node; \
         node = node_numbered(table, gnext(node)))

static inline Node *find_node(const Table *table, const TValue *key) {
    FOR_EACH_IN_CHAIN (node, table, hash_of(table, key))
        if (has_key(node, key)) return node;
    return NULL;
}

/* Tells a key from all others, also after it has been collected: an equal string is the same key, and a later
 * object at the same address is not. */
static lua_Integer identity_of(GCObject *key) {
    size_t size = TABLE_SIZE;
    switch (key->tt) {
    case LUA_VSHRSTR:
    case LUA_VLNGSTR: return (lua_Integer)hash_bytes(getstr(gco2ts(key)), tsslen(gco2ts(key)));
    case LUA_VLCL: size = (size_t)sizeLclosure(gco2lcl(key)->nupvalues); break;
    case LUA_VCCL: size = (size_t)sizeCclosure(gco2ccl(key)->nupvalues); break;
    case LUA_VUSERDATA: size = sizeudata(gco2u(key)->nuvalue, gco2u(key)->len); break;
    case LUA_VTHREAD: size = sizeof(lua_State); break;
    default: break;
    }
    uint64_t identity = random_mix((uintptr_t)key) + *allocator_serial(key, size);
    return (lua_Integer)identity;
}

/* The node's value is empty, so there is room in it for the identity. */
void table_bury_key(Node *node) {
    val_(gval(node)).i = identity_of(gckey(node));
    setdeadkey(node);
}

/* The tombstone that the collector has made of the key's node. */
static Node *find_buried(const Table *table, const TValue *key) {
    if (!iscollectable(key)) return NULL;
    FOR_EACH_IN_CHAIN (node, table, hash_of(table, key)) {
        bool may_match = keyisdead(node) && (ttisstring(key) || keyval(node).gc == gcvalue(key));
        if (may_match && val_(gval(node)).i == identity_of(gcvalue(key))) return node;
    }
    return NULL;
}

static bool is_in_array(const Table *table, lua_Integer key) {
    return (lua_Unsigned)key - 1 < table->alimit;
}

const TValue *luaH_getint(Table *table, lua_Integer key) {
    if (is_in_array(table, key)) return &table->array[key - 1];
    FOR_EACH_IN_CHAIN (node, table, hash_number(table, key))
        if (keyisinteger(node) && keyival(node) == key) return gval(node);
    return &table_absent;
}

const TValue *luaH_getstr(Table *table, TString *key) {
    if (key->tt == LUA_VSHRSTR) return table_get_short_string(table, key);
    return luaH_get(table, &(TValue){{.gc = obj2gco(key)}, ctb(LUA_VLNGSTR)});
}

/* A float that is a whole number stands for that integer. */
static TValue normal_key(const TValue *key) {
    TValue normal = {val_(key), rawtt(key)};
    lua_Integer integer = 0;
    if (ttisfloat(key) && luaV_flttointeger(fltvalue(key), &integer, F2Ieq)) setivalue(&normal, integer);
    return normal;
}

const TValue *luaH_get(Table *table, const TValue *key) {
    if (ttisshrstring(key)) return table_get_short_string(table, tsvalue(key));
    if (ttisnumber(key)) {
        TValue normal = normal_key(key);
        if (ttisinteger(&normal)) return luaH_getint(table, ivalue(&normal));
    }
    const Node *node = ttisnil(key) ? NULL : find_node(table, key);
    return node ? gval(node) : &table_absent;
}

/* ---- Building ---- */

static size_t used_nodes(const Table *table) {
    return isdummy(table) ? 0 : (size_t)(table->lastfree - table->node);
}

/* What follows a large hash part, to spare `next` work. None changes what it gives. */
typedef struct Hints {
    uint32_t start; /* The index of a node before which all are tombstones. */
    uint32_t last;  /* That of the node which it last gave. */
    /* The latest long run of tombstones that it passed further on, as after a key that never leaves. */
    uint32_t gap_start, gap_end;
} Hints;

/* NULL for a small hash part. */
static Hints *hints_of(const Table *table) {
    return table->lsizenode < LEAST_NODE_BITS_WITH_HINTS ? NULL
                                                         : (Hints *)(void *)gnode(table, sizenode(table));
}

static size_t bucket_bytes(int bits) {
    return sizeof(int32_t) << (bits ? bits : 1); /* The nodes after them are aligned to 8. */
}

static size_t hash_part_bytes(int bits) {
    return bucket_bytes(bits) + (sizeof(Node) << bits) +
           (bits < LEAST_NODE_BITS_WITH_HINTS ? 0 : sizeof(Hints));
}

static inline void clear_nodes(Table *table) {
    table->lsizenode = 0;
    table->lastfree = NULL;
    table->node = (Node *)&no_nodes.node;
}

/* Gives the table a new, empty hash part of 2 to the `bits` nodes. */
static inline void make_nodes_by_bits(lua_State *lua, Table *table, int bits) {
    char *block = make_table_part(lua, hash_part_bytes(bits));
    Node *nodes = (Node *)(void *)(block + bucket_bytes(bits));
    int32_t *buckets = (int32_t *)(void *)nodes;
    for (ptrdiff_t i = (ptrdiff_t)1 << bits; i > 0; i--) {
        buckets[-i] = 0;
        setempty(gval(&nodes[i - 1]));
        setnilkey(&nodes[i - 1]);
    }
    table->lsizenode = (lu_byte)bits;
    table->node = table->lastfree = nodes;
    if (hints_of(table)) *hints_of(table) = (Hints){0};
}

/* Likewise, with room for `count` keys. */
static inline void make_nodes(lua_State *lua, Table *table, size_t count) {
    if (count > (size_t)1 << NODE_BITS) luaG_runerror(lua, "table overflow");
    if (count)
        make_nodes_by_bits(lua, table, count > 1 ? 32 - __builtin_clz((unsigned)count - 1) : 0);
    else
        clear_nodes(table);
}

static char *hash_part(const Table *table) {
    return (char *)table->node - bucket_bytes(table->lsizenode);
}

static inline void free_nodes(lua_State *lua, const Table *table) {
    if (!isdummy(table)) free_table_block(lua, hash_part(table), hash_part_bytes(table->lsizenode));
}

static void move_nodes(Table *to, const Table *from) {
    to->node = from->node, to->lastfree = from->lastfree, to->lsizenode = from->lsizenode;
}

static inline Node *link_node_by_hash(Table *table, Node *node, uint32_t hash) {
    int32_t *bucket = table_bucket(table, hash);
    gnext(node) = *bucket;
    *bucket = (int32_t)(node - table->node) + 1;
    return node;
}

static inline Node *link_node(Table *table, Node *node, const TValue *key) {
    keyval(node) = val_(key);
    keytt(node) = rawtt(key);
    return link_node_by_hash(table, node, hash_of(table, key));
}

/* There must be room. */
static inline Node *append(Table *table, const TValue *key) {
    assert(!isdummy(table));
    return link_node(table, table->lastfree++, key);
}

void table_change_key(Table *table, Node *node, const TValue *key) {
    int32_t *link = table_bucket(table, hash_of(table, &(TValue){keyval(node), keytt(node)}));
    while (node_numbered(table, *link) != node) link = &gnext(node_numbered(table, *link));
    *link = gnext(node);
    link_node(table, node, key);
}

static void copy_value(TValue *to, const TValue *from) {
    val_(to) = val_(from);
    settt_(to, rawtt(from));
}

Table *table_create(lua_State *lua, Site site, const Instruction *constructor) {
    Allocator *allocator = allocator_of(lua);
    if (allocator) allocator_note_site(allocator, constructor);
    Table *table = gco2t(make_object(lua, allocator ? allocator->table_group : NULL, LUA_VTABLE, TABLE_SIZE));
    table->flags = cast_byte(maskflags);
    table->metatable = NULL;
    table->array = NULL;
    table->alimit = 0;
    *last_word(table) = site << SHORT_ARRAY_BITS;
    clear_nodes(table);
    return table;
}

Table *luaH_new(lua_State *lua) {
    return table_create(lua, 0, NULL);
}

void luaH_free(lua_State *lua, Table *table) {
    free_nodes(lua, table);
    if (table->alimit) free_table_block(lua, table->array, table->alimit * sizeof(TValue));
    free_table_block(lua, table, TABLE_SIZE);
}

void table_discard_fields(lua_State *lua, Table *table) {
    free_nodes(lua, table);
    clear_nodes(table);
    *last_word(table) = border_hint(table);
}

unsigned luaH_realasize(const Table *table) {
    return table->alimit;
}

/* False when out of memory. */
static bool resize_array(lua_State *lua, Table *table, unsigned size) {
    if (size == table->alimit) return true;
    TValue *array = luaM_reallocvector(lua, table->array, table->alimit, size, TValue);
    if (!array && size) return false;
    for (unsigned index = table->alimit; index < size; index++) setempty(&array[index]);
    set_array(table, array, size);
    return true;
}

/* An allocation may run the collector, or fail, so the table stays as it is until both have succeeded. */
static __attribute__((noinline)) void rebuild(lua_State *lua, Table *table, unsigned array_size,
                                              unsigned node_count) {
    Table fresh, old;
    make_nodes(lua, &fresh, node_count);
    for (unsigned index = array_size; index < table->alimit; index++) {
        TValue key = {{.i = (lua_Integer)index + 1}, LUA_VNUMINT};
        if (!isempty(&table->array[index])) copy_value(gval(append(&fresh, &key)), &table->array[index]);
    }
    if (!resize_array(lua, table, array_size)) {
        free_nodes(lua, &fresh);
        luaM_error(lua);
    }
    move_nodes(&old, table);
    move_nodes(table, &fresh);
    for (const Node *node = old.node; node < old.node + used_nodes(&old); node++) {
        if (isempty(gval(node))) continue;
        TValue key = {keyval(node), keytt(node)};
        bool is_index = keyisinteger(node) && is_in_array(table, keyival(node));
        copy_value(is_index ? &table->array[keyival(node) - 1] : gval(append(table, &key)), gval(node));
    }
    free_nodes(lua, &old);
}

/* Most often it is for a constructor, whose table has nothing to move. */
void luaH_resize(lua_State *lua, Table *table, unsigned array_size, unsigned node_count) {
    if (array_size > luaM_limitN(1U << ARRAY_BITS, TValue)) luaG_runerror(lua, "table overflow");
    if (table->alimit || !isdummy(table)) {
        rebuild(lua, table, array_size, node_count);
        return;
    }
    if (node_count) make_nodes(lua, table, node_count);
    if (!array_size) return;
    TValue *array = make_table_part(lua, array_size * sizeof(TValue));
    for (unsigned index = 0; index < array_size; index++) setempty(&array[index]);
    set_array(table, array, array_size);
}

void luaH_resizearray(lua_State *lua, Table *table, unsigned array_size) {
    luaH_resize(lua, table, array_size, (unsigned)allocsizenode(table));
}

/* The keys of a table that could be indices of its array, by the least power of two that holds each. */
typedef struct Census {
    unsigned by_bits[ARRAY_BITS + 1];
    unsigned indices;
} Census;

static void count_index(Census *census, lua_Integer key) {
    if ((lua_Unsigned)key - 1 >= 1U << ARRAY_BITS) return;
    census->by_bits[key > 1 ? 32 - __builtin_clz((unsigned)key - 1) : 0]++;
    census->indices++;
}

/* Returns how many values the array has. */
static unsigned count_array(Census *census, const Table *table) {
    unsigned count = 0, index = 0;
    for (int bits = 0; index < table->alimit; bits++) {
        unsigned before = count, end = table->alimit < 1U << bits ? table->alimit : 1U << bits;
        for (; index < end; index++) count += !isempty(&table->array[index]);
        census->by_bits[bits] += count - before;
    }
    census->indices += count;
    return count;
}

/* As in Lua: the largest power of two that would be more than half full. Returns how many keys it takes. */
static unsigned choose_array_size(const Census *census, unsigned *size) {
    unsigned taken = 0, within = 0;
    *size = 0;
    for (int bits = 0; bits <= ARRAY_BITS && census->indices > (1U << bits) / 2; bits++) {
        within += census->by_bits[bits];
        if (within > (1U << bits) / 2) *size = 1U << bits, taken = within;
    }
    return taken;
}

/* Rebuilds a table whose hash part is full, without its tombstones and with room for the key. */
static void make_room(lua_State *lua, Table *table, const TValue *key) {
    Census census = {.indices = 0};
    unsigned count = 1, used = (unsigned)used_nodes(table), array_size = table->alimit;
    if (ttisinteger(key)) count_index(&census, ivalue(key));
    for (const Node *node = table->node; node < table->node + used; node++) {
        if (isempty(gval(node))) continue;
        if (keyisinteger(node)) count_index(&census, keyival(node));
        count++;
    }
    /* Where keys come and go, spare room keeps rebuilds rare, and a long array is not counted at each. */
    bool has_tombstones = count <= used;
    if ((census.indices > 0 || array_size > 0) && !(has_tombstones && array_size / 16 > used + 4)) {
        count += count_array(&census, table);
        count -= choose_array_size(&census, &array_size);
    }
    luaH_resize(lua, table, array_size, has_tombstones ? count + count / 2 + 2 : count);
}

/* `node` may also be a slot of the array, which lies outside the range of nodes. */
static void note_refilled(const Table *table, const Node *node) {
    Hints *hints = hints_of(table);
    if (!hints) return;
    size_t offset = (uintptr_t)node - (uintptr_t)table->node;
    if (offset < hints->start * sizeof *node) hints->start = (uint32_t)(node - table->node);
    if (offset < hints->gap_end * sizeof *node) hints->gap_end = (uint32_t)(node - table->node);
}

static __attribute__((noinline)) void add_key(lua_State *lua, Table *table, const TValue *given,
                                              const TValue *value) {
    if (ttisnil(given)) luaG_runerror(lua, "table index is nil");
    if (ttisfloat(given) && luai_numisnan(fltvalue(given))) luaG_runerror(lua, "table index is NaN");
    if (ttisnil(value)) return;
    TValue key = normal_key(given);
    Node *node = find_buried(table, &key);
    if (node) {
        setnodekey(lua, node, &key);
        note_refilled(table, node);
    } else if (used_nodes(table) == (size_t)allocsizenode(table)) {
        make_room(lua, table, &key);
        if (ttisinteger(&key) && is_in_array(table, ivalue(&key))) {
            copy_value(&table->array[ivalue(&key) - 1], value);
            return;
        }
    }
    copy_value(gval(node ? node : append(table, &key)), value);
    luaC_barrierback(lua, obj2gco(table), &key);
}

static inline void append_field(Table *table, TString *name, const TValue *value) {
    Node *node = table->lastfree++;
    keyval(node).gc = obj2gco(name);
    keytt(node) = ctb(LUA_VSHRSTR);
    copy_value(gval(link_node_by_hash(table, node, name->hash)), value);
}

/* Does what make_room would, if the table is a small record: it has only names, and has lost none. */
static __attribute__((noinline)) bool grow_record(lua_State *lua, Table *table) {
    if (table->alimit || hints_of(table)) return false;
    Table old;
    move_nodes(&old, table);
    const Node *end = old.node + used_nodes(&old);
    for (const Node *node = old.node; node < end; node++)
        if (!keyisshrstr(node) || isempty(gval(node))) return false;
    make_nodes_by_bits(lua, table, isdummy(&old) ? 0 : old.lsizenode + 1);
    for (const Node *node = old.node; node < end; node++)
        if (!isempty(gval(node))) append_field(table, keystrval(node), gval(node));
    free_nodes(lua, &old);
    return true;
}

bool table_add_field(lua_State *lua, Table *table, TString *name, const TValue *value) {
    FOR_EACH_IN_CHAIN (node, table, name->hash)
        if (keyisdead(node)) return false;
    bool is_full = isdummy(table) || table->lastfree == gnode(table, sizenode(table));
    if (is_full && !grow_record(lua, table)) return false;
    append_field(table, name, value);
    invalidateTMcache(table);
    if (isblack(table) && (iswhite(name) || (iscollectable(value) && iswhite(gcvalue(value)))))
        luaC_barrierback_(lua, obj2gco(table));
    return true;
}

void luaH_finishset(lua_State *lua, Table *table, const TValue *key, const TValue *slot, TValue *value) {
    if (isabstkey(slot)) {
        if (!ttisshrstring(key) || ttisnil(value) || !table_add_field(lua, table, tsvalue(key), value))
            add_key(lua, table, key, value);
        return;
    }
    note_refilled(table, (const Node *)slot);
    copy_value((TValue *)slot, value);
}

void luaH_set(lua_State *lua, Table *table, const TValue *key, TValue *value) {
    luaH_finishset(lua, table, key, luaH_get(table, key), value);
}

void luaH_setint(lua_State *lua, Table *table, lua_Integer key, TValue *value) {
    luaH_finishset(lua, table, &(TValue){{.i = key}, LUA_VNUMINT}, luaH_getint(table, key), value);
}

static void note_new_contents(lua_State *lua, Table *table) {
    invalidateTMcache(table);
    if (isblack(table)) luaC_barrierback_(lua, obj2gco(table));
}

static void swap_contents(lua_State *lua, Table *a, Table *b) {
    Table was = *a;
    uint32_t border_of_a = border_hint(a), border_of_b = border_hint(b);
    set_array(a, b->array, b->alimit), set_border_hint(a, border_of_b), move_nodes(a, b);
    set_array(b, was.array, was.alimit), set_border_hint(b, border_of_a), move_nodes(b, &was);
    note_new_contents(lua, a);
    note_new_contents(lua, b);
}

void table_swap_contents(lua_State *lua, Table *a, Table *b) {
    Table *metatable = a->metatable;
    a->metatable = b->metatable, b->metatable = metatable;
    swap_contents(lua, a, b);
}

void vm_swap_tables(lua_State *lua, int a, int b) {
    swap_contents(lua, (Table *)lua_topointer(lua, a), (Table *)lua_topointer(lua, b));
}

/* As in luaH_resize, the target stays as it is until both allocations have succeeded. */
void vm_assign_table(lua_State *lua, int target_index, int source_index) {
    Table *target = (Table *)lua_topointer(lua, target_index),
          *source = (Table *)lua_topointer(lua, source_index);
    if (target == source) return;
    Table fresh;
    make_nodes(lua, &fresh, (size_t)allocsizenode(source));
    if (!resize_array(lua, target, source->alimit)) {
        free_nodes(lua, &fresh);
        luaM_error(lua);
    }
    free_nodes(lua, target);
    target->node = fresh.node, target->lsizenode = fresh.lsizenode;
    target->lastfree = isdummy(source) ? NULL : fresh.node + used_nodes(source);
    set_border_hint(target, border_hint(source));
    if (source->alimit) memcpy(target->array, source->array, source->alimit * sizeof(TValue));
    if (!isdummy(source)) memcpy(hash_part(target), hash_part(source), hash_part_bytes(source->lsizenode));
    for (Node *node = target->node; node < target->node + used_nodes(target); node++)
        if (isempty(gval(node)) && keyiscollectable(node)) table_bury_key(node);
    note_new_contents(lua, target);
}

/* ---- Walking ---- */

/* The places of the array come first, then the nodes. Returns the one after the key's. */
static size_t place_after(lua_State *lua, const Table *table, const TValue *key) {
    if (ttisnil(key)) return 0;
    if (ttisinteger(key) && is_in_array(table, ivalue(key))) return (size_t)ivalue(key);
    const Node *node = hints_of(table) ? gnode(table, hints_of(table)->last) : NULL;
    if (!node || !has_key(node, key)) node = find_node(table, key);
    if (!node) node = find_buried(table, key);
    if (!node) luaG_runerror(lua, "invalid key to 'next'");
    return table->alimit + (size_t)(node - table->node) + 1;
}

/* The index of the first node from `from` on that has a value, or the count of used nodes. */
static size_t skip_tombstones(const Table *table, Hints *hints, size_t from) {
    size_t index = from, used = used_nodes(table);
    if (hints && from >= hints->gap_start && from < hints->gap_end) index = hints->gap_end;
    while (index < used && isempty(gval(gnode(table, index)))) index++;
    if (hints && index - from >= LEAST_GAP)
        hints->gap_start = (uint32_t)from, hints->gap_end = (uint32_t)index;
    return index;
}

int luaH_next(lua_State *lua, Table *table, StkId key) {
    size_t place = place_after(lua, table, s2v(key));
    for (; place < table->alimit; place++) {
        if (isempty(&table->array[place])) continue;
        setivalue(s2v(key), (lua_Integer)place + 1);
        copy_value(s2v(key + 1), &table->array[place]);
        return true;
    }
    Hints *hints = hints_of(table);
    bool begins = hints && place == table->alimit;
    size_t index = skip_tombstones(table, hints, begins ? hints->start : place - table->alimit);
    if (begins) hints->start = (uint32_t)index;
    if (index == used_nodes(table)) return false;
    if (hints) hints->last = (uint32_t)index;
    getnodekey(lua, s2v(key), gnode(table, index));
    copy_value(s2v(key + 1), gval(gnode(table, index)));
    return true;
}

static bool has_index(Table *table, lua_Unsigned index) {
    return !isempty(luaH_getint(table, (lua_Integer)index));
}

/* `present` is 0 or a key of the table, and `absent` is a larger integer that is not. */
static lua_Unsigned bisect(Table *table, lua_Unsigned present, lua_Unsigned absent) {
    while (absent - present > 1) {
        lua_Unsigned middle = present + (absent - present) / 2;
        if (has_index(table, middle))
            present = middle;
        else
            absent = middle;
    }
    return present;
}

/* It looks where Lua's own does, so a list with holes gets the length that people know from there. */
lua_Unsigned table_border(Table *table) {
    lua_Unsigned hint = border_hint(table), size = table->alimit;
    const TValue *array = table->array;
    if (hint > 0 && isempty(&array[hint - 1]))
        return hint > 1 && !isempty(&array[hint - 2]) ? hint - 1 : bisect(table, 0, hint);
    if (hint < size && isempty(&array[hint])) return hint;
    if (hint + 1 < size && isempty(&array[hint + 1])) return hint + 1;
    if (hint < size && isempty(&array[size - 1])) return bisect(table, hint, size);
    if (isdummy(table) || !has_index(table, size + 1)) return size;
    lua_Unsigned present = size ? size : 1;
    for (; present <= LUA_MAXINTEGER / 2; present *= 2)
        if (!has_index(table, present * 2)) return bisect(table, present, present * 2);
    return has_index(table, LUA_MAXINTEGER) ? LUA_MAXINTEGER : bisect(table, present, LUA_MAXINTEGER);
}

lua_Unsigned luaH_getn(Table *table) {
    lua_Unsigned border = table_border(table);
    set_border_hint(table, border < table->alimit ? (uint32_t)border : table->alimit);
    return border;
}

void list_append(lua_State *lua, Table *list, TValue value) {
    luaH_setint(lua, list, (lua_Integer)luaH_getn(list) + 1, &value);
    luaC_barrierback(lua, obj2gco(list), &value);
}
