-- Run and jump to catch the coin. Edit this file while the game runs: try SPEED, or a colour.
g.InitCanvasStatic("Catch the coin", 800, 500)
g.fondo = "#1d2238"

local SPEED = 320 -- Pixels per second.
local JUMP = 600
local COIN_PLACES = { { 600, 470 }, { 200, 330 }, { 600, 210 }, { 60, 470 }, { 400, 120 } }

local score = 0
local best = (g.Cargar("record") or { best = 0 }).best

local function add_platform(x, y)
  g.AgregarFigura(g.Figura{
    tipo = "cuadrado",
    transform = g.Transform{ x = x, y = y, anchura = 200, altura = 16, relleno = "#4a5584" },
    rigido = g.Rigido{ tipo = "estatico", unaVia = true },
  })
end

add_platform(100, 370)
add_platform(440, 250)

local player = g.AgregarFigura(g.Figura{
  nombre = "player",
  tipo = "cuadrado",
  transform = g.Transform{ x = 380, y = 464, anchura = 36, altura = 36, relleno = "#4cc9f0" },
  rigido = g.Rigido{},
})

local coin = g.AgregarFigura(g.Figura{
  nombre = "coin",
  tipo = "circulo",
  transform = g.Transform{ x = COIN_PLACES[1][1], y = COIN_PLACES[1][2], radio = 12, relleno = "#ffd166" },
  rigido = g.Rigido{ tipo = "estatico", sensor = true },
})

local label = g.AgregarFigura(g.Figura{
  nombre = "score",
  tipo = "texto",
  transform = g.Transform{ x = 20, y = 16, tamano = 22, relleno = "white", texto = "Arrows run, space jumps" },
})

g.Accion("go left", { "left", "pos:a", "pad left", "pad left stick left" })
g.Accion("go right", { "right", "pos:d", "pad right", "pad left stick right" })
g.Accion("jump", { "space", "up", "pos:w", "pad a" })

function g.updateListener()
  player.rigido.vx = g.Eje("go left", "go right") * SPEED
  if g.RecienPulsado("jump") and player.rigido.colision then player.rigido.vy = -JUMP end
  player.transform.x = math.max(0, math.min(player.transform.x, g.anchura - player.transform.anchura))
end

function g.collisionListener(a, b)
  if a ~= coin and b ~= coin then return end
  score = score + 1
  if score > best then
    best = score
    g.Guardar("record", { best = best })
  end
  label.transform.texto = ("Coins: %d   Best: %d"):format(score, best)
  coin.transform.x, coin.transform.y = table.unpack(COIN_PLACES[score % #COIN_PLACES + 1])
end

g.Animar()
