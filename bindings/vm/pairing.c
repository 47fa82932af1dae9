/* Which thing of a new run is which thing of the run before: the part of that work which is plain, and so the
 * bulk of it. Things are paired by where they are held. What is not plain is handed to the caller. */
#include "vm/snapshot.h"

#include "base/hash.h"
#include "base/random.h"
#include "vm/table.h"

static const char type_name[] = "Matching";

enum { OLD, NEW };
enum { SIGNATURE_DEPTH = 3 }; /* An item, its figure, and that figure's transform. */
enum { CAN_PAIR_VALUE = 3, WAITING_VALUE };

typedef struct Matching {
    lua_State *lua; /* Of the present call. */
    HeapSnapshot *sides[2];
    Words partners[2];   /* By number: that of the other side's thing, + 1. */
    Words signatures[2]; /* By number and depth; 0 until it is known. */
    Words stack;         /* Numbers that may pair, two by two. */
    bool by_order;       /* Lists of the same length have the same items. */
} Matching;

static Matching *check_matching(lua_State *lua) {
    Matching *matching = luaL_checkudata(lua, 1, type_name);
    matching->lua = lua;
    return matching;
}

static inline int32_t partner_of(const Matching *matching, int side, int32_t number) {
    return number == NO_THING ? NO_THING : (int32_t)matching->partners[side].items[number] - 1;
}

/* A component has properties alone, and was made by the run unless the other side has it too. */
static bool was_made(const Matching *matching, int side, int32_t number) {
    const HeapSnapshot *snapshot = matching->sides[side];
    if (number == NO_THING) return false;
    if (snapshot->contents.items[number]) return is_new_thing(snapshot, number);
    const TValue *thing = thing_at(snapshot, number);
    return ttisfulluserdata(thing) && !records_locate(matching->lua, snapshot->parent, thing, &number);
}

static bool is_self(const Matching *matching, int side, int32_t number) {
    int32_t partner = partner_of(matching, side, number);
    return partner != NO_THING && gcvalue(thing_at(matching->sides[side], number)) ==
                                      gcvalue(thing_at(matching->sides[!side], partner));
}

/* Part 0 is what it holds, and part 1 its properties. */
static uint32_t place_of(const Matching *matching, int side, int32_t number, int part) {
    return part ? properties_of(matching->sides[side], number)
                : matching->sides[side]->contents.items[number];
}

static inline bool is_thing(Item item) {
    return item.number != NO_THING && !ttisstring(&item.value);
}

/* It errs towards yes. Each run makes other ids, so one stands for its figure. */
static inline bool may_be_id(Item item) {
    return ttisshrstring(&item.value) && tsslen(tsvalue(&item.value)) == 10 &&
           *getstr(tsvalue(&item.value)) == '_';
}

static uint32_t sign_record(lua_State *lua, Matching *matching, int side, uint32_t place, int depth);

/* Equal for items that hold the same, as far down as `depth`. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static uint32_t sign(lua_State *lua, Matching *matching, int side, Item item, int depth) {
    const TValue *value = &item.value;
    if (ttisnil(value) || ttisboolean(value) || may_be_id(item)) return rawtt(value);
    if (ttisshrstring(value)) return tsvalue(value)->hash;
    if (ttisstring(value)) return (uint32_t)hash_bytes(getstr(tsvalue(value)), tsslen(tsvalue(value)));
    /* A property's getter makes a new table each time, of which there is no record. */
    if (ttistable(value) && item.number != NO_THING && !table_site(hvalue(value)) &&
        !matching->sides[side]->contents.items[item.number])
        return rawtt(value);
    if (!was_made(matching, side, item.number) || is_self(matching, side, item.number))
        return (uint32_t)random_mix((uint64_t)val_(value).i + rawtt(value));
    if (ttisLclosure(value)) return (uint32_t)random_mix(site_of(lua, gcvalue(value)));
    if (depth == 0) return rawtt(value);
    Words *known = &matching->signatures[side];
    if (!known->count) words_resize(lua, known, matching->partners[side].count * SIGNATURE_DEPTH);
    uint32_t *signature = &known->items[item.number * SIGNATURE_DEPTH + depth - 1];
    if (!*signature)
        *signature = sign_record(lua, matching, side, place_of(matching, side, item.number, 0), depth - 1) +
                     sign_record(lua, matching, side, place_of(matching, side, item.number, 1), depth - 1);
    return *signature;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static uint32_t sign_record(lua_State *lua, Matching *matching, int side, uint32_t place, int depth) {
    if (!place) return 1;
    Reader reader = records_read(matching->sides[side], place);
    uint64_t sum = 1;
    for (uint32_t i = 0; i < reader.array_size + reader.key_count; i++) {
        Item key =
            i < reader.array_size ? (Item){{{.i = i + 1}, LUA_VNUMINT}, NO_THING} : reader_next_key(&reader);
        Item value = reader_next_value(&reader);
        if (ttislightuserdata(&key.value)) continue;
        sum += random_mix((uint64_t)sign(lua, matching, side, key, 0) << 32 |
                          sign(lua, matching, side, value, depth));
    }
    return (uint32_t)(sum >> 32 ^ sum);
}

static inline void propose(lua_State *lua, Matching *matching, Item old, Item new) {
    if (!is_thing(old) || !is_thing(new) || partner_of(matching, NEW, new.number) != NO_THING) return;
    words_push(lua, &matching->stack, (uint32_t)old.number);
    words_push(lua, &matching->stack, (uint32_t) new.number);
}

static bool have_same_items(lua_State *lua, Matching *matching, Reader old, Reader new) {
    if (old.array_size != new.array_size) return false;
    for (uint32_t i = 0; i < new.array_size && !matching->by_order; i++) {
        Item items[] = {reader_next_value(&old), reader_next_value(&new)};
        if ((is_thing(items[OLD]) || is_thing(items[NEW])) &&
            sign(lua, matching, OLD, items[OLD], SIGNATURE_DEPTH) !=
                sign(lua, matching, NEW, items[NEW], SIGNATURE_DEPTH))
            return false;
    }
    return true;
}

/* Proposes what the two hold in the same places, and returns whether that was all. */
static bool propose_contents(lua_State *lua, Matching *matching, Reader old, Reader new) {
    bool is_plain = have_same_items(lua, matching, old, new), is_complete = is_plain;
    propose(lua, matching, reader_metatable(&old), reader_metatable(&new));
    for (uint32_t i = 0; i < old.array_size || i < new.array_size; i++) {
        Item none = {.number = NO_THING}, before = i < old.array_size ? reader_next_value(&old) : none;
        Item after = i < new.array_size ? reader_next_value(&new) : none;
        if (is_plain) propose(lua, matching, before, after);
    }
    for (uint32_t i = 0; i < old.key_count && i < new.key_count; i++) {
        Item old_key = reader_next_key(&old), key = reader_next_key(&new);
        Item before = reader_next_value(&old), after = reader_next_value(&new);
        bool is_listed = ttisinteger(&key.value) && is_thing(after) && !(is_plain && matching->by_order);
        if (is_thing(key) || is_listed || !values_identical(&old_key.value, &key.value))
            is_complete = false;
        else if (!ttislightuserdata(&key.value))
            propose(lua, matching, before, after);
    }
    return is_complete && old.key_count == new.key_count;
}

static bool ask_caller(lua_State *lua, const TValue *old, const TValue *new) {
    lua_getiuservalue(lua, 1, CAN_PAIR_VALUE);
    push_value(lua, old);
    push_value(lua, new);
    lua_call(lua, 2, 1);
    bool answer = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return answer;
}

static bool can_pair(lua_State *lua, const Matching *matching, int32_t old, int32_t new) {
    if (partner_of(matching, OLD, old) != NO_THING || partner_of(matching, NEW, new) != NO_THING ||
        !was_made(matching, OLD, old) || !was_made(matching, NEW, new))
        return false;
    const TValue *before = thing_at(matching->sides[OLD], old), *after = thing_at(matching->sides[NEW], new);
    if (rawtt(before) != rawtt(after)) return false;
    if (ttistable(after)) return true;
    if (ttisLclosure(after) && site_of(lua, gcvalue(after)))
        return site_of(lua, gcvalue(before)) == site_of(lua, gcvalue(after));
    if (ttisfulluserdata(after) && uvalue(before)->metatable != uvalue(after)->metatable) return false;
    return properties_of(matching->sides[NEW], new) || ask_caller(lua, before, after);
}

static void set_partners(Matching *matching, int32_t old, int32_t new) {
    matching->partners[OLD].items[old] = (uint32_t) new + 1;
    matching->partners[NEW].items[new] = (uint32_t)old + 1;
}

/* The first place is followed first, so that a thing is known by the first name that it was given. */
static void descend(lua_State *lua, Matching *matching, int32_t old, int32_t new) {
    Words *stack = &matching->stack;
    size_t start = stack->count;
    bool is_complete = true;
    for (int part = 0; part < 2; part++) {
        uint32_t before = place_of(matching, OLD, old, part), after = place_of(matching, NEW, new, part);
        if (before && after)
            is_complete &= propose_contents(lua, matching, records_read(matching->sides[OLD], before),
                                            records_read(matching->sides[NEW], after));
        else if (part == 0 && (before || after) && is_self(matching, NEW, new))
            is_complete = false;
    }
    for (size_t low = start, high = stack->count; low + 2 < high; low += 2, high -= 2) {
        uint32_t first[2] = {stack->items[low], stack->items[low + 1]};
        memcpy(stack->items + low, stack->items + high - 2, sizeof first);
        memcpy(stack->items + high - 2, first, sizeof first);
    }
    if (is_complete) return;
    lua_getiuservalue(lua, 1, WAITING_VALUE);
    list_append(lua, hvalue(value_at(lua, -1)), *thing_at(matching->sides[NEW], new));
    lua_pop(lua, 1);
}

static void work_off(lua_State *lua, Matching *matching) {
    for (Words *stack = &matching->stack; stack->count;) {
        stack->count -= 2;
        int32_t old = (int32_t)stack->items[stack->count], new = (int32_t)stack->items[stack->count + 1];
        if (!can_pair(lua, matching, old, new)) continue;
        set_partners(matching, old, new);
        descend(lua, matching, old, new);
    }
}

static int32_t number_at(lua_State *lua, const Matching *matching, int side, int index) {
    return index > lua_gettop(lua) ? NO_THING
                                   : records_find(lua, matching->sides[side], value_at(lua, index));
}

static int link_things(lua_State *lua) {
    Matching *matching = check_matching(lua);
    int32_t old = number_at(lua, matching, OLD, 2), new = number_at(lua, matching, NEW, 3);
    bool pairs = can_pair(lua, matching, old, new), is_shallow = lua_toboolean(lua, 4);
    if (pairs) set_partners(matching, old, new);
    if (pairs && !is_shallow) descend(lua, matching, old, new);
    work_off(lua, matching);
    lua_pushboolean(lua, pairs);
    return 1;
}

static int descend_pair(lua_State *lua) {
    Matching *matching = check_matching(lua);
    int32_t new = number_at(lua, matching, NEW, 2), old = partner_of(matching, NEW, new);
    if (old != NO_THING) descend(lua, matching, old, new);
    work_off(lua, matching);
    return 0;
}

static int descend_existing(lua_State *lua) {
    Matching *matching = check_matching(lua);
    for (int32_t new = 0; new < (int32_t)matching->partners[NEW].count; new ++) {
        if (is_self(matching, NEW, new)) descend(lua, matching, partner_of(matching, NEW, new), new);
        work_off(lua, matching);
    }
    return 0;
}

static int push_partner(lua_State *lua, int side) {
    const Matching *matching = check_matching(lua);
    int32_t partner = partner_of(matching, side, number_at(lua, matching, side, 2));
    partner == NO_THING ? lua_pushnil(lua) : push_value(lua, thing_at(matching->sides[!side], partner));
    return 1;
}

static int old_of(lua_State *lua) {
    return push_partner(lua, NEW);
}

static int new_of(lua_State *lua) {
    return push_partner(lua, OLD);
}

static int signature(lua_State *lua) {
    Matching *matching = check_matching(lua);
    lua_settop(lua, 3);
    int side = lua_toboolean(lua, 3) ? NEW : OLD;
    Item item = {*value_at(lua, 2), number_at(lua, matching, side, 2)};
    lua_pushinteger(lua, sign(lua, matching, side, item, SIGNATURE_DEPTH));
    return 1;
}

static inline bool are_counterparts(const Matching *matching, Item old, Item new) {
    int32_t partner = is_thing(new) ? partner_of(matching, NEW, new.number) : NO_THING;
    return partner == NO_THING ? values_identical(&old.value, &new.value) : partner == old.number;
}

static bool is_plain_value(Item item) {
    return !is_thing(item) && !ttisnil(&item.value) && !may_be_id(item);
}

/* Adds to `changes` while the records differ in no more than the numbers, booleans and strings under names.
 * Returns false, having added nothing, if they differ in more. */
static bool list_changes(lua_State *lua, const Matching *matching, int32_t new, int part, Table *changes) {
    int32_t old = partner_of(matching, NEW, new);
    uint32_t places[] = {place_of(matching, OLD, old, part), place_of(matching, NEW, new, part)};
    if (!places[OLD] || !places[NEW])
        return part == 1 || places[OLD] == places[NEW] || !is_self(matching, NEW, new);
    Reader before = records_read(matching->sides[OLD], places[OLD]),
           after = records_read(matching->sides[NEW], places[NEW]);
    if (before.array_size != after.array_size || before.key_count != after.key_count ||
        !are_counterparts(matching, reader_metatable(&before), reader_metatable(&after)))
        return false;
    for (uint32_t i = 0; i < after.array_size; i++)
        if (!are_counterparts(matching, reader_next_value(&before), reader_next_value(&after))) return false;
    for (uint32_t i = 0; i < after.key_count; i++) {
        Item key = reader_next_key(&after),
             values[] = {reader_next_value(&before), reader_next_value(&after)};
        if (!are_counterparts(matching, reader_next_key(&before), key)) return false;
        if (ttislightuserdata(&key.value) || are_counterparts(matching, values[OLD], values[NEW])) continue;
        if (!ttisstring(&key.value) || !is_plain_value(values[OLD]) || !is_plain_value(values[NEW]))
            return false;
        const TValue row[] = {*thing_at(matching->sides[OLD], old), key.value, values[OLD].value,
                              values[NEW].value};
        for (int column = 0; column < 4; column++) list_append(lua, changes, row[column]);
    }
    return true;
}

static int differences(lua_State *lua) {
    const Matching *matching = check_matching(lua);
    Table *changes = push_list(lua), *others = push_list(lua);
    for (int32_t new = 0; new < (int32_t)matching->partners[NEW].count; new ++) {
        if (partner_of(matching, NEW, new) == NO_THING) continue;
        lua_Integer count = (lua_Integer)luaH_getn(changes);
        if (list_changes(lua, matching, new, 0, changes) && list_changes(lua, matching, new, 1, changes))
            continue;
        for (lua_Integer i = (lua_Integer)luaH_getn(changes); i > count; i--)
            luaH_setint(lua, changes, i, &G(lua)->nilvalue);
        list_append(lua, others, *thing_at(matching->sides[NEW], new));
    }
    return 2;
}

static bool stands_for_another(const Matching *matching, Item item) {
    return may_be_id(item) || (is_thing(item) && partner_of(matching, NEW, item.number) != NO_THING &&
                               !is_self(matching, NEW, item.number));
}

static bool needs_redirection(const Matching *matching, int32_t new) {
    for (int part = 0; part < 2; part++) {
        if (!place_of(matching, NEW, new, part)) continue;
        Reader reader = records_read(matching->sides[NEW], place_of(matching, NEW, new, part));
        if (stands_for_another(matching, reader_metatable(&reader))) return true;
        for (uint32_t i = 0; i < reader.key_count; i++)
            if (stands_for_another(matching, reader_next_key(&reader))) return true;
        for (uint32_t i = 0; i < reader.array_size + reader.key_count; i++)
            if (stands_for_another(matching, reader_next_value(&reader))) return true;
    }
    return false;
}

static int select_things(lua_State *lua) {
    enum { NEWCOMERS, REFERRING, CLOSURES, FIGURES, ORPHANS, ALTERED };
    static const char *const choices[] = {"newcomers", "referring", "closures", "figures",
                                          "orphans",   "altered",   NULL};
    const Matching *matching = check_matching(lua);
    int choice = luaL_checkoption(lua, 2, NULL, choices), side = choice >= ORPHANS ? OLD : NEW;
    const HeapSnapshot *snapshot = matching->sides[side];
    Table *list = push_list(lua);
    for (int32_t number = 0; number < (int32_t)matching->partners[side].count; number++) {
        const TValue *thing = thing_at(snapshot, number);
        bool is_chosen =
            (partner_of(matching, side, number) != NO_THING) == (choice == CLOSURES || choice == FIGURES);
        if (choice == CLOSURES) is_chosen = is_chosen && ttisLclosure(thing);
        if (choice == FIGURES)
            is_chosen = is_chosen && is_handle(lua, gcvalue(thing)) && fields_of_handle(thing);
        if (choice == ALTERED) is_chosen = is_chosen && snapshot->contents.items[number];
        if (choice == REFERRING)
            is_chosen = is_chosen && (ttisLclosure(thing) || needs_redirection(matching, number));
        if (is_chosen && was_made(matching, side, number) == (choice != ALTERED))
            list_append(lua, list, *thing);
    }
    return 1;
}

/* Has a snapshot of the new run refer to the old things, and to the strings that table 3 gives for its own. A
 * scope stays, as it has the new code's locals. The matching's own new side must come last. */
static int translate(lua_State *lua) {
    const Matching *matching = check_matching(lua);
    HeapSnapshot *snapshot = check_snapshot(lua, 2), *fresh = matching->sides[NEW];
    luaL_checktype(lua, 3, LUA_TTABLE);
    for (int32_t number = 0; number < thing_count(snapshot); number++) {
        TValue *thing = &snapshot->things->array[number];
        int32_t old = partner_of(matching, NEW, snapshot == fresh ? number : records_find(lua, fresh, thing));
        const TValue *other = old != NO_THING     ? thing_at(matching->sides[OLD], old)
                              : ttisstring(thing) ? luaH_get(hvalue(value_at(lua, 3)), thing)
                                                  : &table_absent;
        if (iscollectable(other) && !(ttisLclosure(thing) && is_scope(clLvalue(thing))))
            setobj2t(lua, thing, other);
    }
    if (isblack(snapshot->things)) luaC_barrierback_(lua, obj2gco(snapshot->things));
    words_free(lua, &snapshot->index);
    return 0;
}

static int release(lua_State *lua) {
    Matching *matching = check_matching(lua);
    for (int side = OLD; side <= NEW; side++) {
        words_free(lua, &matching->partners[side]);
        words_free(lua, &matching->signatures[side]);
    }
    words_free(lua, &matching->stack);
    lua_pushnil(lua);
    lua_setiuservalue(lua, 1, WAITING_VALUE);
    return 0;
}

/* A table that only the new run has changed is its own counterpart, though the old run never met it. */
static void number_altered(lua_State *lua, HeapSnapshot *old, const HeapSnapshot *fresh) {
    for (int32_t number = 0; number < thing_count(fresh); number++) {
        const TValue *thing = thing_at(fresh, number);
        if (ttistable(thing) && fresh->contents.items[number] && !is_new_thing(fresh, number))
            records_number(lua, old, thing);
    }
    words_free(lua, &old->holders); /* They are found again, for all the numbers. */
}

/* Arguments: the two snapshots, the caller's can_pair, its list of waiting things, and by_order. */
int pairing_open(lua_State *lua) {
    const luaL_Reg methods[] = {{"link", link_things},
                                {"descend", descend_pair},
                                {"descend_existing", descend_existing},
                                {"old_of", old_of},
                                {"new_of", new_of},
                                {"signature", signature},
                                {"differences", differences},
                                {"select", select_things},
                                {"translate", translate},
                                {"__gc", release},
                                {"__close", release},
                                {0}};
    Matching initial = {
        lua, {check_snapshot(lua, 1), check_snapshot(lua, 2)}, .by_order = lua_toboolean(lua, 5)};
    luaL_checktype(lua, WAITING_VALUE, LUA_TTABLE);
    Matching *matching = lua_newuserdatauv(lua, sizeof *matching, WAITING_VALUE);
    *matching = initial;
    if (luaL_newmetatable(lua, type_name)) {
        luaL_setfuncs(lua, methods, 0);
        lua_pushvalue(lua, -1);
        lua_setfield(lua, -2, "__index");
    }
    lua_setmetatable(lua, -2);
    for (int value = 1; value <= WAITING_VALUE; value++) {
        lua_pushvalue(lua, value);
        lua_setiuservalue(lua, -2, value);
    }
    number_altered(lua, matching->sides[OLD], matching->sides[NEW]);
    for (int side = OLD; side <= NEW; side++)
        words_resize(lua, &matching->partners[side], matching->sides[side]->contents.count);
    for (int32_t new = 0; new < thing_count(matching->sides[NEW]); new ++) {
        const TValue *thing = thing_at(matching->sides[NEW], new);
        int32_t old = ttisstring(thing) ? NO_THING : records_find(lua, matching->sides[OLD], thing);
        if (old != NO_THING) set_partners(matching, old, new);
    }
    return 1;
}
