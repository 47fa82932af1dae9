/* How the Lua API is declared. Each property and function stands once, in a table that drives access,
 * constructors, error messages, hot reload, the inspector, editor types and the reference.
 *
 * Each module is listed in modules.c. Tables end with `{0}`. */
#pragma once

#include "app/simulation.h"

#include <lauxlib.h>

typedef struct Property Property;
typedef struct Type Type;

/* A value from a script, with enough about its destination to word a complaint: see core/check.h. */
typedef struct Argument {
    lua_State *lua;
    int index;                /* Absolute. */
    const Type *type;         /* NULL for an argument of the running function. */
    const Property *property; /* Likewise. */
} Argument;

typedef enum ValueKind {
    VALUE_NUMBER,   /* double */
    VALUE_INTEGER,  /* int32_t */
    VALUE_SHORT,    /* int16_t, over its whole range */
    VALUE_BOOLEAN,  /* bool; or what `get` works out, which is false by default */
    VALUE_FLAG,     /* `bit` of a uint8_t */
    VALUE_CHOICE,   /* uint8_t, an index into `choices` */
    VALUE_COLOR,    /* Paint */
    VALUE_TEXT,     /* Blob * */
    VALUE_OBJECT,   /* A counted pointer to an object of `type` */
    VALUE_LISTENER, /* A function or nil, kept on the Lua side. Only g and Figura have any: a component
                       that held a function could keep its own figure alive for ever. */
    VALUE_CUSTOM,   /* Only `get` and `set` know */
} ValueKind;

typedef enum PropertyFlag {
    PROPERTY_READ_ONLY = 1,
    PROPERTY_OPTIONAL = 2, /* May be nil. */
    PROPERTY_REQUIRED = 4, /* By the constructor. */
    PROPERTY_DERIVED = 8,  /* Writable, but only a view of other state: a reload does not compare it. */
    PROPERTY_CLAMPED = 16, /* A number outside the range is brought into it, as a fade's last step needs. */
    /* A stored 0 means "not set", and `get` then works out the value. Any other number is read directly. */
    PROPERTY_FILLS_ZERO = 32,
} PropertyFlag;

struct Property {
    const char *name;
    const char *doc;
    ValueKind kind;
    unsigned flags;
    size_t offset;
    double low, high; /* Of a number or an integer. Both 0: within NUMBER_LIMIT, or int32_t. */
    uint8_t bit;      /* VALUE_FLAG */
    /* Unless this offset is 0, a number's `set` only stores it, except while the byte there has this value.
     */
    uint8_t guard_offset, guard_value;
    const char *const *choices; /* VALUE_CHOICE. Ends with NULL. */
    const Type *type;           /* VALUE_OBJECT */
    const char *lua_type;       /* VALUE_LISTENER and VALUE_CUSTOM, in LuaLS notation. */
    const char *guesses;        /* Space-separated names that people try instead: "width w". */
    const char
        *choice_guesses; /* Likewise for `choices`, each with its choice: "add:sumar screen:pantalla". */
    /* The rest is optional. `locate` gives what `offset` is measured from, if not the object itself; for
     * writing, NULL means out of memory. `get` pushes one value, and `set` checks and stores one; each
     * replaces the access that `kind` implies. `changed` runs after each write. */
    void *(*locate)(void *self, bool writing);
    void (*get)(lua_State *lua, void *self);
    void (*set)(void *self, Argument value);
    void (*changed)(lua_State *lua, void *self);
};

typedef struct Function {
    const char *name;
    const char *parameters; /* In LuaLS notation, without self: "x: number, mascara?: integer". */
    const char *results;    /* Types, likewise: "Figura?, number". NULL for none. */
    const char *doc;
    lua_CFunction call;
    /* In place of `call`, for a function of g: the engine's Lua module ("enginejs.game.timers") whose field
     * of this name does the work. It is loaded on first use. */
    const char *script;
    const char *overload; /* A second form's parameters, if any. */
    const char *guesses;  /* As a Property's. */
} Function;

/* What to tell a script that tries a name for which there is no member to suggest. */
typedef struct Advice {
    const char *name, *text;
} Advice;

/* Properties that differ from one object of a type to the next, by number from 0. They hide declared ones. */
typedef struct OwnFields {
    /* Fills in the name, and the range and `lua_type` of a whole number. False past the last. */
    bool (*describe)(const void *self, size_t index, Property *property);
    bool (*is_set)(const void *self, size_t index); /* Assigning nil undoes that. */
    void (*get)(lua_State *lua, void *self, size_t index);
    void (*set)(void *self, size_t index, Argument value);
} OwnFields;

enum { OWN_FIELD_LIMIT = 64 };

/* For each type that a constructor's table can fill, editors also know NAMEInit: that table. */
struct Type {
    const char *name;
    const char *doc;
    /* NULL for a view (see handle_push_view), and for a type that Lua implements and this only documents. */
    const ObjectClass *class;
    const Property *properties;
    const Function *methods;
    const Advice *advice;
    /* If set, its objects begin with a Transform, and it has all of Transform's properties but these. Ends
     * with NULL. */
    const char *const *is_transform_without;
    const Advice *own_docs;      /* For those of them whose documentation speaks of what this type lacks. */
    const OwnFields *own_fields; /* May be NULL. The interpreter must not read any property by itself. */
    bool open;                   /* Any other field is the script's own. */
    bool has_views;              /* handle_push_view is used on it. */
    /* A component's constructor, by which a plain table of its fields stands for one: see check_component. */
    lua_CFunction construct;
    lua_CFunction call;    /* If set, its handles can be called. The handle is argument 1. */
    const char *signature; /* Of that call, in LuaLS notation: "fun(n: integer): number". */
};

typedef struct Module {
    const char *title;                    /* Its section of the reference. */
    const Function *functions;            /* Of g. */
    const Property *properties;           /* Of g; `self` is the scene's Settings. */
    const Type *const *types;             /* Ends with NULL. */
    const Property *transform_properties; /* What it adds to Transform, and to Figura. */
    const Property *figure_properties;
    const Function *figure_methods;
    const Type *extends; /* Another module's type, and the methods that this adds to it. */
    const Function *methods;
    /* Functions for the engine's own Lua, and the name by which it requires them. That name is also the path
     * of their types: scripts/enginejs/shared/native/reflect.meta.lua for "enginejs.shared.native.reflect".
     */
    const luaL_Reg *natives;
    const char *native_name;
    size_t state_size;            /* Zeroed memory for each game: see module_state. */
    void (*open)(lua_State *lua); /* Once g and the standard libraries exist. */
    void (*close)(void *state);   /* After the Lua state has gone, before the scene does. */
    /* Each may call listeners, and may raise. Modules are called in the order of modules.c. */
    void (*on_phase[PHASE_COUNT])(lua_State *lua);
    void (*on_stop)(lua_State *lua);   /* After DetenerAnimacion has restored the scene. */
    void (*on_reload)(lua_State *lua); /* After an edit has been merged into the game. */
} Module;

/* All that scripts can use: see modules.c. */
typedef struct Api {
    const Module *const *modules;                 /* Ends with NULL. */
    const Module *const *libraries;               /* Likewise. Only their natives count. */
    const Type *environment, *figure, *transform; /* The types to which any module may add members. */
} Api;

/* Loops over a table that may be NULL: `FOR_EACH_NAMED (Property, property, type->properties) ...`. */
#define FOR_EACH_NAMED(Entry, entry, table) \
    for (const Entry *entry = (table); (entry) && (entry)->name; (entry)++)

#define FOR_EACH_MODULE(module, api)                                                                   \
    for (const Module *const *module##_at = (api)->modules, *module = NULL; ((module) = *module##_at); \
         module##_at++)
