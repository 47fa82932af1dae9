-- Seeded random grids of every kind, and slow, plain searches of them. Neighbours and lines are worked out from where
-- the cells are drawn, so nothing here shares the engine's idea of a lattice.
local sandbox = require "tests.support.sandbox"

local grids = { WALL = 1, FLOOR = 8 }

-- `axes` lead from a cell's centre to two neighbours' that are next to one another. `diagonals` is absent for hexagons.
local function kind(name, attributes, axes, diagonals)
  return { name = name, attributes = attributes, axes = axes, diagonals = diagonals }
end
local DIAMOND, POINTED, FLAT = { 16, 8, -16, 8 }, { 32, 0, 16, 11 }, { 19, 8, 0, 16 }
grids.KINDS = {
  kind("made in code", nil, { 32, 0, 0, 16 }, true),
  kind("orthogonal", 'orientation="orthogonal"', { 32, 0, 0, 16 }, true),
  kind("oblique", 'orientation="oblique" skewx="8" skewy="-2"', { 32, -2, 8, 16 }, true),
  kind("isometric", 'orientation="isometric"', DIAMOND, true),
}
for _, index in ipairs { "odd", "even" } do
  for axis, hexagon in pairs { y = POINTED, x = FLAT } do
    local name, stagger = (" by %s %s"):format(index, axis), (' staggeraxis="%s" staggerindex="%s"'):format(axis, index)
    table.insert(grids.KINDS, kind("staggered" .. name, 'orientation="staggered"' .. stagger, DIAMOND, true))
    stagger = stagger .. ' hexsidelength="6"'
    table.insert(grids.KINDS, kind("hexagonal" .. name, 'orientation="hexagonal"' .. stagger, hexagon))
  end
end

function grids.key(column, row) return column .. "," .. row end

local Grid = {}
Grid.__index = Grid

-- An empty grid, in the scene as `figure`.
function grids.new(of_kind)
  local self = setmetatable({ kind = of_kind }, Grid)
  if of_kind.attributes then
    local box = sandbox():copy("assets/tiles.tsx"):copy("assets/tiles.png")
    box:write("map.tmx", ([[<map width="1" height="1" tilewidth="32" tileheight="16" %s><tileset firstgid="1"
      source="tiles.tsx"/><layer name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>]])
      :format(of_kind.attributes))
    self.figure = g.CargarMapa(box:path("map.tmx")).capas.a
  else
    local cells = g.Celdas{ anchura = 32, altura = 16, solidas = { grids.WALL } }
    self.figure = g.Figura{ tipo = "mapa", transform = { celdas = cells }, rigido = { tipo = "estatico" } }
    g.AgregarFigura(self.figure)
  end
  self.cells = self.figure.transform.celdas
  return self
end

-- Writes every cell of a box around the origin.
function Grid:fill(side, share)
  self.low, self.high = -(side // 2), side - 1 - side // 2
  for row = self.low, self.high do
    for column = self.low, self.high do
      self.cells:Escribir(column, row, math.random() < share and grids.WALL or math.random(0, 1) * grids.FLOOR)
    end
  end
  return self
end

function Grid:any(margin)
  return math.random(self.low - margin, self.high + margin), math.random(self.low - margin, self.high + margin)
end

function Grid:is_wall(column, row) return self.cells:Leer(column, row) == grids.WALL end

function Grid:is_open(column, row)
  return math.min(column, row) >= self.low - 1 and math.max(column, row) <= self.high + 1
    and not self:is_wall(column, row)
end

-- The cell that lies so far along each axis.
function Grid:moved(column, row, a, b)
  local axes, x, y = self.kind.axes, self.cells:Centro(column, row)
  return self.cells:Celda(x + a * axes[1] + b * axes[3], y + a * axes[2] + b * axes[4])
end

-- The moves that may be made from a cell, by key, as { column, row, length }.
function Grid:moves(column, row, diagonals)
  local found = {}
  for a = -1, 1 do
    for b = -1, 1 do
      local is_straight = a * b == 0 and a ~= b or not self.kind.diagonals and a * b < 0
      local is_diagonal = diagonals and self.kind.diagonals and a * b ~= 0
        and self:is_open(self:moved(column, row, a, 0)) and self:is_open(self:moved(column, row, 0, b))
      local c, f = self:moved(column, row, a, b)
      if (is_straight or is_diagonal) and self:is_open(c, f) then
        found[grids.key(c, f)] = { c, f, is_straight and 1 or math.sqrt(2) }
      end
    end
  end
  return found
end

-- Every cell's distance, by key: relaxes until nothing changes.
function Grid:distances(column, row, diagonals)
  if not self:is_open(column, row) then return {} end
  local distances, pending = { [grids.key(column, row)] = 0 }, { { column, row } }
  for _, cell in ipairs(pending) do
    local here = distances[grids.key(cell[1], cell[2])]
    for key, move in pairs(self:moves(cell[1], cell[2], diagonals)) do
      if here + move[3] < (distances[key] or math.huge) - 1e-9 then
        distances[key], pending[#pending + 1] = here + move[3], move
      end
    end
  end
  return distances
end

-- Whether the line to the cell that lies so far along each axis is clear. It may graze walls on one side only.
function Grid:has_line(column, row, a, b)
  local steps = math.max(math.abs(a), math.abs(b), self.kind.diagonals and 0 or math.abs(a + b))
  for _, nudge in ipairs { 1e-6, -1e-6 } do
    local is_clear = true
    for step = 1, steps - 1 do
      local at_a, at_b = math.floor(a * step / steps + nudge + 0.5), math.floor(b * step / steps - nudge + 0.5)
      is_clear = is_clear and not self:is_wall(self:moved(column, row, at_a, at_b))
    end
    if is_clear then return true end
  end
  return false
end

return grids
