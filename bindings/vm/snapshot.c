/* Taking a snapshot, reading it, and putting the game back as it says. */
#include "vm/snapshot.h"

#include "vm/table.h"

static const char type_name[] = "HeapSnapshot";

enum { THINGS_VALUE = 1, PARENT_VALUE };

HeapSnapshot *check_snapshot(lua_State *lua, int index) {
    HeapSnapshot *snapshot = luaL_checkudata(lua, index, type_name);
    luaL_argcheck(lua, snapshot->words.count, index, "the snapshot has been dropped");
    return snapshot;
}

static void free_scratch(lua_State *lua, HeapSnapshot *snapshot) {
    words_free(lua, &snapshot->index);
    words_free(lua, &snapshot->holders);
    words_free(lua, &snapshot->owners);
    words_free(lua, &snapshot->keys);
}

static int shrink(lua_State *lua) {
    for (HeapSnapshot *snapshot = check_snapshot(lua, 1); snapshot; snapshot = snapshot->parent)
        free_scratch(lua, snapshot);
    return 0;
}

static int detach(lua_State *lua) {
    ((HeapSnapshot *)luaL_checkudata(lua, 1, type_name))->parent = NULL;
    lua_pushnil(lua);
    lua_setiuservalue(lua, 1, PARENT_VALUE);
    return 0;
}

static int drop(lua_State *lua) {
    HeapSnapshot *snapshot = luaL_checkudata(lua, 1, type_name);
    free_scratch(lua, snapshot);
    words_free(lua, &snapshot->words);
    words_free(lua, &snapshot->contents);
    words_free(lua, &snapshot->properties);
    if (snapshot->things) records_resize_things(lua, snapshot, 0);
    snapshot->things = NULL;
    lua_pushnil(lua);
    lua_setiuservalue(lua, 1, THINGS_VALUE);
    return detach(lua);
}

/* Loops over the things whose latest record, as seen from `snapshot`, is in `owner`. */
#define FOR_EACH_RECORDED(owner, number, snapshot)                           \
    for (HeapSnapshot *owner = (snapshot); owner; (owner) = (owner)->parent) \
        for (int32_t number = 0; (number) < thing_count(owner); (number)++)  \
            if ((owner)->contents.items[number] && !is_overridden(lua, snapshot, owner, number))

static bool is_overridden(lua_State *lua, HeapSnapshot *snapshot, const HeapSnapshot *owner, int32_t number) {
    for (; snapshot != owner; snapshot = snapshot->parent) {
        int32_t own = records_find(lua, snapshot, thing_at(owner, number));
        if (own != NO_THING && snapshot->contents.items[own]) return true;
    }
    return false;
}

static void record(lua_State *lua, HeapSnapshot *snapshot, int32_t number, bool is_new) {
    TValue thing = *thing_at(snapshot, number); /* The list of things may move. */
    uint32_t place = records_write(lua, snapshot, &thing, is_new);
    snapshot->contents.items[number] = place;
}

/* A breadth-first search, whose queue is the list of things. */
static void record_new_things(lua_State *lua, HeapSnapshot *snapshot, Table *boundary, int32_t *next) {
    for (int32_t unused = 0; *next < thing_count(snapshot); ++*next) {
        const TValue *thing = thing_at(snapshot, *next);
        if (!ttisstring(thing) && !snapshot->contents.items[*next] && isempty(luaH_get(boundary, thing)) &&
            !records_locate(lua, snapshot->parent, thing, &unused))
            record(lua, snapshot, *next, true);
    }
}

/* Upvalue 1 points to the PushProperties. */
static HeapSnapshot *push_snapshot(lua_State *lua, int parent) {
    HeapSnapshot *snapshot = lua_newuserdatauv(lua, sizeof *snapshot, 2);
    *snapshot =
        (HeapSnapshot){.parent = lua_isnil(lua, parent) ? NULL : check_snapshot(lua, parent),
                       .push_properties = *(PushProperties *)lua_touserdata(lua, lua_upvalueindex(1))};
    luaL_setmetatable(lua, type_name);
    snapshot->things = push_list(lua);
    lua_setiuservalue(lua, -2, THINGS_VALUE);
    lua_pushvalue(lua, parent);
    lua_setiuservalue(lua, -2, PARENT_VALUE);
    words_resize(lua, &snapshot->words, 2); /* No record is at 0; an empty list of keys is. */
    return snapshot;
}

static void fit(lua_State *lua, HeapSnapshot *snapshot) {
    words_resize(lua, &snapshot->words, snapshot->words.count);
    words_resize(lua, &snapshot->contents, snapshot->contents.count);
    records_resize_things(lua, snapshot, (uint32_t)thing_count(snapshot));
}

/* Arguments: the parent or nil, the boundary, and lists of roots. */
static int take(lua_State *lua) {
    int last_list = lua_gettop(lua);
    luaL_checktype(lua, 2, LUA_TTABLE);
    HeapSnapshot *snapshot = push_snapshot(lua, 1);
    FOR_EACH_RECORDED(owner, number, snapshot->parent)
    if (!records_match(owner, number))
        record(lua, snapshot, records_number(lua, snapshot, thing_at(owner, number)), false);
    int32_t next = 0;
    for (int list = 3; list <= last_list; list++) {
        for (lua_Integer i = 1; lua_rawgeti(lua, list, i) != LUA_TNIL; i++, lua_pop(lua, 1))
            if (iscollectable(value_at(lua, -1))) records_number(lua, snapshot, value_at(lua, -1));
        lua_pop(lua, 1);
        record_new_things(lua, snapshot, hvalue(value_at(lua, 2)), &next);
    }
    fit(lua, snapshot);
    return 1;
}

static int describe(lua_State *lua) {
    HeapSnapshot *snapshot = check_snapshot(lua, 1);
    lua_settop(lua, 2);
    words_free(lua, &snapshot->properties);
    for (lua_Integer i = 1; lua_rawgeti(lua, 2, i) != LUA_TNIL; i++, lua_settop(lua, 2)) {
        int32_t number = records_number(lua, snapshot, value_at(lua, 3));
        int count = snapshot->push_properties(lua);
        if (count < 0) continue;
        while (snapshot->properties.count <= (size_t)number) words_push(lua, &snapshot->properties, 0);
        snapshot->properties.items[number] = records_write_pairs(lua, snapshot, count);
    }
    words_free(lua, &snapshot->holders);
    return 0;
}

static void fill(lua_State *lua, Table *table, Reader reader, bool with_hidden) {
    if (!table->alimit && isdummy(table)) luaH_resize(lua, table, reader.array_size, reader.key_count);
    for (uint32_t i = 0; i < reader.array_size + reader.key_count; i++) {
        TValue key =
            i < reader.array_size ? (TValue){{.i = i + 1}, LUA_VNUMINT} : reader_next_key(&reader).value;
        TValue value = reader_next_value(&reader).value;
        if (ttisnil(&value) || (ttislightuserdata(&key) && !with_hidden)) continue;
        luaH_set(lua, table, &key, &value);
    }
    invalidateTMcache(table);
    if (isblack(table)) luaC_barrierback_(lua, obj2gco(table));
}

static int content(lua_State *lua) {
    HeapSnapshot *snapshot = check_snapshot(lua, 1);
    lua_settop(lua, 2);
    int32_t number = 0, own = records_find(lua, snapshot, value_at(lua, 2));
    const HeapSnapshot *owner = records_locate(lua, snapshot, value_at(lua, 2), &number);
    uint32_t properties = own == NO_THING ? 0 : properties_of(snapshot, own);
    if (!owner && !properties) return 0;
    Table *table = push_list(lua);
    if (owner) {
        Reader reader = records_read(owner, owner->contents.items[number]);
        fill(lua, table, reader, ttistable(value_at(lua, 2)));
        Item metatable = reader_metatable(&reader);
        push_value(lua, &metatable.value);
    }
    if (properties) fill(lua, table, records_read(snapshot, properties), false);
    return lua_gettop(lua) - 2;
}

/* Unlike `content`, it has those of a closure's upvalues that are nil. */
static int names_of(lua_State *lua) {
    lua_settop(lua, 2);
    int32_t number = 0;
    const HeapSnapshot *owner = records_locate(lua, check_snapshot(lua, 1), value_at(lua, 2), &number);
    Reader reader = owner ? records_read(owner, owner->contents.items[number]) : (Reader){.key_count = 0};
    lua_createtable(lua, 0, (int)reader.key_count);
    for (uint32_t i = 0; i < reader.key_count; i++) {
        Item key = reader_next_key(&reader);
        push_value(lua, &key.value);
        lua_pushboolean(lua, true);
        lua_rawset(lua, -3);
    }
    return 1;
}

/* The undo list has three values for each change: a table, one with what it held, and false; or a closure,
 * the value of an upvalue or the list itself for nil, and the upvalue's index. */
static void note_undo(lua_State *lua, Table *undo, TValue target, TValue saved, int index) {
    list_append(lua, undo, target);
    list_append(lua, undo, ttisnil(&saved) ? value_of(obj2gco(undo)) : saved);
    list_append(lua, undo, index < 0 ? (TValue){.tt_ = LUA_VFALSE} : (TValue){{.i = index}, LUA_VNUMINT});
}

static void set_upvalue(lua_State *lua, UpVal *upvalue, const TValue *value) {
    setobj(lua, upvalue->v.p, value);
    luaC_barrier(lua, upvalue, value);
}

static void restore_closure(lua_State *lua, TValue closure, Reader reader, Table *undo) {
    for (uint32_t i = 0; i < reader.key_count; i++) {
        Item name = reader_next_key(&reader), value = reader_next_value(&reader);
        int index = upvalue_named(clLvalue(&closure)->p, tsvalue(&name.value));
        UpVal *upvalue = index < 0 ? NULL : clLvalue(&closure)->upvals[index];
        if (!upvalue || values_identical(upvalue->v.p, &value.value)) continue;
        note_undo(lua, undo, closure, *upvalue->v.p, index);
        set_upvalue(lua, upvalue, &value.value);
    }
}

/* The table's own storage is set aside whole, so that undoing gives back even the places of removed keys. */
static void restore_thing(lua_State *lua, const HeapSnapshot *snapshot, int32_t number, Table *undo) {
    TValue thing = *thing_at(snapshot, number);
    Reader reader = records_read(snapshot, snapshot->contents.items[number]);
    if (ttisLclosure(&thing)) {
        restore_closure(lua, thing, reader, undo);
        return;
    }
    if (!ttistable(&thing) && !fields_of_handle(&thing)) {
        push_value(lua, &thing);
        lua_newtable(lua);
        lua_setiuservalue(lua, -2, 1);
        lua_pop(lua, 1);
    }
    Table *table = ttistable(&thing) ? hvalue(&thing) : fields_of_handle(&thing), *recorded = push_list(lua);
    fill(lua, recorded, reader, true);
    recorded->metatable = reader.metatable == NO_THING ? NULL : hvalue(thing_at(snapshot, reader.metatable));
    note_undo(lua, undo, value_of(obj2gco(table)), value_of(obj2gco(recorded)), -1);
    table_swap_contents(lua, table, recorded);
    lua_pop(lua, 1);
}

static int restore(lua_State *lua) {
    HeapSnapshot *snapshot = check_snapshot(lua, 1);
    luaL_checktype(lua, 2, LUA_TTABLE);
    FOR_EACH_RECORDED(owner, number, snapshot)
    if (!records_match(owner, number)) restore_thing(lua, owner, number, hvalue(value_at(lua, 2)));
    return 0;
}

static int undo(lua_State *lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    Table *list = hvalue(value_at(lua, 1));
    for (lua_Integer end = (lua_Integer)luaH_getn(list) / 3 * 3; end > 0; end -= 3) {
        const TValue *target = luaH_getint(list, end - 2), *saved = luaH_getint(list, end - 1),
                     *index = luaH_getint(list, end);
        bool was_nil = ttistable(saved) && hvalue(saved) == list;
        if (ttistable(target))
            table_swap_contents(lua, hvalue(target), hvalue(saved));
        else
            set_upvalue(lua, clLvalue(target)->upvals[ivalue(index)], was_nil ? &G(lua)->nilvalue : saved);
    }
    return 0;
}

/* Copies the parent's records of what this snapshot found changed. */
static int originals(lua_State *lua) {
    HeapSnapshot *snapshot = check_snapshot(lua, 1);
    lua_settop(lua, 1);
    lua_pushnil(lua);
    Table *changes = push_list(lua);
    HeapSnapshot *copy = push_snapshot(lua, 2);
    for (int32_t number = 0, earlier = 0; number < thing_count(snapshot); number++) {
        if (!snapshot->contents.items[number] || is_new_thing(snapshot, number)) continue;
        const HeapSnapshot *owner =
            records_locate(lua, snapshot->parent, thing_at(snapshot, number), &earlier);
        if (!owner) continue;
        restore_thing(lua, owner, earlier, changes);
        record(lua, copy, records_number(lua, copy, thing_at(snapshot, number)), false);
    }
    lua_pushcfunction(lua, undo);
    lua_pushvalue(lua, 3);
    lua_call(lua, 1, 0);
    return 1;
}

static int objects(lua_State *lua) {
    HeapSnapshot *snapshot = check_snapshot(lua, 1);
    luaL_checktype(lua, 3, LUA_TTABLE);
    lua_settop(lua, 3);
    Table *list = hvalue(value_at(lua, 3));
    for (const HeapSnapshot *owner = snapshot; owner; owner = lua_toboolean(lua, 2) ? owner->parent : NULL)
        for (int32_t number = 0; number < thing_count(owner); number++)
            if ((header_of(owner, number) & HEADER_KIND) == THING_OBJECT)
                list_append(lua, list, *thing_at(owner, number));
    return 1;
}

static int tables(lua_State *lua) {
    const HeapSnapshot *snapshot = check_snapshot(lua, 1);
    Table *list = push_list(lua);
    for (int32_t number = 0; number < thing_count(snapshot); number++)
        if (snapshot->contents.items[number] && ttistable(thing_at(snapshot, number)))
            list_append(lua, list, *thing_at(snapshot, number));
    return 1;
}

static int has(lua_State *lua) {
    int32_t number = 0;
    lua_settop(lua, 2);
    lua_pushboolean(lua, records_locate(lua, check_snapshot(lua, 1), value_at(lua, 2), &number) != NULL);
    return 1;
}

static int is_new(lua_State *lua) {
    HeapSnapshot *snapshot = check_snapshot(lua, 1);
    lua_settop(lua, 2);
    int32_t number = records_find(lua, snapshot, value_at(lua, 2));
    lua_pushboolean(lua, number != NO_THING && is_new_thing(snapshot, number));
    return 1;
}

static void note_holder(HeapSnapshot *snapshot, Item item, int32_t holder) {
    if (item.number > holder && !snapshot->holders.items[item.number])
        snapshot->holders.items[item.number] = (uint32_t)holder + 1;
}

static void find_holders(lua_State *lua, HeapSnapshot *snapshot) {
    words_free(lua, &snapshot->owners);
    words_resize(lua, &snapshot->owners, snapshot->contents.count);
    words_resize(lua, &snapshot->holders, snapshot->contents.count);
    for (int32_t number = 0; number < thing_count(snapshot); number++) {
        const uint32_t places[] = {snapshot->contents.items[number], properties_of(snapshot, number)};
        for (int part = 0; part < 2; part++) {
            if (!places[part]) continue;
            Reader reader = records_read(snapshot, places[part]);
            note_holder(snapshot, reader_metatable(&reader), number);
            for (uint32_t i = 0; i < reader.key_count; i++)
                note_holder(snapshot, reader_next_key(&reader), number);
            for (uint32_t i = 0; i < reader.array_size + reader.key_count; i++) {
                Item value = reader_next_value(&reader);
                note_holder(snapshot, value, number);
                if (part && value.number != NO_THING)
                    snapshot->owners.items[value.number] = (uint32_t)number + 1;
            }
        }
    }
}

/* A thing is numbered when it is first met, so each chain of holders ends at a root. */
static int holder(lua_State *lua) {
    lua_settop(lua, 2);
    for (HeapSnapshot *snapshot = check_snapshot(lua, 1); snapshot; snapshot = snapshot->parent) {
        int32_t number = records_find(lua, snapshot, value_at(lua, 2)), earlier = 0;
        if (number == NO_THING || records_locate(lua, snapshot->parent, value_at(lua, 2), &earlier)) continue;
        if (!snapshot->holders.count) find_holders(lua, snapshot);
        if (!snapshot->holders.items[number]) return 0;
        push_value(lua, thing_at(snapshot, (int32_t)snapshot->holders.items[number] - 1));
        return 1;
    }
    return 0;
}

static int owner(lua_State *lua) {
    HeapSnapshot *snapshot = check_snapshot(lua, 1);
    lua_settop(lua, 2);
    int32_t number = records_find(lua, snapshot, value_at(lua, 2));
    if (!snapshot->holders.count) find_holders(lua, snapshot);
    bool is_owned = number != NO_THING && snapshot->owners.items[number];
    is_owned ? push_value(lua, thing_at(snapshot, (int32_t)snapshot->owners.items[number] - 1))
             : lua_pushnil(lua);
    return 1;
}

static bool properties_match(lua_State *lua, const HeapSnapshot *snapshot, int32_t number) {
    int top = lua_gettop(lua);
    push_value(lua, thing_at(snapshot, number));
    int count = snapshot->push_properties(lua);
    Reader reader = records_read(snapshot, properties_of(snapshot, number));
    bool matches = count == (int)reader.key_count;
    for (int place = top + 2; matches && place <= lua_gettop(lua); place += 2) {
        Item key = reader_next_key(&reader), value = reader_next_value(&reader);
        matches = values_identical(&key.value, value_at(lua, place + 1)) &&
                  (ttistable(&value.value) || values_identical(&value.value, value_at(lua, place)));
    }
    lua_settop(lua, top);
    return matches;
}

/* Hidden keys are the engine's, and a reload leaves their values as it finds them. */
static bool fields_match(const HeapSnapshot *snapshot, int32_t number) {
    Table *fields = fields_of_handle(thing_at(snapshot, number));
    if (!fields) return records_match(snapshot, number);
    Reader reader = records_read(snapshot, snapshot->contents.items[number]);
    int64_t surplus = 0;
    for (uint32_t i = 0; i < reader.array_size; i++) reader_next_value(&reader);
    FOR_EACH_NODE(node, fields) surplus += keytt(node) != LUA_VLIGHTUSERDATA;
    for (uint32_t i = 0; i < reader.key_count; i++) {
        Item key = reader_next_key(&reader), value = reader_next_value(&reader);
        if (ttislightuserdata(&key.value)) continue;
        surplus--;
        if (!values_identical(&value.value, luaH_get(fields, &key.value))) return false;
    }
    return surplus == 0;
}

/* Table 4 has the depth to which each thing has been found unchanged. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than `depth`. */
static bool has_changed(lua_State *lua, const HeapSnapshot *snapshot, int32_t number, int depth) {
    if (number == NO_THING || ttisstring(thing_at(snapshot, number))) return false;
    const uint32_t places[] = {snapshot->contents.items[number], properties_of(snapshot, number)};
    ThingKind kind = header_of(snapshot, number) & HEADER_KIND;
    lua_rawgeti(lua, 4, number);
    bool is_known = lua_tointeger(lua, -1) > depth;
    lua_pop(lua, 1);
    if (is_known || kind == THING_CLOSURE) return false;
    lua_pushinteger(lua, depth + 1);
    lua_rawseti(lua, 4, number);
    if (places[0] && !(kind == THING_OBJECT ? fields_match : records_match)(snapshot, number)) return true;
    if (places[1] && !properties_match(lua, snapshot, number)) return true;
    for (int part = 0; part < 2 && depth > 0; part++) {
        if (!places[part]) continue;
        Reader reader = records_read(snapshot, places[part]);
        for (uint32_t i = 0; i < reader.array_size + reader.key_count; i++) {
            bool is_hidden =
                i >= reader.array_size && reader_next_key(&reader).value.tt_ == LUA_VLIGHTUSERDATA;
            int32_t held = reader_next_value(&reader).number;
            if (!is_hidden && has_changed(lua, snapshot, held, depth - 1)) return true;
        }
    }
    return false;
}

static int differs(lua_State *lua) {
    HeapSnapshot *snapshot = check_snapshot(lua, 1);
    int depth = (int)luaL_checkinteger(lua, 3);
    lua_settop(lua, 3);
    lua_newtable(lua);
    int32_t number = records_find(lua, snapshot, value_at(lua, 2));
    if (number == NO_THING || !properties_of(snapshot, number))
        snapshot = records_locate(lua, snapshot, value_at(lua, 2), &number);
    lua_pushboolean(lua, snapshot && has_changed(lua, snapshot, number, depth));
    return 1;
}

int snapshot_open(lua_State *lua, PushProperties push_properties) {
    const luaL_Reg methods[] = {{"describe", describe},   {"content", content},
                                {"names_of", names_of},   {"restore", restore},
                                {"originals", originals}, {"objects", objects},
                                {"tables", tables},       {"has", has},
                                {"is_new", is_new},       {"holder", holder},
                                {"owner", owner},         {"differs", differs},
                                {"shrink", shrink},       {"detach", detach},
                                {"drop", drop},           {"__gc", drop},
                                {"__close", drop},        {0}};
    const luaL_Reg functions[] = {{"take", take}, {"undo", undo}, {0}};
    *(PushProperties *)lua_newuserdatauv(lua, sizeof push_properties, 0) = push_properties;
    luaL_newmetatable(lua, type_name);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -2, "__index");
    lua_pushvalue(lua, -2);
    luaL_setfuncs(lua, methods, 1);
    lua_newtable(lua);
    lua_pushvalue(lua, -3);
    luaL_setfuncs(lua, functions, 1);
    return 1;
}
