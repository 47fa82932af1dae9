-- How the inspector's parts share the window.
local Console = require "enginejs.host.inspector.console"
local graph = require "enginejs.host.inspector.graph"
local transport = require "enginejs.host.inspector.transport"

---@class Area
---@field x number
---@field y number
---@field width number
---@field height number

---@class Layout
---@field compact boolean The sidebar is too short for more than one of the graph, the list and the fields.
---@field game { width: number, height: number } In the top left corner.
---@field sidebar Area
---@field tabs Area
---@field page Area What the tab shows.
---@field graph? Area

local NARROWEST, WIDEST, LEAST_FULL_HEIGHT, SWITCHES_HEIGHT, TABS_HEIGHT = 260, 400, 440, 36, 22

---Pixel art keeps whole pixels, if that costs it less than a quarter of its size.
---@param canvas Canvas
---@param width number
---@param height number
---@return { width: number, height: number }
local function fit(canvas, width, height)
  local zoom = math.min(width / canvas.width, height / canvas.height)
  if canvas.pixel_art and math.floor(zoom) > 0.75 * zoom then zoom = math.floor(zoom) end
  return { width = math.floor(canvas.width * zoom + 0.5), height = math.floor(canvas.height * zoom + 0.5) }
end

---The sidebar grows with the window, and takes any width that the game has no use for. In a compact layout the
---graph goes beneath the game, which gives up room for it only to go with the profile.
---@param canvas Canvas
---@param tab Tab
---@param window { width: number, height: number }
---@return Layout
return function(canvas, tab, window)
  local bottom = window.height - transport.HEIGHT
  local room, compact = bottom - Console.PROMPT_HEIGHT, bottom < LEAST_FULL_HEIGHT
  local spare = window.width - fit(canvas, window.width, room).width
  local width = math.floor(math.min(math.max(NARROWEST, window.width / 5, spare), WIDEST, window.width / 2))
  local x, y = window.width - width, compact and SWITCHES_HEIGHT - 4 or SWITCHES_HEIGHT + graph.HEIGHT
  local game = fit(canvas, x, compact and tab == "profile" and room - graph.HEIGHT or room)
  local graph_area = { x = x, y = SWITCHES_HEIGHT, width = width, height = graph.HEIGHT }
  if compact then graph_area.x, graph_area.y, graph_area.width = 0, room - graph.HEIGHT + 4, x end
  local page = { x = x, y = y + TABS_HEIGHT + 2, width = width, height = bottom - y - TABS_HEIGHT - 2 }
  return {
    compact = compact, game = game, page = page,
    sidebar = { x = x, y = 0, width = width, height = bottom },
    tabs = { x = x, y = y, width = width, height = TABS_HEIGHT },
    graph = (not compact or game.height <= room - graph.HEIGHT + 1) and graph_area or nil,
  }
end
