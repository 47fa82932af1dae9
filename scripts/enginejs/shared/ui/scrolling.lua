-- Columns that scroll: menus and lists. Such a widget has `scroll` and `scroll_limit`, and a `viewport` to clip to.
local layout = require "enginejs.shared.ui.layout"
local lettering = require "enginejs.shared.ui.lettering"
local themes = require "enginejs.shared.ui.themes"
local widgets = require "enginejs.shared.ui.widget"

local scrolling = {}

---What a list asks for, unless it is told its size.
local NATURAL_ROWS, NATURAL_EMS = 6, 14

---@param widget ui.Widget
---@return boolean
function scrolling.overflows(widget)
  return (widget.scroll_limit or 0) > 0
end

---@param widget ui.Widget
---@return number
local function bar_room(widget)
  return 2 * themes.em(widget.theme, 0.3)
end

---@param widget ui.Widget
---@param scroll number
---@return boolean moved
function scrolling.scroll_to(widget, scroll)
  local before = widget.scroll
  widget.scroll = math.max(0, math.min(scroll, widget.scroll_limit))
  if before and widget.scroll ~= before then widget.menu:expire() end
  return widget.scroll ~= before
end

---@param widget ui.Widget
---@param overflow number
local function set_viewport(widget, overflow)
  widget.scroll_limit = math.max(overflow, 0)
  widget.viewport = { x = widget.x, y = widget.y + widget.pad_y, width = widget.width,
    height = math.max(widget.height - 2 * widget.pad_y, 0) }
  scrolling.scroll_to(widget, widget.scroll or 0)
end

---Scrolls no further than it takes to show a span of the content. The top wins if it does not fit.
---@param widget ui.Widget
---@param top number
---@param height number
---@return boolean moved
local function show_span(widget, top, height)
  return scrolling.scroll_to(widget, math.min(math.max(widget.scroll, top + height - widget.viewport.height), top))
end

---@param widget ui.Widget
---@param count integer
---@return integer? index The row that the script has just asked to be shown.
local function row_to_show(widget, count)
  local index, before = widget.fields.mostrar, widget.shown_row
  widget.shown_row = index
  return index ~= before and index and index >= 1 and index <= count and math.tointeger(index) or nil
end

---The `place` of a column whose children are all described.
---@param widget ui.Widget
function scrolling.place(widget)
  local heights, spare = layout.share_column(widget)
  if spare < 0 and widget.pad_x < bar_room(widget) then
    widget.gutter = bar_room(widget) - widget.pad_x
    layout.fit_column(widget)
    heights, spare = layout.share_column(widget)
  end
  set_viewport(widget, -spare)
  local shown, top = row_to_show(widget, #heights), 0
  for index = 1, (shown or 0) - 1 do top = top + heights[index] + widget.gap end
  if shown then show_span(widget, top, heights[shown]) end
  layout.stack(widget, heights, -math.floor(widget.scroll))
  if shown then table.insert(widget.menu.shown_rows, widget.flow[shown]) end
end

---@param list ui.Widget
---@param index integer
---@return ui.Widget
local function build_row(list, index)
  local row, menu = list.rows[index], list.menu
  if row and row.built == list.built then return row end
  local wanted, has_scrolled_in = menu.wanted, not row and list.is_settled
  row = widgets.update(row, widgets.single("ui.Lista: elemento", list.fields.elemento(index)), list)
  if has_scrolled_in then menu.wanted = wanted end -- Its `foco` is no news.
  row.row_number, list.rows[index] = index, row
  layout.measure(row)
  return row
end

---@param list ui.Widget
---@return number
function scrolling.measure_list(list)
  if list.fields.elemento then
    list.children, list.rows = {}, list.rows or {}
    list.menu:expire() -- Its rows are not in the menu's description.
  end
  local width = layout.measure_box(list)
  return math.max(width + bar_room(list), themes.em(list.theme, NATURAL_EMS))
end

---@param list ui.Widget
---@return number
function scrolling.fit_list(list)
  local fields, count = list.fields, list.fields.total or #list.flow
  if fields.elemento then
    local height = fields.alturaFila or count > 0 and layout.fit(build_row(list, 1), layout.inner_width(list))
    list.pitch = math.max(math.floor(height or lettering.line_height(list.theme)), 1) + list.gap
    return math.max(math.min(count, NATURAL_ROWS) * list.pitch - list.gap, 0) + 2 * list.pad_y
  end
  local height = layout.fit_column(list)
  for index = NATURAL_ROWS + 1, count do height = height - list.flow[index].natural_height - list.gap end
  return height
end

---Only the rows in view exist, and the one with the focus, each with a neighbour for the focus to move to.
---@param list ui.Widget
local function place_rows(list)
  local total, pitch = math.floor(list.fields.total), list.pitch
  set_viewport(list, total * pitch - list.gap - (list.height - 2 * list.pad_y))
  if scrolling.overflows(list) then list.gutter = math.max(bar_room(list) - list.pad_x, 0) end
  local shown = row_to_show(list, total)
  if shown then show_span(list, (shown - 1) * pitch, pitch - list.gap) end
  list.is_settled = list.is_settled and not shown
  local scroll, kept, is_kept = math.floor(list.scroll), {}, {}
  local function keep(first, last)
    for index = math.max(math.floor(first), 1), math.min(math.floor(last), total) do
      if not is_kept[index] then kept[#kept + 1], is_kept[index] = index, true end
    end
  end
  keep(scroll // pitch, (scroll + math.min(list.viewport.height, list.menu.height)) // pitch + 2)
  local focused = widgets.closest(list.menu.focus, function(widget) return widget.parent == list end)
  if focused and focused.row_number then keep(focused.row_number - 1, focused.row_number + 1) end
  table.sort(kept)
  local children, rows = {}, {}
  for place, index in ipairs(kept) do
    local row = build_row(list, index)
    children[place], rows[index] = row, row
    layout.fit(row, layout.inner_width(list))
    layout.place(row, list.x + list.pad_x, list.viewport.y + (index - 1) * pitch - scroll, pitch - list.gap)
  end
  if shown then table.insert(list.menu.shown_rows, rows[shown]) end
  local measured = list.rows[1]
  if measured and not rows[1] then measured.built = -1 end
  list.children, list.rows, list.is_settled = children, rows, total > 0
end

---@param list ui.Widget
function scrolling.place_list(list)
  if list.fields.elemento then place_rows(list) else scrolling.place(list) end
end

---Scrolls whatever is around a widget until that is in view.
---@param widget ui.Widget
---@return boolean moved
function scrolling.reveal(widget)
  local y, moved, around = widget.y, false, widgets.closest(widget.parent, scrolling.overflows)
  while around do
    local before = math.floor(around.scroll)
    moved = show_span(around, y - around.viewport.y + before, widget.height) or moved
    y = y + before - around.scroll
    around = widgets.closest(around.parent, scrolling.overflows)
  end
  return moved
end

---@param widget ui.Widget
---@return ui.Box track Where the bar takes the pointer.
---@return number top Of the thumb.
---@return number length
function scrolling.bar(widget)
  local view, room = widget.viewport, bar_room(widget)
  local length = math.min(math.max(view.height ^ 2 // (view.height + widget.scroll_limit), 2 * room), view.height)
  local width = math.max(room, widget.pad_x)
  return { x = view.x + view.width - width, y = view.y, width = width, height = view.height },
    view.y + math.floor((view.height - length) * widget.scroll / widget.scroll_limit), length
end

---@param widget ui.Widget
---@param top number Where the thumb has been dragged to.
function scrolling.move_thumb(widget, top)
  local track, _, length = scrolling.bar(widget)
  scrolling.scroll_to(widget, widget.scroll_limit * (top - track.y) / math.max(track.height - length, 1))
end

---@param widget ui.Widget
---@param painter ui.Painter
function scrolling.draw_bar(widget, painter)
  local track, top, length = scrolling.bar(widget)
  local theme, width = widget.theme, bar_room(widget) // 2
  local x = track.x + (widget.pad_x > width and (track.width - width) // 2 or track.width - width)
  painter:skin(theme, theme.hueco, x, track.y, width, track.height)
  painter:skin(theme, { relleno = widget == widget.menu.focus and theme.acento or theme.tenue }, x, top, width, length)
end

return scrolling
