/* Emisor: what a `particulas` figure gives off. */
#include "api/sprite.h"
#include "api/transform.h"
#include "core/check.h"
#include "core/property.h"
#include "core/raise.h"
#include "scene/emitter.h"

static const Type emisor_type;

static void get_count(lua_State *lua, void *self) {
    lua_pushinteger(lua, (lua_Integer)((Emitter *)self)->count);
}

static Emitter *edited_emitter(lua_State *lua) {
    Emitter *emitter = check_object(argument(lua, 1), &emisor_type);
    store_note_edit(&runtime_of(lua)->store, emitter);
    return emitter;
}

static int emit(lua_State *lua) {
    Emitter *emitter = edited_emitter(lua);
    int count = (int)check_integer(argument(lua, 2), 0, PARTICLE_LIMIT);
    if (is_absent(argument(lua, 3)) && is_absent(argument(lua, 4))) {
        emitter->burst = (int32_t)lesser(emitter->burst + count, PARTICLE_LIMIT);
        return 0;
    }
    double place[2];
    check_numbers(lua, 3, 2, place);
    if (!emitter_burst_at(emitter, (Vector){place[0], place[1]}, count)) raise_error(lua, "out of memory");
    return 0;
}

static int clear(lua_State *lua) {
    Emitter *emitter = edited_emitter(lua);
    emitter->burst = 0;
    emitter_clear(emitter);
    return 0;
}

#define OWN(member) .offset = offsetof(Emitter, member)
#define AMOUNT(member) VALUE_NUMBER, OWN(member), .low = 0, .high = NUMBER_LIMIT

static const Property properties[] = {
    {"tasa", "Particles a second.", AMOUNT(rate), .guesses = "rate"},
    {"activo", "While false, `tasa` gives nothing.", VALUE_BOOLEAN, OWN(active), .guesses = "active enabled"},
    {"rafaga", "Particles to give off together at the end of this step or the next. It then returns to 0.",
     VALUE_INTEGER, OWN(burst), 0, PARTICLE_LIMIT, .guesses = "burst"},
    {"vida", "Seconds that a particle lives.", AMOUNT(life), .guesses = "life lifetime duracion"},
    {"variacionVida", "Each life is up to this many seconds longer or shorter.", AMOUNT(life_spread)},
    {"velocidad", "Pixels a second at birth.", VALUE_NUMBER, OWN(speed), .guesses = "speed velocity"},
    {"variacionVelocidad", "Each speed is up to this much faster or slower.", AMOUNT(speed_spread)},
    {"angulo", "The direction, in radians clockwise from the right. It turns with the figure.", VALUE_NUMBER,
     OWN(angle), .guesses = "angle direction direccion"},
    {"dispersion", "The width of the cone around `angulo`, in radians.", AMOUNT(arc),
     .guesses = "spread arc"},
    {"gravedad", "Downward acceleration in px/s².", VALUE_NUMBER, OWN(gravity_y),
     .guesses = "gravity gravedadY"},
    {"viento", "Acceleration to the right in px/s².", VALUE_NUMBER, OWN(gravity_x),
     .guesses = "wind gravedadX"},
    {"friccion", "Slows particles: at 1, they keep 37% of their speed after a second.", AMOUNT(drag),
     .guesses = "drag damping friction"},
    {"tamano", "A particle's width at birth. An image keeps its proportions.", AMOUNT(size),
     .guesses = "size radio tamaño"},
    {"escalaFinal", "Its size at death, as a multiple of `tamano`.", AMOUNT(end_scale),
     .guesses = "tamanoFinal"},
    {"colorFinal", "Its colour at death. At birth it has the transform's `relleno`, or an image's `tinte`.",
     VALUE_COLOR, PROPERTY_OPTIONAL, OWN(end_color), .guesses = "endColor"},
    {"opacidadFinal", "Its opacity at death.", VALUE_NUMBER, OWN(end_opacity), 0, 1, .guesses = "alpha fade"},
    {"giro", "Radians a second that each particle spins, either way, from a random angle.", AMOUNT(spin),
     .guesses = "spin rotacion"},
    {"forma", "The shape of particles that have no image.", VALUE_CHOICE, OWN(shape),
     .choices = (const char *const[]){"circulo", "cuadrado", NULL}, .choice_guesses = "square:cuadrado",
     .guesses = "shape tipo"},
    {"semilla", "Emitters with the same seed give the same pattern. At 0 it varies with time and place.",
     VALUE_INTEGER, OWN(seed), .guesses = "seed"},
    {"cantidad", "How many particles are alive.", VALUE_CUSTOM, PROPERTY_READ_ONLY, .lua_type = "integer",
     .guesses = "count", .get = get_count},
    {0},
};

static int create(lua_State *lua);

static const Type emisor_type = {
    .name = "Emisor",
    .doc =
        "Particles that start anywhere in their figure's `anchura` by `altura`, and then live in the world.",
    .class = &emitter_class,
    .construct = create,
    .properties = properties,
    .methods = (const Function[]){{"Emitir", "cantidad: integer, x?: number, y?: number", NULL,
                                   "Adds to `rafaga`. With a point of the world, it is a burst of its own, "
                                   "as if the figure were there.",
                                   .call = emit, .guesses = "emit"},
                                  {"Limpiar", "", NULL, "Removes every particle.", .call = clear},
                                  {0}},
};

static int create(lua_State *lua) {
    construct(lua, &emisor_type);
    return 1;
}

static void announce(lua_State *lua) {
    announce_ended(lua, FIGURE_PARTICLES, "emisorListener");
}

static const Property listener[] = {
    {"emisorListener", "Called when a figure's last particle has died and its emitter is giving no more.",
     VALUE_LISTENER, .lua_type = "fun(figura: Figura)"},
    {0},
};

const Module emisor_module = {
    .title = "Particles",
    .types = (const Type *const[]){&emisor_type, NULL},
    .functions =
        (const Function[]){{"Emisor", "campos?: EmisorInit", "Emisor", "Makes an Emisor.", .call = create},
                           {0}},
    .properties = listener,
    .figure_properties = listener,
    .transform_properties =
        (const Property[]){{"emisor", "What a `particulas` figure gives off.", VALUE_OBJECT,
                            PROPERTY_OPTIONAL, STYLE(emitter), .type = &emisor_type,
                            .guesses = "emitter particles particulas"},
                           {0}},
    .on_phase[PHASE_END] = announce,
};
