-- The panel at the side: its switches, its tabs and the list of figures.
local fields_view = require "enginejs.host.inspector.fields_view"
local profile_view = require "enginejs.host.inspector.profile_view"
local theme = require "enginejs.host.inspector.theme"
local ui = require "enginejs.host.inspector.ui"

---Where there is room for both, "figures" and "fields" are one page.
---@alias Tab "figures"|"fields"|"profile"

local sidebar = {}

local MARGIN = ui.MARGIN

---@param inspector Inspector
---@param area Area
local function draw_switches(inspector, area)
  local function switch(field) return function() inspector[field] = not inspector[field] end end
  local x, width = area.x + MARGIN, area.width // 2 - MARGIN - 2
  ui.button(x, 7, width, { label = "Select", on = inspector.picking, press = switch "picking",
    hint = "Whether a click selects a figure, or goes to the game" })
  ui.button(x + width + 4, 7, width, { label = "Physics", on = inspector.shows_physics, press = switch "shows_physics",
    hint = "Colliders, velocities and contacts (F8)" })
end

---@param inspector Inspector
---@param report ProbeReport
---@param layout Layout
local function draw_tabs(inspector, report, layout)
  local area, tabs = layout.tabs, { { "figures", "Figures " .. report.total }, { "profile", "Profile" } }
  if layout.compact then table.insert(tabs, 2, { "fields", "Fields" }) end
  local shown = not layout.compact and inspector.tab == "fields" and "figures" or inspector.tab
  local width, bottom = (area.width - 2 * MARGIN) // #tabs, area.y + area.height
  ui.box(area.x, bottom - 1, area.width, 1, theme.rule)
  for index, tab in ipairs(tabs) do
    local x, is_shown = area.x + MARGIN + (index - 1) * width, tab[1] == shown
    local hovered = ui.region(x, area.y, width, area.height, { press = function() inspector:show(tab[1]) end })
    local color = is_shown and theme.accent or hovered and theme.text or theme.dim
    ui.text(x + width / 2, area.y + 1, tab[2], color, "centro")
    if is_shown then ui.box(x, bottom - 2, width, 2, theme.accent) end
  end
end

---@param inspector Inspector
---@param report ProbeReport
---@param area Area
---@param rows integer
local function draw_list(inspector, report, area, rows)
  local x, width = area.x, area.width
  for index = 1, math.min(rows, #report.figures) do
    local figure, y = report.figures[index], area.y + (index - 1) * ui.ROW
    local is_selected = figure.serial == inspector.selected
    local function toggle() inspector:select(not is_selected and figure.serial or nil) end
    local hovered = ui.region(x, y, width, ui.ROW, { press = toggle })
    if is_selected or hovered then ui.box(x, y, width, ui.ROW, is_selected and theme.chosen or theme.hover) end
    ui.circle(x + MARGIN + 5, y + 9, 4, figure.color, theme.dim)
    ui.text(x + MARGIN + 16, y, ui.fit(figure.name, width - 110))
    ui.text(x + width - MARGIN, y, figure.kind, theme.dim, "derecha")
  end
  ui.scroll(inspector.list, { x = x, y = area.y, width = width, rows = rows }, report.total)
end

---@param inspector Inspector
---@param report ProbeReport
---@param layout Layout
function sidebar.draw(inspector, report, layout)
  local area, page = layout.sidebar, layout.page
  ui.panel(area.x, area.y, area.width, area.height)
  draw_switches(inspector, area)
  draw_tabs(inspector, report, layout)
  if inspector.tab == "profile" then return profile_view.draw(inspector, page) end
  if layout.compact and inspector.tab == "fields" then return fields_view.draw(inspector, report, page) end
  local rows = math.floor(page.height * (layout.compact and 1 or 0.27) / ui.ROW)
  draw_list(inspector, report, page, rows)
  if layout.compact then return end
  local y = page.y + rows * ui.ROW + 4
  ui.box(page.x, y - 1, page.width, 1, theme.rule)
  fields_view.draw(inspector, report, { x = page.x, y = y, width = page.width, height = page.y + page.height - y })
end

return sidebar
