-- A bullet hell. Five turrets fire turning rings; a bullet ends on the player or off the screen, and is pooled.
-- Arguments: bullets, the rough number alive, which takes 300 steps to build up.
local random, play = require "common.random", require "common.play"
local ring, cos, sin = math.tointeger(arg[2]) // 666, math.cos, math.sin
local SIZE, TARGET, BULLET = 8, 1, 2

g.InitCanvasStatic("bullets", 1280, 720)
g.suelo, g.gravedad = false, 0
local ball = g.Imagen("ball.png")

local pool, fired, culled, hits = {}, 0, 0, 0
local function fire(x, y, angle, speed)
  local bullet = table.remove(pool) or g.Figura{
    tipo = "imagen",
    transform = g.Transform{ anchura = SIZE, altura = SIZE, imagen = ball },
    rigido = g.Rigido{ sensor = true, capa = BULLET, mascara = TARGET },
  }
  local transform, body = bullet.transform, bullet.rigido
  transform.x, transform.y, transform.rotacion = x - SIZE / 2, y - SIZE / 2, angle
  body.vx, body.vy = cos(angle) * speed, sin(angle) * speed
  g.AgregarFigura(bullet)
  fired = fired + 1
end

local function target(tipo, transform, counted)
  local figure = g.AgregarFigura(g.Figura{
    tipo = tipo, transform = g.Transform(transform),
    rigido = g.Rigido{ tipo = "estatico", capa = TARGET, mascara = BULLET },
  })
  function figure.collisionListener(_, bullet)
    g.QuitarFigura(bullet)
    pool[#pool + 1] = bullet
    counted()
  end
  return figure.transform
end

local player = target("circulo", { radio = 6, relleno = "navy" }, function() hits = hits + 1 end)
for _, edge in ipairs{ { -58, -58, 50, 836 }, { 1288, -58, 50, 836 }, { -8, -58, 1296, 50 }, { -8, 728, 1296, 50 } } do
  target("cuadrado", { x = edge[1], y = edge[2], anchura = edge[3], altura = edge[4] },
    function() culled = culled + 1 end)
end

local steps = 0
function g.updateListener()
  steps = steps + 1
  player.x, player.y = 640 + 400 * sin(steps / 90), 620
  for turret = 1, 5 do
    local turn, speed = steps * 0.013 * (turret - 2.5), 170 + random() * 100
    for i = 1, ring do fire(190 + turret * 150, 300, turn + i * 2 * math.pi / ring, speed) end
  end
end

play(function() return ("fired %d, culled %d, hits %d, alive %d"):format(fired, culled, hits, #g.figuras - 5) end)
