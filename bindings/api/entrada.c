/* Input. The work is done in scripts/enginejs/game/input, which a game loads only once it has any. */
#include "api/entrada.h"

#include "api/figura.h"
#include "core/handle.h"
#include "core/scripts.h"
#include "platform/input.h"
#include "render/compose/pick.h"

extern const Module entrada_module;

/* The `uses` flags only spare work, so it does no harm that nothing clears them. */
typedef struct InputState {
    bool awake; /* The next turn has input to deal with. */
    bool uses_hover, uses_gamepads;
    bool hides_pointer; /* A copy of what enginejs.game.state has, for the host to read each frame. */
    FigureArray hits;
} InputState;

static InputState *state_of(lua_State *lua) {
    return module_state(runtime_of(lua), &entrada_module);
}

bool entrada_uses_gamepads(const Runtime *runtime) {
    return ((const InputState *)module_state(runtime, &entrada_module))->uses_gamepads;
}

bool entrada_hides_pointer(const Runtime *runtime) {
    return ((const InputState *)module_state(runtime, &entrada_module))->hides_pointer;
}

bool entrada_is_awake(const Runtime *runtime) {
    return ((const InputState *)module_state(runtime, &entrada_module))->awake;
}

static void deliver(lua_State *lua) {
    InputState *state = state_of(lua);
    if (!state->awake || runtime_is_dry_run(runtime_of(lua))) return;
    lua_pushboolean(lua, state->uses_hover);
    script_call(lua, "enginejs.game.input.events", "deliver", 1, 1);
    state->awake = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
}

static void use_hover(lua_State *lua, __attribute__((unused)) void *self) {
    state_of(lua)->uses_hover = state_of(lua)->awake = true;
}

static void use_gamepads(lua_State *lua, __attribute__((unused)) void *self) {
    state_of(lua)->uses_gamepads = true;
}

static void get_pointer(lua_State *lua, __attribute__((unused)) void *self) {
    script_require(lua, "enginejs.game.input.pointer");
    lua_getfield(lua, -1, "view");
    lua_replace(lua, -2);
}

static void get_gamepads(lua_State *lua, void *self) {
    use_gamepads(lua, self);
    script_call(lua, "enginejs.game.input.gamepads", "connected", 0, 1);
}

static int wake_input(lua_State *lua) {
    state_of(lua)->awake = true;
    return 0;
}

static int count_turns(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)runtime_of(lua)->live->turns);
    return 1;
}

static int hide_pointer(lua_State *lua) {
    if (!runtime_is_dry_run(runtime_of(lua))) state_of(lua)->hides_pointer = lua_toboolean(lua, 1);
    return 0;
}

static void follow_edit(lua_State *lua) {
    script_call(lua, "enginejs.game.input.pointer", "apply_visibility", 0, 0);
}

static int want_gamepads(lua_State *lua) {
    use_gamepads(lua, NULL);
    return 0;
}

/* Figures in the scene are pinned, so nothing is allocated, and no finalizer runs, between hit and push. */
static int pick(lua_State *lua) {
    Vector point = {luaL_checknumber(lua, 1), luaL_checknumber(lua, 2)};
    FigureArray *hits = &state_of(lua)->hits;
    lua_newtable(lua);
    pick_figures(scene_of(lua), point, hits);
    for (size_t i = 0; i < hits->count; i++) {
        handle_push(lua, hits->items[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int is_in_scene(lua_State *lua) {
    const Figure *figure = handle_test(lua, 1, &figura_type);
    lua_pushboolean(lua, figure && figure_in_scene(figure));
    return 1;
}

static void get_fingers(lua_State *lua, __attribute__((unused)) void *self) {
    script_call(lua, "enginejs.game.input.fingers", "down", 0, 1);
}

static int rumble(lua_State *lua) {
    input_rumble((int)luaL_checkinteger(lua, 1), luaL_checknumber(lua, 2), luaL_checknumber(lua, 3));
    return 0;
}

static int gamepad_controls(lua_State *lua) {
    lua_newtable(lua);
    for (int i = 0; i < GAMEPAD_CONTROL_COUNT; i++) {
        lua_pushstring(lua, gamepad_control_names[i]);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_pushinteger(lua, GAMEPAD_LIMIT);
    return 2;
}

static void open_input(lua_State *lua) {
    state_of(lua)->hits.heap = &runtime_of(lua)->store.heap;
}

#define FIELD(type) VALUE_CUSTOM, PROPERTY_READ_ONLY, .lua_type = type

static const Type puntero_type = {
    .name = "Puntero",
    .doc =
        "The mouse, or the first finger. Its buttons are inputs like any key: `g.Pulsado(\"mouse left\")`.",
    .properties =
        (const Property[]){
            {"x", "Where it points in the world.", FIELD("number")},
            {"y", "The same, vertically.", FIELD("number")},
            {"lienzoX", "Where it points on the canvas, whatever the camera shows.", FIELD("number")},
            {"lienzoY", "The same, vertically.", FIELD("number")},
            {"ruedaX", "Notches that the wheel turned to the right in this step.", FIELD("number")},
            {"ruedaY", "Notches that it turned away from the player.", FIELD("number")},
            {"dentro", "Whether it is over the canvas.", FIELD("boolean")},
            {"figura", "The topmost figure under it.", FIELD("Figura?")},
            {"visible", "Whether the system draws its cursor over the window.", VALUE_CUSTOM,
             .lua_type = "boolean"},
            {0},
        },
};

static const Type toque_type = {
    .name = "Toque",
    .doc = "A finger on the screen, as it is in this step.",
    .properties =
        (const Property[]){
            {"id", "The lowest number from 1 that was free when it landed.", FIELD("integer")},
            {"x", "Where it is in the world.", FIELD("number")},
            {"y", "The same, vertically.", FIELD("number")},
            {"lienzoX", "Where it is on the canvas.", FIELD("number")},
            {"lienzoY", "The same, vertically.", FIELD("number")},
            {0},
        },
};

#define LISTENER(type) VALUE_LISTENER, .lua_type = "fun" type
#define CLICK LISTENER("(figura: Figura, x: number, y: number, boton: integer): boolean?")
#define HOVER LISTENER("(figura: Figura, dentro: boolean)"), .changed = use_hover
#define DRAG LISTENER("(figura: Figura, x: number, y: number, dx: number, dy: number)")
#define DROP LISTENER("(figura: Figura, x: number, y: number)")

static const Property properties[] = {
    {"puntero", "The pointer.", FIELD("Puntero"), .guesses = "mouse pointer raton", .get = get_pointer},
    {"mandos", "The numbers of the connected gamepads, in order.", FIELD("integer[]"),
     .guesses = "gamepads joysticks", .get = get_gamepads},
    {"toques", "The fingers that are down, oldest first. A tap shorter than a step counts for that step.",
     FIELD("Toque[]"), .guesses = "touches fingers dedos", .get = get_fingers},
    {"keyListener",
     "Runs when a key goes down or up, but not as it repeats. `posicion` is such as `\"pos:w\"`.",
     LISTENER("(tecla: string, pulsada: boolean, posicion: string)"), .guesses = "keypressed onKey"},
    {"repeatListener", "Runs each time a held key repeats, as Backspace does in a text field.",
     LISTENER("(tecla: string, posicion: string)")},
    {"captureListener",
     "While it is set, each key or button that goes down is given to it and to nothing else, by a name for "
     "`g.Accion`. `mando` is the number of a gamepad.",
     LISTENER("(entrada: string, mando: integer?)"), .changed = use_gamepads},
    {"actionListener", "Runs when an action begins or ends.", LISTENER("(accion: string, pulsada: boolean)")},
    {"clickListener",
     "Runs for each figure under a press of the pointer, topmost first; return `true` to stop there. "
     "`boton` is 1 for the left, 2 the middle and 3 the right.",
     CLICK, .guesses = "onClick"},
    {"pointerListener", "Runs when a button of the pointer goes down or up, over a figure or not.",
     LISTENER("(x: number, y: number, boton: integer, pulsado: boolean)"),
     .guesses = "mousepressed mouseListener"},
    {"touchListener", "Runs when a finger lands or lifts.", LISTENER("(toque: Toque, pulsado: boolean)"),
     .guesses = "touchpressed onTouch"},
    {"wheelListener", "Runs when the wheel turns.", LISTENER("(dx: number, dy: number)")},
    {"hoverListener", "Runs when the pointer comes over a figure or leaves it, whichever of them moved.",
     HOVER},
    {"dragListener", "Runs as the pointer moves with its left button down, for the figure that it took.",
     DRAG},
    {"dropListener", "Runs when a dragged figure is let go.", DROP},
    {"gamepadListener", "Runs when a gamepad's control, such as `\"a\"`, goes down or up.",
     LISTENER("(mando: integer, control: string, pulsado: boolean)"), .changed = use_gamepads},
    {"connectListener", "Runs when a gamepad is found or unplugged.",
     LISTENER("(mando: integer, conectado: boolean)"), .changed = use_gamepads},
    {"resizeListener", "Runs when the canvas has taken the window's new size, after `InitCanvas`.",
     LISTENER("(anchura: integer, altura: integer)")},
    {"focusListener", "Runs when the window gains or loses the keyboard.", LISTENER("(enfocada: boolean)")},
    {"closeListener",
     "The last chance to save. Runs when the player closes the window; in a browser, each time that the page "
     "is hidden or left.",
     LISTENER("()"), .guesses = "quit quitListener exitListener onClose"},
    {0},
};

static const char controls[] = "enginejs.game.input.controls";

const Module entrada_module = {
    .title = "Input",
    .types = (const Type *const[]){&puntero_type, &toque_type, NULL},
    .properties = properties,
    .figure_properties =
        (const Property[]){
            {"clickListener", "As `g.clickListener`, for this figure alone, and before it.", CLICK},
            {"hoverListener", "As `g.hoverListener`, for this figure alone.", HOVER},
            {"dragListener",
             "As `g.dragListener`. The figure is taken even from under others that have none.", DRAG},
            {"dropListener", "As `g.dropListener`, for this figure alone.", DROP},
            {0},
        },
    .functions =
        (const Function[]){
            {"Pulsado", "nombre: string", "boolean",
             "Whether a key, button or action is down. A tap shorter than a step counts for that step.",
             .script = controls},
            {"RecienPulsado", "nombre: string", "boolean", "Whether it went down in this step.",
             .script = controls},
            {"RecienSoltado", "nombre: string", "boolean", "Whether it went up in this step.",
             .script = controls},
            {"Repetido", "nombre: string, intervalo?: number, espera?: number", "boolean",
             "Whether it went down in this step, or repeats: a key as the system has it, and a gamepad's "
             "control as in menus. With `intervalo`, any input repeats that often once it has been held for "
             "`espera` seconds (`intervalo`).",
             .script = controls},
            {"Eje", "negativo: string?, positivo: string", "number",
             "From -1 to 1: how far the second input or action is pressed, less the first. Sticks and "
             "triggers give the values between.",
             .script = controls},
            {"Accion", "nombre: string, entradas?: string[]", "string[]",
             "Binds an action to keys and buttons, in place of those that it had. Returns the ones it has.",
             .script = controls},
            {"Vibrar", "mando: integer, fuerza: number, segundos: number",
             .doc = "Shakes a gamepad, with a strength from 0 to 1, in place of any shaking under way. A "
                    "replay or a rewind does not.",
             .script = "enginejs.game.input.gamepads"},
            {"DetectarClick", "bindear?: boolean",
             .doc = "With `false`, no `clickListener` runs until it is called again. Clicks are detected "
                    "from the start.",
             .script = "enginejs.game.input.pointer"},
            {0},
        },
    .state_size = sizeof(InputState),
    .open = open_input,
    .on_reload = follow_edit,
    .on_phase = {[PHASE_INPUT] = deliver},
    .native_name = "enginejs.game.native.devices",
    .natives = (const luaL_Reg[]){{"wake_input", wake_input},
                                  {"turns", count_turns},
                                  {"want_gamepads", want_gamepads},
                                  {"hide_pointer", hide_pointer},
                                  {"pick", pick},
                                  {"is_in_scene", is_in_scene},
                                  {"rumble", rumble},
                                  {"gamepad_controls", gamepad_controls},
                                  {0}},
};
