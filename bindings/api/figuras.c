/* g.figuras, and adding and removing figures. */
#include "api/figuras.h"

#include "api/canvas.h"
#include "api/family.h"
#include "api/figura.h"
#include "core/check.h"
#include "core/handle.h"
#include "core/raise.h"
#include "scene/lifetime.h"
#include "vm/watchdog.h"

#include <string.h>

extern const Module figuras_module;

/* A scene that has grown by this many is being built, however long that takes: the limit will end it. */
enum { PROGRESS_FIGURES = 50000 };

typedef struct ListState {
    bool inserting; /* table.insert has begun to shift figures up. */
    /* A loop by index: the last index read, what was there, and the list's count when that loop began. */
    lua_Integer last_index;
    FigureCursor cursor;
    size_t count_at_start;
    size_t most_figures;
} ListState;

static ListState *state_of(lua_State *lua) {
    return module_state(runtime_of(lua), &figuras_module);
}

static FigureList *list_of(lua_State *lua) {
    return &scene_of(lua)->figures;
}

static void for_each_child(lua_State *lua, int index, void (*visit)(lua_State *, int, int), int depth) {
    if (depth > FIGURE_DEPTH_LIMIT)
        raise_error(lua, "figures are nested more than %d deep", FIGURE_DEPTH_LIMIT);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    lua_Integer count = family_push_children(lua, index) ? (lua_Integer)lua_rawlen(lua, -1) : 0;
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, -1, i);
        visit(lua, lua_gettop(lua), depth + 1);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

static bool add_alone(lua_State *lua, int index) {
    Figure *figure = handle_object(lua, index);
    if (figure_in_scene(figure)) return false;
    if (figure_list_count(list_of(lua)) >= FIGURE_LIMIT)
        raise_error(lua, "the scene is full: it holds at most %d figures", FIGURE_LIMIT);
    if (!figure->transform) raise_error(lua, "the figure has no transform");
    size_t count = figure_list_count(list_of(lua));
    if (count % PROGRESS_FIGURES == 0 && count > state_of(lua)->most_figures) {
        state_of(lua)->most_figures = count;
        watchdog_feed(lua);
    }
    handle_pin(lua, index);
    figure_list_append(list_of(lua), figure);
    return true;
}

static void add_with_children(lua_State *lua, int index, int depth) {
    if (!add_alone(lua, index)) return;
    const Figure *figure = handle_object(lua, index);
    transform_restart_lifetime(figure->transform, scene_of(lua));
    if (figure->object.was_parent) for_each_child(lua, index, add_with_children, depth);
}

static void remove_with_children(lua_State *lua, int index, int depth) {
    Figure *figure = handle_object(lua, index);
    figure_list_remove(list_of(lua), figure);
    if (figure->object.was_parent) for_each_child(lua, index, remove_with_children, depth);
}

void figura_add(lua_State *lua, int index) {
    family_set_listed(lua, index, true);
    add_with_children(lua, vm_absolute(lua, index), 0);
}

void figura_remove(lua_State *lua, int index) {
    family_set_listed(lua, index, false);
    remove_with_children(lua, vm_absolute(lua, index), 0);
}

static inline Figure *check_figure(Argument value) {
    Figure *figure = handle_test(value.lua, value.index, &figura_type);
    if (!figure) refuse(value, "a Figura");
    return figure;
}

static int add(lua_State *lua) {
    check_figure(argument(lua, 1));
    figura_add(lua, 1);
    vm_keep(lua, 1);
    return 1;
}

static int remove_figure(lua_State *lua) {
    check_figure(argument(lua, 1));
    figura_remove(lua, 1);
    return 0;
}

static int move(lua_State *lua) {
    Figure *figure = check_figure(argument(lua, 1));
    FigureList *list = list_of(lua);
    if (!figure_list_holds(list, figure)) raise_error(lua, "g.MoverFigura: the figure is not in the scene");
    lua_Integer count = (lua_Integer)figure_list_count(list);
    lua_Integer position = is_absent(argument(lua, 2)) ? count : check_integer(argument(lua, 2), 1, count);
    figure_list_move(list, figure, (size_t)position - 1);
    return 0;
}

static int length(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)figure_list_count(list_of(lua)));
    return 1;
}

/* Whether the calling function is in a numeric `for` whose variable is now `index`. */
static bool is_counting(lua_State *lua, lua_Integer index) {
    lua_Debug frame;
    if (!lua_getstack(lua, 1, &frame)) return false;
    int hidden = 0;
    const char *name = NULL;
    for (int local = 1; (name = lua_getlocal(lua, &frame, local)); local++) {
        bool matches = hidden == 3 && lua_isinteger(lua, -1) && lua_tointeger(lua, -1) == index;
        lua_pop(lua, 1);
        hidden = strcmp(name, "(for state)") == 0 ? hidden + 1 : 0;
        if (matches && !hidden) return true;
    }
    return false;
}

/* In `for i = 1, #g.figuras`, a removal would shift the next figure under the index just visited. Such a loop
 * therefore goes on from the figure that it last saw. */
static Figure *figure_at(lua_State *lua, lua_Integer index) {
    ListState *state = state_of(lua);
    FigureList *list = list_of(lua);
    size_t count = figure_list_count(list);
    bool follows = index > 1 && index - 1 == state->last_index;
    state->last_index = index;
    if (follows && count < state->count_at_start && is_counting(lua, index))
        return figure_list_next(list, &state->cursor);
    state->count_at_start = count;
    if (index < 1 || (lua_Unsigned)index > count) return NULL;
    Figure *figure = figure_list_at(list, (size_t)index - 1);
    state->cursor.sort_key = figure->sort_key;
    return figure;
}

static int index_list(lua_State *lua) {
    int whole = 0;
    lua_Integer index = lua_type(lua, 2) == LUA_TNUMBER ? lua_tointegerx(lua, 2, &whole) : 0;
    handle_push(lua, whole ? figure_at(lua, index) : NULL);
    return 1;
}

static const Property properties[2];

/* A figure stands in the list once, so assigning one that is there swaps the two. That makes swaps by
 * multiple assignment, table.sort, table.insert and table.remove all do what they do to a table. */
static int assign_list(lua_State *lua) {
    FigureList *list = list_of(lua);
    lua_Integer count = (lua_Integer)figure_list_count(list);
    lua_Integer index = lua_type(lua, 2) == LUA_TNUMBER ? lua_tointeger(lua, 2) : 0;
    if (index == 0 && count == 0 && lua_isnil(lua, 3)) return 0; /* table.remove, of an empty list */
    if (index < 1 || index > count + 1)
        raise_error(lua, "g.figuras has positions 1 to %lld, not %.80s", count + 1,
                    luaL_tolstring(lua, 2, NULL));
    Figure *figure =
        lua_isnil(lua, 3) ? NULL : check_figure((Argument){lua, 3, &environment_type, properties});
    Figure *old = index <= count ? figure_list_at(list, (size_t)index - 1) : NULL;
    ListState *state = state_of(lua);
    bool replaces = !figure || (!figure_in_scene(figure) && !state->inserting);
    state->inserting = figure && figure_in_scene(figure) && (!old || state->inserting);
    handle_push(lua, old);
    if (figure) figura_add(lua, 3);
    if (old && figure && figure_list_holds(list, old) && figure_list_holds(list, figure))
        figure_list_swap(list, old, figure);
    if (old && replaces) figura_remove(lua, -1);
    return 0;
}

/* Its upvalues are the cursor, and the last sort key that there was when the loop began. */
static int next_figure(lua_State *lua) {
    FigureList *list = list_of(lua);
    FigureCursor *cursor = lua_touserdata(lua, lua_upvalueindex(1));
    Figure *figure = figure_list_next(list, cursor);
    if (!figure || cursor->sort_key > lua_tointeger(lua, lua_upvalueindex(2))) return 0;
    lua_pushinteger(lua, (lua_Integer)figure_list_index_of_slot(list, cursor->slot) + 1);
    handle_push(lua, figure);
    return 2;
}

static int iterate(lua_State *lua) {
    *(FigureCursor *)lua_newuserdatauv(lua, sizeof(FigureCursor), 0) = (FigureCursor){0};
    lua_pushinteger(lua, list_of(lua)->last_sort_key);
    lua_pushcclosure(lua, next_figure, 2);
    return 1;
}

/* Lua's ipairs counts, and so would skip the figure after a removed one. Upvalues: its iterator, the list. */
static int ipairs(lua_State *lua) {
    luaL_checkany(lua, 1);
    if (lua_rawequal(lua, 1, lua_upvalueindex(2))) return iterate(lua);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushvalue(lua, 1);
    lua_pushinteger(lua, 0);
    return 3;
}

static void get_list(lua_State *lua, __attribute__((unused)) void *self) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, properties);
}

static void set_list(void *self, Argument value) {
    lua_State *lua = value.lua;
    get_list(lua, self);
    if (lua_rawequal(lua, -1, value.index)) return;
    check_table(value);
    lua_Integer count = (lua_Integer)lua_rawlen(lua, value.index);
    for (int adding = 0; adding < 2; adding++) {
        if (adding) figure_list_clear(list_of(lua));
        for (lua_Integer i = 1; i <= count; i++) {
            lua_rawgeti(lua, value.index, i);
            if (!handle_test(lua, -1, &figura_type)) refuse(part_of(value, -1), "a list of figures");
            if (adding) add_alone(lua, -1);
            lua_pop(lua, 1);
        }
    }
}

static void open_list(lua_State *lua) {
    const luaL_Reg events[] = {
        {"__index", index_list}, {"__newindex", assign_list}, {"__len", length}, {"__pairs", iterate}, {0}};
    lua_getglobal(lua, "ipairs");
    lua_pushboolean(lua, true);
    lua_call(lua, 1, 1);
    lua_newuserdatauv(lua, 0, 0);
    lua_newtable(lua);
    luaL_setfuncs(lua, events, 0);
    lua_pushliteral(lua, "g.figuras");
    lua_setfield(lua, -2, "__metatable");
    lua_setmetatable(lua, -2);
    lua_pushvalue(lua, -1);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, properties);
    lua_pushcclosure(lua, ipairs, 2);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, REGISTRY_ENGINE_GLOBALS);
    lua_pushvalue(lua, -2);
    lua_setfield(lua, -2, "ipairs");
    lua_pop(lua, 1);
    lua_setglobal(lua, "ipairs");
}

static void get_present(lua_State *lua, void *self) {
    lua_pushboolean(lua, figure_in_scene(self));
}

static const Property properties[2] = {
    {"figuras",
     "The scene in draw order. It works as a list does, with `#`, `[i]`, `ipairs` and `table.sort`, and "
     "removing "
     "figures inside a loop over it skips none. Assigning a list replaces the scene.",
     VALUE_CUSTOM, PROPERTY_DERIVED, .lua_type = "Figura[]", .guesses = "figures", .get = get_list,
     .set = set_list},
    {0},
};

const Module figuras_module = {
    .title = "The scene",
    .functions =
        (const Function[]){
            {"AgregarFigura", "figura: Figura", "Figura",
             "Puts the figure, with its children, on top of the scene, unless it is there. Returns it.",
             .call = add},
            {"QuitarFigura", "figura: Figura",
             .doc =
                 "Takes the figure, with its children, out of the scene. It stays readable and can be added "
                 "again.",
             .call = remove_figure},
            {"MoverFigura", "figura: Figura, posicion?: integer",
             .doc = "Moves the figure to that place in the draw order: 1 is the back, and the default the "
                    "front.",
             .call = move},
            {0},
        },
    .properties = properties,
    .figure_properties = (const Property[]){{"enEscena", "Whether it is in the scene.", VALUE_CUSTOM,
                                             PROPERTY_READ_ONLY, .lua_type = "boolean", .get = get_present},
                                            {0}},
    .state_size = sizeof(ListState),
    .open = open_list,
};
