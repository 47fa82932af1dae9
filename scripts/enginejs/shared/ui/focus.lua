-- Where the focus goes. Each function takes a menu that is laid out, and may scroll it and lay it out again.
local fields = require "enginejs.shared.fields"
local scrolling = require "enginejs.shared.ui.scrolling"
local themes = require "enginejs.shared.ui.themes"
local widgets = require "enginejs.shared.ui.widget"

local focus = {}

---@param widget ui.Widget
---@return boolean
local function is_usable(widget)
  return widget.kind.is_control == true and widget.enabled
end

---A list of nothing but text takes the focus itself, so that keys can scroll it. Only typing needs the focus in a menu
---that is not modal.
---@param widget ui.Widget
---@return boolean
function focus.can_take(widget)
  if not widget.menu.is_modal then return widget.enabled and widget.kind.take ~= nil end
  return is_usable(widget) or widget.enabled and scrolling.overflows(widget) and not widgets.find(widget, is_usable)
end

---@param widget ui.Widget
---@param from ui.Widget?
---@return boolean # Whether it is scrolled out of sight, in something that `from` is not in as well.
local function is_hidden_from(widget, from)
  local around = widgets.closest(widget.parent, scrolling.overflows)
  if not around or widgets.closest(from, function(other) return other == around end) then return false end
  local view = around.viewport
  return widget.y + widget.height <= view.y or widget.y >= view.y + view.height or is_hidden_from(around, from)
end

---@param within ui.Widget
---@param from ui.Widget?
---@return ui.Widget[] # In the order of their descriptions.
function focus.candidates(within, from)
  local found = {}
  widgets.find(within, function(widget)
    if focus.can_take(widget) and not is_hidden_from(widget, from) then found[#found + 1] = widget end
  end)
  return found
end

---@param candidates ui.Widget[]
---@param cost fun(widget: ui.Widget): number? Nil leaves it out.
---@return ui.Widget?
local function cheapest(candidates, cost)
  local best, least = nil, math.huge
  for _, widget in ipairs(candidates) do
    local own = cost(widget)
    if own and own < least then best, least = widget, own end
  end
  return best
end

---@param within ui.Widget
---@param box ui.Box
---@return ui.Widget? # The nearest to the box that can be seen.
function focus.nearest(within, box)
  return cheapest(focus.candidates(within), function(widget)
    return math.abs(widget.x - box.x) + math.abs(widget.y - box.y)
  end)
end

---The nearest that lies wholly that way. Sideways distance counts more, and for Left and Right rules it out.
---@param candidates ui.Widget[]
---@param from ui.Widget
---@param is_vertical boolean
---@param direction integer
---@return ui.Widget?
local function next_towards(candidates, from, is_vertical, direction)
  local along, length, across, breadth = "x", "width", "y", "height"
  if is_vertical then along, length, across, breadth = across, breadth, along, length end
  return cheapest(candidates, function(to)
    local gap = direction > 0 and to[along] - from[along] - from[length] or from[along] - to[along] - to[length]
    local aside = math.max(to[across] - from[across] - from[breadth], from[across] - to[across] - to[breadth])
    if to == from or gap < -math.min(from[length], to[length]) / 2 or aside >= 0 and not is_vertical then return nil end
    local off_centre = math.abs(to[across] - from[across] + (to[breadth] - from[breadth]) / 2)
    local offset = from[breadth] > 1.5 * to[breadth] and math.abs(to[across] - from[across]) or off_centre
    return gap + 3 * math.max(aside, 0) + offset / 1000
  end)
end

---@param view ui.View
---@param within ui.Widget
---@param direction integer
---@return ui.Widget? # The first or the last, with all scrolled that way.
function focus.end_of(view, within, direction)
  widgets.find(within, function(widget)
    if scrolling.overflows(widget) then scrolling.scroll_to(widget, direction > 0 and math.huge or 0) end
  end)
  view:refresh()
  local all = {}
  widgets.find(within, function(widget) all[#all + 1] = focus.can_take(widget) and widget or nil end)
  return all[direction > 0 and #all or 1]
end

---Up and Down stay in a list, and scroll it, for as long as it has more that way.
---@param view ui.View
---@param direction integer
---@param wraps boolean
---@return ui.Widget?
function focus.vertical(view, direction, wraps)
  local from = view.focus --[[@as ui.Widget]]
  local around = widgets.closest(from, scrolling.overflows)
  while around do
    local to, seen = next_towards(focus.candidates(around, from), from, true, direction), around.viewport
    local beyond = to and (direction > 0 and to.y - seen.y - seen.height or seen.y - to.y - to.height)
    if to and beyond < seen.height / 2 then return to end
    local step = math.min(themes.em(around.theme, 3), seen.height)
    if scrolling.scroll_to(around, around.scroll + direction * step) then return nil end
    -- Outside the list, it counts as being where it would come into view.
    from = fields.union(from, { y = math.max(seen.y, math.min(from.y, seen.y + seen.height - from.height)),
      height = math.min(from.height, seen.height), parent = around.parent })
    around = widgets.closest(around.parent, scrolling.overflows)
  end
  local others = {}
  for _, widget in ipairs(focus.candidates(view.root, from)) do
    others[#others + 1] = widget ~= view.focus and widget or nil
  end
  local to = next_towards(others, from, true, direction)
  if to or not wraps or not others[1] then return to end
  local level = focus.end_of(view, view.root, -direction)
  return level and cheapest(focus.candidates(view.root, level), function(widget)
    return widget.y == level.y and math.abs(widget.x - from.x) or nil
  end)
end

---@param view ui.View
---@param direction integer
---@return ui.Widget?
function focus.horizontal(view, direction)
  return next_towards(focus.candidates(view.root), view.focus, false, direction)
end

---@param widget ui.Widget
---@return boolean
local function is_row_of_long_list(widget)
  local list = widget.parent
  return list ~= nil and list.kind.name == "Lista" and scrolling.overflows(list)
end

---From a list that scrolls it skips the other rows, if there is anything else to go to.
---@param view ui.View
---@param direction integer
---@return ui.Widget?
function focus.in_order(view, direction)
  local all, stops = focus.candidates(view.root, view.focus), {}
  local row, can_leave = widgets.closest(view.focus, is_row_of_long_list), false
  local list = row and row.parent
  for _, widget in ipairs(list and all or {}) do
    local own = widgets.closest(widget, function(other) return other.parent == list end)
    can_leave = can_leave or not own
    stops[#stops + 1] = (not own or own == row) and widget or nil
  end
  if not can_leave then stops = all end
  for index, widget in ipairs(stops) do
    if widget == view.focus and stops[index + direction] then return stops[index + direction] end
  end
  local wrapped = stops[direction > 0 and 1 or #stops]
  return can_leave and wrapped or focus.end_of(view, view.root, -direction)
end

---Scrolls by what is in view, and leaves the focus where it is on the canvas.
---@param view ui.View
---@param direction integer
---@return ui.Widget?
function focus.page(view, direction)
  local from = view.focus --[[@as ui.Widget]]
  local around = widgets.closest(from, scrolling.overflows)
  if not around then return focus.end_of(view, view.root, direction) end
  local place = { x = from.x, y = from.y, width = 0, height = 0 }
  if not scrolling.scroll_to(around, around.scroll + direction * around.viewport.height) then
    return focus.end_of(view, around, direction)
  end
  view:refresh()
  return focus.nearest(around, place)
end

return focus
