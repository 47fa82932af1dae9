-- Soft bodies that follow a field through a cave, to a goal that moves twice a second.
-- Arguments: followers, the number of bodies.
local cave = require "common.cave"
local random = require "common.random"

g.gravedad, g.suelo = 0, false
local cells = g.Celdas{ anchura = 16, altura = 16, solidas = { 1 } }
local any_room = cave(cells, 256, 1, 2)
g.AgregarFigura(g.Figura{ tipo = "mapa", transform = { celdas = cells }, rigido = { tipo = "estatico" } })

local field = cells:Campo(any_room())
for _ = 1, math.tointeger(arg[2]) do
  local column, row
  repeat column, row = math.floor(random() * 256), math.floor(random() * 256) until field:Distancia(column, row)
  local x, y = cells:Centro(column, row)
  local rigido = { objetivo = field, rapidez = 40 + random() * 40, blando = true }
  g.AgregarFigura(g.Figura{ tipo = "circulo", transform = { x = x, y = y, radio = 4 }, rigido = rigido })
end
g.Cada(0.5, function() field:Apuntar(any_room()) end)
g.Animar()
