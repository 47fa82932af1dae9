-- Where the time of the last steps went.
local theme = require "enginejs.host.inspector.theme"
local ui = require "enginejs.host.inspector.ui"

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
---@param area Area
function graph.draw(samples, area)
  local x, y, width = area.x + ui.MARGIN, area.y, area.width - 2 * ui.MARGIN
  ui.panel(area.x, y - 4, area.width, graph.HEIGHT)
  local top, pitch = 1, width / (SAMPLE_LIMIT - 1)
  for _, sample in ipairs(samples) do
    while stacked(sample, #PARTS) > top do top = top * 2 end
  end
  ui.box(x, y, width, PLOT_HEIGHT, theme.well)
  for part = #PARTS, 1, -1 do
    local points = { 0, 0, -math.max(#samples - 1, 0) * pitch, 0 }
    for index, sample in ipairs(samples) do
      points[#points + 1] = (index - #samples) * pitch
      points[#points + 1] = -stacked(sample, part) / top * PLOT_HEIGHT
    end
    local color, left = theme.times[PARTS[part]], x + (part - 1) * width / #PARTS
    ui.polygon(x + width, y + PLOT_HEIGHT, points, color)
    ui.text(left, y + PLOT_HEIGHT + 2, PARTS[part], color)
    ui.text(left, y + PLOT_HEIGHT + 17, ("%.2f ms"):format(mean(samples, part)))
  end
  ui.box(x, y, ui.measure(top .. " ms") + 8, ui.ROW - 2, theme.well .. "c0")
  ui.text(x + 4, y, top .. " ms", theme.dim)
end

return graph
