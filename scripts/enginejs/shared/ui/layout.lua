-- Rows and columns. Widths are measured upwards and shared out downwards, then heights likewise, on whole pixels.
local Painter = require "enginejs.shared.ui.painter"
local themes = require "enginejs.shared.ui.themes"

local layout = {}

---@param widget ui.Widget
---@return boolean floats It has a place of its own, and takes no room from the others.
local function floats(widget)
  local fields = widget.fields
  return (fields.x or fields.y or fields.anclaX or fields.anclaY) ~= nil
end

---@param widget ui.Widget
---@return number
function layout.measure(widget)
  local width = widget.kind.measure(widget)
  widget.natural_width = math.floor(widget.fields.anchura or width)
  return widget.natural_width
end

---@param widget ui.Widget
---@param width number
---@return number
function layout.fit(widget, width)
  widget.width = math.max(width, 0)
  local height = widget.kind.fit(widget)
  widget.natural_height = math.floor(widget.fields.altura or height)
  return widget.natural_height
end

---@param widget ui.Widget
---@param x number
---@param y number
---@param height number
function layout.place(widget, x, y, height)
  widget.x, widget.y, widget.height = math.floor(x), math.floor(y), math.max(height, 0)
  if widget.kind.place then widget.kind.place(widget) end
end

---Lays out a measured widget by its own `x`, `y` and anchors.
---@param widget ui.Widget
---@param room ui.Box
function layout.float(widget, room)
  local fields = widget.fields
  local width = fields.anchura and widget.natural_width or math.min(widget.natural_width, room.width)
  local height = layout.fit(widget, width)
  if not fields.altura then height = math.min(height, room.height) end
  local across, down = fields.anclaX or fields.x and 0 or 0.5, fields.anclaY or fields.y and 0 or 0.5
  layout.place(widget, room.x + (room.width - width) * across + (fields.x or 0),
    room.y + (room.height - height) * down + (fields.y or 0), height)
end

---Adds `spare` pixels, or takes them away, by weight.
---@param sizes number[]
---@param weights number[]
---@param spare number
---@return number spare What could not be shared.
local function share(sizes, weights, spare)
  local total = 0
  for _, weight in ipairs(weights) do total = total + weight end
  for index, weight in ipairs(weights) do
    if weight > 0 then
      local part = math.max(math.floor(spare * weight / total + 0.5), -sizes[index])
      sizes[index], spare, total = sizes[index] + part, spare - part, total - weight
    end
  end
  return spare
end

---Those that grow take up the difference first. Then, if room is short, those that can give way do, by their size.
---@param flow ui.Widget[]
---@param sizes number[]
---@param spare number
---@param can_shrink fun(widget: ui.Widget): any
---@return number spare
local function distribute(flow, sizes, spare, can_shrink)
  if spare == 0 then return 0 end
  local weights = {}
  for index, child in ipairs(flow) do weights[index] = (spare > 0 or can_shrink(child)) and child.fields.crecer or 0 end
  spare = share(sizes, weights, spare)
  if spare >= 0 then return spare end
  for index, child in ipairs(flow) do weights[index] = can_shrink(child) and sizes[index] or 0 end
  return share(sizes, weights, spare)
end

---@param widget ui.Widget
---@return boolean
local function can_narrow(widget)
  return not widget.fields.anchura
end

---@param widget ui.Widget
---@return boolean
local function can_shorten(widget)
  if widget.fields.altura then return false end
  if widget.kind.scrolls then return true end
  for _, child in ipairs(widget.flow or {}) do
    if can_shorten(child) then return true end
  end
  return false
end

---The `measure` of a container. It leaves `flow`, the children that do not float, and its padding and gap.
---@param widget ui.Widget
---@param across? number Its padding, unless it has a `margen`.
---@param down? number
---@return number
function layout.measure_box(widget, across, down)
  if widget.fields.margen then across, down = themes.sides(widget.fields.margen) end
  local flow, sum, widest = {}, 0, 0
  for _, child in ipairs(widget.children) do
    local width = layout.measure(child)
    if not floats(child) then flow[#flow + 1], sum, widest = child, sum + width, math.max(widest, width) end
  end
  widget.flow, widget.pad_x, widget.pad_y, widget.gutter = flow, across or 0, down or 0, 0
  widget.gap = widget.fields.espacio or themes.gap(widget.theme)
  widget.gaps = widget.gap * math.max(#flow - 1, 0)
  return (widget.kind.is_row and sum + widget.gaps or widest) + 2 * widget.pad_x
end

---@param widget ui.Widget
---@return number
function layout.inner_width(widget)
  return widget.width - 2 * widget.pad_x - widget.gutter
end

---@param widget ui.Widget
---@return number
function layout.fit_row(widget)
  local widths, spare, tallest = {}, layout.inner_width(widget) - widget.gaps, 0
  for index, child in ipairs(widget.flow) do widths[index], spare = child.natural_width, spare - child.natural_width end
  widget.spare = math.max(distribute(widget.flow, widths, spare, can_narrow), 0)
  for index, child in ipairs(widget.flow) do tallest = math.max(tallest, layout.fit(child, widths[index])) end
  return tallest + 2 * widget.pad_y
end

---@param widget ui.Widget
---@return number
function layout.fit_column(widget)
  local room, height = layout.inner_width(widget), widget.gaps
  for _, child in ipairs(widget.flow) do
    local width = widget.fields.alineacion and math.min(child.natural_width, room) or room
    height = height + layout.fit(child, child.fields.anchura and child.natural_width or width)
  end
  widget.content_height = height
  return height + 2 * widget.pad_y
end

---@param widget ui.Widget
local function place_floating(widget)
  for _, child in ipairs(widget.children) do
    if floats(child) then layout.float(child, widget) end
  end
end

---@param widget ui.Widget
function layout.place_row(widget)
  local x = widget.x + widget.pad_x + widget.spare * Painter.SHARES[widget.fields.alineacion or "izquierda"]
  local room = widget.height - 2 * widget.pad_y
  for _, child in ipairs(widget.flow) do
    local height = child.fields.altura and child.natural_height or room
    layout.place(child, x, widget.y + widget.pad_y + (room - height) / 2, height)
    x = x + child.width + widget.gap
  end
  place_floating(widget)
end

---@param widget ui.Widget
---@return number[] heights Of its flow.
---@return number spare Below 0 if they overflow.
function layout.share_column(widget)
  local heights = {}
  for index, child in ipairs(widget.flow) do heights[index] = child.natural_height end
  local spare = widget.height - 2 * widget.pad_y - widget.content_height
  return heights, distribute(widget.flow, heights, spare, can_shorten)
end

---@param widget ui.Widget
---@param heights number[]
---@param offset number Where the first child goes, from the top of the padding.
function layout.stack(widget, heights, offset)
  local room, side = layout.inner_width(widget), Painter.SHARES[widget.fields.alineacion or "centro"]
  local y = widget.y + widget.pad_y + offset
  for index, child in ipairs(widget.flow) do
    layout.place(child, widget.x + widget.pad_x + (room - child.width) * side, y, heights[index])
    y = y + heights[index] + widget.gap
  end
  place_floating(widget)
end

return layout
