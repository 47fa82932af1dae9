-- A crowd chases a player who runs in a circle and fires 100 bullets a second at the nearest of it. Each hit shows a
-- rising number, and brings in a new enemy at the edge. Arguments: horde, the number of enemies, and perhaps a number
-- of steps, after which it prints the work done and exits.
local overlap, play, random = require "common.overlap", require "common.play", require "common.random"
local count = math.tointeger(arg[2])
local WIDTH, HEIGHT, RADIUS, BULLET_SPEED = 1280, 720, 5, 400
local ENEMY, BULLET = 1, 2

g.InitCanvasStatic("horde", WIDTH, HEIGHT)
g.suelo, g.gravedad = false, 0

local function add(tipo, transform, rigido)
  return g.AgregarFigura(g.Figura{ tipo = tipo, transform = transform, rigido = rigido })
end

local player = g.Figura{ tipo = "circulo", transform = { radio = 8, relleno = "navy" } }
local function spawn(x, y)
  add("circulo", { x = x, y = y, radio = RADIUS, relleno = "crimson" },
    { blando = true, objetivo = player, rapidez = 50, capa = ENEMY })
end
for _ = 1, count do spawn(random() * WIDTH, random() * HEIGHT) end
g.AgregarFigura(player)

local steps, fired, kills = 0, 0, 0
local function hit(bullet, enemy)
  local x, y = enemy.transform.x, enemy.transform.y
  local number = add("texto", { x = x, y = y, texto = 10 + kills % 90, plano = 1, duracion = 0.8 })
  g.Interpolar(number.transform, 0.8, { y = y - 40, opacidad = 0 }, { curva = "outQuad" })
  g.QuitarFigura(bullet)
  g.QuitarFigura(enemy)
  kills = kills + 1
  if kills % 2 == 0 then
    spawn(random() * WIDTH, kills % 4 == 0 and -10 or HEIGHT + 10)
  else
    spawn(kills % 4 == 1 and -10 or WIDTH + 10, random() * HEIGHT)
  end
end

function g.updateListener()
  steps = steps + 1
  local x, y = WIDTH / 2 + 250 * math.cos(steps / 200), HEIGHT / 2 + 250 * math.sin(steps / 200)
  player.transform.x, player.transform.y = x, y
  local nearest = g.MasCercana(x, y, nil, ENEMY).transform
  local angle = math.atan(nearest.y - y, nearest.x - x)
  while fired < steps * 100 / 60 do
    fired = fired + 1
    add("circulo", { x = x, y = y, radio = 3, relleno = "orange", duracion = 1 }, {
      vx = math.cos(angle) * BULLET_SPEED, vy = math.sin(angle) * BULLET_SPEED, sensor = true, capa = BULLET,
      mascara = ENEMY,
    }).collisionListener = hit
  end
end

play(function()
  local enemies, away = g.FigurasEnCirculo(0, 0, 1e6, ENEMY), 0
  for _, enemy in ipairs(enemies) do
    away = away + math.sqrt((enemy.transform.x - player.transform.x) ^ 2 + (enemy.transform.y - player.transform.y) ^ 2)
  end
  local function at(i) return enemies[i].transform.x, enemies[i].transform.y end
  return ("fired %d, kills %d, enemies %.0f px from the player, overlap %.2f px")
    :format(fired, kills, away / #enemies, overlap(#enemies, 2 * RADIUS, at))
end)
