-- Where the time of the last steps went.
local theme = require "enginejs.host.inspector.theme"
local ui = require "enginejs.shared.ui.constructors"

---Milliseconds, in the order of PARTS.
---@alias Sample number[]

local graph = { HEIGHT = 84 }

local PARTS = { "script", "physics", "drawing" }
local SAMPLE_LIMIT, PLOT_HEIGHT = 120, 44

---@param samples Sample[]
---@param script number Seconds, like the others.
---@param physics number
---@param drawing number
function graph.add(samples, script, physics, drawing)
  if #samples == SAMPLE_LIMIT then table.remove(samples, 1) end
  samples[#samples + 1] = { script * 1000, physics * 1000, drawing * 1000 }
end

---@param sample Sample
---@param parts integer
---@return number
local function stacked(sample, parts)
  local sum = 0
  for part = 1, parts do sum = sum + sample[part] end
  return sum
end

---@param samples Sample[]
---@param part integer
---@return number
local function mean(samples, part)
  local sum = 0
  for _, sample in ipairs(samples) do sum = sum + sample[part] end
  return sum / math.max(#samples, 1)
end

---@param samples Sample[]
---@param top number The milliseconds that reach the top.
---@param brush Pincel
---@param width number
local function plot(samples, top, brush, width)
  local pitch = width / (SAMPLE_LIMIT - 1)
  for part = #PARTS, 1, -1 do
    local points = { width, PLOT_HEIGHT, width - math.max(#samples - 1, 0) * pitch, PLOT_HEIGHT }
    for index, sample in ipairs(samples) do
      points[#points + 1] = width + (index - #samples) * pitch
      points[#points + 1] = math.max(1 - stacked(sample, part) / top, 0) * PLOT_HEIGHT
    end
    brush.relleno = theme.times[PARTS[part]]
    brush:Poligono(points)
  end
end

---@param samples Sample[]
---@param area Area
---@return ui.Elemento
function graph.describe(samples, area)
  local top, legend = 1, {}
  for _, sample in ipairs(samples) do
    while stacked(sample, #PARTS) > top do top = top * 2 end
  end
  for part, name in ipairs(PARTS) do
    legend[part] = ui.Columna { anchura = math.max(area.width - 2 * theme.MARGIN, 0) // #PARTS,
      alineacion = "izquierda",
      ui.Etiqueta { texto = name, color = theme.times[name] }, ("%.2f ms"):format(mean(samples, part)) }
  end
  return ui.Columna {
    x = area.x, y = area.y - 4, anchura = area.width, altura = graph.HEIGHT, margen = { theme.MARGIN, 4 }, espacio = 4,
    fondo = { relleno = theme.panel },
    ui.Columna {
      altura = PLOT_HEIGHT, fondo = { relleno = theme.well },
      drawListener = function(brush, width) plot(samples, top, brush, width) end,
      ui.Fila { x = 0, y = 0, margen = { 4, 1 }, fondo = { relleno = theme.well .. "c0", color = theme.dim },
        top .. " ms" },
    },
    ui.Fila(legend),
  }
end

return graph
