#include "render/compose/warning.h"

#include <stdio.h>

FigureName name_figure(const Figure *figure) {
    FigureName name;
    if (figure->extras && figure->extras->name)
        (void)snprintf(name.text, sizeof name.text, "the figure '%.200s'", figure->extras->name->bytes);
    else
        (void)snprintf(name.text, sizeof name.text, "figure number %u", (unsigned)figure->name_number);
    return name;
}

void warn_once(bool *warned, const Figure *figure, const char *problem) {
    if (!*warned) fprintf(stderr, "enginejs: warning: %s %s\n", name_figure(figure).text, problem);
    *warned = true;
}
