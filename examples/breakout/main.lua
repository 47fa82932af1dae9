-- Afterglow: a breakout in five levels. Edit any file while it runs: try a constant at the top of ball.lua.
g.InitCanvasStatic("Afterglow", 800, 600)
g.gravedad = 0
g.suelo = false

local play = require "play"
local screens = require "screens"

g.Accion("go left", { "left", "pos:a", "pad left", "pad left stick left" })
g.Accion("go right", { "right", "pos:d", "pad right", "pad left stick right" })
g.Accion("serve", { "space", "return", "mouse left", "pad a" })
g.Accion("take a break", { "p", "escape", "mouse right", "pad start" })

-- What the top level adds stays through every scene.
g.AgregarFigura(g.Figura{
  tipo = "imagen",
  transform = g.Transform{
    anchura = g.anchura, altura = g.altura, imagen = g.Imagen("art/sky.jpg"), paralajeX = 0, paralajeY = 0,
  },
})
g.Musica("sounds/music.ogg", { volumen = 0.5, fundido = 1 })

g.Escena("title", screens.title)
g.Escena("play", play)
g.Escena("won", screens.won)
g.Escena("lost", screens.lost)

g.CambiarEscena("title")
g.Animar()
