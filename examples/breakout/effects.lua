-- Sights and sounds that change nothing in the game. Each removes itself when it is over.
local art = require "art"

local effects = {}

effects.GLOW = g.Imagen("art/glow.png")

local sounds = {}
for _, name in ipairs{ "paddle", "wall", "brick", "clank", "boom", "laser", "power", "miss", "clear", "won", "lost" } do
  sounds[name] = g.Sonido("sounds/" .. name .. ".ogg")
end

---@param name string
---@param x? number Where it is heard from.
---@param semitones? number
function effects.sound(name, x, semitones)
  local pan = x and math.max(-1, math.min(x / g.anchura - 0.5, 1)) or 0
  sounds[name]:Reproducir{ paneo = pan, tono = 2 ^ ((semitones or 0) / 12) }
end

---@param look TransformInit
local function add_particles(look)
  look.plano = 2
  g.AgregarFigura(g.Figura{ tipo = "particulas", transform = g.Transform(look), emisorListener = g.QuitarFigura })
end

---@param x number
---@param y number
---@param color string
---@param count integer
function effects.sparks(x, y, color, count)
  add_particles{
    x = x, y = y, imagen = effects.GLOW, tinte = color, aditivo = true,
    emisor = g.Emisor{
      rafaga = count, vida = 0.3 + count / 100, variacionVida = 0.2, velocidad = 120 + 3 * count,
      variacionVelocidad = 2 * count + 60, friccion = 3, gravedad = 120, tamano = 24, escalaFinal = 0.3,
    },
  }
end

---Breaks a box into falling pieces.
---@param box Transform
---@param color string
function effects.shatter(box, color)
  add_particles{
    x = box.x, y = box.y, anchura = box.anchura, altura = box.altura, relleno = color,
    emisor = g.Emisor{
      rafaga = 16, forma = "cuadrado", vida = 0.8, variacionVida = 0.3, velocidad = 110, variacionVelocidad = 80,
      gravedad = 700, giro = 9, tamano = 9, escalaFinal = 0.2, opacidadFinal = 0.6,
    },
  }
end

---@param figure Figura
---@param seconds number
---@param changes table<string, number> What else happens to it as it fades.
local function fade_away(figure, seconds, changes)
  g.Interpolar(figure.transform, seconds, changes, "outCubic")
  g.Interpolar(figure.transform, seconds, { opacidad = 0 }, {
    curva = "inQuad", finListener = function() g.QuitarFigura(figure) end,
  })
end

---@param x number
---@param y number
---@param radius number
---@param color string
function effects.ring(x, y, radius, color)
  local look = g.Transform{ x = x, y = y, radio = 4, relleno = "transparent", borde = color, grosor = 8, plano = 2 }
  fade_away(g.AgregarFigura(g.Figura{ tipo = "circulo", transform = look }), 0.35, { radio = radius, grosor = 1 })
end

---@param text string|number
---@param x number
---@param y number
---@param color string
function effects.popup(text, x, y, color)
  fade_away(art.text{ texto = text, x = x, y = y, tamano = 15, relleno = color }, 0.8, { y = y - 30 })
end

return effects
