-- The panel at the side: the graph, the list of figures, and the selected one's fields.
local Entry = require "enginejs.host.inspector.entry"
local graph = require "enginejs.host.inspector.graph"
local theme = require "enginejs.host.inspector.theme"
local ui = require "enginejs.host.inspector.ui"

local sidebar = { WIDTH = 260 }

local MARGIN, NAME_WIDTH, TOP_OF_LIST = 10, 126, 36 + graph.HEIGHT + 24
local WIDTH = sidebar.WIDTH
local OPEN, SHUT = { -4, -2, 4, -2, 0, 3 }, { -2, -4, 3, 0, -2, 4 }

---@param height number The panel's.
---@return integer
function sidebar.listed_rows(height)
  return math.max(math.floor((height - TOP_OF_LIST) * 0.27 / ui.ROW), 2)
end

---@param inspector Inspector
---@param x number
local function draw_switches(inspector, x)
  local function switch(field) return function() inspector[field] = not inspector[field] end end
  ui.button(x + MARGIN, 7, 118, { label = "Select", on = inspector.picking, press = switch "picking",
    hint = "Whether a click selects a figure, or goes to the game" })
  ui.button(x + MARGIN + 122, 7, 118, { label = "Physics", on = inspector.shows_physics, press = switch "shows_physics",
    hint = "Colliders, velocities and contacts (F8)" })
end

---@param x number
---@param y number
---@param title string
---@param note string
local function draw_heading(x, y, title, note)
  ui.box(x, y, WIDTH, 1, theme.rule)
  ui.text(x + MARGIN, y + 3, ui.fit(title, WIDTH - 3 * MARGIN - ui.measure(note)), theme.accent)
  ui.text(x + WIDTH - MARGIN, y + 3, note, theme.dim, "derecha")
end

---@param inspector Inspector
---@param report ProbeReport
---@param x number
---@param rows integer
local function draw_list(inspector, report, x, rows)
  draw_heading(x, TOP_OF_LIST - 24, "Figures", tostring(report.total))
  for index, figure in ipairs(report.figures) do
    local y, is_selected = TOP_OF_LIST + (index - 1) * ui.ROW, figure.serial == inspector.selected
    local function toggle() inspector:select(not is_selected and figure.serial or nil) end
    local hovered = ui.region(x, y, WIDTH, ui.ROW, { press = toggle })
    if is_selected or hovered then ui.box(x, y, WIDTH, ui.ROW, is_selected and theme.chosen or theme.hover) end
    ui.circle(x + MARGIN + 5, y + 9, 4, figure.color, theme.dim)
    ui.text(x + MARGIN + 16, y, ui.fit(figure.name, 150))
    ui.text(x + WIDTH - MARGIN, y, figure.kind, theme.dim, "derecha")
  end
  ui.scroll(inspector.list, { x = x, y = TOP_OF_LIST, width = WIDTH, rows = rows }, report.total)
end

---Up and Down move a number by its last digit.
---@param text string
---@param direction integer
---@return string?
local function nudged(text, direction)
  local decimals = text:match("^%-?%d+%.?(%d*)$")
  local places = decimals and math.min(#decimals, 9)
  return places and ("%." .. places .. "f"):format(tonumber(text) + direction * 10 ^ -places)
end

---@param inspector Inspector
---@param row Row
local function use_row(inspector, row)
  local function assign(text) return inspector:act("assign", inspector.selected, row.path, text) end
  if row.type == "branch" then
    inspector.toggled[row.id] = not inspector.toggled[row.id]
  elseif row.type == "boolean" then
    assign(tostring(row.text == "false"))
  elseif row.source then
    inspector.entry = Entry.new(row.id, row.source, function(text)
      if text == row.source or assign(text) then inspector.entry = nil end
    end, function(direction)
      local text = nudged(inspector.entry:text(), direction)
      if text and assign(text) then inspector.entry:replace(text) end
    end)
  end
end

---@param inspector Inspector
---@param row Row
---@param x number
---@param y number
local function draw_row(inspector, row, x, y)
  local hint = row.type == "number" and "Click and type; Up and Down nudge it" or nil
  if ui.region(x, y, WIDTH, ui.ROW, { press = function() use_row(inspector, row) end, hint = hint }) then
    ui.box(x, y, WIDTH, ui.ROW, theme.hover)
  end
  local left, is_branch = MARGIN + #row.path * 10, row.type == "branch"
  if is_branch then ui.polygon(x + left - 7, y + 9, row.open and OPEN or SHUT, theme.dim) end
  ui.text(x + left, y, ui.fit(tostring(row.path[#row.path]), NAME_WIDTH - left), is_branch and theme.text or theme.dim)
  local room = WIDTH - NAME_WIDTH - MARGIN
  if inspector.entry and inspector.entry.id == row.id then return inspector.entry:draw(x + NAME_WIDTH, y, room) end
  ui.text(x + NAME_WIDTH + 4, y, ui.fit(row.text, room - 4), theme.values[row.type] or theme.dim)
end

---@param inspector Inspector
---@param report ProbeReport
---@param x number
---@param y number
---@param bottom number
local function draw_fields(inspector, report, x, y, bottom)
  local title = not inspector.selected and "Game" or report.name or "Not in the scene"
  draw_heading(x, y, title, inspector.selected and "Esc" or "")
  y = y + 22
  if inspector.origin then
    ui.text(x + MARGIN, y - 2, ui.fit(inspector.origin.text, WIDTH - 2 * MARGIN, true), theme.selection)
    y = y + ui.ROW
  end
  local rows, scroller = math.max(math.floor((bottom - y) / ui.ROW), 1), inspector.fields
  for index = scroller.first, math.min(scroller.first + rows - 1, #report.rows) do
    draw_row(inspector, report.rows[index], x, y + (index - scroller.first) * ui.ROW)
  end
  ui.scroll(scroller, { x = x, y = y, width = WIDTH, rows = rows }, #report.rows)
end

---@param inspector Inspector
---@param report ProbeReport
---@param x number
---@param height number
function sidebar.draw(inspector, report, x, height)
  local rows = sidebar.listed_rows(height)
  ui.panel(x, 0, WIDTH, height)
  draw_switches(inspector, x)
  graph.draw(inspector.samples, x + MARGIN, 36, WIDTH - 2 * MARGIN)
  draw_list(inspector, report, x, rows)
  draw_fields(inspector, report, x, TOP_OF_LIST + rows * ui.ROW + 4, height)
end

return sidebar
