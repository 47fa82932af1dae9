-- The processor time of each search, on caves with ten and a hundred times the cells of the first.
local cave = require "common.cave"

local function time(name, count, run)
  local began = os.clock()
  for index = 1, count do run(index) end
  print(("  %-34s %9.4f ms"):format(name, (os.clock() - began) * 1000 / count))
  g.Avanzar() -- A script may run for only so long between steps.
end

for _, side in ipairs { 256, 816, 2560 } do
  local cells, count = g.Celdas{ anchura = 16, altura = 16, solidas = { 1 } }, 20000000 // (side * side) + 10
  local any_room = cave(cells, side, 1, 2)
  local field
  print(("%d x %d cells"):format(side, side))
  time("the first search", 1, function() field = cells:Campo(8, 8) end)
  for _, diagonals in ipairs { false, true } do
    time(diagonals and "Camino, with diagonals" or "Camino between two rooms", count, function()
      local c1, f1 = any_room()
      local c2, f2 = any_room()
      assert(cells:Camino(c1, f1, c2, f2, diagonals))
    end)
  end
  time("Apuntar, and the whole field", count, function(index)
    field:Apuntar(side // 32 * 16 + 8, side // 32 * 16 + 7 + index % 2)
    assert(field.alcance > side)
  end)
  time("Apuntar, and a cell 32 away", 1000, function()
    local column, row = any_room()
    field:Apuntar(column, row)
    field:Distancia(column, math.abs(row - 32))
  end)
  time("1,000 times Direccion", 100, function()
    for index = 1, 1000 do field:Direccion(index * 4, 136) end
  end)
end

local plain, azar = g.Celdas{ anchura = 16, altura = 16 }, g.Azar(1)
print "without walls"
for _, radius in ipairs { 10, 100 } do
  time("Visibles, radius " .. radius, 10000 // radius, function() plain:Visibles(0, 0, radius) end)
end
time("1,000 draws of an Azar", 1000, function() for _ = 1, 1000 do azar(6) end end)
time("1,000 times g.Ruido", 1000, function() for x = 1, 1000 do g.Ruido(x / 9, 2) end end)
g.Salir()
