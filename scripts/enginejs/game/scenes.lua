-- Scenes: named builders, of which one at a time has its figures, timers and listeners in the game.
local check = require "enginejs.game.flow.check"
local errors = require "enginejs.shared.native.errors"
local fields = require "enginejs.shared.fields"
local program = require "enginejs.game.program"
local reflect = require "enginejs.shared.native.reflect"
local simulation = require "enginejs.game.native.simulation"
local state = require "enginejs.game.state"
local task = require "enginejs.game.flow.task"

---A scene's name, and the arguments for its builder.
---@class SceneCall
---@field name string
---@field arguments table
---@field listeners? table<string, function> g's, as the builder left them.

---`kept`, `listeners` and `camera` are as the top level left them. Each change of scene goes back to those.
---@class SceneManager
---@field builders table<string, function>
---@field kept? Figura[]
---@field listeners? table<string, function>
---@field camera? table<string, any>
---@field current? SceneCall
---@field opening? SceneCall The change that the top level asks for.

---What DetenerAnimacion and reloads must leave alone, and so is kept out of enginejs.game.state.
---@class Transient
---@field next? SceneCall A change that waits for the end of the step, of a builder or of the top level.
---@field building? boolean
---@field opening? SceneCall The manager's, before the last reload.
---@field shown? SceneCall Whose listeners g has. DetenerAnimacion does not restore those.
---@field listeners? table<string, function> The manager's, also once DetenerAnimacion has gone back before them.

local scenes = {}

local CAMERA_FIELDS = { "zoom", "limites", "seguir", "suavizado", "x", "y" }
local CHAIN_LIMIT = 100

---@type fun(manager: SceneManager): Transient
local transient_of = task.cache(function() return {} end)

---@return SceneManager
local function get_manager()
  state.scenes = state.scenes or { builders = {} }
  return state.scenes
end

---@return table<string, function>
local function copy_listeners()
  return reflect.copy_table(reflect.listeners())
end

---@param call SceneCall?
---@return SceneCall?
local function copy_call(call)
  return call and { name = call.name, arguments = table.pack(table.unpack(call.arguments, 1, call.arguments.n)) }
end

---Notes what the top level has made, unless that has been done.
function scenes.note_top_level()
  local manager = get_manager()
  if manager.kept then return end
  manager.kept, manager.listeners, manager.camera = {}, copy_listeners(), {}
  for index, figure in ipairs(g.figuras) do manager.kept[index] = figure end
  for _, name in ipairs(CAMERA_FIELDS) do manager.camera[name] = g.camara[name] end
  local transient = transient_of(manager)
  manager.opening, transient.opening = copy_call(transient.next), copy_call(transient.next)
end

---An edit of the scene that the game opens with, or of its arguments, goes there at once.
function scenes.follow_edit()
  local opening = state.scenes and state.scenes.opening
  if not (opening and opening.name) then return end -- A merge empties it when the edit removes that change of scene.
  local transient = transient_of(state.scenes)
  local was = transient.opening or { arguments = table.pack() }
  local is_same = was.name == opening.name
  for index = 1, math.max(was.arguments.n, opening.arguments.n) do
    local argument = opening.arguments[index]
    is_same = is_same and (type(argument) == "function" or rawequal(was.arguments[index], argument))
  end
  transient.opening = copy_call(opening)
  if not is_same then transient.next = copy_call(opening) end
end

---@param manager SceneManager
local function remove_figures(manager)
  local kept, is_kept = {}, {}
  for _, figure in ipairs(manager.kept) do
    if not is_kept[figure] then kept[#kept + 1], is_kept[figure] = figure, true end
  end
  fields.refill(manager.kept, kept)
  for _, figure in ipairs(g.figuras) do
    if not is_kept[figure] then g.QuitarFigura(figure) end
  end
end

---@param manager SceneManager
local function clear(manager)
  for _, list in ipairs { state.timers or {}, state.tweens or {} } do
    for _, item in ipairs(list) do
      if item.of_scene then item:Cancelar() end
    end
  end
  remove_figures(manager)
  fields.refill(reflect.listeners(), manager.listeners)
  for _, name in ipairs(CAMERA_FIELDS) do g.camara[name] = manager.camera[name] end
  if manager.current then g.pausa = false end
end

---Runs the current scene's builder, as it now is.
function scenes.rebuild()
  local call = get_manager().current
  local builder = call and state.scenes.builders[call.name]
  if not call or not builder then return end
  if program.before_builder then program.before_builder(builder) end
  builder(table.unpack(call.arguments, 1, call.arguments.n))
  call.listeners = copy_listeners()
end

---@param manager SceneManager
---@param call SceneCall
---@param is_clear? boolean
local function enter(manager, call, is_clear)
  local transient = transient_of(manager)
  local _ <close> = setmetatable({}, { __close = function() transient.building = false end })
  transient.building = true
  scenes.note_top_level()
  if not is_clear then clear(manager) end
  manager.current, transient.shown, transient.listeners = call, call, manager.listeners
  program.run_unit("scene", scenes.rebuild, scenes.rebuild)
end

---Builds the current scene again, once all else has been put back as it was when that began.
function scenes.build_again()
  local manager = state.scenes
  transient_of(manager).next = nil
  enter(manager, manager.current, true)
end

---Makes the change that is waiting, if any.
function scenes.advance()
  local manager = state.scenes
  local transient = transient_of(manager)
  for _ = 1, CHAIN_LIMIT do
    local call = transient.next
    if not call or transient.building then return end
    transient.next = nil
    enter(manager, call)
  end
  transient.next = nil
  errors.fail(("scene '%s' and others keep changing to one another as they are built"):format(manager.current.name))
end

---DetenerAnimacion has restored the state, and with it perhaps an earlier scene.
function scenes.rewind()
  local manager = state.scenes
  local transient = transient_of(manager)
  transient.next = nil
  if transient.shown == manager.current then return end
  transient.shown = manager.current
  fields.refill(reflect.listeners(), manager.current and manager.current.listeners or transient.listeners or {})
end

---@param name string
---@param builder function
function scenes.Escena(name, builder)
  check.type("g.Escena: nombre", name, "string")
  get_manager().builders[name] = check.callable("g.Escena: construir", builder)
end

---@param name string
function scenes.CambiarEscena(name, ...)
  local manager = get_manager()
  if not manager.builders[check.type("g.CambiarEscena: nombre", name, "string")] then
    check.refuse("g.CambiarEscena: nombre", "a name given to g.Escena", name, check.names_in(manager.builders))
  end
  transient_of(manager).next = { name = name, arguments = table.pack(...) }
  if not simulation.is_stepping() then program.after_top_level(scenes.advance) end
end

---@param item any
function scenes.Conservar(item)
  if task.is_task(item) then
    item.of_scene = false
  elseif reflect.type_of(item) ~= "Figura" then
    check.refuse("g.Conservar: cosa", "a Figura, a timer or a tween", item)
  elseif get_manager().kept then
    table.insert(state.scenes.kept, item)
    for _, child in ipairs(item.hijos) do scenes.Conservar(child) end
  end
end

return scenes
