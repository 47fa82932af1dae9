-- Gizmos: what the inspector draws over the game to show the selection, colliders, velocities and contacts.
local theme = require "enginejs.host.inspector.theme"

local gizmos = {}

local REACH = 1e6

---@param value number
---@param zoom number
---@return number # One that a Pincel takes, wherever a body has flown off to.
local function scaled(value, zoom)
  return value == value and math.max(-REACH, math.min(value * zoom, REACH)) or 0
end

---@param brush Pincel
---@param color string
local function outline(brush, color)
  brush.relleno, brush.borde, brush.grosor = "transparent", color, 1.5
end

---@type table<string, fun(brush: Pincel, x1: number, y1: number, x2: number, y2: number, color: string)>
local painters = {}

function painters.box(brush, x1, y1, x2, y2, color)
  outline(brush, color)
  brush:Rectangulo(x1, y1, x2 - x1, y2 - y1)
end

function painters.circle(brush, x1, y1, x2, y2, color)
  outline(brush, color)
  brush:Circulo((x1 + x2) / 2, (y1 + y2) / 2, (x2 - x1) / 2)
end

function painters.line(brush, x1, y1, x2, y2, color)
  brush.relleno, brush.borde, brush.grosor = color, nil, 2
  brush:Linea(x1, y1, x2, y2)
end

function painters.arrow(brush, x1, y1, x2, y2, color)
  local angle = math.atan(y2 - y1, x2 - x1)
  local cosine, sine = 4 * math.cos(angle), 4 * math.sin(angle)
  painters.line(brush, x1, y1, x2, y2, color)
  brush:Poligono { x2 + cosine, y2 + sine, x2 - cosine - sine, y2 + cosine - sine, x2 + sine - cosine,
    y2 - cosine - sine }
end

---@param brush Pincel
---@param report ProbeReport
---@param zoom { x: number, y: number } From the game's canvas.
function gizmos.draw(brush, report, zoom)
  for _, gizmo in ipairs(report.gizmos) do
    painters[gizmo.shape](brush, scaled(gizmo[1], zoom.x), scaled(gizmo[2], zoom.y), scaled(gizmo[3], zoom.x),
      scaled(gizmo[4], zoom.y), theme.gizmos[gizmo.role])
  end
  if not report.corners then return end
  local corners = {}
  for index, value in ipairs(report.corners) do corners[index] = scaled(value, index % 2 == 1 and zoom.x or zoom.y) end
  brush.relleno, brush.borde, brush.grosor = theme.selection .. "30", theme.selection, 1.5
  brush:Poligono(corners)
  brush.relleno, brush.borde = theme.selection, theme.well
  for index = 1, #corners, 2 do brush:Circulo(corners[index], corners[index + 1], 3) end
end

return gizmos
