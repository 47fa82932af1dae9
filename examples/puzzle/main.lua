-- Moonbloom: turn mirrors until every flower has the light that it wants. Progress is saved.
-- Edit while you play: the gardens are text in levels.lua.
local art = require "art"
local garden = require "garden"
local screens = require "screens"

g.InitCanvasStatic("Moonbloom", 960, 600)
g.fondo = "#0a0c26"
g.Accion("menu", { "escape", "p" })
g.Accion("restart", { "r" })

-- What the top level makes stays through every scene.
art.image("night.jpg", { x = 480, y = 300, anchura = 960, altura = 600 })
g.AgregarFigura(g.Figura{
  nombre = "fireflies",
  tipo = "particulas",
  transform = g.Transform{
    y = 280, anchura = 960, altura = 320, imagen = g.Imagen("art/glow.png"), tinte = "#e8ff9a", aditivo = true,
    emisor = g.Emisor{ tasa = 7, vida = 5, velocidad = 14, gravedad = -5, tamano = 10, escalaFinal = 3 },
  },
})
g.Musica("sounds/night.ogg", { volumen = 0.6, fundido = 2 })

g.Escena("title", screens.title)
g.Escena("gardens", screens.gardens)
g.Escena("garden", garden.build)
g.Escena("ending", screens.ending)

g.CambiarEscena("title")
g.Animar()
