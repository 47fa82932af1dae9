-- Sights and sounds that change nothing in the game. Each removes itself when it is over.
local art = require "art"

local effects = {}

local sounds = {}
for name in ("stretch twang wood stone glass crack pop snap boom won lost"):gmatch("%S+") do
  sounds[name] = g.Sonido("sounds/" .. name .. ".ogg")
end

---@param name string
---@param x? number Where it is heard from.
---@param volume? number
function effects.sound(name, x, volume)
  local pan = x and math.max(-1, math.min(x / g.anchura - 0.5, 1)) or 0
  sounds[name]:Reproducir{ paneo = pan, volumen = volume or 1, tono = x and 0.9 + math.random() * 0.2 or 1 }
end

---@param x number
---@param y number
---@param color string
---@param emitter EmisorInit
local function burst(x, y, color, emitter)
  g.AgregarFigura(g.Figura{
    tipo = "particulas", emisorListener = g.QuitarFigura,
    transform = { x = x, y = y, relleno = color, plano = 5, emisor = g.Emisor(emitter) },
  })
end

---@param x number
---@param y number
---@param color string
function effects.splinters(x, y, color)
  burst(x, y, color, {
    rafaga = 14, forma = "cuadrado", vida = 0.7, variacionVida = 0.3, velocidad = 170, variacionVelocidad = 120,
    gravedad = 900, giro = 9, tamano = 9, escalaFinal = 0.3, opacidadFinal = 0.6,
  })
end

---@param x number
---@param y number
---@param color string
---@param reach number
function effects.puff(x, y, color, reach)
  burst(x, y, color, {
    rafaga = reach // 2, vida = 0.6, velocidad = 3 * reach, variacionVelocidad = 2.5 * reach, friccion = 5,
    tamano = 12 + reach / 5, escalaFinal = 1.6, colorFinal = "white",
  })
end

---@param points integer
---@param x number
---@param y number
function effects.popup(points, x, y)
  local label = art.text{ texto = points, x = x, y = y - 20, tamano = points < 1000 and 18 or 30, relleno = art.GOLD }
  g.Interpolar(label.transform, 1, { y = y - 70 }, "outCubic")
  g.Interpolar(label.transform, 1, { opacidad = 0 }, {
    curva = "inQuart", finListener = function() g.QuitarFigura(label) end,
  })
end

return effects
