#include "assets/shader_file.h"

#include "assets/cache.h"
#include "assets/glsl.h"
#include "base/hash.h"
#include "base/memory.h"

enum { LARGEST_FILE = 1 << 20, LOOKUP_LIMIT = 32, ARRAY_LIMIT = 4 * SHADER_UNIFORM_LIMIT };

typedef struct Parser {
    ShaderFile *file;
    Error *error;
    GlslToken token;
    int arrays; /* Declared so far, those under one name too. The size of each may take searches of the file.
                 */
} Parser;

static bool fail(const Parser *parser, const char *problem) {
    GlslToken token = parser->token;
    return error_set(parser->error, "%s:%d: '%.*s': %s", parser->file->path,
                     glsl_line(parser->file->source, token.start), token.length < 80 ? token.length : 80,
                     token.start, problem);
}

static bool accept(GlslToken *token, const char *text) {
    if (!glsl_is(*token, text)) return false;
    *token = glsl_next(*token);
    return true;
}

static void blank(ShaderFile *file, const char *start, const char *end) {
    for (char *at = file->source + (start - file->source); at < end; at++)
        if (*at != '\n') *at = ' ';
}

/* Where the value of `#define name` or `const int name =` begins; an empty token if there is none. */
static GlslToken find_constant(const char *source, GlslToken name) {
    GlslToken token = glsl_token(source);
    for (bool in_constant = false; token.length; token = glsl_next(token)) {
        in_constant = glsl_is(token, "const") || (in_constant && !glsl_is(token, ";"));
        GlslToken inner = *token.start == '#' ? glsl_token(token.start + 1) : token;
        if (accept(&inner, "define") && glsl_same(inner, name)) return glsl_next(inner);
        if (in_constant && glsl_same(token, name) && glsl_is(glsl_next(token), "="))
            return glsl_next(glsl_next(token));
    }
    return token;
}

/* Whole numbers and constants, with +, - and *. `budget` bounds the nesting, and the search for constants.
 * The result is 0 or less if it is none of that, or far too large. */
static long read_size(const char *source, GlslToken *token, int *budget) {
    long sum = 0, term = 1;
    for (;;) {
        GlslToken first = *token;
        *token = glsl_next(first);
        long factor = strtol(first.start, NULL, 0);
        if (--*budget < 0) return 0;
        if (glsl_is_name(first)) {
            GlslToken value = find_constant(source, first);
            factor = read_size(source, &value, budget);
        } else if (glsl_is(first, "(")) {
            factor = read_size(source, token, budget);
            accept(token, ")");
        }
        if (factor <= 0 || factor > 8192 || labs(term) > 8192) return 0;
        term *= factor;
        if (accept(token, "*")) continue;
        sum += term;
        if (accept(token, "+"))
            term = 1;
        else if (accept(token, "-"))
            term = -1;
        else
            return sum;
    }
}

static bool read_brackets(Parser *parser, UniformDeclaration *uniform) {
    if (!accept(&parser->token, "[")) return true;
    if (++parser->arrays > ARRAY_LIMIT) return fail(parser, "a shader has at most 64 uniforms");
    GlslToken end = parser->token;
    long count = read_size(parser->file->source, &end, &(int){LOOKUP_LIMIT});
    if (count <= 0 || !accept(&end, "]"))
        return fail(parser, "an array's size must be a number or a constant");
    if (uniform->kind == UNIFORM_IMAGE) return fail(parser, "an array of images is not supported");
    if (count > SHADER_NUMBER_LIMIT / (uniform->rows * uniform->columns))
        return fail(parser, "a uniform holds at most 1024 numbers");
    uniform->count = (int)count;
    uniform->is_array = true;
    parser->token = end;
    return true;
}

static bool read_type(Parser *parser, UniformDeclaration *uniform) {
    static const struct {
        const char *name;
        uint8_t kind, rows, columns;
    } types[] = {
#define FAMILY(kind, scalar, vector) \
    {scalar, kind, 1, 1}, {vector "2", kind, 2, 1}, {vector "3", kind, 3, 1}, {vector "4", kind, 4, 1}
        FAMILY(UNIFORM_FLOAT, "float", "vec"), FAMILY(UNIFORM_INT, "int", "ivec"),
        FAMILY(UNIFORM_UINT, "uint", "uvec"),  FAMILY(UNIFORM_BOOL, "bool", "bvec"),
        {"mat2", UNIFORM_FLOAT, 2, 2},         {"mat3", UNIFORM_FLOAT, 3, 3},
        {"mat4", UNIFORM_FLOAT, 4, 4},         {"sampler2D", UNIFORM_IMAGE, 1, 1},
#undef FAMILY
    };
    GlslToken *token = &parser->token;
    (void)(accept(token, "highp") || accept(token, "mediump") || accept(token, "lowp"));
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (!accept(token, types[i].name)) continue;
        *uniform = (UniformDeclaration){
            .kind = types[i].kind, .rows = types[i].rows, .columns = types[i].columns, .count = 1};
        return read_brackets(parser, uniform);
    }
    return fail(parser,
                "a uniform must be a float, int, uint or bool, a vector or an array of those, a mat2, "
                "mat3 or mat4, or a sampler2D");
}

/* A name may be declared twice, in the branches of an #if. The first counts. */
static bool add_uniform(Parser *parser, GlslToken name, UniformDeclaration uniform) {
    ShaderFile *file = parser->file;
    int images = uniform.kind == UNIFORM_IMAGE;
    for (size_t i = 0; i < file->uniform_count; i++) {
        if (glsl_is(name, file->uniforms[i].name)) return true;
        images += file->uniforms[i].kind == UNIFORM_IMAGE;
    }
    const char *problem = name.length >= SHADER_NAME_SIZE               ? "a name has at most 63 letters"
                          : images > SHADER_IMAGE_LIMIT                 ? "a shader has at most 4 images"
                          : file->uniform_count == SHADER_UNIFORM_LIMIT ? "a shader has at most 64 uniforms"
                                                                        : NULL;
    if (problem) return fail(&(Parser){file, parser->error, name, 0}, problem);
    memcpy(uniform.name, name.start, (size_t)name.length);
    file->uniforms[file->uniform_count++] = uniform;
    return true;
}

/* The parser is at `uniform`, and is left at the semicolon. A declaration of the engine's own is dropped. */
static bool read_uniforms(Parser *parser) {
    const char *start = parser->token.start;
    parser->token = glsl_next(parser->token);
    UniformDeclaration type = {0};
    if (!read_type(parser, &type)) return false;
    bool keeps_any = false;
    for (const char *comma = NULL;; comma = parser->token.start, parser->token = glsl_next(parser->token)) {
        GlslToken name = parser->token;
        UniformDeclaration uniform = type;
        if (!glsl_is_name(name)) return fail(parser, "a uniform's name must come here");
        parser->token = glsl_next(name);
        if (!read_brackets(parser, &uniform)) return false;
        if (glsl_is(parser->token, "=")) return fail(parser, "a uniform gets its value from the script");
        if (!glsl_is(parser->token, ",") && !glsl_is(parser->token, ";"))
            return fail(&(Parser){parser->file, parser->error, name, 0}, "a ';' must follow");
        bool is_last = glsl_is(parser->token, ";");
        if (glsl_is(name, "tiempo") || glsl_is(name, "tamano")) {
            blank(parser->file, keeps_any ? comma : name.start,
                  parser->token.start + (!keeps_any && !is_last));
        } else {
            keeps_any = true;
            if (!add_uniform(parser, name, uniform)) return false;
        }
        if (is_last) break;
    }
    if (!keeps_any) blank(parser->file, start, parser->token.start + 1);
    return true;
}

static void read_directive(ShaderFile *file, GlslToken line) {
    GlslToken word = glsl_token(line.start + 1);
    if (word.start >= line.start + line.length) return;
    if (glsl_is(word, "extension")) {
        char *end = file->extensions + strlen(file->extensions);
        memcpy(end, line.start, (size_t)line.length);
        end[line.length] = '\n';
    }
    if (glsl_is(word, "version") || glsl_is(word, "line") || glsl_is(word, "extension"))
        blank(file, line.start, line.start + line.length);
}

/* Everything is highp, so that a phone draws what a desktop does. */
static void drop_precision(ShaderFile *file, GlslToken first) {
    GlslToken end = glsl_next(glsl_next(glsl_next(first)));
    if (glsl_is(end, ";")) blank(file, first.start, end.start + 1);
}

bool shader_file_parse(ShaderFile *file, const char *path, const char *bytes, size_t size, Error *error) {
    static uint32_t last_revision;
    if (size > LARGEST_FILE) return error_set(error, "%s: a shader's file holds at most 1 MB", path);
    file->path = memory_copy_string(path);
    file->source = memory_zeroed(size + 1, 1);
    file->extensions = memory_zeroed(size + 2, 1);
    file->revision = ++last_revision;
    if (!glsl_clean(path, bytes, size, file->source, error)) return false;
    size_t length = strlen(file->source);
    file->line_count = glsl_line(file->source, file->source + length - (length > 0));
    Parser parser = {file, error, glsl_token(file->source), 0};
    bool has_effect = false;
    for (; parser.token.length; parser.token = glsl_next(parser.token)) {
        GlslToken token = parser.token;
        has_effect |= glsl_is(token, "efecto");
        if (*token.start == '#') read_directive(file, token);
        if (glsl_is(token, "precision")) drop_precision(file, token);
        if (glsl_is(token, "uniform") && !read_uniforms(&parser)) return false;
    }
    file->reads_time = strstr(file->source, "tiempo") != NULL;
    return has_effect || error_set(error, "%s:1: a shader must define vec4 efecto(vec2 uv)", path);
}

void shader_file_dispose(ShaderFile *file) {
    free(file->path);
    free(file->source);
    free(file->extensions);
}

static ShaderCheck *present_check;

static bool load(void *asset, const char *path, FileData *data, Error *error) {
    ShaderFile fresh = {0};
    bool loaded =
        shader_file_parse(&fresh, path, data->bytes, data->size, error) && present_check(&fresh, error);
    shader_file_dispose(loaded ? asset : &fresh);
    if (loaded) *(ShaderFile *)asset = fresh;
    return loaded;
}

static void dispose(void *asset) {
    shader_file_dispose(asset);
}

static size_t bytes_of(const void *asset) {
    return sizeof(ShaderFile) + 2 * strlen(((const ShaderFile *)asset)->source);
}

/* A script can learn only its uniforms. */
static uint64_t measures(const void *asset) {
    const ShaderFile *file = asset;
    uint64_t sum = 0;
    for (const UniformDeclaration *at = file->uniforms; at < file->uniforms + file->uniform_count; at++)
        sum += hash_bytes(at->name, strlen(at->name)) * (uniform_size(at) * 16 + at->kind * 2 + 1);
    return sum;
}

ShaderFile *shader_file_get(const char *path, ShaderCheck *check, Error *error) {
    static const AssetKind kind = {.size = sizeof(ShaderFile),
                                   .load = load,
                                   .dispose = dispose,
                                   .bytes = bytes_of,
                                   .measures = measures};
    present_check = check;
    return cache_get(&kind, path, error);
}
