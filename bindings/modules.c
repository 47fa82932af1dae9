/* The one list of modules. Their hooks run in this order, and the reference follows it. */
#include "modules.h"

#define MODULES(X)                                                                                       \
    X(camara)                                                                                            \
    X(canvas)                                                                                            \
    X(catalogue) X(contacts) X(describing) X(emisor) X(entrada) X(family) X(figura) X(figuras) X(fuente) \
        X(guardado) X(imagen) X(inspecting) X(introspection) X(loop) X(moments) X(queries) X(replays)    \
            X(rigido) X(sonido) X(sprite) X(stage) X(tags) X(testing) X(testing_canvas) X(timers)        \
                X(transform) X(disk) X(events) X(player) X(process) X(screen) X(watching) X(celdas) X(tiled)

#define DECLARE(name) extern const Module name##_module;
MODULES(DECLARE)

#define ADDRESS(name) &name##_module,
const Api engine_api = {
    .modules = (const Module *const[]){MODULES(ADDRESS) NULL},
    .environment = &environment_type,
    .figure = &figura_type,
    .transform = &transform_type,
};
