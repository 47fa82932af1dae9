-- A scrolling map of 256 x 256 tiles. Each step has a whole field from the player, four paths between rooms, and
-- walkers that follow the field. Arguments: dungeon, the number of walkers, and perhaps a number of steps, after
-- which it prints the work done and exits.
local cave, play = require "common.cave", require "common.play"
local count = math.tointeger(arg[2])
local SIDE, TILE = 256, 16

g.InitCanvasStatic("dungeon", 1280, 720)
local ball = g.Imagen("ball.png")
local cells = g.Celdas{ imagen = ball, anchura = TILE, altura = TILE, solidas = { 1 } }
local any_room = cave(cells, SIDE, 1, 4)
g.AgregarFigura(g.Figura{ tipo = "mapa", transform = { celdas = cells } })

local function walker(speed)
  local column, row = any_room()
  local x, y = column * TILE, row * TILE
  local transform = g.Transform{ x = x, y = y, anchura = TILE, altura = TILE, imagen = ball }
  local figure = g.AgregarFigura(g.Figura{ tipo = "imagen", transform = transform })
  return { figure = figure, transform = transform, column = column, row = row, x = x, y = y, speed = speed }
end

-- Moves towards the walker's cell and, once there, takes the cell that `choose` gives.
local function walk(w, choose)
  local dx, dy, speed = w.column * TILE - w.x, w.row * TILE - w.y, w.speed
  local x, y = w.x + (dx > 0 and speed or dx < 0 and -speed or 0), w.y + (dy > 0 and speed or dy < 0 and -speed or 0)
  w.x, w.y, w.transform.x, w.transform.y = x, y, x, y
  if math.abs(dx + dy) <= speed then w.column, w.row = choose(w.column, w.row) end
end

local player, walkers = walker(8), {}
for i = 1, count do walkers[i] = walker(i % 2 == 0 and 2 or 4) end
g.camara.limites = { anchura = SIDE * TILE, altura = SIDE * TILE }
g.camara.seguir = player.figure

local route, at = {}, 0
local function wander(column, row)
  while at >= #route do route, at = cells:Camino(column, row, any_room()), 2 end
  at = at + 2
  return route[at - 1], route[at]
end

-- Walkers move only along rows and columns, where Direccion would also go diagonally.
local field = cells:Campo(player.column, player.row)
local function downhill(column, row)
  local nearer = field:Distancia(column, row) - 1
  if field:Distancia(column - 1, row) == nearer then return column - 1, row end
  if field:Distancia(column + 1, row) == nearer then return column + 1, row end
  if field:Distancia(column, row - 1) == nearer then return column, row - 1 end
  if field:Distancia(column, row + 1) == nearer then return column, row + 1 end
  return column, row
end

local reached, length = 0, 0
function g.updateListener()
  walk(player, wander)
  field:Apuntar(player.column, player.row)
  reached = reached + field.alcance
  for _ = 1, 4 do
    local column, row = any_room()
    length = length + #cells:Camino(column, row, any_room()) // 2 - 1
  end
  for i = 1, count do walk(walkers[i], downhill) end
end

play(function()
  local away = 0
  for _, w in ipairs(walkers) do away = away + math.abs(w.x - player.x) + math.abs(w.y - player.y) end
  return ("cells flooded %d, path cells %d, walkers %.1f px from the player"):format(reached, length, away / count)
end)
