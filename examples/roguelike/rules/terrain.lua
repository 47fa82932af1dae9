-- What a cell can be, and the grids that the engine searches.
local grid = require "rules.grid"

local terrain = {
  WALL = 1, FLOOR = 2, DOOR = 3, DOORWAY = 4, GRASS = 5, STUBBLE = 6, PILLAR = 7, BRAZIER = 8, FIRE = 9, STAIRS = 10,
}

local SOLID = { terrain.WALL, terrain.PILLAR, terrain.BRAZIER, terrain.FIRE }
terrain.OPAQUE = { terrain.WALL, terrain.PILLAR, terrain.DOOR, terrain.GRASS }

---What a cell becomes when something walks into it.
terrain.TRODDEN = { [terrain.DOOR] = terrain.DOORWAY, [terrain.GRASS] = terrain.STUBBLE }

---@type table<integer, true>
terrain.IS_SOLID = {}
for _, kind in ipairs(SOLID) do terrain.IS_SOLID[kind] = true end

---@param cells table<integer, integer> Those that it lacks are walls.
---@return Celdas
function terrain.make_grid(cells)
  local made = g.Celdas{ anchura = 1, altura = 1, solidas = SOLID }
  made:EscribirArea(0, 0, grid.COLUMNS, grid.ROWS, terrain.WALL)
  for cell, kind in pairs(cells) do
    local column, row = grid.place(cell)
    made:Escribir(column, row, kind)
  end
  return made
end

return terrain
