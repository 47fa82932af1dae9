-- The fields of the selected figure, or of the game, and their editing.
local Entry = require "enginejs.host.inspector.entry"
local theme = require "enginejs.host.inspector.theme"
local ui = require "enginejs.host.inspector.ui"

local fields_view = {}

local MARGIN, INDENT = ui.MARGIN, 10
local OPEN, SHUT = { -4, -2, 4, -2, 0, 3 }, { -2, -4, 3, 0, -2, 4 }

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

---A value starts in the middle, or as far after it as a long name needs and the value can spare.
---@param inspector Inspector
---@param row Row
---@param area Area
---@param y number
local function draw_row(inspector, row, area, y)
  local name, is_branch = tostring(row.path[#row.path]), row.type == "branch"
  local is_edited = inspector.entry and inspector.entry.id == row.id
  local left, right = area.x + MARGIN + #row.path * INDENT, area.x + area.width - MARGIN
  local text = ui.fit(row.text, area.width / 2 - MARGIN, row.is_position)
  local latest = right - 4 - math.max(ui.measure(text), is_edited and 70 or 0)
  local fitted = ui.fit(name, latest - left - 4)
  local middle = math.max(area.x + area.width // 2 - 4, left + ui.measure(fitted) + 4)
  local hint = (text ~= row.text or fitted ~= name) and name .. "   " .. row.text
    or row.type == "number" and "Click and type; Up and Down nudge it" or nil
  if ui.region(area.x, y, area.width, ui.ROW, { press = function() use_row(inspector, row) end, hint = hint }) then
    ui.box(area.x, y, area.width, ui.ROW, theme.hover)
  end
  if is_branch then ui.polygon(left - 7, y + 9, row.open and OPEN or SHUT, theme.dim) end
  ui.text(left, y, fitted, is_branch and theme.text or theme.dim)
  if is_edited then return inspector.entry:draw(middle, y, right - middle) end
  ui.text(middle + 4, y, text, theme.values[row.type] or theme.dim)
end

---@param inspector Inspector
---@param report ProbeReport
---@param area Area
---@return number y Where it ends.
local function draw_heading(inspector, report, area)
  local x, right, y = area.x + MARGIN, area.x + area.width - MARGIN, area.y + 2
  local title = not inspector.selected and "Game" or report.name or "Not in the scene"
  ui.text(x, y, ui.fit(title, right - x - 30), theme.accent)
  if inspector.selected then ui.text(right, y, "Esc", theme.dim, "derecha") end
  if not inspector.origin then return y + ui.ROW end
  ui.text(x, y + ui.ROW - 1, ui.fit(inspector.origin.text, right - x, true), theme.selection)
  return y + 2 * ui.ROW
end

---@param inspector Inspector
---@param report ProbeReport
---@param area Area
function fields_view.draw(inspector, report, area)
  local y, scroller = draw_heading(inspector, report, area), inspector.fields
  local rows = math.max(math.floor((area.y + area.height - y) / ui.ROW), 1)
  for index = scroller.first, math.min(scroller.first + rows - 1, #report.rows) do
    draw_row(inspector, report.rows[index], area, y + (index - scroller.first) * ui.ROW)
  end
  ui.scroll(scroller, { x = area.x, y = y, width = area.width, rows = rows }, #report.rows)
end

return fields_view
