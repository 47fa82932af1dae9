-- Which keys, buttons and actions are down, and which have just changed.
local check = require "enginejs.game.flow.check"
local devices = require "enginejs.game.native.devices"
local errors = require "enginejs.shared.native.errors"
local names = require "enginejs.game.input.names"
local reflect = require "enginejs.shared.native.reflect"
local repeats = require "enginejs.shared.repeats"
local simulation = require "enginejs.game.native.simulation"
local state = require "enginejs.game.state"

local controls = {}

---How far a stick or a trigger goes before it counts as down.
local THRESHOLD = 0.4

---What has changed in this step.
---@class Edges
---@field pressed table<string, boolean>
---@field released table<string, boolean>
---@field repeated table<string, boolean>

---@return Edges
local function no_edges()
  return { pressed = {}, released = {}, repeated = {} }
end

---@type table<string, number>
local values = {}
---@type Edges, Edges
local input_edges, action_edges = no_edges(), no_edges()
---The turn in which each input that is down went down.
---@type table<string, integer>
local down_since = {}
---Those that g.captureListener was given, until they go up.
---@type table<string, boolean>
local captured = {}
---@type table<string, boolean>
local checked = {}
local NONE = {}

---@return table<string, string[]> inputs By action.
local function actions()
  local lasting = state.lasting
  return lasting and lasting.actions or NONE
end

---@param set table<string, any>
---@return string[]
local function sorted_keys(set)
  local keys = {}
  for key in pairs(set) do keys[#keys + 1] = key end
  table.sort(keys)
  return keys
end

---@param inputs string[]
---@return number
local function strongest(inputs)
  local most = 0
  for index = 1, #inputs do
    local value = values[inputs[index]]
    if value and value > most then most = value end
  end
  return most
end

---An action hides a key of the same name, so that "left" can stand for all that moves left.
---@param name string
---@param caller string
---@return string[]? inputs If it is an action.
local function check_name(name, caller)
  local inputs = actions()[name]
  if not inputs and not checked[name] then
    names.check(name, caller, sorted_keys(actions()))
    checked[name] = true
  end
  return inputs
end

---@param name string
---@param caller string
---@return string[] inputs An action's, or else that one.
function controls.inputs_of(name, caller)
  return check_name(name, caller) or { name }
end

---@param name string
---@param caller string
---@return Edges
---@return string[]? inputs Those that move it, unless it is one itself.
local function edges_of(name, caller)
  local inputs = check_name(name, caller)
  if simulation.is_dry_run() then return no_edges(), NONE end
  return inputs and action_edges or input_edges, inputs
end

---@param name string
---@param caller string
---@return number value
---@return Edges
local function look_up(name, caller)
  local edges, inputs = edges_of(name, caller)
  return inputs and strongest(inputs) or values[name] or 0, edges
end

---@param name string
---@return boolean
function controls.Pulsado(name)
  local value, edges = look_up(name, "g.Pulsado")
  return value >= THRESHOLD or edges.pressed[name] == true
end

---@param name string
---@return boolean
function controls.RecienPulsado(name)
  return edges_of(name, "g.RecienPulsado").pressed[name] == true
end

---@param name string
---@return boolean
function controls.RecienSoltado(name)
  return edges_of(name, "g.RecienSoltado").released[name] == true
end

---@param name string
---@param interval? number
---@param delay? number
---@return boolean
function controls.Repetido(name, interval, delay)
  if interval ~= nil or delay ~= nil then
    check.seconds("g.Repetido: intervalo", interval)
    delay = delay == nil and interval or check.seconds("g.Repetido: espera", delay)
  end
  local value, edges = look_up(name, "g.Repetido")
  if edges.pressed[name] or not interval and edges.repeated[name] then return true end
  local since -- Of the input that has been held longest, so that two together repeat no faster.
  for _, input in ipairs(value >= THRESHOLD and controls.inputs_of(name, "g.Repetido") or NONE) do
    local own = (interval or names.split_gamepad(input)) and down_since[input]
    if own and not (since and since < own) then since = own end
  end
  return since ~= nil and repeats.is_due(devices.turns() - since, g.FPS, interval, delay)
end

---@param name string
---@return number
local function strength(name)
  local value, edges = look_up(name, "g.Eje")
  return value == 0 and edges.pressed[name] and 1 or value
end

---@param negative string?
---@param positive string
---@return number
function controls.Eje(negative, positive)
  return strength(positive) - (negative and strength(negative) or 0) + 0.0
end

---@param name string
---@param inputs? string[]
---@return string[]
function controls.Accion(name, inputs)
  if type(name) ~= "string" then errors.fail("g.Accion: nombre must be a string, got " .. type(name)) end
  if inputs ~= nil then
    if type(inputs) ~= "table" then
      errors.fail(('g.Accion: entradas must be a list such as {"space", "pad a"}, got %s'):format(type(inputs)))
    end
    local copy = {}
    for index, input in ipairs(inputs) do
      names.check(input, "g.Accion")
      copy[index] = input
    end
    state.lasting = state.lasting or {}
    state.lasting.actions = state.lasting.actions or {}
    state.lasting.actions[name] = copy
  end
  local bound = actions()[name] or NONE
  return table.move(bound, 1, #bound, 1, {})
end

---@param edges Edges
---@param name string
---@param down boolean
local function mark(edges, name, down)
  (down and edges.pressed or edges.released)[name] = true
end

---@param moved table<string, number> Inputs.
---@return string[] actions Those that have one of them, and that no other input holds down.
local function actions_resting_on(moved)
  local found = {}
  for action, inputs in pairs(actions()) do
    local bound, held = false, false
    for _, other in ipairs(inputs) do
      if moved[other] then bound = true elseif (values[other] or 0) >= THRESHOLD then held = true end
    end
    found[action] = bound and not held or nil
  end
  return sorted_keys(found)
end

---Calls one of g's listeners, if it is set.
---@param listener string
---@return any
function controls.notify(listener, ...)
  local call = reflect.listeners()[listener]
  return call and call(...)
end

---@param input string
---@return number
function controls.value_of(input)
  return values[input] or 0
end

---Moves a key or a button. If that takes it down or up, `announce` is told so, and then g.actionListener.
---@param input string
---@param value number
---@param announce? fun(down: boolean)
---@param alias? string Another of its names, which moves with it.
function controls.set(input, value, announce, alias)
  local was_down, down = (values[input] or 0) >= THRESHOLD, value >= THRESHOLD
  local moved = { [input] = value, [alias or input] = value }
  for name in next, moved do values[name] = value > 0 and value or nil end
  if down == was_down then return end
  local changed = actions_resting_on(moved)
  for name in next, moved do
    mark(input_edges, name, down)
    down_since[name] = down and devices.turns() or nil
  end
  for _, action in ipairs(changed) do mark(action_edges, action, down) end
  if announce then announce(down) end
  for _, action in ipairs(changed) do controls.notify("actionListener", action, down) end
end

---@param input string A key that the system has repeated.
function controls.mark_repeat(input)
  input_edges.repeated[input] = true
  for action, inputs in pairs(actions()) do
    for _, other in ipairs(inputs) do
      if other == input then action_edges.repeated[action] = true end
    end
  end
end

---Offers a key's or a button's motion to g.captureListener, which is passed the other arguments.
---@param input string
---@param value number
---@return boolean taken The game must not hear of it otherwise.
function controls.capture(input, value, ...)
  local down = value >= THRESHOLD
  if captured[input] then
    captured[input] = down or nil
    return true
  end
  if not (down and reflect.listeners().captureListener) or (values[input] or 0) >= THRESHOLD then return false end
  captured[input] = true
  controls.notify("captureListener", ...)
  return true
end

---@param input string
---@return boolean
function controls.is_captured(input)
  return captured[input] == true
end

function controls.end_captures()
  captured = {}
end

function controls.begin_step()
  if not (next(input_edges.pressed) or next(input_edges.released) or next(input_edges.repeated)) then return end
  input_edges, action_edges = no_edges(), no_edges()
end

function controls.reset()
  values, captured, down_since = {}, {}, {}
  controls.begin_step()
end

return controls
