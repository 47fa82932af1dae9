/* The declaration tables as Lua data, from which the reference and the editor's types are written. */
#include "api/canvas.h"
#include "core/binding.h"
#include "core/property.h"

#include <string.h>

static void set_text(lua_State *lua, const char *field, const char *text) {
    lua_pushstring(lua, text);
    lua_setfield(lua, -2, field);
}

static void set_flag(lua_State *lua, const char *field, bool flag) {
    lua_pushboolean(lua, flag);
    lua_setfield(lua, -2, field);
}

/* Pops the item into the list that is the named field of the table below it. */
static void append_to(lua_State *lua, const char *field) {
    luaL_getsubtable(lua, -2, field);
    lua_insert(lua, -2);
    lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    lua_pop(lua, 1);
}

static const char *type_name(const Property *property) {
    static const char *const names[] = {
        [VALUE_NUMBER] = "number",   [VALUE_INTEGER] = "integer", [VALUE_SHORT] = "integer",
        [VALUE_BOOLEAN] = "boolean", [VALUE_FLAG] = "boolean",    [VALUE_COLOR] = "Color",
        [VALUE_TEXT] = "string",     [VALUE_CUSTOM] = NULL,
    };
    if (property->lua_type) return property->lua_type;
    return property->type ? property->type->name : names[property->kind];
}

static bool has_stored_default(const Property *property, const Type *type) {
    return type->class && property->kind < VALUE_TEXT && property->offset &&
           !(property->flags & (PROPERTY_REQUIRED | PROPERTY_READ_ONLY));
}

static void add_property(lua_State *lua, const Property *property, const Type *type) {
    lua_newtable(lua);
    set_text(lua, "name", property->name);
    set_text(lua, "doc", property->doc);
    FOR_EACH_NAMED (Advice, own, type->own_docs)
        if (strcmp(own->name, property->name) == 0) set_text(lua, "doc", own->text);
    set_text(lua, "type", type_name(property));
    set_text(lua, "english", property->guesses);
    set_flag(lua, "read_only", property->flags & PROPERTY_READ_ONLY);
    set_flag(lua, "optional", property->flags & PROPERTY_OPTIONAL || property->kind == VALUE_LISTENER);
    set_flag(lua, "required", property->flags & PROPERTY_REQUIRED);
    for (const char *const *choice = property->choices; choice && *choice; choice++) {
        lua_pushstring(lua, *choice);
        append_to(lua, "choices");
    }
    if (has_stored_default(property, type) && (!property->get || property->kind == VALUE_NUMBER)) {
        property_get_stored(lua, property, (void *)type->class->defaults);
        lua_setfield(lua, -2, "default");
    }
    append_to(lua, "properties");
}

static void add_function(lua_State *lua, const Function *function) {
    lua_newtable(lua);
    set_text(lua, "name", function->name);
    set_text(lua, "doc", function->doc);
    set_text(lua, "parameters", function->parameters);
    set_text(lua, "results", function->results);
    set_text(lua, "overload", function->overload);
    append_to(lua, "functions");
}

static void add_type(lua_State *lua, const Type *type) {
    const Binding *binding = binding_of(runtime_of(lua), type);
    lua_newtable(lua);
    set_text(lua, "name", type->name);
    set_text(lua, "doc", type->doc);
    set_flag(lua, "open", type->open || type->own_fields);
    set_text(lua, "signature", type->signature);
    set_flag(lua, "component", type->construct != NULL);
    for (size_t i = 0; i < binding->properties.count; i++)
        add_property(lua, binding->properties.items[i], type);
    for (size_t i = 0; i < binding->functions.count; i++) add_function(lua, binding->functions.items[i]);
    append_to(lua, "types");
}

static void add_section(lua_State *lua, const Module *module) {
    lua_newtable(lua);
    set_text(lua, "title", module->title);
    FOR_EACH_NAMED (Function, function, module->functions) add_function(lua, function);
    for (const Type *const *type = module->types; type && *type; type++) {
        if (*type != &environment_type) {
            add_type(lua, *type);
            continue;
        }
        FOR_EACH_NAMED (Property, property, (*type)->properties) add_property(lua, property, *type);
    }
    FOR_EACH_NAMED (Property, property, module->properties) add_property(lua, property, &environment_type);
    append_to(lua, "sections");
}

static int read_declarations(lua_State *lua) {
    lua_newtable(lua);
    set_text(lua, "doc", environment_type.doc);
    FOR_EACH_MODULE (module, runtime_of(lua)->api)
        if (module->functions || module->properties || module->types) add_section(lua, module);
    return 1;
}

const Module declarations_module = {
    .native_name = "enginejs.host.native.api_tables",
    .natives = (const luaL_Reg[]){{"read", read_declarations}, {0}},
};
