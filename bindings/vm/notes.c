#include "vm/notes.h"

#include "vm/table.h"

#include <lopcodes.h>
#include <stdio.h>

int upvalue_named(const Proto *proto, TString *name) {
    for (int i = 0; i < proto->sizeupvalues; i++) {
        TString *own = proto->upvalues[i].name;
        if (own == name || (own && own->tt == LUA_VLNGSTR && name->tt == own->tt && luaS_eqlngstr(own, name)))
            return i;
    }
    return -1;
}

/* A later local of the same name is "name 2", and so on. */
static TString *unique_name(lua_State *lua, const Proto *scope, TString *name) {
    TString *unique = name;
    for (int count = 2; upvalue_named(scope, unique) >= 0; count++) {
        char text[LUA_IDSIZE * 2];
        snprintf(text, sizeof text, "%.*s %d", LUA_IDSIZE, getstr(name), count);
        unique = luaS_new(lua, text);
    }
    return unique;
}

static bool is_active(const LocVar *local, int instruction) {
    return local->startpc <= instruction && instruction < local->endpc;
}

/* Each object is reachable before the next allocation, which may run the collector if memory is short. */
void keep_scope(lua_State *lua) {
    const Proto *running = ci_func(lua->ci)->p;
    int instruction = pcRel(lua->ci->u.l.savedpc, running), count = 0;
    notes_of(running)->keeps_scope = false;
    for (int i = 0; i < running->sizelocvars; i++) count += is_active(&running->locvars[i], instruction);
    Table *scopes = hvalue(luaH_getint(hvalue(&G(lua)->l_registry), REGISTRY_SCOPES));
    luaH_resizearray(lua, scopes, (unsigned)luaH_getn(scopes) + 1);
    LClosure *scope = luaF_newLclosure(lua, count);
    list_append(lua, scopes, value_of(obj2gco(scope)));
    Proto *names = scope->p = luaF_newproto(lua);
    luaC_objbarrier(lua, scope, names);
    names->source = running->source;
    notes_of(names)->site = notes_of(running)->site;
    names->code = luaM_newvectorchecked(lua, 1, Instruction);
    names->code[0] = CREATE_ABCk(OP_RETURN0, 0, 1, 0, 0); /* The debug library can show it to a script. */
    names->sizecode = 1;
    notes_of(names)->is_scope = true;
    names->upvalues = luaM_newvectorchecked(lua, count, Upvaldesc);
    names->sizeupvalues = count;
    for (int i = 0; i < count; i++) names->upvalues[i] = (Upvaldesc){.name = NULL};
    for (int i = 0, place = 0; i < running->sizelocvars; i++) {
        if (!is_active(&running->locvars[i], instruction)) continue;
        names->upvalues[place].name = unique_name(lua, names, running->locvars[i].varname);
        luaC_objbarrier(lua, names, names->upvalues[place].name);
        scope->upvals[place] = luaF_findupval(lua, lua->ci->func.p + 1 + place);
        luaC_objbarrier(lua, scope, scope->upvals[place]);
        place++;
    }
}
