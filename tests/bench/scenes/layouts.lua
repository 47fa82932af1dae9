-- Bodies laid out to trouble a broad phase or a solver. Arguments: a layout's name, the number of bodies.
-- Each layout keeps moving, so that sleep never hides its cost.
local name, count = arg[1], math.tointeger(arg[2])
local side = math.ceil(math.sqrt(count))
math.randomseed(1)

local function between(low, high) return low + (high - low) * math.random() end

local function box(x, y, width, height, rigido)
  local transform = g.Transform { x = x, y = y, anchura = width, altura = height }
  return g.AgregarFigura(g.Figura { tipo = "cuadrado", transform = transform, rigido = rigido })
end

local function ball(x, y, radius, rigido)
  local transform = g.Transform { x = x, y = y, radio = radius }
  return g.AgregarFigura(g.Figura { tipo = "circulo", transform = transform, rigido = rigido })
end

local function wall(x, y, width, height) return box(x, y, width, height, g.Rigido { tipo = "estatico" }) end

local function drifter(speed, capa, mascara)
  local vx, vy = between(-speed, speed), between(-speed, speed)
  return g.Rigido { vx = vx, vy = vy, escalaGravedad = 0, rebote = 1, capa = capa, mascara = mascara }
end

local function room(width, height)
  g.suelo = false
  wall(-50, -50, 50, height + 100)
  wall(width, -50, 50, height + 100)
  wall(0, -50, width, 50)
  wall(0, height, width, 50)
end

local function swarm(speed)
  room(side * 20, side * 20)
  for i = 0, count - 1 do ball(i % side * 20 + 10, i // side * 20 + 10, 4, drifter(speed)) end
end

local layouts = { swarm = function() swarm(120) end, fast = function() swarm(3000) end }

function layouts.column()
  for i = 1, count do box(100, 800 - i * 8.01, 8, 8, g.Rigido {}) end
end

function layouts.classic_column()
  for i = 1, count do box(100, 800 - i * 20, 8, 8, g.Rigido()) end
end

function layouts.row()
  for i = 1, count do box(i * 8, 792, 8, 8, g.Rigido {}) end
  box(0, 792, 8, 8, g.Rigido { vx = 100, masa = count })
end

function layouts.mixed_sizes()
  g.suelo = false
  for i = 0, count - 1 do
    local size = i % 1000 == 0 and 2000 or i % 50 == 0 and 60 or 1
    local x = i % 1000 == 0 and i * 2.1 or between(0, count * 2.1)
    box(x, i % 1000 == 0 and 0 or between(-300, -61), size, size, drifter(120))
  end
end

function layouts.planks()
  g.suelo = false
  for i = 1, count do box(between(0, 3000), i * 6, 5000, 2, drifter(60)) end
end

function layouts.sparse()
  g.suelo = false
  for _ = 1, count do ball(between(-5e6, 5e6), between(-5e6, 5e6), 4, drifter(120)) end
end

function layouts.masked()
  room(1280, 720)
  for _ = 1, count do box(between(0, 1248), between(0, 688), 32, 32, drifter(240, 2, 1)) end
end

function layouts.one_spot()
  for _ = 1, count do ball(400, 400, 4, g.Rigido {}) end
end

function layouts.classic_spot()
  for _ = 1, count do box(400, -1000, 8, 8, g.Rigido()) end
end

function layouts.classic_jumble()
  for _ = 1, count do box(between(0, 800), between(0, 800), 16, 16, g.Rigido()) end
end

function layouts.heap()
  wall(-10, -1e5, 10, 2e5)
  wall(count // 20 * 19, -1e5, 10, 2e5)
  for i = 0, count - 1 do ball(i // 20 * 19 + between(8, 11), 790 - i % 20 * 16, between(6, 7.5), g.Rigido {}) end
end

function layouts.chasers()
  g.suelo, g.gravedad = false, 0
  for i = 0, count - 1 do
    ball((i % side - side / 2) * 9, (i // side - side / 2) * 9 + math.random(), 4, g.Rigido {})
  end
  function g.updateListener()
    for _, figure in ipairs(g.figuras) do
      local x, y, rigido = figure.transform.x, figure.transform.y, figure.rigido
      local pace = -60 / (math.sqrt(x * x + y * y) + 1)
      rigido.vx, rigido.vy = x * pace, y * pace
    end
  end
end

function layouts.listeners()
  swarm(120)
  function g.collisionListener(a) a.transform.relleno = "#ff0000" end
end

function layouts.spawning()
  swarm(120)
  function g.updateListener()
    for _ = 1, 20 do
      local gone = g.figuras[5]
      g.QuitarFigura(gone)
      ball(gone.transform.x, gone.transform.y, 4, drifter(120))
    end
  end
end

-- A tenth of the bodies each look ahead and then move.
function layouts.rays()
  swarm(120)
  function g.updateListener()
    for i = 5, count, 10 do
      local transform = g.figuras[i].transform
      if not g.Rayo(transform.x, transform.y, transform.x + 150, transform.y + 100) then transform.radio = 4 end
    end
  end
end

assert(layouts[name], "no such layout")()
g.Animar()
