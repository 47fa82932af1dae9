#include "render/compose/warning.h"

#include <stdio.h>

void warn_once(bool *warned, const Figure *figure, const char *problem) {
    if (*warned) return;
    *warned = true;
    if (figure->extras && figure->extras->name)
        fprintf(stderr, "enginejs: warning: the figure '%s' %s\n", figure->extras->name->bytes, problem);
    else
        fprintf(stderr, "enginejs: warning: figure number %u %s\n", (unsigned)figure->name_number, problem);
}
