-- A camera that follows a runner past hills in parallax. Up and down zoom; space shakes.
g.InitCanvasStatic("Camera", 800, 450)
g.fondo = "#bfe3ff"

local WORLD = 4000

local function add(tipo, transform)
  return g.AgregarFigura(g.Figura{ tipo = tipo, transform = g.Transform(transform) })
end

local function add_hills(parallax, top, colour)
  for x = 0, WORLD, 260 do
    add("circulo", { x = x, y = top + 220 + math.random(70), radio = 220, relleno = colour, paralajeX = parallax })
  end
end

add_hills(0.2, 130, "#a3c9e8")
add_hills(0.5, 230, "#7fbf9a")
add("cuadrado", { y = 380, anchura = WORLD, altura = 70, relleno = "#4f9d69" })
for x = 200, WORLD - 200, 200 do
  add("texto", { x = x, y = 400, texto = x, alineacion = "centro", relleno = "white" })
end

local run = g.Sprite{ anchura = 64, altura = 64, cols = 8, velocidad = 0.07 }
local runner = add("imagen", { x = 300, y = 320, imagen = g.Imagen("../../assets/spritesheet.png", run) })
local speed = 260

add("texto", { x = 16, y = 12, texto = "↑ ↓ zoom    space shake", relleno = "#23284a", hud = true })

g.camara.limites = { anchura = WORLD, altura = 450 }
g.camara.suavizado = 0.15
g.camara.seguir = runner

function g.updateListener(dt)
  local transform = runner.transform
  transform.x = transform.x + speed * dt
  if transform.x < 0 or transform.x > WORLD - 64 then speed = -speed end
  transform.voltearX = speed < 0
end

function g.keyListener(tecla, pulsada)
  if not pulsada then return end
  if tecla == "up" then g.camara.zoom = math.min(g.camara.zoom + 0.25, 4) end
  if tecla == "down" then g.camara.zoom = math.max(g.camara.zoom - 0.25, 1) end
  if tecla == "space" then g.camara:Sacudir(14) end
end

g.Animar()
