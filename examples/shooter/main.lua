-- Last Light: a top-down shooter in eight waves. Edit any file while it runs: try a constant at the top of ship.lua.
g.InitCanvasStatic("Last Light", 960, 600)
g.fondo = "#040712"
g.gravedad = 0
g.suelo = false

local battle = require "battle"
local menus = require "menus"

for direction, key in pairs{ up = "pos:w", left = "pos:a", down = "pos:s", right = "pos:d" } do
  g.Accion("fly " .. direction, { key, "pad " .. direction, "pad left stick " .. direction })
  g.Accion("aim " .. direction, { direction, "pad right stick " .. direction })
end
g.Accion("fire", { "mouse left", "pad r2" })
g.Accion("dash", { "space", "left shift", "mouse right", "pad a", "pad l2" })
g.Accion("hold on", { "p", "escape", "pad start" })

-- What the top level adds stays through every scene. This is so far away that it barely scrolls.
g.AgregarFigura(g.Figura{
  tipo = "imagen",
  transform = g.Transform{ x = -60, y = -90, imagen = g.Imagen("art/nebula.jpg"), paralajeX = 0.2, paralajeY = 0.2 },
})
g.Musica("sounds/music.ogg", { volumen = 0.45, fundido = 1 })

g.Escena("title", menus.title)
g.Escena("battle", battle)
g.Escena("ending", menus.ending)

g.CambiarEscena("title")
g.Animar()
