-- Ember Trail: a fox carries fire to four beacons. Arrows or a gamepad run, and space or A jumps.
-- Edit while you play: try JUMP_SPEED in hero.lua, or open maps/meadow.tmx in Tiled and save it.
local level = require "level"
local screens = require "screens"

g.InitCanvasStatic("Ember Trail", 384, 216)
g.fondo = "#2b1a33"
g.pixelado = true
g.suelo = false -- The maps are the ground, and they have pits.

g.Accion("run left", { "left", "pos:a", "pad left", "pad left stick left" })
g.Accion("run right", { "right", "pos:d", "pad right", "pad left stick right" })
g.Accion("jump", { "space", "up", "pos:w", "pos:z", "pad a" })
g.Accion("begin", { "space", "return", "pad a", "pad start" })
g.Accion("menu", { "escape", "p", "pad start" })
g.Accion("give up", { "q", "pad back" })

g.Escena("title", screens.title)
g.Escena("level", level.build)
g.Escena("ending", screens.ending)

g.CambiarEscena("title")
g.Animar()
