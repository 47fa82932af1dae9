/* Saves: the format. enginejs/game/saves.lua decides where they go.
 *
 * A file is SIGNATURE, a version byte, the body, and the 64-bit FNV-1a hash of all that. The body is a row of
 * tables, the saved one first: each is its items from 1, TAG_END, its other keys and values, TAG_END. A table
 * within a table is only a number in that row, so sharing, cycles and any depth need no recursion.
 * Fixed-size numbers are little-endian; the others take seven bits a byte, lowest first. */
#include "base/hash.h"
#include "core/module.h"
#include "core/raise.h"

#include <math.h>
#include <string.h>

static const char SIGNATURE[] = "enginejs save\n";

enum { SIGNATURE_SIZE = sizeof SIGNATURE - 1, VERSION = 1, WORD_SIZE = 8, SAVE_MIB_LIMIT = 256 };
enum { LONGEST_HEAD = 11 }; /* Of a value: its tag and one number. */

typedef enum Tag { TAG_END, TAG_FALSE, TAG_TRUE, TAG_INTEGER, TAG_FLOAT, TAG_STRING, TAG_TABLE } Tag;

/* Stack slots. The row lists the tables by number. The writer also keeps each one's number, and its bytes. */
enum { SLOT_SUBJECT = 1, SLOT_ROW, SLOT_NUMBERS, SLOT_BYTES };

typedef struct Writer {
    lua_State *lua;
    char *bytes;
    size_t size, capacity;
    lua_Integer tables;
} Writer;

static void reserve(Writer *writer, size_t more) {
    if (writer->size + more <= writer->capacity) return;
    size_t needed = writer->size + more, limit = (size_t)SAVE_MIB_LIMIT << 20;
    if (needed > limit) raise_error(writer->lua, "a save can have at most %d MiB", SAVE_MIB_LIMIT);
    writer->capacity = needed * 2 < limit ? needed * 2 : limit;
    char *bytes = lua_newuserdatauv(writer->lua, writer->capacity, 0);
    if (writer->size > 0) memcpy(bytes, writer->bytes, writer->size);
    writer->bytes = bytes;
    lua_replace(writer->lua, SLOT_BYTES);
}

static void write_bytes(Writer *writer, const char *bytes, size_t size) {
    reserve(writer, size);
    memcpy(writer->bytes + writer->size, bytes, size);
    writer->size += size;
}

/* Leaves room for the number that may follow. */
static void write_tag(Writer *writer, Tag tag) {
    reserve(writer, LONGEST_HEAD);
    writer->bytes[writer->size++] = (char)tag;
}

static void write_word(Writer *writer, uint64_t word) {
    for (int i = 0; i < WORD_SIZE; i++) writer->bytes[writer->size++] = (char)(word >> i * 8);
}

static void write_counted(Writer *writer, Tag tag, uint64_t number) {
    write_tag(writer, tag);
    for (; number > 0x7f; number >>= 7) writer->bytes[writer->size++] = (char)(number | 0x80);
    writer->bytes[writer->size++] = (char)number;
}

static void write_number(Writer *writer, int index) {
    uint64_t bits = 0;
    if (lua_isinteger(writer->lua, index)) {
        bits = (uint64_t)lua_tointeger(writer->lua, index);
        write_counted(writer, TAG_INTEGER, bits << 1 ^ (0 - (bits >> 63))); /* The sign goes lowest. */
        return;
    }
    double number = lua_tonumber(writer->lua, index);
    memcpy(&bits, &number, sizeof bits);
    write_tag(writer, TAG_FLOAT);
    write_word(writer, bits);
}

/* Adds the table to the row if it is new. */
static lua_Integer number_of_table(Writer *writer, int index) {
    lua_State *lua = writer->lua;
    lua_pushvalue(lua, index);
    lua_rawget(lua, SLOT_NUMBERS);
    lua_Integer number = lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    if (number) return number;
    lua_pushvalue(lua, index);
    lua_rawseti(lua, SLOT_ROW, ++writer->tables);
    lua_pushvalue(lua, index);
    lua_pushinteger(lua, writer->tables);
    lua_rawset(lua, SLOT_NUMBERS);
    return writer->tables;
}

/* False for a value that cannot be saved. */
static bool write_value(Writer *writer, int index) {
    size_t size = 0;
    switch (lua_type(writer->lua, index)) {
    case LUA_TBOOLEAN:
        write_tag(writer, lua_toboolean(writer->lua, index) ? TAG_TRUE : TAG_FALSE);
        return true;
    case LUA_TNUMBER: write_number(writer, index); return true;
    case LUA_TTABLE: write_counted(writer, TAG_TABLE, (uint64_t)number_of_table(writer, index)); return true;
    case LUA_TSTRING: {
        const char *bytes = lua_tolstring(writer->lua, index, &size);
        write_counted(writer, TAG_STRING, size);
        write_bytes(writer, bytes, size);
        return true;
    }
    default: return false;
    }
}

/* Writes the table on top of the stack, and pops it. */
static bool write_table(Writer *writer) {
    lua_State *lua = writer->lua;
    int table = lua_gettop(lua), key = table + 1, value = table + 2;
    lua_Integer items = 0;
    for (; lua_rawgeti(lua, table, items + 1) != LUA_TNIL; lua_pop(lua, 1), items++)
        if (!write_value(writer, table + 1)) return false;
    write_tag(writer, TAG_END);
    for (; lua_next(lua, table); lua_pop(lua, 1)) {
        lua_Integer position = lua_isinteger(lua, key) ? lua_tointeger(lua, key) : 0;
        if (position >= 1 && position <= items) continue;
        if (!write_value(writer, key) || !write_value(writer, value)) return false;
    }
    write_tag(writer, TAG_END);
    lua_pop(lua, 1);
    return true;
}

static int encode_save(lua_State *lua) {
    luaL_checktype(lua, SLOT_SUBJECT, LUA_TTABLE);
    lua_settop(lua, SLOT_SUBJECT);
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushnil(lua);
    Writer writer = {lua};
    write_bytes(&writer, SIGNATURE, SIGNATURE_SIZE);
    write_bytes(&writer, &(char){VERSION}, 1);
    for (lua_Integer next = number_of_table(&writer, SLOT_SUBJECT); next <= writer.tables; next++) {
        lua_rawgeti(lua, SLOT_ROW, next);
        if (!write_table(&writer)) return 0;
    }
    reserve(&writer, WORD_SIZE);
    write_word(&writer, hash_bytes(writer.bytes, writer.size));
    lua_pushlstring(lua, writer.bytes, writer.size);
    return 1;
}

/* Once `damaged`, every read gives 0, which ends each loop. */
typedef struct Reader {
    lua_State *lua;
    const unsigned char *at, *end;
    lua_Integer tables;
    bool damaged;
} Reader;

static bool expect(Reader *reader, bool condition) {
    reader->damaged |= !condition;
    return !reader->damaged;
}

static uint64_t read_byte(Reader *reader) {
    return expect(reader, reader->at < reader->end) ? *reader->at++ : 0;
}

static uint64_t read_word(Reader *reader) {
    uint64_t word = 0;
    for (int i = 0; i < WORD_SIZE; i++) word |= read_byte(reader) << i * 8;
    return word;
}

static uint64_t read_count(Reader *reader) {
    uint64_t count = 0, byte = 0x80;
    for (int shift = 0; byte & 0x80 && expect(reader, shift < 64); shift += 7) {
        byte = read_byte(reader);
        count |= (byte & 0x7f) << shift;
    }
    return count;
}

static bool push_string(Reader *reader) {
    uint64_t size = read_count(reader);
    if (!expect(reader, size <= (uint64_t)(reader->end - reader->at))) return false;
    lua_pushlstring(reader->lua, (const char *)reader->at, size);
    reader->at += size;
    return true;
}

static bool push_table(Reader *reader, uint64_t number) {
    if (!expect(reader, number >= 1 && number <= (uint64_t)reader->tables + 1)) return false;
    if (number > (uint64_t)reader->tables) {
        lua_newtable(reader->lua);
        lua_rawseti(reader->lua, SLOT_ROW, ++reader->tables);
    }
    lua_rawgeti(reader->lua, SLOT_ROW, (lua_Integer)number);
    return true;
}

/* False at TAG_END, and on damage. */
static bool push_value(Reader *reader) {
    uint64_t tag = read_byte(reader), bits = 0;
    double number = 0;
    switch (tag) {
    case TAG_FALSE:
    case TAG_TRUE: lua_pushboolean(reader->lua, tag == TAG_TRUE); return true;
    case TAG_INTEGER:
        bits = read_count(reader);
        lua_pushinteger(reader->lua, (lua_Integer)(bits >> 1 ^ (0 - (bits & 1))));
        return true;
    case TAG_FLOAT:
        bits = read_word(reader);
        memcpy(&number, &bits, sizeof number);
        lua_pushnumber(reader->lua, number);
        return true;
    case TAG_STRING: return push_string(reader);
    case TAG_TABLE: return push_table(reader, read_count(reader));
    default: expect(reader, tag == TAG_END); return false;
    }
}

static void fill_table(Reader *reader, lua_Integer number) {
    lua_State *lua = reader->lua;
    lua_rawgeti(lua, SLOT_ROW, number);
    int table = lua_gettop(lua);
    for (lua_Integer item = 1; push_value(reader); item++) lua_rawseti(lua, table, item);
    while (push_value(reader)) {
        bool is_nan = lua_type(lua, -1) == LUA_TNUMBER && isnan(lua_tonumber(lua, -1));
        if (expect(reader, !is_nan && push_value(reader))) lua_rawset(lua, table);
    }
    lua_settop(lua, table - 1);
}

static int decline(lua_State *lua, const char *cause) {
    lua_pushnil(lua);
    lua_pushstring(lua, cause);
    return 2;
}

static int decode_save(lua_State *lua) {
    size_t size = 0;
    const char *bytes = luaL_checklstring(lua, SLOT_SUBJECT, &size);
    if (size <= SIGNATURE_SIZE + WORD_SIZE || memcmp(bytes, SIGNATURE, SIGNATURE_SIZE) != 0)
        return decline(lua, "it is damaged, or is not a save");
    const unsigned char *start = (const unsigned char *)bytes, *hash = start + size - WORD_SIZE;
    if (read_word(&(Reader){lua, hash, start + size}) != hash_bytes(bytes, size - WORD_SIZE))
        return decline(lua, "it is damaged");
    Reader reader = {lua, start + SIGNATURE_SIZE, hash};
    if (read_byte(&reader) != VERSION) return decline(lua, "it was written by a later version of enginejs");
    lua_settop(lua, SLOT_SUBJECT);
    lua_newtable(lua);
    push_table(&reader, 1);
    for (lua_Integer next = 1; next <= reader.tables; next++) fill_table(&reader, next);
    return expect(&reader, reader.at == reader.end) ? 1 : decline(lua, "it is damaged");
}

const Module guardado_module = {
    .title = "Saves",
    .functions =
        (const Function[]){
            {"Guardar", "nombre: string, tabla: table", NULL,
             "Saves a table of booleans, numbers, strings and tables in the user's data folder. On an error "
             "the old save stays.",
             .script = "enginejs.game.saves"},
            {"Cargar", "nombre: string", "table?",
             "The saved table, or nil if there is none. A damaged save is an error.",
             .script = "enginejs.game.saves"},
            {"BorrarGuardado", "nombre: string", NULL, "Deletes a save, if there is one.",
             .script = "enginejs.game.saves"},
            {0},
        },
    .native_name = "enginejs.game.native.save_format",
    .natives = (const luaL_Reg[]){{"encode", encode_save}, {"decode", decode_save}, {0}},
};
