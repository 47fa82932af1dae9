/* Transform: where a figure is and how it looks. */
#include "api/transform.h"

#include "core/check.h"
#include "core/property.h"
#include "core/raise.h"
#include "scene/extent.h"

void *transform_locate_style(void *self, bool writing) {
    return writing ? transform_own_style(self) : (void *)transform_style(self);
}

static void size_follows_radius(__attribute__((unused)) lua_State *lua, void *self) {
    Transform *transform = self;
    if (transform->radius > 0) transform->width = transform->height = transform->radius;
}

static Vector size_or_that_of_image(Transform *transform) {
    return figure_size(&(Figure){.kind = FIGURE_IMAGE, .transform = transform});
}

static void get_width(lua_State *lua, void *self) {
    Transform *transform = self;
    lua_pushnumber(lua, transform->width > 0 ? transform->width : size_or_that_of_image(transform).x);
}

static void get_height(lua_State *lua, void *self) {
    Transform *transform = self;
    lua_pushnumber(lua, transform->height > 0 ? transform->height : size_or_that_of_image(transform).y);
}

static void get_additive(lua_State *lua, void *self) {
    lua_pushboolean(lua, ((Transform *)self)->blend == BLEND_ADDITIVE);
}

/* False leaves the other modes alone, so that writing back what was read changes nothing. */
static void set_additive(void *self, Argument value) {
    Transform *transform = self;
    if (check_boolean(value))
        transform->blend = BLEND_ADDITIVE;
    else if (transform->blend == BLEND_ADDITIVE)
        transform->blend = BLEND_NORMAL;
}

/* In time most sprites of a game have flashed, and one with no style is much faster to draw. */
static void set_flash(void *self, Argument value) {
    if (is_absent(value) && !((Transform *)self)->style) return;
    property_set_stored(self, value);
    transform_drop_default_style(self);
}

/* A score is the commonest label, so numbers are welcome. */
static void set_text(void *self, Argument value) {
    if (lua_type(value.lua, value.index) == LUA_TNUMBER) lua_tostring(value.lua, value.index);
    property_set_stored(self, value);
}

static void get_points(lua_State *lua, void *self) {
    const Blob *points = transform_style(self)->points;
    if (!points) {
        lua_pushnil(lua);
        return;
    }
    int count = (int)(points->size / sizeof(double));
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count && points == transform_style(self)->points; i++) {
        lua_pushnumber(lua, ((const double *)(const void *)points->bytes)[i]);
        lua_rawseti(lua, -2, i + 1);
    }
}

const double *transform_push_points(Argument value, size_t *length) {
    lua_State *lua = value.lua;
    check_table(value);
    size_t count = *length = lua_rawlen(lua, value.index);
    if (count / 2 > POINT_LIMIT) refuse_list(value, "x, y pairs for at most %d points", POINT_LIMIT);
    double *numbers = lua_newuserdatauv(lua, count * sizeof(double), 0);
    for (size_t i = 0; i < count; i++) {
        if (lua_rawgeti(lua, value.index, (lua_Integer)i + 1) != LUA_TNUMBER)
            refuse_item(value, (lua_Integer)i + 1, "a list of numbers, {x1, y1, x2, y2, ...}");
        numbers[i] = check_number(part_of(value, -1));
        lua_pop(lua, 1);
    }
    if (count % 2) refuse_list(value, "x, y pairs");
    return numbers;
}

/* `member` is the offset of a Blob of Vectors in the Style. */
static void store_points(Transform *transform, Argument value, size_t member) {
    lua_State *lua = value.lua;
    if (is_absent(value)) {
        if (transform->style) object_assign((char *)transform->style + member, NULL);
        return;
    }
    size_t count = 0;
    const double *numbers = transform_push_points(value, &count);
    Style *style = or_out_of_memory(lua, transform_own_style(transform));
    Blob *points =
        or_out_of_memory(lua, blob_create(&runtime_of(lua)->store, numbers, count * sizeof(double)));
    object_assign((char *)style + member, points);
    object_release(points);
    lua_pop(lua, 1);
}

static void set_points(void *self, Argument value) {
    store_points(self, value, offsetof(Style, points));
}

static void get_parallax_origin(lua_State *lua, void *self) {
    Points origin = points_of(transform_style(self)->parallax_origin);
    if (origin.count == 0) {
        lua_pushnil(lua);
        return;
    }
    Vector point = *origin.items;
    lua_createtable(lua, 2, 0);
    lua_pushnumber(lua, point.x);
    lua_rawseti(lua, -2, 1);
    lua_pushnumber(lua, point.y);
    lua_rawseti(lua, -2, 2);
}

static void set_parallax_origin(void *self, Argument value) {
    if (!is_absent(value)) {
        check_table(value);
        if (lua_rawlen(value.lua, value.index) != 2) refuse(value, "a point, {x, y}");
    }
    store_points(self, value, offsetof(Style, parallax_origin));
}

#define OWN(member) .offset = offsetof(Transform, member)
#define FLAG(flag) VALUE_FLAG, OWN(flags), .bit = (flag)
#define NOT_NEGATIVE .low = 0, .high = NUMBER_LIMIT, .flags = PROPERTY_CLAMPED
#define SIDE(getter) \
    .low = 0, .high = NUMBER_LIMIT, .flags = PROPERTY_CLAMPED | PROPERTY_FILLS_ZERO, .get = (getter)

static const Property properties[] = {
    {"x", "The left edge; a circle's centre. Measured from the parent, if there is one.", VALUE_NUMBER,
     OWN(x), .guesses = "left posX"},
    {"y", "The top edge; a circle's centre. It grows downwards.", VALUE_NUMBER, OWN(y),
     .guesses = "top posY"},
    {"anchura", "The width, never below 0. At 0 it is that of the image or frame, and text does not wrap.",
     VALUE_NUMBER, OWN(width), SIDE(get_width), .guesses = "width w ancho"},
    {"altura", "The height, likewise.", VALUE_NUMBER, OWN(height), SIDE(get_height),
     .guesses = "height h alto"},
    {"radio", "A circle's radius, or a light's. Setting it above 0 also sets `anchura` and `altura`.",
     VALUE_NUMBER, OWN(radius), NOT_NEGATIVE, .guesses = "radius r", .changed = size_follows_radius},
    {"relleno", "The colour of a shape, a line, text or a light: any CSS colour. It reads back as written.",
     VALUE_COLOR, OWN(fill), .guesses = "color colour fill fillStyle setColor"},
    {"rotacion", "Radians clockwise about the pivot. Its collider follows only with `rigido.gira`.",
     VALUE_NUMBER, OWN(rotation), .guesses = "rotation angle angulo"},
    {"opacidad", "From 0, invisible, to 1; other numbers are brought into that range.", VALUE_NUMBER,
     PROPERTY_CLAMPED, OWN(opacity), 0, 1, .guesses = "opacity alpha alfa"},
    {"borde", "The outline's colour.", VALUE_COLOR, PROPERTY_OPTIONAL, STYLE(outline),
     .guesses = "border stroke outline"},
    {"grosor", "The width of the outline, or of a line.", VALUE_NUMBER, STYLE(line_width), NOT_NEGATIVE,
     .guesses = "lineWidth thickness setLineWidth"},
    {"tinte", "A colour that multiplies an image or a map.", VALUE_COLOR, STYLE(tint), .guesses = "tint"},
    {"escalaX", "Stretches the drawn figure about the pivot. Colliders keep their size.", VALUE_NUMBER,
     STYLE(scale_x), .guesses = "scaleX scale escala"},
    {"escalaY", "The same, vertically.", VALUE_NUMBER, STYLE(scale_y), .guesses = "scaleY"},
    {"pivoteX", "What the figure turns and scales about: 0 is its left edge, 1 its right.", VALUE_NUMBER,
     STYLE(pivot_x), .guesses = "pivotX pivot originX"},
    {"pivoteY", "The same, from the top edge to the bottom.", VALUE_NUMBER, STYLE(pivot_y),
     .guesses = "pivotY originY"},
    {"voltearX", "Mirrors the figure left to right, but not its children.", FLAG(TRANSFORM_FLIP_X),
     .guesses = "flipX flip"},
    {"voltearY", "Mirrors it top to bottom.", FLAG(TRANSFORM_FLIP_Y), .guesses = "flipY"},
    {"visible", "A hidden figure is neither drawn nor clicked, but still collides.", FLAG(TRANSFORM_VISIBLE),
     .guesses = "hidden oculto"},
    {"aditivo", "Short for `mezcla = \"sumar\"`.", VALUE_BOOLEAN, .guesses = "additive", .get = get_additive,
     .set = set_additive},
    {"mezcla", "How its colours meet those behind it: it covers, adds, multiplies, screens or erases.",
     VALUE_CHOICE, OWN(blend),
     .choices = (const char *const[]){"normal", "sumar", "multiplicar", "pantalla", "borrar", NULL},
     .choice_guesses = "alpha:normal add:sumar additive:sumar lighter:sumar multiply:multiplicar "
                       "screen:pantalla erase:borrar",
     .guesses = "blend blendMode setBlendMode globalCompositeOperation"},
    {"destello", "A colour that its pixels go to, as far as the colour's alpha says. They keep their alpha.",
     VALUE_COLOR, PROPERTY_OPTIONAL, STYLE(flash), .guesses = "flash", .set = set_flash},
    {"redondeo", "The radius of a rectangle's corners, and of those that `recortar` cuts.", VALUE_NUMBER,
     STYLE(corner_radius), NOT_NEGATIVE, .guesses = "cornerRadius borderRadius rounding"},
    {"recortar", "Its children are drawn and clicked only inside its rectangle.", FLAG(TRANSFORM_CLIPS),
     .guesses = "clip scissor mask overflow"},
    {"ordenarHijos", "With `g.ordenY`, its children are ordered each by itself instead of staying with it.",
     FLAG(TRANSFORM_SORTS_CHILDREN), .guesses = "ordenY ySort sortChildren"},
    {"sombras", "Whether static bodies and solid tiles block this light.", FLAG(TRANSFORM_SHADOWS),
     .guesses = "shadows shadow castShadows"},
    {"sobreLuz", "Is drawn over the rest of the world and its lighting, so `g.ambiente` does not dim it.",
     FLAG(TRANSFORM_OVER_LIGHT), .guesses = "unlit unshaded emissive iluminado sinLuz"},
    {"plano", "Higher layers are drawn on top; scene order decides within one. It adds to the parent's.",
     VALUE_SHORT, OWN(layer), .guesses = "layer z zIndex depth capa"},
    {"hud", "Ignores the camera, and is drawn over the world.", FLAG(TRANSFORM_HUD)},
    {"paralajeX", "How much of the camera's sideways motion the figure shows: below 1 it seems far away.",
     VALUE_NUMBER, STYLE(parallax_x), .guesses = "parallaxX parallax"},
    {"paralajeY", "The same, vertically.", VALUE_NUMBER, STYLE(parallax_y), .guesses = "parallaxY"},
    {"origenParalaje",
     "A point from (x, y), as `{x, y}`. When it is at the view's centre, the figure and all below it lie as "
     "they would with no parallax.",
     VALUE_CUSTOM, PROPERTY_OPTIONAL, .lua_type = "number[]", .guesses = "parallaxOrigin",
     .get = get_parallax_origin, .set = set_parallax_origin},
    {"texto", "What a `texto` figure says, in UTF-8. A number is turned into text.", VALUE_TEXT,
     PROPERTY_OPTIONAL, STYLE(text), .lua_type = "string|number", .guesses = "text", .set = set_text},
    {"tamano", "The font's size in pixels.", VALUE_NUMBER, STYLE(font_size), 0, 4096,
     .guesses = "size fontSize tamaño"},
    {"alineacion", "How lines of text are aligned.", VALUE_CHOICE, STYLE(alignment),
     .choices = (const char *const[]){"izquierda", "centro", "derecha", NULL},
     .choice_guesses = "left:izquierda right:derecha", .guesses = "align alignment"},
    {"puntos", "A line's or polygon's points from (x, y): `{x1, y1, x2, y2, ...}`. Reading gives a copy.",
     VALUE_CUSTOM, PROPERTY_OPTIONAL, .lua_type = "number[]", .guesses = "points vertices", .get = get_points,
     .set = set_points},
    {0},
};

static int create(lua_State *lua);

const Type transform_type = {
    .name = "Transform",
    .doc = "Where a figure is and how it looks.",
    .class = &transform_class,
    .construct = create,
    .properties = properties,
};

static int create(lua_State *lua) {
    construct(lua, &transform_type);
    return 1;
}

const Module transform_module = {
    .title = "Transform",
    .types = (const Type *const[]){&transform_type, NULL},
    .functions =
        (const Function[]){
            {"Transform", "campos?: TransformInit", "Transform", "Makes a Transform.", .call = create}, {0}},
};
