/* Sombreador: a GLSL file, whose uniforms are its fields. */
#include "api/imagen.h"
#include "api/transform.h"
#include "app/shading.h"
#include "assets/cache.h"
#include "core/check.h"
#include "core/collector.h"
#include "core/handle.h"
#include "core/property.h"
#include "core/raise.h"
#include "scene/shader.h"

#include <string.h>

static void get_source(lua_State *lua, void *self) {
    lua_pushstring(lua, cache_path_of(((Shader *)self)->file));
}

static void set_source(void *self, Argument value) {
    const char *path = check_string(value, NULL);
    collector_before_load(value.lua);
    Error error;
    ShaderFile *file = shader_file_get(path, shading_check, &error);
    if (!file && strchr(path, '{') && strchr(path, ';'))
        raise_error(value.lua, "Sombreador.src must be the path of a file, but this is a shader's source");
    if (!file) raise_error(value.lua, "%s", error.message);
    object_set_asset(self, file);
    object_store(self)->any_shader_was_made = true;
}

static const UniformDeclaration *declaration_of(const void *self, size_t index) {
    return &((const Shader *)self)->file->uniforms[index];
}

static bool is_list(const UniformDeclaration *declared) {
    return declared->is_array || declared->rows > 1;
}

static bool takes_color(const UniformDeclaration *declared) {
    return declared->kind == UNIFORM_FLOAT && declared->rows >= 3 && declared->columns == 1 &&
           !declared->is_array;
}

static bool describe_uniform(const void *self, size_t index, Property *property) {
    const ShaderFile *file = ((const Shader *)self)->file;
    if (!file || index >= file->uniform_count) return false;
    const UniformDeclaration *declared = &file->uniforms[index];
    *property = (Property){declared->name, .kind = VALUE_CUSTOM};
    if (declared->kind != UNIFORM_INT && declared->kind != UNIFORM_UINT) return true;
    property->lua_type = "integer";
    property->low = declared->kind == UNIFORM_INT ? INT32_MIN : 0;
    property->high = declared->kind == UNIFORM_INT ? INT32_MAX : UINT32_MAX;
    return true;
}

static bool uniform_is_set(const void *self, size_t index) {
    return shader_value(self, declaration_of(self, index)) != NULL;
}

static void push_number(lua_State *lua, UniformKind kind, double number) {
    if (kind == UNIFORM_FLOAT)
        lua_pushnumber(lua, number);
    else if (kind == UNIFORM_BOOL)
        lua_pushboolean(lua, number != 0);
    else
        lua_pushinteger(lua, (lua_Integer)number);
}

/* The table is made first, since that can run a finalizer, which could change the shader. */
static void get_uniform(lua_State *lua, void *self, size_t index) {
    const UniformDeclaration declared = *declaration_of(self, index);
    size_t size = uniform_size(&declared);
    if (is_list(&declared)) lua_createtable(lua, (int)size, 0);
    const Uniform *uniform = shader_value(self, &declared);
    if (declared.kind == UNIFORM_IMAGE) {
        handle_push(lua, uniform ? uniform->picture : NULL);
    } else if (uniform && uniform->color && takes_color(&declared)) {
        lua_pushlstring(lua, uniform->color->bytes, uniform->color->size);
        lua_remove(lua, -2);
    } else {
        for (size_t i = 0; i < size; i++) {
            push_number(lua, declared.kind, uniform ? uniform_numbers(uniform)[i] : 0);
            if (is_list(&declared)) lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
    }
}

static double read_number(Argument value, UniformKind kind) {
    if (kind == UNIFORM_BOOL) return check_boolean(value);
    if (kind == UNIFORM_FLOAT) return check_number(value);
    return (double)check_integer(value, (lua_Integer)value.property->low, (lua_Integer)value.property->high);
}

/* A string, or a table with no items, which may have channels by name. */
static bool is_named_color(Argument value) {
    int type = lua_type(value.lua, value.index);
    return type == LUA_TSTRING || (type == LUA_TTABLE && lua_rawlen(value.lua, value.index) == 0);
}

/* A number, a vector or a matrix. A vec3 or vec4 may be a colour, whose alpha is 1 unless it is given. */
static void read_element(Argument value, UniformDeclaration element, double *numbers) {
    lua_State *lua = value.lua;
    element.is_array = false;
    int size = element.rows * element.columns;
    if (size == 1) {
        *numbers = read_number(value, element.kind);
    } else if (takes_color(&element) && is_named_color(value)) {
        Color color = check_color(value);
        for (int i = 0; i < size; i++) numbers[i] = (color >> (i == 3 ? 24 : 16 - 8 * i) & 255) / 255.0;
    } else {
        lua_Unsigned given = lua_istable(lua, value.index) ? lua_rawlen(lua, value.index) : 0;
        if (given != (lua_Unsigned)size && !(takes_color(&element) && given == 3))
            refuse_list(value, "a list of %d %s%s", size,
                        element.kind == UNIFORM_BOOL ? "booleans" : "numbers",
                        takes_color(&element) ? " or a colour" : "");
        numbers[size - 1] = 1;
        for (int i = 0; i < (int)given; i++, lua_pop(lua, 1)) {
            lua_rawgeti(lua, value.index, i + 1);
            numbers[i] = read_number(part_of(value, -1), element.kind);
        }
    }
}

/* A list of elements, or of all their numbers. What it leaves out is 0. */
static void read_array(Argument value, UniformDeclaration declared, double *numbers) {
    lua_State *lua = value.lua;
    size_t total = uniform_size(&declared), step = (size_t)declared.rows * (size_t)declared.columns;
    check_table(value);
    int first = lua_rawgeti(lua, value.index, 1);
    lua_pop(lua, 1);
    size_t given = lua_rawlen(lua, value.index), whole = step;
    if (first == LUA_TNUMBER || first == LUA_TBOOLEAN) step = (size_t)(declared.rows = declared.columns = 1);
    if (given > total / step || given * step % whole)
        refuse_list(value, "a list of at most %zu values of %zu number%s each", total / whole, whole,
                    whole == 1 ? "" : "s");
    memset(numbers, 0, total * sizeof *numbers);
    for (size_t i = 0; i < given; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, value.index, (lua_Integer)i + 1);
        read_element(part_of(value, -1), declared, numbers + i * step);
    }
}

/* In place if it can, since a script may set a uniform in every step. `bytes` may be NULL. */
static void store_bytes(lua_State *lua, Blob **member, const void *bytes, size_t size) {
    if (bytes && *member && (*member)->object.references == 1 && (*member)->size == size) {
        memcpy((*member)->bytes, bytes, size);
        return;
    }
    Blob *blob = bytes ? or_out_of_memory(lua, blob_create(&runtime_of(lua)->store, bytes, size)) : NULL;
    object_assign((void *)member, blob);
    object_release(blob);
}

static void set_uniform(void *self, size_t index, Argument value) {
    lua_State *lua = value.lua;
    const UniformDeclaration declared = *declaration_of(self, index);
    if (is_absent(value)) {
        shader_forget_value(self, declared.name);
        return;
    }
    double numbers[SHADER_NUMBER_LIMIT];
    Picture *picture = declared.kind == UNIFORM_IMAGE ? check_component(value, &imagen_type) : NULL;
    if (!picture) (declared.is_array ? read_array : read_element)(value, declared, numbers);
    size_t length = 0;
    const char *color = lua_type(lua, value.index) == LUA_TSTRING ? check_string(value, &length) : NULL;
    Uniform *uniform = or_out_of_memory(lua, shader_own_value(self, declared.name));
    store_bytes(lua, &uniform->numbers, picture ? NULL : numbers, uniform_size(&declared) * sizeof *numbers);
    store_bytes(lua, &uniform->color, color, length);
    object_assign((void *)&uniform->picture, picture);
}

_Static_assert((int)SHADER_UNIFORM_LIMIT <= (int)OWN_FIELD_LIMIT, "each uniform is a field");

static int create(lua_State *lua);

static const Type sombreador_type = {
    .name = "Sombreador",
    .doc = "A GLSL ES 3.00 file that defines `vec4 efecto(vec2 uv)`. Each of its uniforms is a field: a "
           "number, a boolean, a list, a colour or an Imagen.",
    .class = &shader_class,
    .construct = create,
    .properties = (const Property[]){{"src", "The path of its file.", VALUE_CUSTOM, .lua_type = "string",
                                      .get = get_source, .set = set_source},
                                     {0}},
    .advice = (const Advice[]){{"tiempo", "the engine sets that in every shader"},
                               {"tamano", "the engine sets that in every shader"},
                               {"send", "each uniform is a field, so write sombreador.name = value"},
                               {0}},
    .own_fields = &(const OwnFields){describe_uniform, uniform_is_set, get_uniform, set_uniform},
};

static int create(lua_State *lua) {
    bool has_source_field = lua_istable(lua, 1);
    if (has_source_field) {
        lua_settop(lua, 1);
        lua_pushliteral(lua, "src");
        lua_rawget(lua, 1);
        lua_insert(lua, 1);
    }
    check_string(argument(lua, 1), NULL);
    if (!is_absent(argument(lua, 2))) check_table(argument(lua, 2));
    lua_settop(lua, 2);
    handle_create(lua, &sombreador_type);
    lua_insert(lua, 1);
    if (lua_istable(lua, 3)) vm_set_handle_site(lua, 1, vm_site(lua, 3));
    property_set_named(lua, &sombreador_type, "src", 2);
    for (lua_pushnil(lua); lua_istable(lua, 3) && lua_next(lua, 3);) {
        if (has_source_field && lua_type(lua, -2) == LUA_TSTRING && !strcmp(lua_tostring(lua, -2), "src")) {
            lua_pop(lua, 1);
            continue;
        }
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_settable(lua, 1);
    }
    lua_settop(lua, 1);
    return 1;
}

const Module sombreador_module = {
    .title = "Shaders",
    .types = (const Type *const[]){&sombreador_type, NULL},
    .functions = (const Function[]){{"Sombreador", "src: string, valores?: table<string, any>", "Sombreador",
                                     "Loads a shader, and sets those uniforms. Each call makes a new one.",
                                     .call = create, .overload = "campos: SombreadorInit"},
                                    {0}},
    .properties = (const Property[]){{"sombreador", "Shades the whole canvas, with the HUD.", VALUE_OBJECT,
                                      PROPERTY_OPTIONAL, offsetof(Settings, shader), .type = &sombreador_type,
                                      .guesses = "shader"},
                                     {0}},
    .transform_properties =
        (const Property[]){{"sombreador",
                            "Shades the figure; for a `grupo`, all that is in it as one picture.",
                            VALUE_OBJECT, PROPERTY_OPTIONAL, STYLE(shader), .type = &sombreador_type,
                            .guesses = "shader material"},
                           {0}},
};
