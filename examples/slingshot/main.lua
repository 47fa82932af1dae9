-- Windfall: acorns against the grubs' towers, in six levels. Edit any file while it runs: try a constant in rigs.lua.
g.InitCanvasStatic("Windfall", 1280, 720)
g.suelo = false

local menus = require "menus"
local play = require "play"
local scenery = require "scenery"

g.Accion("aim higher", { "up", "pos:w", "pad up", "pad left stick up" })
g.Accion("aim lower", { "down", "pos:s", "pad down", "pad left stick down" })
g.Accion("pull", { "left", "pos:a", "pad left", "pad left stick left" })
g.Accion("ease", { "right", "pos:d", "pad right", "pad left stick right" })
g.Accion("shoot", { "space", "pad a" })
g.Accion("take a break", { "p", "escape", "pad start" })

-- What the top level adds stays through every scene.
scenery.add()

g.Escena("title", menus.title)
g.Escena("play", play)

g.CambiarEscena("title")
g.Animar()
