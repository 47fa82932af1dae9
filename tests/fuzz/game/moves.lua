-- What the fuzzer does to a game. Listeners, timers, metamethods and finalizers make moves too, inside other moves.
local classes = require "classes"
local samples = require "samples"
local values = require "values"

local attempt, keep, pick = values.attempt, values.keep, samples.pick

local moves = {}

local NESTED_MOVES, DEEPEST, CROWDED = 20, 6, 1500
local fuel, depth = 0, 0

-- Each game does without some of the API. Otherwise whatever clears the scene would always keep it small.
local banned = {}
moves.banned = banned

local function get(object, key)
  return object[key]
end

local function set(object, key, value)
  object[key] = value
end

local function some_object()
  local class = pick { "Environment", "Figura", "Transform", pick(values.CLASSES), pick(values.CLASSES) }
  local object = values.known(class)
  if not object then return g, "Environment" end
  return object, class
end

local function some_property()
  local object, class = some_object()
  return object, pick(classes[class].properties) or { name = "extra", type = "any" }, class
end

local function read_property()
  local object, slot = some_property()
  keep(attempt("read", get, object, slot.name))
end

local function write_property()
  local object, slot, class = some_property()
  if banned[slot.name] or slot.read_only and math.random(10) > 1 then return end
  attempt("write", set, object, slot.name, values.for_slot(slot, class))
end

local function use_odd_key()
  local object, key = some_object(), pick { "vida", "amigo", 1, samples.odd(), n = 4 }
  attempt("write", set, object, key, pick { values.any_object(), { values.any_object() }, samples.odd(), n = 4 })
  attempt("read", get, object, key)
  attempt("tostring", tostring, object)
  attempt("pairs", function() for _ in pairs(object) do values.react() end end)
end

-- These do as they are told: end the run, or take as many steps as they are given.
local SPARED = { Salir = true, Avanzar = true }

local function call_function()
  local signature = pick(classes.Environment.functions)
  if SPARED[signature.name] or banned[signature.name] then return end
  keep(attempt(signature.name, g[signature.name], values.arguments(signature)))
end

local function call_method()
  local object, class = some_object()
  local methods = classes[class].functions
  if object == g or #methods == 0 then return end
  local signature = pick(methods)
  local self = math.random(values.rarity) == 1 and values.any_object() or object
  keep(attempt(signature.name, object[signature.name], self, values.arguments(signature)))
end

-- What each kind of figure needs in order to show.
local PARTS = { imagen = "imagen", texto = "texto", linea = "puntos", poligono = "puntos", particulas = "emisor",
  mapa = "celdas", circulo = "radio", cuadrado = "sonido" }

local function slot_of(class, name)
  for _, slot in ipairs(classes[class].properties) do
    if slot.name == name then return slot end
  end
end

local function add_figure()
  local figure = values.construct("Figura")
  if not figure then return end
  for _, name in ipairs { "x", "y", "anchura", "altura", PARTS[figure.tipo] } do
    attempt("write", set, figure.transform, name, values.for_slot(slot_of("Transform", name), "Transform"))
  end
  if math.random(3) > 1 then attempt("write", set, figure, "rigido", values.construct("Rigido")) end
  attempt("AgregarFigura", g.AgregarFigura, figure)
end

local function add_crowd()
  local model = values.known("Figura")
  for _ = 1, #g.figuras < CROWDED and model and pick { 5, 20, 20, 100, 100, CROWDED } or 0 do
    local copy = attempt("Copy", g.Copy, model)
    if not copy then return end
    copy.transform.x, copy.transform.y = samples.number("x"), samples.number("y")
    attempt("AgregarFigura", g.AgregarFigura, copy)
  end
end

local function explore_figure()
  local figure = keep(#g.figuras > 0 and g.figuras[math.random(#g.figuras)] or nil)
  if figure then keep(figure.transform, figure.rigido, figure.transform.celdas, figure.transform.emisor) end
end

local LIST_USES = {
  function(list) table.insert(list, math.random(#list + 1), values.known("Figura")) end,
  function(list) table.remove(list, math.random(#list + 1)) end,
  function(list) list[math.random(0, #list + 2)] = math.random(3) > 1 and values.known("Figura") or nil end,
  function(list) table.sort(list, function(a, b) return values.react() or a.transform.y < b.transform.y end) end,
  function(list) for _, figure in ipairs(list) do values.react(figure) end end,
  function(list) for _, figure in pairs(list) do values.react(figure) end end,
  function(list) for index = #list, 1, -1 do values.react(list[index]) end end,
  function(list) table.move(list, 1, math.random(0, #list), math.random(#list + 1)) end,
}

local function use_scene_list()
  attempt("figuras", pick(LIST_USES), g.figuras)
end

local function start_tween()
  local object, class = some_object()
  local goals = {}
  for _ = 1, 3 do
    local slot = pick(classes[class].properties)
    if slot and not slot.read_only and slot.type == "number" then goals[slot.name] = values.for_slot(slot, class) end
  end
  if class == "Transform" then goals.relleno = samples.string("relleno") end
  local options = { curva = samples.string("curva"), veces = samples.integer(), vaiven = true,
    finListener = values.react }
  keep(attempt("Interpolar", g.Interpolar, object, samples.number(), goals, pick { options, values.react, n = 3 }))
end

-- A heap of bodies is slow to step under the sanitizers, so it gets a few steps and then goes.
local function advance()
  local is_crowded = #g.figuras > CROWDED // 4
  attempt("Avanzar", g.Avanzar, is_crowded and 1 or pick { 1, 1, 2, 5, 20 })
  if is_crowded and math.random(4) == 1 then
    attempt("write", set, g, "figuras", table.move(g.figuras, 1, CROWDED // 10, 1, {}))
  end
end

local function start_or_stop()
  local name = pick { "Animar", "Animar", "DetenerAnimacion" }
  if not banned[name] then attempt(name, g[name]) end
  if math.random(2) == 1 then g.pausa = false end
end

local function wait()
  attempt("Esperar", g.Esperar, pick { samples.number(), values.known("Temporizador"), values.react, n = 4 })
end

local function collect()
  if math.random(20) == 1 then values.forget() end
  collectgarbage(pick { "step", "step", "step", "collect" })
end

local function leave_finalizer()
  local held = values.any_object()
  setmetatable({}, { __gc = function() pcall(values.react, held) end })
end

local coroutines = {}

local function resume_coroutine()
  local index = math.random(3)
  if not coroutines[index] or coroutine.status(coroutines[index]) == "dead" then
    coroutines[index] = coroutine.create(function()
      local _ <close> = setmetatable({}, { __close = function() values.react() end })
      for _ = 1, 5 do coroutine.yield(moves.make()) end
    end)
  end
  pcall(math.random(8) == 1 and coroutine.close or coroutine.resume, coroutines[index])
end

local deck = {}

function moves.add(weight, move)
  for _ = 1, weight do deck[#deck + 1] = move end
end

for _, entry in ipairs {
  { 24, write_property }, { 8, read_property }, { 24, call_function }, { 8, call_method }, { 8, add_figure },
  { 4, explore_figure }, { 2, use_odd_key }, { 2, use_scene_list }, { 2, start_tween }, { 6, advance },
  { 2, start_or_stop }, { 1, wait }, { 1, collect }, { 2, leave_finalizer }, { 1, resume_coroutine },
  { 1, add_crowd },
} do moves.add(table.unpack(entry)) end

function moves.make()
  pick(deck)()
end

local REACTIONS = {
  function(subject) attempt("QuitarFigura", g.QuitarFigura, subject) end,
  function(subject) attempt("write", set, subject or g, "rigido", nil) end,
  function() return banned.error or error(pick { "a script's own error", {}, n = 3 }) end,
  function() attempt("yield", coroutine.yield) end,
  function() return banned.CambiarEscena or attempt("CambiarEscena", g.CambiarEscena, samples.string()) end,
  start_or_stop, add_figure, wait, collect,
}

function values.react(...)
  if fuel <= 0 or depth >= DEEPEST then return 0.5 end
  fuel, depth = fuel - 1, depth + 1
  local _ <close> = setmetatable({}, { __close = function() depth = math.max(depth - 1, 0) end })
  keep(...)
  if math.random(4) == 1 then pick(REACTIONS)((...)) else moves.make() end
  if math.random(values.rarity) == 1 then return samples.odd() end
  return pick { 0.5, 0.5, 0.5, false }
end

-- Makes some moves, which the seed and the moves before them decide. Callbacks do nothing outside this.
function moves.play(seed, count)
  math.randomseed(seed)
  for _ = 1, count do
    fuel, depth = NESTED_MOVES, 0
    moves.make()
  end
  fuel = 0
  return values.any_object()
end

-- A game's seed decides how wild its values are, what it does without, and how often memory is collected.
function moves.begin(seed)
  math.randomseed(seed)
  values.rarity = pick { 6, 15, 40, 200 }
  local share = pick { 0, 0.3, 0.6, 0.8 }
  for _, class in ipairs(values.CLASSES) do
    for _, members in ipairs { classes[class].properties, classes[class].functions, { { name = "error" } } } do
      for _, member in ipairs(members) do banned[member.name] = math.random() < share end
    end
  end
  if math.random(3) == 1 then collectgarbage("generational") else collectgarbage("incremental", pick { 105, 200 }) end
end

-- Prints how many calls `run` makes.
function moves.count(run, ...)
  local before = values.calls
  run(...)
  print("calls " .. values.calls - before)
end

return moves
