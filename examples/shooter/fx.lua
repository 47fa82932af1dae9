-- Light and noise. Nothing here changes the outcome of the game.
local fx = {}

fx.GLOW = g.Imagen("art/glow.png")

local SOUNDS = {
  shot = g.Sonido("sounds/shot.ogg"), hit = g.Sonido("sounds/hit.ogg"), boom = g.Sonido("sounds/boom.ogg"),
  hurt = g.Sonido("sounds/hurt.ogg"), dash = g.Sonido("sounds/dash.ogg"), gem = g.Sonido("sounds/gem.ogg"),
  orb = g.Sonido("sounds/orb.ogg"), upgrade = g.Sonido("sounds/upgrade.ogg"), alarm = g.Sonido("sounds/alarm.ogg"),
  won = g.Sonido("sounds/won.ogg"), lost = g.Sonido("sounds/lost.ogg"),
}

---@param name string
---@param source? Figura It is heard from that side, and a little differently each time.
---@param pitch? number
function fx.play(name, source, pitch)
  if not source then return SOUNDS[name]:Reproducir() end
  local x = g.camara:ALienzo(source.transform.x, source.transform.y)
  local pan = math.max(-0.8, math.min(x / g.anchura - 0.5, 0.8))
  SOUNDS[name]:Reproducir{ paneo = pan, tono = (pitch or 1) * (0.94 + 0.12 * math.random()) }
end

---Gives off glowing particles once, from where a figure is.
---@param source Figura
---@param color string
---@param emitter EmisorInit
function fx.burst(source, color, emitter)
  g.AgregarFigura(g.Figura{
    tipo = "particulas",
    transform = g.Transform{
      x = source.transform.x, y = source.transform.y, plano = 2,
      imagen = fx.GLOW, tinte = color, aditivo = true, emisor = g.Emisor(emitter),
    },
    emisorListener = g.QuitarFigura,
  })
end

---A ring that grows or shrinks as it fades.
---@param x number
---@param y number
---@param color string
---@param ring { from: number, to: number, seconds: number }
function fx.ring(x, y, color, ring)
  local figure = g.AgregarFigura(g.Figura{
    tipo = "circulo",
    transform = g.Transform{ x = x, y = y, radio = ring.from, relleno = "transparent", borde = color, grosor = 5 },
  })
  g.Interpolar(figure.transform, ring.seconds, { radio = ring.to, grosor = 1, opacidad = 0.2 }, {
    curva = "outQuad", finListener = function() g.QuitarFigura(figure) end,
  })
end

---@param source Figura
---@param color string
---@param size number About its radius.
function fx.explode(source, color, size)
  fx.burst(source, color, { rafaga = 3, vida = 0.3, velocidad = size, tamano = 6 * size, escalaFinal = 1.6 })
  fx.burst(source, color, {
    rafaga = math.floor(2.5 * size), vida = 0.6, variacionVida = 0.3, velocidad = 130 + 7 * size,
    variacionVelocidad = 100 + 6 * size, friccion = 3.5, tamano = 22, escalaFinal = 0.3,
  })
  fx.ring(source.transform.x, source.transform.y, color, { from = size, to = 4 * size, seconds = 0.3 })
  fx.play("boom", source, math.max(0.5, 1.6 - size / 30))
  g.camara:Sacudir(size / 4)
end

return fx
