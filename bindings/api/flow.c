/* Timers, routines and tweens, as scripts see them. */
#include "api/timers.h"
#include "api/tween.h"
#include "api/tweens.h"
#include "core/runtime.h"

/* Tweens go first, so that a routine that waits for one goes on in the step in which it ends. */
static void advance_tasks(lua_State *lua, bool paused) {
    uint64_t stops = runtime_of(lua)->simulation->stops;
    tweens_advance(lua, paused);
    if (runtime_of(lua)->simulation->stops == stops) timers_advance(lua, paused);
}

static void advance(lua_State *lua) {
    advance_tasks(lua, false);
}

static void advance_paused(lua_State *lua) {
    advance_tasks(lua, true);
}

static void refresh(lua_State *lua) {
    tweens_refresh(lua);
    timers_refresh(lua);
}

static const Property task_properties[] = {
    {"activo", "False once it has ended or been cancelled.", VALUE_CUSTOM, PROPERTY_READ_ONLY,
     .lua_type = "boolean"},
    {"restante", "Simulated seconds until it is next due, or ends.", VALUE_CUSTOM, PROPERTY_READ_ONLY,
     .lua_type = "number"},
    {"enPausa", "If true, it also runs while `g.pausa` is.", VALUE_CUSTOM, .lua_type = "boolean"},
    {0},
};

static const Function task_methods[] = {
    {"Cancelar", "", .doc = "Ends it where it is. Does nothing if it has ended."},
    {0},
};

static const Type temporizador_type = {
    .name = "Temporizador",
    .doc = "A timer or a routine.",
    .properties = task_properties,
    .methods = task_methods,
};

static const Type interpolacion_type = {
    .name = "Interpolacion",
    .doc = "A tween.",
    .properties = task_properties,
    .methods = task_methods,
};

const Module flow_module = {
    .title = "Timers and tweens",
    .types = (const Type *const[]){&temporizador_type, &interpolacion_type, NULL},
    .functions =
        (const Function[]){
            {"Despues", "segundos: number, accion: fun(temporizador: Temporizador)", "Temporizador",
             "Calls `accion` once, after that much simulated time.", timers_after},
            {"Cada", "segundos: number, accion: fun(temporizador: Temporizador)", "Temporizador",
             "Calls `accion` at that interval, without drift, until it is cancelled. At 0, once a step.",
             timers_every},
            {"Rutina", "accion: function, ...: any", "Temporizador",
             "Runs `accion(...)` as a coroutine that may call `Esperar`. It begins when timers next run.",
             .script = "enginejs.game.timers"},
            {"Esperar", "espera?: number|Temporizador|Interpolacion|Precarga|function",
             .doc = "In a routine: waits for that many seconds, for a timer, routine or tween to end, for a "
                    "function to return true, or else for one step.",
             .script = "enginejs.game.timers"},
            {"Interpolar",
             "objetivo: table|userdata, segundos: number, valores: table<string|number, number|Color|table>, "
             "opciones?: string|function|{curva: string|function|nil, retraso: number?, veces: number?, "
             "vaiven: boolean?, enPausa: boolean?, finListener: function?}",
             "Interpolacion",
             "Moves numbers and colours of a component or a table, and a component's lists of numbers, to "
             "`valores`. `opciones` may be just a "
             "curve, such as `\"outQuad\"`. It takes its fields over from earlier tweens.",
             tweens_start},
            {0},
        },
    .on_phase = {[PHASE_TIMERS] = advance, [PHASE_PAUSED] = advance_paused},
    .on_stop = refresh,
    .on_reload = refresh,
    .native_name = "enginejs.game.native.tweening",
    .natives = tween_natives,
};
