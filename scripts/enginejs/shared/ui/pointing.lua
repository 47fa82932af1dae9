-- What the pointer, or a finger, does to a menu. Points are the canvas's.
local focus = require "enginejs.shared.ui.focus"
local scrolling = require "enginejs.shared.ui.scrolling"
local themes = require "enginejs.shared.ui.themes"
local widgets = require "enginejs.shared.ui.widget"

---What a press has taken hold of. A click becomes a swipe once it has moved along a list.
---@class ui.Grab
---@field mode "click"|"drag"|"thumb"|"swipe"
---@field widget? ui.Widget
---@field list? ui.Widget
---@field x number Where it began.
---@field y number Where the list or the thumb was last held.
---@field moved number By the swipe, since the clock last advanced.
---@field speed number

local pointing = {}

local WHEEL_EMS, SWIPE_EMS = 4.5, 0.5
---A list that is let go loses half its speed in this time.
local GLIDE_HALF_LIFE = 0.15

---@param widget ui.Widget?
---@return ui.Widget?
local function control_around(widget)
  local control = widgets.closest(widget, function(other) return other.kind.is_control end)
  return control and control.enabled and control or nil
end

---In a modal menu the focus follows the pointer, but neither into nor out of a text field.
---@param view ui.View
---@param x number?
---@param y number?
function pointing.hover(view, x, y)
  local control = x and y and control_around(view:widget_at(x, y)) or nil
  view.hover = control
  local is_typing = view.focus and view.focus.kind.take
  if control and control ~= view.focus and view.is_modal and not (is_typing or control.kind.take or view.binding) then
    view:set_focus(control, true)
    widgets.play(control, "sonidoFoco")
  end
end

---@param view ui.View
---@param x number
---@param y number
function pointing.press(view, x, y)
  local target, was_gliding = view:widget_at(x, y), view.glide ~= nil
  local control, list = control_around(target), widgets.closest(target, scrolling.overflows)
  x, y = view.desktop.to_local(x, y)
  local grab = { mode = "click", list = list, x = x, y = y, moved = 0, speed = 0 }
  view.grab, view.glide = grab, nil
  if list then
    local track, top, length = scrolling.bar(list)
    if widgets.holds(track, x, y) then
      grab.mode, grab.y = "thumb", y >= top and y < top + length and y - top or length / 2
      return scrolling.move_thumb(list, y - grab.y)
    end
  end
  if was_gliding and list then return end
  grab.widget, view.pressed = control, control
  if control and focus.can_take(control) or not view.is_modal then
    view:set_focus(control and focus.can_take(control) and control or nil, true)
  end
  if control and control.kind.drag and x >= control.control.x - themes.padding(control.theme) then
    grab.mode, view.pressed = "drag", nil
    control.kind.drag(control, x, true)
  end
end

---@param view ui.View
---@param x number
---@param y number
function pointing.move(view, x, y)
  local grab = view.grab --[[@as ui.Grab]]
  local widget, list = grab.widget, grab.list
  if grab.mode == "click" then view.pressed = control_around(view:widget_at(x, y)) == widget and widget or nil end
  x, y = view.desktop.to_local(x, y)
  if grab.mode == "drag" and widget and view:has(widget) then return widget.kind.drag(widget, x, false) end
  if not (list and scrolling.overflows(list)) then return end
  if grab.mode == "thumb" then return scrolling.move_thumb(list, y - grab.y) end
  if grab.mode == "click" and math.abs(y - grab.y) > themes.em(list.theme, SWIPE_EMS) then
    grab.mode, view.pressed, view.hover = "swipe", nil, nil
  end
  if grab.mode == "swipe" then
    scrolling.scroll_to(list, list.scroll + grab.y - y)
    grab.moved, grab.y = grab.moved + grab.y - y, y
  end
end

---@param view ui.View
function pointing.release(view)
  local grab, pressed = view.grab, view.pressed
  view.grab, view.pressed = nil, nil
  if not grab then return end
  if grab.mode == "swipe" then view.glide = { widget = grab.list, speed = grab.speed } end
  if grab.mode == "drag" then widgets.play(grab.widget, "sonidoClick") end
  if pressed and pressed.kind.activate and not pressed.kind.take then
    widgets.play(pressed, "sonidoClick")
    pressed.kind.activate(pressed, grab.x)
  end
end

---The innermost list that can still go that way does.
---@param view ui.View
---@param x number
---@param y number
---@param notches number
function pointing.turn_wheel(view, x, y, notches)
  view.glide = nil
  widgets.closest(view:widget_at(x, y), function(widget)
    return scrolling.overflows(widget)
      and scrolling.scroll_to(widget, widget.scroll - notches * themes.em(widget.theme, WHEEL_EMS))
  end)
end

---@param view ui.View
---@param seconds number
function pointing.advance(view, seconds)
  local grab, glide = view.grab, view.glide
  if grab and seconds > 0 then grab.speed, grab.moved = (grab.speed + grab.moved / seconds) / 2, 0 end
  if not glide then return end
  glide.speed = glide.speed * 0.5 ^ (seconds / GLIDE_HALF_LIFE)
  local list = glide.widget
  local is_slow = math.abs(glide.speed) < list.theme.tamano
  if is_slow or not scrolling.scroll_to(list, list.scroll + glide.speed * seconds) then view.glide = nil end
end

return pointing
