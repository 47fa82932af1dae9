-- 50 moving emitters, 5,000 sprites that each start a tween when theirs ends, and 300 labels that change every step.
-- Arguments: effects, the number of particles alive, which takes 60 steps to build up.
local random, play = require "common.random", require "common.play"
local count = math.tointeger(arg[2])

g.InitCanvasStatic("effects", 1280, 720)
local ball = g.Imagen("ball.png")
local function add(tipo, transform)
  return g.AgregarFigura(g.Figura{ tipo = tipo, transform = g.Transform(transform) }).transform
end

local emitters, sprites, labels, tweens, letters = {}, {}, {}, 0, 0
for i = 1, 50 do
  emitters[i] = add("particulas", { imagen = ball, tinte = "yellow", emisor = g.Emisor{
    tasa = count / 50, vida = 1, velocidad = 100, variacionVelocidad = 50, gravedad = 120,
    tamano = 8, escalaFinal = 0.25, colorFinal = "red", semilla = i,
  } })
end
for i = 1, 5000 do
  local sprite = add("imagen", { x = random() * 1264, y = random() * 704, anchura = 16, altura = 16, imagen = ball })
  local seconds, options = (30 + i % 60) / 60, { curva = "inOutQuad" }
  function options.finListener()
    tweens = tweens + 1
    g.Interpolar(sprite, seconds, { x = random() * 1264, y = random() * 704, opacidad = 0.3 + random() * 0.7 }, options)
  end
  options.finListener()
  sprites[i] = sprite
end
for i = 1, 300 do labels[i] = add("texto", { x = (i - 1) % 12 * 106, y = (i - 1) // 12 * 28 }) end

local steps = 0
function g.updateListener()
  steps = steps + 1
  for i, emitter in ipairs(emitters) do
    emitter.x, emitter.y = 640 + 500 * math.cos(i + steps / 80), 330 + 220 * math.sin(i * 2 + steps / 60)
  end
  for i, label in ipairs(labels) do
    local text = "HP " .. steps * i % 10000
    label.texto, letters = text, letters + #text
  end
end

play(function()
  local alive, x = 0, 0
  for _, emitter in ipairs(emitters) do alive = alive + emitter.emisor.cantidad end
  for _, sprite in ipairs(sprites) do x = x + sprite.x end
  return ("particles %d, tweens begun %d, mean x %.1f, letters %d"):format(alive, tweens, x / #sprites, letters)
end)
