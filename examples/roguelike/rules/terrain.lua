-- What a cell can be, and the grids that the engine searches.
local grid = require "rules.grid"

local terrain = {
  WALL = 1, FLOOR = 2, DOOR = 3, DOORWAY = 4, GRASS = 5, STUBBLE = 6, PILLAR = 7, BRAZIER = 8, FIRE = 9, STAIRS = 10,
}

local SOLID = { terrain.WALL, terrain.PILLAR, terrain.BRAZIER, terrain.FIRE }
local OPAQUE = { terrain.WALL, terrain.PILLAR, terrain.DOOR, terrain.GRASS }

---What a cell becomes when something walks into it.
terrain.TRODDEN = { [terrain.DOOR] = terrain.DOORWAY, [terrain.GRASS] = terrain.STUBBLE }

---@type table<integer, true>
terrain.IS_SOLID = {}
for _, kind in ipairs(SOLID) do terrain.IS_SOLID[kind] = true end

---@param cells table<integer, integer> Those that it lacks are walls.
---@param solid integer[]
---@return Celdas
local function make_grid(cells, solid)
  local made = g.Celdas{ anchura = 1, altura = 1, solidas = solid }
  for row = 0, grid.ROWS - 1 do
    for column = 0, grid.COLUMNS - 1 do
      made:Escribir(column, row, cells[row * grid.COLUMNS + column] or terrain.WALL)
    end
  end
  return made
end

---@param cells table<integer, integer>
---@return Celdas
function terrain.for_walking(cells) return make_grid(cells, SOLID) end

---@param cells table<integer, integer>
---@return Celdas
function terrain.for_seeing(cells) return make_grid(cells, OPAQUE) end

return terrain
