-- The pointer: where it is, and what it clicks, hovers over and drags.
local controls = require "enginejs.game.input.controls"
local devices = require "enginejs.game.native.devices"
local errors = require "enginejs.shared.native.errors"
local names = require "enginejs.game.input.names"
local reflect = require "enginejs.shared.native.reflect"
local simulation = require "enginejs.game.native.simulation"
local state = require "enginejs.game.state"

local pointer = {
  ---Whether a menu is over that point of the canvas.
  ---@type (fun(x: number, y: number): boolean)?
  is_covered = nil,
}

---@class PointerState
---@field x number On the canvas.
---@field y number
---@field present boolean Whether it is in the window.
---@field wheel_x number
---@field wheel_y number
---@field hovered Figura[]
---@field drag? { figure: Figura, x: number, y: number, moved: boolean }

---@return PointerState
local function at_rest()
  return { x = 0.0, y = 0.0, present = false, wheel_x = 0.0, wheel_y = 0.0, hovered = {} }
end

local now = at_rest()

---@param at PointerState
---@return boolean
local function is_over_canvas(at)
  return at.present and at.x >= 0 and at.y >= 0 and at.x < g.anchura and at.y < g.altura
end

---@param at PointerState
---@return Figura[]
local function figures_under(at)
  if not is_over_canvas(at) or pointer.is_covered and pointer.is_covered(at.x, at.y) then return {} end
  return devices.pick(at.x, at.y)
end

---The pointer in the world; or on the canvas, for a figure of the HUD.
---@param figure Figura?
---@return number x
---@return number y
local function point_for(figure)
  while figure do
    if figure.transform.hud then return now.x, now.y end
    figure = figure.padre
  end
  return g.camara:AMundo(now.x, now.y)
end

---Calls the figure's own listener and then g's, unless the first returns true.
---@param listener string
---@param figure Figura
---@return boolean stopped
local function notify(listener, figure, ...)
  local own = figure[listener]
  return own and own(figure, ...) == true or controls.notify(listener, figure, ...) == true
end

---@param enabled? boolean
function pointer.DetectarClick(enabled)
  if enabled ~= nil and type(enabled) ~= "boolean" then
    errors.fail("g.DetectarClick: bindear must be a boolean, got " .. type(enabled))
  end
  state.lasting = state.lasting or {}
  state.lasting.ignores_clicks = enabled == false or nil
end

---@param figures Figura[]
---@param button integer
local function click(figures, button)
  local points = {} -- As they were at the press, since a listener may move the camera.
  for index, figure in ipairs(figures) do points[index] = { point_for(figure) } end
  for index, figure in ipairs(figures) do
    if state.lasting and state.lasting.ignores_clicks then return end
    local x, y = table.unpack(points[index])
    if devices.is_in_scene(figure) and notify("clickListener", figure, x, y, button) then return end
  end
end

---@param figures Figura[]
local function begin_drag(figures)
  for _, figure in ipairs(figures) do
    if figure.dragListener or reflect.listeners().dragListener then
      local x, y = point_for(figure)
      now.drag = { figure = figure, x = x, y = y, moved = false }
      return
    end
  end
end

local function continue_drag()
  if now.drag and not devices.is_in_scene(now.drag.figure) then now.drag = nil end
  local drag = now.drag
  if not drag then return end
  local x, y = point_for(drag.figure)
  local dx, dy = x - drag.x, y - drag.y
  if dx == 0 and dy == 0 then return end
  drag.x, drag.y, drag.moved = x, y, true
  notify("dragListener", drag.figure, x, y, dx, dy)
end

local function end_drag()
  continue_drag()
  local drag = now.drag
  now.drag = nil
  if drag and drag.moved then notify("dropListener", drag.figure, drag.x, drag.y) end
end

---@param x number
---@param y number
function pointer.move(x, y)
  now.x, now.y, now.present = x + 0.0, y + 0.0, true
end

function pointer.leave()
  now.present = false
end

---A press on the bars of a letterbox is no press.
---@param button integer
---@param pressed boolean
function pointer.press(button, pressed)
  local name, value = names.buttons[button], pressed and 1 or 0
  if not name or pressed and not is_over_canvas(now) or controls.capture(name, value, name) then return end
  controls.set(name, value, function()
    local x, y = point_for(nil)
    if pressed then
      local figures = figures_under(now)
      if button == 1 then begin_drag(figures) end
      click(figures, button)
    elseif button == 1 then
      end_drag()
    end
    controls.notify("pointerListener", x, y, button, pressed)
  end)
end

---@param x number
---@param y number
function pointer.turn_wheel(x, y)
  now.wheel_x, now.wheel_y = now.wheel_x + x, now.wheel_y + y
  controls.notify("wheelListener", x + 0.0, y + 0.0)
end

---@param figures Figura[]
---@param others Figura[]
---@param inside boolean
local function notify_hover_of_new(figures, others, inside)
  local old = {}
  for _, figure in ipairs(others) do old[figure] = true end
  for _, figure in ipairs(figures) do
    if not old[figure] then notify("hoverListener", figure, inside) end
  end
end

function pointer.begin_step()
  now.wheel_x, now.wheel_y = 0.0, 0.0
end

---Figures and the camera move under a still pointer too, so this runs each turn while it matters.
---@param uses_hover boolean
---@return boolean again
function pointer.follow(uses_hover)
  continue_drag()
  if uses_hover then
    local before, after = now.hovered, figures_under(now)
    now.hovered = after
    notify_hover_of_new(before, after, false)
    notify_hover_of_new(after, before, true)
  end
  return now.drag ~= nil or uses_hover and now.present
end

---@return boolean
local function is_visible()
  return not (state.lasting and state.lasting.hides_pointer)
end

function pointer.apply_visibility()
  devices.hide_pointer(not is_visible())
end

---@param visible any
local function set_visible(visible)
  if type(visible) ~= "boolean" then errors.fail("Puntero.visible must be a boolean, got " .. type(visible)) end
  state.lasting = state.lasting or {}
  state.lasting.hides_pointer = not visible or nil
  pointer.apply_visibility()
end

function pointer.reset()
  now = at_rest()
end

---@type table<string, fun(at: PointerState): any>
local fields = {
  x = function(at) return (g.camara:AMundo(at.x, at.y)) end,
  y = function(at) return (select(2, g.camara:AMundo(at.x, at.y))) end,
  lienzoX = function(at) return at.x end,
  lienzoY = function(at) return at.y end,
  ruedaX = function(at) return at.wheel_x end,
  ruedaY = function(at) return at.wheel_y end,
  dentro = is_over_canvas,
  visible = is_visible,
  figura = function(at) return figures_under(at)[1] end,
}

---@param name any
local function refuse_field(name)
  local known = {}
  for field in pairs(fields) do known[#known + 1] = field end
  errors.fail(("Puntero has no field '%s'%s"):format(name, errors.suggest(tostring(name), known)))
end

---g.puntero.
pointer.view = setmetatable({}, {
  __index = function(_, name)
    if not fields[name] then refuse_field(name) end
    return fields[name](simulation.is_dry_run() and at_rest() or now)
  end,
  __newindex = function(_, name, value)
    if not fields[name] then refuse_field(name) end
    if name ~= "visible" then errors.fail(("Puntero.%s is read-only"):format(name)) end
    set_visible(value)
  end,
  __metatable = "Puntero",
})

return pointer
