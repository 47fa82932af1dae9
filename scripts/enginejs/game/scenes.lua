-- Scenes: named builders, of which one at a time has its figures, timers and listeners in the game.
local check = require "enginejs.game.flow.check"
local fields = require "enginejs.game.fields"
local native = require "enginejs.native"
local program = require "enginejs.game.program"
local state = require "enginejs.game.state"
local task = require "enginejs.game.flow.task"

---@class SceneVisit
---@field name string
---@field arguments table
---@field listeners? table<string, function> g's, as the builder left them.

---What a change of scene goes back to is noted once, when the top level has ended.
---@class Stage
---@field builders table<string, function>
---@field kept? Figura[]
---@field listeners? table<string, function>
---@field camera? table<string, any>
---@field current? SceneVisit
---@field opening? SceneVisit The change that the top level asks for.

---@class Backstage
---@field next? SceneVisit A change that waits for the end of the step, of a builder or of the top level.
---@field building? boolean
---@field opening? SceneVisit The stage's, before the last reload.
---@field shown? SceneVisit Whose listeners g has. DetenerAnimacion does not restore those.
---@field listeners? table<string, function> The stage's, also once DetenerAnimacion has gone back before them.

local scenes = {}

local CAMERA_FIELDS = { "zoom", "limites", "seguir", "suavizado", "x", "y" }
local CHAIN_LIMIT = 100

---@type fun(stage: Stage): Backstage
local backstage_of = task.cache(function() return {} end)

---@return Stage
local function stage_now()
  state.stage = state.stage or { builders = {} }
  return state.stage
end

---@return table<string, function>
local function copy_listeners()
  local copy = {}
  fields.refill(copy, native.listeners)
  return copy
end

---@param visit SceneVisit?
---@return SceneVisit?
local function copy_visit(visit)
  return visit and { name = visit.name, arguments = table.pack(table.unpack(visit.arguments, 1, visit.arguments.n)) }
end

---Notes what the top level has made, unless that has been done.
function scenes.settle()
  local stage = stage_now()
  if stage.kept then return end
  stage.kept, stage.listeners, stage.camera = {}, copy_listeners(), {}
  for index, figure in ipairs(g.figuras) do stage.kept[index] = figure end
  for _, name in ipairs(CAMERA_FIELDS) do stage.camera[name] = g.camara[name] end
  local backstage = backstage_of(stage)
  stage.opening, backstage.opening = copy_visit(backstage.next), copy_visit(backstage.next)
end

---An edit of the scene that the game opens with, or of its arguments, goes there at once.
function scenes.follow_edit()
  local opening = state.stage and state.stage.opening
  if not (opening and opening.name) then return end -- A merge empties it when the edit removes that change of scene.
  local backstage = backstage_of(state.stage)
  local was = backstage.opening or { arguments = table.pack() }
  local is_same = was.name == opening.name
  for index = 1, math.max(was.arguments.n, opening.arguments.n) do
    local argument = opening.arguments[index]
    is_same = is_same and (type(argument) == "function" or rawequal(was.arguments[index], argument))
  end
  backstage.opening = copy_visit(opening)
  if not is_same then backstage.next = copy_visit(opening) end
end

---@param stage Stage
local function remove_figures(stage)
  local kept, is_kept = {}, {}
  for _, figure in ipairs(stage.kept) do
    if not is_kept[figure] then kept[#kept + 1], is_kept[figure] = figure, true end
  end
  fields.refill(stage.kept, kept)
  for _, figure in ipairs(g.figuras) do
    if not is_kept[figure] then g.QuitarFigura(figure) end
  end
end

---@param stage Stage
local function clear(stage)
  for _, list in ipairs { state.timers or {}, state.tweens or {} } do
    for _, item in ipairs(list) do
      if item.of_scene then item:Cancelar() end
    end
  end
  remove_figures(stage)
  fields.refill(native.listeners, stage.listeners)
  for _, name in ipairs(CAMERA_FIELDS) do g.camara[name] = stage.camera[name] end
  if stage.current then g.pausa = false end
end

---Runs the current scene's builder, as it now is.
function scenes.rebuild()
  local visit = stage_now().current
  local builder = visit and state.stage.builders[visit.name]
  if not visit or not builder then return end
  builder(table.unpack(visit.arguments, 1, visit.arguments.n))
  visit.listeners = copy_listeners()
end

---@param stage Stage
---@param visit SceneVisit
local function enter(stage, visit)
  local backstage = backstage_of(stage)
  local _ <close> = setmetatable({}, { __close = function() backstage.building = false end })
  backstage.building = true
  scenes.settle()
  clear(stage)
  stage.current, backstage.shown, backstage.listeners = visit, visit, stage.listeners
  program.run_builder(visit.name, scenes.rebuild)
end

---Makes the change that is waiting, if any.
function scenes.advance()
  local stage = state.stage
  local backstage = backstage_of(stage)
  for _ = 1, CHAIN_LIMIT do
    local visit = backstage.next
    if not visit or backstage.building then return end
    backstage.next = nil
    enter(stage, visit)
  end
  backstage.next = nil
  native.fail(("scene '%s' and others keep changing to one another as they are built"):format(stage.current.name))
end

---DetenerAnimacion has restored the state, and with it perhaps an earlier scene.
function scenes.rewind()
  local stage = state.stage
  local backstage = backstage_of(stage)
  backstage.next = nil
  if backstage.shown == stage.current then return end
  backstage.shown = stage.current
  fields.refill(native.listeners, stage.current and stage.current.listeners or backstage.listeners or {})
end

---@param name string
---@param builder function
function scenes.Escena(name, builder)
  stage_now().builders[check.type("g.Escena: nombre", name, "string")] = check.callable("g.Escena: construir", builder)
end

---@param name string
function scenes.CambiarEscena(name, ...)
  local stage = stage_now()
  if not stage.builders[check.type("g.CambiarEscena: nombre", name, "string")] then
    check.refuse("g.CambiarEscena: nombre", "a name given to g.Escena", name, check.names_in(stage.builders))
  end
  backstage_of(stage).next = { name = name, arguments = table.pack(...) }
  if not native.stepping() then program.after_top_level(scenes.advance) end
end

---@param item any
function scenes.Conservar(item)
  if task.is_task(item) then
    item.of_scene = false
  elseif native.type_of(item) ~= "Figura" then
    check.refuse("g.Conservar: cosa", "a Figura, a timer or a tween", item)
  elseif stage_now().kept then
    table.insert(state.stage.kept, item)
    for _, child in ipairs(item.hijos) do scenes.Conservar(child) end
  end
end

return scenes
