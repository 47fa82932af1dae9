-- The profile, as a table of functions.
local theme = require "enginejs.host.inspector.theme"
local ui = require "enginejs.host.inspector.ui"

local profile_view = {}

local MARGIN, COLUMN, ROW, SECOND_LINE = ui.MARGIN, 54, 30, 13

local COLUMNS = {
  { key = "self", hint = "Sort by time in the function and its calls of the engine" },
  { key = "total", hint = "Sort by time in the function and all that it calls" },
}

---@param area Area
---@param column integer
---@return number
local function right_of(area, column)
  return area.x + area.width - MARGIN - (#COLUMNS - column) * COLUMN
end

---@param profile Profile
---@param row ProfileRow
---@param area Area
---@param y number
local function draw_row(profile, row, area, y)
  local function share(key) return profile.sum > 0 and row[key] / profile.sum or 0 end
  local room = right_of(area, 1) - COLUMN + 8 - area.x - MARGIN
  ui.region(area.x, y, area.width, ROW, { hint = row.name .. "   " .. row.position })
  ui.box(area.x, y + 1, area.width * share(profile.order), ROW - 1, theme.hover)
  ui.text(area.x + MARGIN, y, ui.fit(row.name, room))
  ui.text(area.x + MARGIN, y + SECOND_LINE, ui.fit(row.position, room, true), theme.dim)
  for index, column in ipairs(COLUMNS) do
    local time, right = row[column.key], right_of(area, index)
    ui.text(right, y, (time < 10 and "%.3f" or "%.1f"):format(time), theme.values.number, "derecha")
    ui.text(right, y + SECOND_LINE, ("%.0f%%"):format(100 * share(column.key)), theme.dim, "derecha")
  end
end

---@param inspector Inspector
---@param area Area
function profile_view.draw(inspector, area)
  local profile, scroller, top = inspector.profile, inspector.functions, area.y + ui.ROW + 4
  ui.text(area.x + MARGIN, area.y + 2, ("%.3f ms a step"):format(profile.sum))
  for index, column in ipairs(COLUMNS) do
    local right = right_of(area, index)
    local hovered = ui.region(right - COLUMN, area.y, COLUMN, top - area.y,
      { press = function() profile:sort(column.key) end, hint = column.hint })
    local color = profile.order == column.key and theme.accent or hovered and theme.text or theme.dim
    ui.text(right, area.y + 2, column.key, color, "derecha")
  end
  if #profile.rows == 0 then
    local reason = profile.steps == 0 and "Play or step to measure." or "No function of the game's has run."
    return ui.text(area.x + MARGIN, top, ui.fit(reason, area.width - 2 * MARGIN), theme.dim)
  end
  local rows = math.max((area.y + area.height - top) // ROW, 1)
  for index = scroller.first, math.min(scroller.first + rows - 1, #profile.rows) do
    draw_row(profile, profile.rows[index], area, top + (index - scroller.first) * ROW)
  end
  ui.scroll(scroller, { x = area.x, y = top, width = area.width, rows = rows, pitch = ROW }, #profile.rows)
end

return profile_view
