-- Sights and sounds that change nothing in the game. Each removes itself when it is over.
local art = require "art"

local effects = {}

local SOUND_GAP = 0.07 -- Seconds between two plays of one sound, however many things ask for it.
local NUMBER_GAP, NUMBER_BURST = 1 / 40, 10 -- Seconds between damage numbers, past a few at once. More would be a blur.

local sounds = {}
for name in ("spark sickle lightning flask hit hurt gem prize level roar won lost"):gmatch("%S+") do
  sounds[name] = g.Sonido{ src = "sounds/" .. name .. ".ogg", intervalo = SOUND_GAP }
end
local numbers_due = 0.0 -- The time up to which numbers have been shown.

---@param name string
function effects.sound(name)
  sounds[name]:Reproducir{ tono = 0.95 + math.random() * 0.1 }
end

---@param amount number
---@param over Figura
---@param color string
function effects.number(amount, over, color)
  local x, y = over:Centro()
  local look = g.AgregarFigura(g.Figura{
    tipo = "texto",
    transform = {
      x = x, y = y - 16, texto = math.ceil(amount), fuente = art.FONT, tamano = 10, alineacion = "centro",
      relleno = color, borde = art.INK, plano = 5, duracion = 0.45,
    },
  }).transform
  g.Interpolar(look, 0.4, { y = y - 28 }, "outCubic")
end

---@param damage number
---@param enemy Figura
function effects.damage(damage, enemy)
  if numbers_due > g.tiempo then return end
  numbers_due = math.max(numbers_due, g.tiempo - NUMBER_BURST * NUMBER_GAP) + NUMBER_GAP
  effects.number(damage, enemy, damage >= 40 and art.GOLD or art.CREAM)
end

---@param x number
---@param y number
---@param color string
---@param reach number
function effects.burst(x, y, color, reach)
  local emitter = {
    rafaga = reach // 1, forma = "cuadrado", vida = 0.5, variacionVida = 0.2, velocidad = 3 * reach,
    variacionVelocidad = 2 * reach, friccion = 4, tamano = 4, escalaFinal = 0.3, opacidadFinal = 1,
  }
  g.AgregarFigura(g.Figura{
    tipo = "particulas", emisorListener = g.QuitarFigura,
    transform = { x = x, y = y, relleno = color, plano = 4, emisor = emitter },
  })
end

---Adds the one emitter that all the dead leave their dust in.
---@return Emisor
function effects.add_dust()
  local dust = g.Emisor{ forma = "cuadrado", vida = 0.35, velocidad = 50, friccion = 4, tamano = 2 }
  g.AgregarFigura(g.Figura{ tipo = "particulas", transform = { relleno = art.DIM, plano = 4, emisor = dust } })
  return dust
end

---Fades a figure out, and removes it.
---@param figure Figura
---@param seconds number
function effects.fade(figure, seconds)
  figure.transform.duracion = seconds
  g.Interpolar(figure.transform, seconds, { opacidad = 0 }, "inQuad")
end

---@param text string
function effects.announce(text)
  local look = art.label{ texto = text, x = g.anchura / 2, y = 150, tamano = 50, relleno = art.GOLD, duracion = 3 }
  g.Interpolar(look, 3, { opacidad = 0 }, "inExpo")
end

return effects
