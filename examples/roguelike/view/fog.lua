-- Hides what the hero has never seen, and dims what is out of sight. The fog's tiles lie over the corners where four
-- cells meet, and the sheet has one for each way that those four can be clear.
local art = require "view.art"
local grid = require "rules.grid"
local world = require "rules.world"

local SHEET = g.Imagen("art/fog.png")
local COLUMNS = grid.COLUMNS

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
  local list, count = {}, 0
  for row = -1, grid.ROWS - 1 do
    for column = -1, COLUMNS - 1 do
      local cell, left, right = row * COLUMNS + column, column >= 0, column < COLUMNS - 1
      local corners = (left and clear[cell] and 1 or 0) + (right and clear[cell + 1] and 2 or 0)
        + (left and clear[cell + COLUMNS] and 4 or 0) + (right and clear[cell + COLUMNS + 1] and 8 or 0)
      count = count + 1
      list[count] = corners < 15 and corners + 1 or 0
    end
  end
  tiles:EscribirArea(-1, -1, COLUMNS + 1, grid.ROWS + 1, list)
end

---@return function update
return function()
  local unseen, unknown = add_layer(0.4), add_layer(1)
  return function()
    cover(unseen, world.visible)
    cover(unknown, world.run.known)
  end
end
