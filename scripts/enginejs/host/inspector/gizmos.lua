-- Gizmos: what the inspector draws over the game to show the selection, colliders, velocities and contacts.
local theme = require "enginejs.host.inspector.theme"
local ui = require "enginejs.host.inspector.ui"

local gizmos = {}

---@type table<string, fun(x1: number, y1: number, x2: number, y2: number, color: string)>
local painters = {
  box = function(x1, y1, x2, y2, color) ui.box(x1, y1, x2 - x1, y2 - y1, nil, color) end,
  circle = function(x1, y1, x2, y2, color) ui.circle((x1 + x2) / 2, (y1 + y2) / 2, (x2 - x1) / 2, nil, color) end,
  line = function(x1, y1, x2, y2, color) ui.line({ x1, y1, x2, y2 }, color) end,
  arrow = function(x1, y1, x2, y2, color)
    local angle = math.atan(y2 - y1, x2 - x1)
    local cosine, sine = 4 * math.cos(angle), 4 * math.sin(angle)
    ui.line({ x1, y1, x2, y2 }, color)
    ui.polygon(x2, y2, { cosine, sine, -cosine - sine, cosine - sine, sine - cosine, -cosine - sine }, color)
  end,
}

---@param report ProbeReport
---@param across number The zoom from the game's canvas.
---@param down number
function gizmos.draw(report, across, down)
  for _, gizmo in ipairs(report.gizmos) do
    local color = theme.gizmos[gizmo.role]
    painters[gizmo.shape](gizmo[1] * across, gizmo[2] * down, gizmo[3] * across, gizmo[4] * down, color)
  end
  if not report.corners then return end
  local corners = {}
  for index, value in ipairs(report.corners) do corners[index] = value * (index % 2 == 1 and across or down) end
  ui.polygon(0, 0, corners, theme.selection .. "30", theme.selection)
  for index = 1, #corners, 2 do ui.circle(corners[index], corners[index + 1], 3, theme.selection, theme.well) end
end

return gizmos
