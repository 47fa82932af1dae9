/* Lua's core, as one unit, so that the compiler can inline across its files. Its source is unchanged: each
 * macro here puts a function of ours in the place of one that Lua's headers declare. table.c replaces
 * ltable.c. */
#include "vm/internals.h"

#include "scene/paint.h"
#include "vm/allocator.h"
#include "vm/notes.h"
#include "vm/sampling.h"
#include "vm/table.h"
#include "vm/trace.h"
#include "vm/vm.h"
#include "vm/writes.h"

/* Games build many keys and labels from integers, and printf takes several times as long over one. */
static int write_integer(char *text, lua_Integer integer) {
    char digits[24], *end = digits + sizeof digits, *first = end;
    lua_Unsigned rest = integer < 0 ? 0 - (lua_Unsigned)integer : (lua_Unsigned)integer;
    do *--first = (char)('0' + rest % 10);
    while (rest /= 10);
    if (integer < 0) *--first = '-';
    memcpy(text, first, (size_t)(end - first));
    text[end - first] = '\0';
    return (int)(end - first);
}

#undef lua_integer2str
#define lua_integer2str(text, size, integer) write_integer(text, integer)

/* NOLINTBEGIN(bugprone-suspicious-include) */

#undef setdeadkey
#define setdeadkey(node) table_bury_key(node)
#define luaH_getshortstr(table, key) table_get_short_string(table, key)

/* rawlen leaves no trace, so that a tool may look at a table's length. */
#define luaH_getn(table) table_border(table)
#include <lapi.c>
#undef luaH_getn

#include <lcode.c>
#include <lctype.c>

/* An error is about to unwind functions whose time has not been charged. */
#define luaD_throw(lua, status) (sampling_poll(lua, false), luaD_throw(lua, status))
#include <ldebug.c>
#undef luaD_throw

#define luaV_execute(lua, frame) (count_call(frame), luaV_execute(lua, frame))
#include <ldo.c>
#undef luaV_execute

static GCObject *create_with_notes(lua_State *lua, int type, size_t size) {
    if (type != LUA_VPROTO) return luaC_newobj(lua, type, size);
    GCObject *object = luaC_newobj(lua, type, size + sizeof(FunctionNotes));
    *notes_of(gco2p(object)) = (FunctionNotes){0};
    return object;
}

#pragma push_macro("luaM_free")
#undef luaM_free
#define luaM_free(lua, proto) \
    (gates_free(lua, proto), luaM_freemem(lua, proto, sizeof(Proto) + sizeof(FunctionNotes)))
#define luaC_newobj(lua, type, size) create_with_notes(lua, type, size)
#include <lfunc.c>
#undef luaC_newobj
#pragma pop_macro("luaM_free")

#include <ldump.c>

/* A store knows colours by the addresses of their strings, which other strings may be about to take. */
static void forget_colors(const global_State *global) {
    const Allocator *allocator = global->frealloc == allocator_allocate ? global->ud : NULL;
    if (allocator) paint_forget_texts((Store *)(void *)((char *)allocator->heap - offsetof(Store, heap)));
}

/* The collector has just marked all that lives. */
#define luaS_clearcache(global) (trace_forget_dead(global), forget_colors(global), luaS_clearcache(global))
#define luaC_step step_as_lua_does
#include <lgc.c>
#undef luaC_step
#undef luaS_clearcache

#include "vm/pacing.h"

#include <llex.c>
#include <lmem.c>
#include <lobject.c>
#include <lopcodes.c>

/* For literals.h: a call's k bit, which Lua leaves unused, says that its one argument is a table constructor
 * that ends with a named field. In `f(t or {x = 1})` a jump leads to the call. */
static bool passes_literal(const FuncState *function, OpCode code, int callee, int arguments_end) {
    if (code != OP_CALL || arguments_end != 2 || function->lasttarget == function->pc) return false;
    Instruction last = function->f->code[function->pc - 1];
    return GET_OPCODE(last) == OP_SETFIELD && GETARG_A(last) == callee + 1;
}

#undef luaK_codeABC
#define luaK_codeABC(function, code, a, b, c) \
    luaK_codeABCk(function, code, a, b, c, passes_literal(function, code, a, b))
#include <lparser.c>

#include <lstate.c>
#include <lstring.c>
#include <ltm.c>
#include <lundump.c>
#include <lzio.c>

static bool runs_engine_code(const lua_State *lua) {
    const TString *source = isLua(lua->ci) ? ci_func(lua->ci)->p->source : NULL;
    return source && vm_is_engine_source(getstr(source));
}

/* The engine's own Lua handles a game's values all the time, and must not run the game's code by doing so. So
 * for it `==` and `#` never call a table's metamethod, and a string's methods are those of its own `string`.
 */
static inline const TValue *table_metamethod(lua_State *lua, Table *metatable, TMS event) {
    const TValue *method = fasttm(lua, metatable, event);
    return method && (event == TM_EQ || event == TM_LEN) && runs_engine_code(lua) ? NULL : method;
}

static const TValue *metamethod(lua_State *lua, const TValue *value, TMS event) {
    if (event != TM_INDEX || !ttisstring(value) || !runs_engine_code(lua))
        return luaT_gettmbyobj(lua, value, event);
    return luaH_getint(hvalue(&G(lua)->l_registry), REGISTRY_ENGINE_STRING);
}

atomic_uint vm_sample_due;
void (*vm_sample)(lua_State *, bool);

#undef fasttm
#define fasttm(lua, metatable, event) table_metamethod(lua, metatable, event)
#define luaT_gettmbyobj(lua, value, event) metamethod(lua, value, event)
#include "vm/interpreter_hooks.h"

#include <lvm.c>

/* NOLINTEND(bugprone-suspicious-include) */
