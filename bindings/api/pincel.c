/* Pincel, and the draw listeners that are given one. A method reads all its arguments before it touches the
 * drawing, since making a Lua value can run a finalizer, which may use the same Pincel. */
#include "api/pincel.h"

#include "api/entrada.h"
#include "api/family.h"
#include "api/figura.h"
#include "api/imagen.h"
#include "api/transform.h"
#include "base/pixels.h"
#include "core/check.h"
#include "core/handle.h"
#include "core/raise.h"
#include "scene/animation.h"
#include "scene/brush.h"

#define LISTENER "drawListener"

enum { CALL_LIMIT = 1000000, NESTING_LIMIT = 16 };

typedef struct Recordings {
    const Figure *running[NESTING_LIMIT]; /* Whose listener each call under way is, or NULL. */
    int depth;
    Brush *innermost; /* Of those calls; NULL outside them. */
    bool is_due;      /* A listener has been set, or may have been edited, since they last ran. */
    bool after_step;  /* Time has passed, so what is drawn plays on. */
} Recordings;

extern const Module pincel_module;
static const Type pincel_type;

static Recordings *recordings_of(lua_State *lua) {
    return module_state(runtime_of(lua), &pincel_module);
}

__attribute__((always_inline)) static inline Brush *check_self(lua_State *lua) {
    Brush *brush = handle_test(lua, 1, &pincel_type);
    if (!brush) refuse(argument(lua, 1), "a Pincel");
    if (!brush->drawing)
        raise_error(lua, "a Pincel draws only until the function that it was given to returns");
    if (brush->is_waiting)
        raise_error(lua, "this Pincel cannot draw inside another's function; use the one that Pintar or the "
                         "listener is given, as in lienzo:Pintar(function(pincel) ... end)");
    if (brush->drawing->content.calls.count >= CALL_LIMIT)
        raise_error(lua, "a Pincel takes at most %d calls", CALL_LIMIT);
    return brush;
}

static __attribute__((noinline)) void check_rest_are_nil(lua_State *lua, int most, const char *instead) {
    for (int index = most + 2; index <= vm_argument_count(lua); index++)
        if (!vm_is_absent(lua, index))
            refuse(argument(lua, index), "left out%s%s%s", instead ? " (" : "", instead ? instead : "",
                   instead ? ")" : "");
}

/* Other engines take more arguments where a Pincel has fields, which `instead` names. It may be NULL. */
__attribute__((always_inline)) static inline Brush *check_call(lua_State *lua, int most,
                                                               const char *instead) {
    Brush *brush = check_self(lua);
    if (vm_argument_count(lua) > most + 1) check_rest_are_nil(lua, most, instead);
    return brush;
}

static inline Vector check_point(lua_State *lua, int index) {
    double numbers[2];
    check_numbers(lua, index, 2, numbers);
    return (Vector){numbers[0], numbers[1]};
}

static double number_or(lua_State *lua, int index, double otherwise) {
    return vm_is_absent(lua, index) ? otherwise : check_number(argument(lua, index));
}

static inline BrushCall *add_call(lua_State *lua, Brush *brush, FigureKind kind, Vector place) {
    BrushCall *call = or_out_of_memory(lua, brush_add(brush, kind));
    call->place = place;
    return call;
}

static int rectangle(lua_State *lua) {
    Brush *brush = check_call(lua, 4, "the Pincel's redondeo rounds corners");
    Vector place = check_point(lua, 2), size = check_point(lua, 4);
    Vector corner = {place.x + lesser(size.x, 0), place.y + lesser(size.y, 0)};
    add_call(lua, brush, FIGURE_RECTANGLE, corner)->size = (Vector){fabs(size.x), fabs(size.y)};
    return 0;
}

static int circle(lua_State *lua) {
    Brush *brush = check_call(lua, 3, "the Pincel's escalaX and escalaY make an ellipse");
    Vector place = check_point(lua, 2);
    double radius = greater(check_number(argument(lua, 4)), 0);
    add_call(lua, brush, FIGURE_CIRCLE, place)->radius = radius;
    return 0;
}

/* `bytes` are from brush_bytes. */
static inline int add_content(lua_State *lua, Brush *brush, FigureKind kind, Vector place, void *bytes,
                              size_t length) {
    BrushCall *call = add_call(lua, brush, kind, place);
    call->bytes = bytes;
    call->length = length;
    return 0;
}

static void *keep_bytes(lua_State *lua, Brush *brush, const void *bytes, size_t length) {
    return memcpy(or_out_of_memory(lua, brush_bytes(brush, length)), bytes, length);
}

static int add_path(lua_State *lua, FigureKind kind) {
    Brush *brush = check_call(lua, 1, "all the points go in one list");
    size_t count = 0;
    const double *numbers = transform_push_points(argument(lua, 2), &count);
    size_t length = count * sizeof *numbers;
    return add_content(lua, brush, kind, (Vector){0, 0}, keep_bytes(lua, brush, numbers, length), length);
}

static int line(lua_State *lua) {
    Brush *brush = check_self(lua);
    int given = vm_argument_count(lua), count = greater_int(given / 2 * 2, 4);
    if (vm_type(lua, 2) == LUA_TTABLE) return add_path(lua, FIGURE_LINE);
    if (count > 4 && count == given) raise_error(lua, "Pincel:Linea: the last point has no y");
    if (count / 2 > POINT_LIMIT) raise_error(lua, "Pincel:Linea takes at most %d points", POINT_LIMIT);
    size_t length = (size_t)count * sizeof(double);
    Vector *points = or_out_of_memory(lua, brush_bytes(brush, length));
    for (int i = 0; i < count / 2; i++) points[i] = check_point(lua, 2 + 2 * i);
    return add_content(lua, brush, FIGURE_LINE, (Vector){0, 0}, points, length);
}

static int polygon(lua_State *lua) {
    return add_path(lua, FIGURE_POLYGON);
}

static int text(lua_State *lua) {
    Brush *brush = check_call(lua, 3, "the Pincel's rotacion turns text, and its anchura wraps it");
    if (vm_type(lua, 2) == LUA_TNUMBER) lua_tostring(lua, 2);
    size_t length = 0;
    const char *bytes = check_string(argument(lua, 2), &length);
    Vector place = check_point(lua, 3);
    return add_content(lua, brush, FIGURE_TEXT, place, keep_bytes(lua, brush, bytes, length), length);
}

static int image(lua_State *lua) {
    Brush *brush = check_call(lua, 6, "the Pincel's pivoteX and pivoteY set what it turns about");
    Picture *picture = handle_test(lua, 2, &imagen_type);
    if (!picture) picture = check_component(argument(lua, 2), &imagen_type);
    const Style *look = transform_style(&brush->look);
    Vector place = check_point(lua, 3);
    double rotation = brush->look.rotation, across = look->scale_x, down = look->scale_y;
    if (vm_argument_count(lua) > 4) {
        rotation = number_or(lua, 5, rotation);
        across = number_or(lua, 6, across);
        down = number_or(lua, 7, lua_isnoneornil(lua, 6) ? down : across);
    }
    const Scene *scene = scene_of(lua);
    if (picture->sprite && recordings_of(lua)->after_step)
        picture_step(picture, scene->time, scene_step_seconds(scene));
    BrushCall *added = or_out_of_memory(lua, brush_add_picture(brush, picture));
    added->place = place;
    added->rotation = rotation;
    if (across == look->scale_x && down == look->scale_y && !(look->outline.color >> 24)) return 0;
    Style *style = or_out_of_memory(lua, brush_own_style(brush, added));
    style->scale_x = across;
    style->scale_y = down;
    style->outline.color = COLOR_TRANSPARENT;
    return 0;
}

static int clear(lua_State *lua) {
    Brush *brush = check_call(lua, 1, "a colour is one value, such as { r, g, b }");
    Color color = lua_isnoneornil(lua, 2) ? COLOR_TRANSPARENT : check_color(argument(lua, 2));
    brush_clear(brush);
    brush->drawing->content.clears = true;
    brush->drawing->content.backdrop = color;
    return 0;
}

static int world(lua_State *lua) {
    Brush *brush = check_call(lua, 3, NULL);
    Vector scroll = check_point(lua, 2);
    double zoom = number_or(lua, 4, 1);
    if (zoom <= 0) refuse(argument(lua, 4), "above 0");
    Drawing *group = or_out_of_memory(lua, brush_add_group(brush));
    group->content =
        (DrawingContent){.shows_world = true, .scroll = scroll, .size = brush->size, .zoom = zoom};
    return 0;
}

/* Takes the arguments of Con. */
static int set_and_call(lua_State *lua) {
    for (lua_pushnil(lua); lua_next(lua, 2);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_settable(lua, 1);
    }
    lua_copy(lua, 3, 2);
    lua_copy(lua, 1, 3);
    lua_call(lua, lua_gettop(lua) - 2, 0);
    return 0;
}

static int with_fields(lua_State *lua) {
    Brush *brush = check_self(lua);
    check_table(argument(lua, 2));
    check_function(argument(lua, 3));
    lua_pushcfunction(lua, raise_keep_traceback);
    lua_pushcfunction(lua, set_and_call);
    lua_rotate(lua, 1, 2);
    Transform saved;
    if (!brush_save_look(brush, &saved)) raise_error(lua, "out of memory");
    int status = lua_pcall(lua, lua_gettop(lua) - 2, 0, 1);
    brush_restore_look(brush, &saved); /* record() keeps the brush alive. */
    return status == LUA_OK ? 0 : lua_error(lua);
}

/* Calls the function under its arguments, and returns its status. `owner` may be NULL. */
static int call_nested(lua_State *lua, int arguments, Brush *brush, const Figure *owner) {
    Recordings *recordings = recordings_of(lua);
    Brush *outer = recordings->innermost;
    int handler = lua_gettop(lua) - arguments;
    lua_pushcfunction(lua, raise_keep_traceback);
    lua_insert(lua, handler);
    recordings->running[recordings->depth++] = owner;
    recordings->innermost = brush;
    if (outer) outer->is_waiting = true;
    int status = lua_pcall(lua, arguments, 0, handler);
    if (outer) outer->is_waiting = false;
    recordings->innermost = outer;
    recordings->depth--;
    lua_remove(lua, handler);
    return status;
}

static Drawing *record(lua_State *lua, int arguments, Vector size, const Figure *owner, bool paints) {
    if (recordings_of(lua)->depth == NESTING_LIMIT)
        raise_error(lua, "calls of Pintar and of draw listeners nest more than %d deep", NESTING_LIMIT);
    Brush *brush = handle_create(lua, &pincel_type);
    brush->drawing = or_out_of_memory(lua, object_create(object_store(brush), &drawing_class));
    brush->size = size;
    brush->paints = paints;
    lua_pushvalue(lua, -1);
    lua_insert(lua, -arguments - 3); /* This one keeps the brush alive. */
    int status = call_nested(lua, arguments + 1, brush, owner);
    Drawing *drawing = status == LUA_OK ? object_retain(brush->drawing) : NULL;
    brush_end(brush);
    if (status != LUA_OK) lua_error(lua);
    lua_pop(lua, 1);
    return drawing;
}

Drawing *pincel_record(lua_State *lua, int arguments, Vector size) {
    return record(lua, arguments, size, NULL, true);
}

static Vector canvas_size(lua_State *lua) {
    const Settings *settings = scene_of(lua)->settings;
    return (Vector){settings->width, settings->height};
}

/* Pushes the listener of the figure at `index` and returns true, or pushes nothing and returns false. */
static bool push_own_listener(lua_State *lua, int index) {
    int top = lua_gettop(lua);
    bool found = handle_push_fields(lua, index, false) && lua_getfield(lua, -1, LISTENER) != LUA_TNIL;
    if (found) lua_replace(lua, top + 1);
    lua_settop(lua, top + found);
    return found;
}

/* Runs the listener of the figure at `index`, as pincel_record does. NULL if it has none. */
static Drawing *record_figure(lua_State *lua, int index) {
    const Figure *figure = handle_object(lua, index);
    if (!push_own_listener(lua, index)) return NULL;
    lua_pushvalue(lua, index);
    Vector size = {figure->transform->width, figure->transform->height};
    return record(lua, 1, size.x > 0 && size.y > 0 ? size : canvas_size(lua), figure, false);
}

/* Moves what was recorded, if anything, into the drawing, if there is one. */
static void keep_recorded(Drawing *drawing, Drawing *recorded) {
    if (drawing && recorded) drawing_take(drawing, recorded);
    if (drawing && !recorded) drawing_clear(drawing);
    object_release(recorded);
}

static bool is_running(const Recordings *recordings, const Figure *figure) {
    for (int i = 0; i < recordings->depth; i++)
        if (recordings->running[i] == figure) return true;
    return false;
}

/* Copies the figure on top of the stack, and its descendants, into the group. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than FIGURE_DEPTH_LIMIT. */
static void copy_family(lua_State *lua, Drawing *group, Figure *parent, int depth) {
    int top = lua_gettop(lua);
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    Figure *figure = handle_object(lua, top);
    if (recordings_of(lua)->after_step && !figure_in_scene(figure)) figure_animate(figure, scene_of(lua));
    Figure *copy = or_out_of_memory(lua, brush_copy_figure(group, figure, parent));
    if (figure_drawing(figure) && !is_running(recordings_of(lua), figure)) {
        Drawing *drawing = or_out_of_memory(lua, brush_attach_drawing(group, copy));
        keep_recorded(drawing, record_figure(lua, top));
    }
    if (depth < FIGURE_DEPTH_LIMIT && family_push_children(lua, top))
        for (lua_Integer i = 1; lua_rawgeti(lua, top + 1, i) != LUA_TNIL; i++, lua_pop(lua, 1))
            copy_family(lua, group, copy, depth + 1);
    lua_settop(lua, top);
}

/* The copies are made in a second Pincel's drawing, which no listener can clear meanwhile and which the
 * collector frees if one raises. */
static int figure(lua_State *lua) {
    Brush *brush = check_call(lua, 1, "a figure is drawn where its transform says");
    const Figure *original = check_object(argument(lua, 2), &figura_type);
    if (brush->paints && original->kind == FIGURE_LIGHT)
        raise_error(lua, "Pincel:Figura: a luz lights only the world, so it cannot be painted on a Lienzo; "
                         "draw it in a draw listener");
    Brush *holder = handle_create(lua, &pincel_type);
    holder->drawing = or_out_of_memory(lua, object_create(object_store(brush), &drawing_class));
    lua_pushvalue(lua, 2);
    copy_family(lua, holder->drawing, figure_parent(original), 0);
    brush_order_copies(holder->drawing);
    drawing_take(or_out_of_memory(lua, brush_add_group(check_self(lua))), holder->drawing);
    brush_end(holder);
    return 0;
}

/* The record is a second Pincel, whose drawing takes over the calls. */
static int keep(lua_State *lua) {
    lua_settop(lua, 2);
    Brush *holder = lua_isnil(lua, 2) ? handle_create(lua, &pincel_type) : handle_object(lua, 2);
    Brush *brush = check_self(lua);
    brush_end(holder);
    holder->drawing = or_out_of_memory(lua, object_create(object_store(brush), &drawing_class));
    drawing_take(holder->drawing, brush->drawing);
    brush_clear(brush);
    drawing_append(brush->drawing, holder->drawing, 0, holder->drawing->content.calls.count);
    return 1;
}

static int redraw(lua_State *lua) {
    Drawing *kept = ((const Brush *)handle_object(lua, 2))->drawing;
    size_t count = kept->content.calls.count, first = (size_t)luaL_checkinteger(lua, 3),
           end = (size_t)luaL_optinteger(lua, 4, (lua_Integer)count);
    if (first < end && end <= count) drawing_append(check_self(lua)->drawing, kept, first, end - first);
    return 0;
}

static int count_calls(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)check_self(lua)->drawing->content.calls.count);
    return 1;
}

/* The figures are listed first, since their listeners may add, remove and reorder them. */
static void run_figure_listeners(lua_State *lua) {
    int top = lua_gettop(lua);
    lua_Integer count = 0;
    FigureCursor cursor = {0};
    for (Figure *figure = NULL; (figure = figure_list_next(&scene_of(lua)->figures, &cursor));) {
        if (!figure_drawing(figure)) continue;
        handle_push(lua, figure);
        if (count == 0) {
            lua_newtable(lua);
            lua_insert(lua, -2);
        }
        lua_rawseti(lua, -2, ++count);
    }
    uint64_t stops = runtime_of(lua)->simulation->stops;
    for (lua_Integer i = 1; i <= count && runtime_of(lua)->simulation->stops == stops; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, top + 1, i);
        const Figure *figure = handle_object(lua, -1);
        Drawing *recorded = figure_in_scene(figure) ? record_figure(lua, top + 2) : NULL;
        keep_recorded(runtime_of(lua)->simulation->stops == stops ? figure_drawing(figure) : NULL, recorded);
    }
    lua_settop(lua, top);
}

static void forget_drawing(lua_State *lua) {
    object_assign(&scene_of(lua)->drawing, NULL);
}

static int run_listeners(lua_State *lua) {
    Simulation *simulation = runtime_of(lua)->simulation;
    uint64_t stops = simulation->stops;
    if (store_count(simulation->scene.store, &drawing_class) > (simulation->scene.drawing != NULL))
        run_figure_listeners(lua);
    bool listens = simulation->stops == stops && push_listener(lua, LISTENER);
    Drawing *drawing = listens ? record(lua, 0, canvas_size(lua), NULL, false) : NULL;
    object_assign(&simulation->scene.drawing, simulation->stops == stops ? drawing : NULL);
    object_release(drawing);
    return 0;
}

static void draw(lua_State *lua, bool after_step) {
    if (store_count(&runtime_of(lua)->store, &drawing_class) == 0) {
        if (!push_listener(lua, LISTENER)) return;
        lua_pop(lua, 1);
    }
    lua_pushcfunction(lua, raise_keep_traceback);
    lua_pushcfunction(lua, run_listeners);
    recordings_of(lua)->is_due = false;
    recordings_of(lua)->after_step = after_step;
    int status = lua_pcall(lua, 0, 0, -2);
    recordings_of(lua)->after_step = false;
    if (status != LUA_OK) lua_error(lua);
    lua_pop(lua, 1);
}

static void draw_after_step(lua_State *lua) {
    draw(lua, true);
}

void pincel_run_listeners(lua_State *lua) {
    draw(lua, false);
}

static void draw_stopped(lua_State *lua) {
    if (recordings_of(lua)->is_due || entrada_is_awake(runtime_of(lua))) draw(lua, false);
}

static void make_due(lua_State *lua) {
    recordings_of(lua)->is_due = true;
}

static void note_listener(lua_State *lua, __attribute__((unused)) void *self) {
    make_due(lua);
    if (push_listener(lua, LISTENER))
        lua_pop(lua, 1);
    else
        forget_drawing(lua);
}

/* A figure that has a listener has a drawing, so a step need not look among every figure's fields. */
static void note_figure_listener(lua_State *lua, void *self) {
    Figure *figure = self;
    int top = lua_gettop(lua);
    make_due(lua);
    if (push_own_listener(lua, 1))
        or_out_of_memory(lua, figure_own_drawing(figure));
    else if (figure->extras)
        object_assign(&figure->extras->drawing, NULL);
    lua_settop(lua, top);
}

static const Type pincel_type = {
    .name = "Pincel",
    .doc = "Draws at once what the like figure would, with its own fields for that figure's Transform. They "
           "start at their defaults. It serves until the function that it was given to returns.",
    .class = &brush_class,
    .is_transform_without =
        (const char *const[]){"x",        "y",         "radio",     "visible",        "plano",
                              "hud",      "paralajeX", "paralajeY", "origenParalaje", "texto",
                              "puntos",   "imagen",    "sonido",    "emisor",         "celdas",
                              "recortar", "sombras",   "duracion",  "limites",        "ordenarHijos",
                              "sobreLuz", NULL},
    .own_docs =
        (const Advice[]){
            {"anchura", "Text wraps at it, unless it is 0. With `altura` it sizes an image."},
            {"altura", "An image is drawn at `anchura` by this, if both are above 0."},
            {"relleno", "The colour of a shape, a line or text. It reads back as written."},
            {"rotacion", "Radians clockwise about the pivot."},
            {"borde", "The colour of a shape's outline, or of text's."},
            {"tinte", "A colour that multiplies an image."},
            {"escalaX", "Stretches what is drawn about the pivot."},
            {"voltearX", "Mirrors what is drawn left to right."},
            {"redondeo", "The radius of a rectangle's corners."},
            {"fuente", "The font; nil for the built-in one."},
            {"sombreador", "Shades what each call draws."},
            {0},
        },
    .methods =
        (const Function[]){
            {"Rectangulo", "x: number, y: number, anchura: number, altura: number",
             .doc = "Draws a rectangle from its top left corner. A negative size goes left, or up.",
             .call = rectangle},
            {"Circulo", "x: number, y: number, radio: number", .doc = "Draws a circle about its centre.",
             .call = circle},
            {"Linea", "x1: number, y1: number, x2: number, y2: number, ...: number",
             .doc = "Draws a line through the points, in `relleno` and `grosor`.", .call = line,
             .overload = "puntos: number[]"},
            {"Poligono", "puntos: number[]", .doc = "Draws the polygon `{x1, y1, x2, y2, ...}`.",
             .call = polygon},
            {"Texto", "texto: string|number, x: number, y: number",
             .doc = "Draws text from its top left corner. It wraps at `anchura`, if that is set.",
             .call = text},
            {"Imagen",
             "imagen: Imagen, x: number, y: number, rotacion?: number, escalaX?: number, escalaY?: number",
             .doc = "Draws an image from its top left corner, turned and scaled about the pivot. `escalaX` "
                    "alone scales both ways. In a draw listener its sprite plays.",
             .call = image},
            {"Figura", "figura: Figura",
             .doc = "Draws a figure as it is now, in the scene or not, with its children and what their draw "
                    "listeners draw. Of the Pincel's fields only `opacidad` applies.",
             .call = figure},
            {"Mundo", "x: number, y: number, zoom?: number",
             .doc =
                 "Draws the world, without `g.fondo` and the HUD, as a camera with those fields sees it. Of "
                 "the Pincel's fields only `opacidad` applies.",
             .call = world},
            {"Con", "campos: table<string, any>, dibujar: function, ...: any",
             .doc = "Sets those fields, calls `dibujar(pincel, ...)`, and then puts every field back.",
             .call = with_fields, .guesses = "with push pop save restore reset"},
            {"Limpiar", "color?: Color",
             .doc =
                 "Drops what this Pincel has drawn. A Lienzo becomes all that colour, or transparent; in a "
                 "draw listener the colour covers the canvas.",
             .call = clear},
            {0},
        },
};

const Module pincel_module = {
    .title = "Pincel",
    .types = (const Type *const[]){&pincel_type, NULL},
    .properties =
        (const Property[]){{LISTENER,
                            "Runs at the end of each step, and in place of one while paused. It draws "
                            "in the world, over its figures and under the HUD.",
                            VALUE_LISTENER, .lua_type = "fun(pincel: Pincel)", .guesses = "draw onDraw",
                            .changed = note_listener},
                           {0}},
    .figure_properties =
        (const Property[]){{LISTENER,
                            "Runs before g's. It draws just over the figure, from its (x, y), and is turned, "
                            "scaled and faded with it.",
                            VALUE_LISTENER, PROPERTY_OPTIONAL,
                            .lua_type = "fun(figura: Figura, pincel: Pincel)",
                            .changed = note_figure_listener},
                           {0}},
    .native_name = "enginejs.shared.native.drawings",
    .natives = (const luaL_Reg[]){{"keep", keep}, {"redraw", redraw}, {"count", count_calls}, {0}},
    .state_size = sizeof(Recordings),
    .on_phase = {[PHASE_STOPPED] = draw_stopped,
                 [PHASE_PAUSED] = pincel_run_listeners,
                 [PHASE_END] = draw_after_step},
    .on_stop = forget_drawing,
    .on_reload = make_due,
};
