-- A cave made of noise. The hero walks to the cell that is clicked and lights what it sees, while slimes hunt it.
-- The dots are a shortest way there.
local SEED, TILE, COLUMNS, ROWS, SIGHT = 12, 16, 40, 23, 9
local ROCK = 2

g.InitCanvasStatic("Paths", COLUMNS * TILE, ROWS * TILE)
g.fondo, g.gravedad, g.suelo = "#2b2833", 0, false

local cave = g.Celdas{ imagen = g.Imagen("../../assets/tiles.png"), anchura = TILE, altura = TILE, solidas = { ROCK } }
for row = 0, ROWS - 1 do
  for column = 0, COLUMNS - 1 do
    local is_edge = column % (COLUMNS - 1) == 0 or row % (ROWS - 1) == 0
    cave:Escribir(column, row, (is_edge or g.Ruido(column / 3.5, row / 3.5, SEED) > 0.17) and ROCK or 0)
  end
end
g.AgregarFigura(g.Figura{ tipo = "mapa", transform = { celdas = cave }, rigido = { tipo = "estatico" } })

-- A field's reach tells the main cave from a pocket in the rock.
local azar = g.Azar(SEED)
local function open_cell()
  local probe = cave:Campo(0, 0)
  repeat probe:Apuntar(azar(COLUMNS - 2), azar(ROWS - 2)) until probe.alcance > COLUMNS * ROWS / 4
  return probe.columna, probe.fila
end

local function creature(colour, field, speed)
  local x, y = cave:Centro(open_cell())
  return g.AgregarFigura(g.Figura{
    tipo = "circulo",
    transform = { x = x, y = y, radio = 5, relleno = colour },
    rigido = { objetivo = field, rapidez = speed, blando = true, capa = 2 },
  })
end

local to_click, to_hero = cave:Campo(open_cell()), cave:Campo(0, 0)
local player = creature("white", to_click, 90)
local hero = player.transform
player.rigido.mascara = 1 -- It meets only the cave.
for _ = 1, 12 do creature("#e0527a", to_hero, azar(20, 40)) end

function g.pointerListener(x, y, _, pulsado)
  if pulsado then to_click:Apuntar(cave:Celda(x, y)) end
end

function g.updateListener() to_hero:Apuntar(cave:Celda(hero.x, hero.y)) end

function g.drawListener(pincel)
  local column, row = cave:Celda(hero.x, hero.y)
  local seen = cave:Visibles(column, row, SIGHT)
  local way = cave:Camino(column, row, to_click.columna, to_click.fila, true) or {}
  pincel.relleno = "#ffdf8040"
  for at = 1, #seen, 2 do pincel:Rectangulo(seen[at] * TILE, seen[at + 1] * TILE, TILE, TILE) end
  pincel.relleno = "#7fd4ff"
  for at = 3, #way, 2 do
    local x, y = cave:Centro(way[at], way[at + 1])
    pincel:Circulo(x, y, 2)
  end
end

g.Animar()
