#include "scene/shader.h"

const ObjectClass uniform_class = {
    .size = sizeof(Uniform),
    .state_end = sizeof(Uniform),
    .defaults = &(const Uniform){.name = NULL},
    .references = (const Reference[]){{offsetof(Uniform, name), false},
                                      {offsetof(Uniform, numbers), false},
                                      {offsetof(Uniform, color), false},
                                      {offsetof(Uniform, picture), false},
                                      {offsetof(Uniform, next), true},
                                      {0, false}},
};

const ObjectClass shader_class = {
    .size = sizeof(Shader),
    .state_end = sizeof(Shader),
    .defaults = &(const Shader){.file = NULL},
    .references = (const Reference[]){{offsetof(Shader, uniforms), true}, {0, false}},
    .asset = offsetof(Shader, file),
};

/* The pointer to the value of that name, or the NULL that ends the chain. */
static Uniform **link_to(Uniform **link, const char *name) {
    while (*link && strcmp((*link)->name->bytes, name) != 0) link = &(*link)->next;
    return link;
}

const Uniform *shader_value(const Shader *shader, const UniformDeclaration *declared) {
    const Uniform *uniform = *link_to(&(Uniform *){shader->uniforms}, declared->name);
    if (!uniform) return NULL;
    if (declared->kind == UNIFORM_IMAGE) return uniform->picture ? uniform : NULL;
    return uniform->numbers && uniform->numbers->size == uniform_size(declared) * sizeof(double) ? uniform
                                                                                                 : NULL;
}

Uniform *shader_own_value(Shader *shader, const char *name) {
    Uniform **link = link_to(&shader->uniforms, name);
    if (*link) return *link;
    Uniform *uniform = object_create(object_store(shader), &uniform_class);
    if (uniform && (uniform->name = blob_create(object_store(shader), name, strlen(name))))
        return *link = uniform;
    object_release(uniform);
    return NULL;
}

void shader_forget_value(Shader *shader, const char *name) {
    Uniform **link = link_to(&shader->uniforms, name);
    if (*link) object_assign((void *)link, (*link)->next);
}

static bool same_bytes(const Blob *a, const Blob *b) {
    return a == b || (a && b && a->size == b->size && memcmp(a->bytes, b->bytes, a->size) == 0);
}

bool shaders_are_alike(const Shader *a, const Shader *b) {
    if (a->file != b->file) return false;
    const Uniform *one = a->uniforms, *other = b->uniforms;
    for (; one && other; one = one->next, other = other->next)
        if (one->picture != other->picture || !same_bytes(one->numbers, other->numbers) ||
            !same_bytes(one->name, other->name))
            return false;
    return one == other;
}
