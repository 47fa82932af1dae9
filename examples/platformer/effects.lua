-- Juice: what is heard and seen, and changes no rule.
local art = require "art"

local FADE_SECONDS = 0.35
local MUSIC_VOLUME = 0.55

local SOUNDS = {}
for _, name in ipairs { "jump", "land", "coin", "gem", "stomp", "spring", "hurt", "lantern", "crumble", "beacon" } do
  SOUNDS[name] = g.Sonido{ src = "sounds/" .. name .. ".ogg" }
end

local effects = {}

---Plays a sound, never twice at quite the same pitch.
---@param name string
function effects.play(name)
  SOUNDS[name]:Reproducir{ tono = 0.97 + math.random() * 0.06 }
end

---@param name string
function effects.music(name)
  g.Musica("sounds/" .. name .. ".ogg", { volumen = MUSIC_VOLUME, fundido = 0.5 })
end

---@param x number
---@param y number
---@param color string
---@param count integer The more, the further they fly.
function effects.burst(x, y, color, count)
  local emitter = g.Emisor{
    rafaga = count, forma = "cuadrado", tamano = 3, escalaFinal = 0.2, opacidadFinal = 1,
    velocidad = 25 + count * 3, variacionVelocidad = count * 3, friccion = 3, gravedad = 60,
    vida = 0.3 + count / 80, variacionVida = 0.15,
  }
  g.AgregarFigura(g.Figura{
    tipo = "particulas",
    transform = g.Transform{ x = x, y = y, relleno = color, plano = 3, emisor = emitter },
    emisorListener = g.QuitarFigura,
  })
end

---Text that floats up and fades.
---@param text string|number
---@param x number
---@param y number
function effects.popup(text, x, y)
  local label = art.text(text, x, y, { relleno = "#ffe066", plano = 3 })
  g.Interpolar(label.transform, 0.8, { y = y - 16 }, "outCubic")
  g.Interpolar(label.transform, 0.3, { opacidad = 0 }, {
    retraso = 0.6,
    finListener = function() g.QuitarFigura(label) end,
  })
end

---Stretches a figure upwards, or flattens it, and lets it spring back.
---@param figure Figura
---@param amount number Above 1 it is taller.
function effects.stretch(figure, amount)
  figure.transform.escalaX, figure.transform.escalaY = 1 / amount, amount
  g.Interpolar(figure.transform, 0.22, { escalaX = 1, escalaY = 1 }, "outBack")
end

---Gives a figure a flickering halo and rising sparks.
---@param figure Figura
---@param x number From the figure's corner.
---@param y number
---@param size number 1 for a lantern.
function effects.fire(figure, x, y, size)
  local halo = g.Transform{
    x = x - 32, y = y - 32, escalaX = size, escalaY = size, aditivo = true, imagen = g.Imagen("art/glow.png"),
  }
  g.AgregarFigura(g.Figura{ tipo = "imagen", padre = figure, transform = halo })
  g.Interpolar(halo, 0.4, { opacidad = 0.7 }, { vaiven = true, veces = math.huge })
  local sparks = g.Emisor{
    tasa = 3 * size ^ 2, vida = size, velocidad = 16 * size, variacionVelocidad = 8, dispersion = 1.2, viento = -6,
    forma = "cuadrado", tamano = size, colorFinal = "#f2542d", opacidadFinal = 0.5,
  }
  g.AgregarFigura(g.Figura{
    tipo = "particulas",
    padre = figure,
    transform = g.Transform{ x = x, y = y, relleno = "#ffe066", emisor = sparks },
  })
end

---Pollen, leaves or snow, drifting over the whole canvas.
---@param color string
function effects.weather(color)
  local flakes = g.Emisor{
    tasa = 14, vida = 3, velocidad = 18, variacionVelocidad = 8, angulo = 2, dispersion = 0.8,
    forma = "cuadrado", tamano = 2, escalaFinal = 0.5,
  }
  g.AgregarFigura(g.Figura{
    tipo = "particulas",
    transform = g.Transform{
      anchura = g.anchura + 40, altura = g.altura, relleno = color, opacidad = 0.8, paralajeX = 0, paralajeY = 0,
      emisor = flakes,
    },
  })
end

---@param opacity number
---@return Figura sheet It covers the canvas, and menus too.
local function veil(opacity)
  return g.AgregarFigura(g.Figura{
    tipo = "cuadrado",
    transform = g.Transform{
      anchura = g.anchura, altura = g.altura, relleno = g.fondo, opacidad = opacity, hud = true, plano = 2000,
    },
  })
end

function effects.fade_in()
  g.Interpolar(veil(1).transform, FADE_SECONDS, { opacidad = 0 }, { enPausa = true })
end

---Fades out, and changes the scene.
---@param scene string
---@param argument? any
function effects.fade_to(scene, argument)
  g.Interpolar(veil(0).transform, FADE_SECONDS, { opacidad = 1 }, {
    enPausa = true,
    finListener = function() g.CambiarEscena(scene, argument) end,
  })
end

return effects
