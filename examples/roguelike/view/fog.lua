-- Hides what the hero has never seen, and dims what is out of sight. The fog's tiles lie over the corners where four
-- cells meet, and the sheet has one for each way that those four can be clear.
local art = require "view.art"
local grid = require "rules.grid"
local world = require "rules.world"

local SHEET = g.Imagen("art/fog.png")
local ACROSS, DOWN = grid.COLUMNS + 1, grid.ROWS + 1

---@param opacity number
---@return Celdas
local function add_layer(opacity)
  local tiles = g.Celdas{ imagen = SHEET, anchura = art.TILE, altura = art.TILE }
  art.add("mapa", { celdas = tiles, x = art.TILE / 2, y = art.TILE / 2, opacidad = opacity, plano = art.FOG })
  return tiles
end

---@param tiles Celdas
---@param clear table<integer, any>
local function cover(tiles, clear)
  local list = {}
  for at = 1, ACROSS * DOWN do list[at] = 1 end
  for cell in pairs(clear) do
    local column, row = grid.place(cell)
    local above = row * ACROSS + column + 1
    local below = above + ACROSS
    -- Each clear cell adds its bit to the four tiles around it. The sixteenth tile, all clear, is none.
    list[above], list[above + 1] = (list[above] + 8) % 16, (list[above + 1] + 4) % 16
    list[below], list[below + 1] = (list[below] + 2) % 16, (list[below + 1] + 1) % 16
  end
  tiles:EscribirArea(-1, -1, ACROSS, DOWN, list)
end

---@return function update
return function()
  local unseen, unknown = add_layer(0.4), add_layer(1)
  return function()
    cover(unseen, world.visible)
    cover(unknown, world.run.known)
  end
end
