-- What keys and a gamepad's controls do to a menu.
local focus = require "enginejs.shared.ui.focus"
local scrolling = require "enginejs.shared.ui.scrolling"
local widgets = require "enginejs.shared.ui.widget"

---A key or a gamepad's control that has gone down, or repeats.
---@class ui.Press
---@field name string "a", or "pad a".
---@field position? string "pos:q", for a key.
---@field repeats boolean
---@field shift boolean
---@field control boolean Ctrl, or Command.
---@field alt boolean

local keys = {}

---The inputs that stand for another.
local MEANINGS = { space = "return", ["keypad enter"] = "return", ["pad a"] = "return", ["pad b"] = "escape",
  ["pad l2"] = "pageup", ["pad r2"] = "pagedown" }
for _, direction in ipairs { "up", "down", "left", "right" } do
  MEANINGS["pad " .. direction], MEANINGS["pad left stick " .. direction] = direction, direction
end

---@param view ui.View
---@param direction integer
---@return ui.Widget?
local function sideways(view, direction)
  local widget = view.focus --[[@as ui.Widget]]
  if not widget.kind.adjust then return focus.horizontal(view, direction) end
  widget.kind.adjust(widget, direction)
  widgets.play(widget, "sonidoFoco")
  return widget
end

---@param view ui.View
---@param direction integer
---@return ui.Widget?
local function to_end(view, direction)
  local within = widgets.closest(view.focus, scrolling.overflows) or view.root
  return within and focus.end_of(view, within, direction)
end

---Each gives the widget that is to have the focus.
---@type table<string, fun(view: ui.View, press: ui.Press): ui.Widget?>
local MOVES = {
  up = function(view, press) return focus.vertical(view, -1, not press.repeats) end,
  down = function(view, press) return focus.vertical(view, 1, not press.repeats) end,
  left = function(view) return sideways(view, -1) end,
  right = function(view) return sideways(view, 1) end,
  tab = function(view, press) return focus.in_order(view, press.shift and -1 or 1) end,
  pageup = function(view) return focus.page(view, -1) end,
  pagedown = function(view) return focus.page(view, 1) end,
  home = function(view) return to_end(view, -1) end,
  ["end"] = function(view) return to_end(view, 1) end,
}

---Gives a waiting ui.Tecla its input. Esc, or a press on a device that it does not take, leaves it as it was.
---@param view ui.View
---@param name string
function keys.bind(view, name)
  local binding = view.binding --[[@as ui.Widget]]
  local device = binding.fields.dispositivo
  view.binding = nil
  if name == "escape" or device and (device == "mando") ~= (name:match("^pad ") ~= nil) then return end
  widgets.play(binding, "sonidoClick")
  widgets.change(binding, name)
end

---@param view ui.View
---@param press ui.Press
---@return boolean taken
local function cancel(view, press)
  local listening = widgets.closest(view.focus or view.root, function(widget) return widget.fields.cancelarListener end)
  if listening and not press.repeats then
    widgets.play(listening, "sonidoClick")
    listening.fields.cancelarListener()
  elseif not listening and not view.is_modal then
    view:set_focus(nil)
  end
  return listening ~= nil or not view.is_modal
end

---@param view ui.View
---@param press ui.Press
---@return string # The key that it stands for.
local function meaning_of(view, press)
  for name, meaning in next, view.root.fields.teclas or {} do
    for _, input in ipairs(view.desktop.inputs(name)) do
      if input == press.position or input:gsub("^pad%d ", "pad ") == press.name then return meaning end
    end
  end
  return MEANINGS[press.name] or press.name
end

---@param view ui.View It is modal, or has the focus.
---@param press ui.Press
---@return boolean taken
function keys.press(view, press)
  local name, widget = press.name, view.focus
  if view.binding then
    if not press.repeats then keys.bind(view, utf8.len(name) == 1 and press.position or name) end
    return true
  end
  if widgets.closest(widget or view.root, function(around)
    return around.fields.keyListener and around.fields.keyListener(name) == true
  end) then return true end
  local is_pad = name:match("^pad ") ~= nil
  if widget and widget.kind.take and not is_pad then
    view:set_focus(widget) -- It may have been scrolled away.
    if widget.kind.take(widget, press) then return true end
  end
  if is_pad and not view.is_modal or not is_pad and (press.control or press.alt) then return false end
  local meaning = meaning_of(view, press)
  if meaning == "escape" then return cancel(view, press) end
  if not (MOVES[meaning] or meaning == "return") then return false end
  if not widget then return true end
  view.hover, view.glide = nil, nil
  if meaning == "return" then
    if press.repeats or not widget.kind.activate then return true end
    view:set_focus(widget)
    widgets.play(widget, "sonidoClick")
    widget.kind.activate(widget)
  else
    local to = MOVES[meaning](view, press)
    if to and to ~= widget then widgets.play(to, "sonidoFoco") end
    if to and view:has(to) then view:set_focus(to) end
  end
  return true
end

return keys
