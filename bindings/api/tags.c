/* Tags, and finding figures by tag or name. */
#include "api/figura.h"
#include "core/check.h"
#include "core/handle.h"
#include "core/property.h"
#include "scene/labels.h"

#include <string.h>

extern const Module tags_module;

/* What a search found. Handles are pushed afterwards, since making one may run a script's finalizer. */
typedef struct Findings {
    ARRAY(FigureLink) links;
    size_t limit;
} Findings;

static bool collect(void *context, Figure *figure) {
    Findings *findings = context;
    *array_push(&findings->links) = figure_link(figure);
    return findings->links.count < findings->limit;
}

static Findings *search(lua_State *lua, Label label, size_t limit) {
    Findings *findings = module_state(runtime_of(lua), &tags_module);
    findings->links.heap = &runtime_of(lua)->store.heap;
    findings->links.count = 0;
    findings->limit = limit;
    labels_find(&scene_of(lua)->figures, label, collect, findings);
    return findings;
}

static Label check_tag(Argument value) {
    size_t length = 0;
    Label tag = {LABEL_TAG, check_string(value, &length), 0};
    if (!labels_next_tag(&tag, tag.text + length) || tag.length != length) refuse(value, "one word");
    return tag;
}

/* "Figura 7" is stored only as its number. */
static Figure *find_by_default_name(lua_State *lua, const char *name) {
    static const char prefix[] = "Figura ";
    if (strncmp(name, prefix, strlen(prefix)) != 0) return NULL;
    unsigned long long number = strtoull(name + strlen(prefix), NULL, 10);
    if (strcmp(name, lua_pushfstring(lua, "%s%I", prefix, (lua_Integer)number)) != 0) return NULL;
    FigureCursor cursor = {0};
    for (Figure *figure = NULL; (figure = figure_list_next(&scene_of(lua)->figures, &cursor));)
        if (figure->name_number == number && !(figure->extras && figure->extras->name)) return figure;
    return NULL;
}

static int find_named(lua_State *lua) {
    Label name = {.kind = LABEL_NAME};
    name.text = check_string(argument(lua, 1), &name.length);
    const Findings *found = search(lua, name, 1);
    handle_push(lua,
                found->links.count ? found->links.items[0].figure : find_by_default_name(lua, name.text));
    return 1;
}

static int find_tagged(lua_State *lua) {
    const Findings *found = search(lua, check_tag(argument(lua, 1)), SIZE_MAX);
    lua_createtable(lua, (int)found->links.count, 0);
    for (size_t i = 0; i < found->links.count; i++) {
        figura_push_if_present(lua, figure_follow(found->links.items[i]));
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int has_tag(lua_State *lua) {
    const Figure *figure = is_absent(argument(lua, 1)) ? NULL : check_object(argument(lua, 1), &figura_type);
    Label tag = check_tag(argument(lua, 2));
    lua_pushboolean(lua, figure && figure_has_label(figure, tag));
    return 1;
}

static void add_word(luaL_Buffer *words, Label word) {
    if (luaL_bufflen(words) > 0) luaL_addchar(words, ' ');
    luaL_addlstring(words, word.text, word.length);
}

static int set_tag(lua_State *lua) {
    const Figure *figure = check_object(argument(lua, 1), &figura_type);
    Label wanted = check_tag(argument(lua, 2));
    bool present = is_absent(argument(lua, 3)) || check_boolean(argument(lua, 3));
    if (figure_has_label(figure, wanted) == present) return 0;
    size_t length = 0;
    lua_getfield(lua, 1, "etiquetas");
    const char *old = lua_tolstring(lua, -1, &length);
    luaL_Buffer words;
    luaL_buffinit(lua, &words);
    for (Label tag = {LABEL_TAG, old, 0}; old && labels_next_tag(&tag, old + length);)
        if (tag.length != wanted.length || memcmp(tag.text, wanted.text, tag.length) != 0)
            add_word(&words, tag);
    if (present) add_word(&words, wanted);
    luaL_pushresult(&words);
    lua_setfield(lua, 1, "etiquetas");
    return 0;
}

static void note_tags(lua_State *lua, void *self) {
    labels_note_tags(&scene_of(lua)->figures, self);
}

const Module tags_module = {
    .title = "Tags and names",
    .functions =
        (const Function[]){
            {"Buscar", "nombre: string", "Figura?", "The first figure in the scene with that `nombre`.",
             .call = find_named},
            {"Etiquetadas", "etiqueta: string", "Figura[]",
             "A new list of the scene's figures that have the tag, in scene order.", .call = find_tagged},
            {"TieneEtiqueta", "figura: Figura?, etiqueta: string", "boolean",
             "Whether the figure has the tag. False for nil, which stands for the floor in a contact.",
             .call = has_tag},
            {"Etiquetar", "figura: Figura, etiqueta: string, puesta?: boolean",
             .doc = "Gives the figure the tag or, with `false`, takes it away.", .call = set_tag},
            {0},
        },
    .figure_properties =
        (const Property[]){{"etiquetas", "Its tags, separated by spaces: `\"enemigo volador\"`.", VALUE_TEXT,
                            PROPERTY_OPTIONAL, offsetof(FigureExtras, tags), .locate = figura_locate_extras,
                            .changed = note_tags},
                           {0}},
    .state_size = sizeof(Findings),
};
