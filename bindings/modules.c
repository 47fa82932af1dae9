/* The one list of modules. Their hooks run in this order, and the members that they add to g, Figura and
 * Transform are set and documented in it. */
#include "modules.h"

#include "api/canvas.h"
#include "api/figura.h"
#include "api/transform.h"

/* clang-format off */
#define MODULES(X)                                                                                           \
    /* The API. */                                                                                           \
    X(atlas)                                                                                                 \
    X(camara)                                                                                                \
    X(canal)                                                                                                 \
    X(canvas)                                                                                                \
    X(contacts)                                                                                              \
    X(emisor) /* Before sprite: ended emitters are announced before ended animations. */                     \
    X(entrada)                                                                                               \
    X(family)                                                                                                \
    X(centro)                                                                                                \
    X(figura)                                                                                                \
    X(figuras)                                                                                               \
    X(fuente)                                                                                                \
    X(cursor_texto)                                                                                          \
    X(guardado)                                                                                              \
    X(imagen)                                                                                                \
    X(lienzo)                                                                                                \
    X(loop)                                                                                                  \
    X(precarga)                                                                                              \
    X(queries)                                                                                               \
    X(rigido)                                                                                                \
    X(sombreador)                                                                                            \
    X(sonido)                                                                                                \
    X(sprite)                                                                                                \
    X(caducidad)                                                                                             \
    X(scenes) /* After entrada, loop, emisor and sprite: a scene changes once their listeners have run. */   \
    X(pincel) /* After scenes: it draws what the whole step has left. */                                     \
    X(tags)                                                                                                  \
    X(teclado)                                                                                               \
    X(flow)                                                                                                  \
    X(timers)                                                                                                \
    X(transform)                                                                                             \
    X(union)                                                                                                 \
    X(celdas)                                                                                                \
    X(caminos)                                                                                               \
    X(azar)                                                                                                  \
    X(descriptions)                                                                                          \
    /* Those of tools/ and host/ that have state. */                                                         \
    X(replaying)                                                                                             \
    X(window_events) /* Before screen: gamepads close while the desktop is still connected. */               \
    X(trace)                                                                                                 \
    X(screen)                                                                                                \
    X(watcher)

/* These have natives and nothing else, so their order means nothing and a step never visits them. */
#define LIBRARIES(X)                                                                                         \
    /* api/ */                                                                                               \
    X(disk) X(errors) X(hashing) X(map_files) X(reflect) X(scene_snapshots) X(tile_import) X(vfs)            \
    /* tools/ */                                                                                             \
    X(file_handles) X(quiet)                                                                                 \
    /* host/ */                                                                                              \
    X(executable) X(game) X(page) X(process)                                                                 \
    DEVELOPMENT_LIBRARIES(X)

/* Those that no packed game calls. */
#ifdef ENGINEJS_PLAYS_ONLY
#define DEVELOPMENT_LIBRARIES(X)
#else
#define DEVELOPMENT_LIBRARIES(X)                                                                             \
    X(census) X(declarations) X(functions) X(inspecting) X(joints) X(probe) X(profiling) X(reloading)              \
    X(testing)                    \
    X(testing_canvas) X(tokens)
#endif
/* clang-format on */

#define DECLARE(name) extern const Module name##_module;
MODULES(DECLARE)
LIBRARIES(DECLARE)

#define ADDRESS(name) &name##_module,
const Api engine_api = {
    .modules = (const Module *const[]){MODULES(ADDRESS) NULL},
    .libraries = (const Module *const[]){LIBRARIES(ADDRESS) NULL},
    .environment = &environment_type,
    .figure = &figura_type,
    .transform = &transform_type,
};
