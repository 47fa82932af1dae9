-- An image, a looping sprite, and one that plays once: click the large robot to make it take a step.
g.InitCanvasStatic("Sprites", 800, 450)
g.fondo = "#dfeefb"

local function add(transform)
  return g.AgregarFigura(g.Figura{ tipo = "imagen", transform = g.Transform(transform) })
end

local player = g.Imagen("../../assets/player.png")
for i, tint in ipairs{ "white", "pink", "palegreen", "gold" } do
  add{ x = 20 + i * 80, y = 90, imagen = player, tinte = tint }
end

local run = g.Sprite{ anchura = 64, altura = 64, cols = 8, velocidad = 0.07 }
local runner = add{ x = 100, y = 320, imagen = g.Imagen("../../assets/spritesheet.png", run) }
local speed = 220

local step = g.Sprite{ anchura = 48, altura = 48, row = 2, cols = 6, bucle = false }
local dancer = add{ x = 580, y = 110, escalaX = 3, escalaY = 3, imagen = g.Imagen("../../assets/walk.png", step) }

function dancer.spriteListener(figura)
  figura.transform.opacidad = 0.5
end

function g.clickListener(figura)
  if figura ~= dancer then return end
  dancer.transform.opacidad = 1
  step:Reiniciar()
end

function g.updateListener(dt)
  local transform = runner.transform
  transform.x = transform.x + speed * dt
  if transform.x < 20 or transform.x > 716 then speed = -speed end
  transform.voltearX = speed < 0
end

g.Animar()
