-- Ember Trail: a fox carries fire to four beacons. Arrows or a gamepad run, and space or A jumps.
-- The options change those, the volumes and the language.
-- Edit while you play: try JUMP_SPEED in hero.lua, or open maps/meadow.tmx in Tiled and save it.
local level = require "level"
local options = require "options"
local screens = require "screens"

g.InitCanvasStatic("Ember Trail", 384, 216)
g.fondo = "#2b1a33"
g.pixelado = true
g.suelo = false -- The maps are the ground, and they have pits.

options.load()

g.Escena("title", screens.title)
g.Escena("level", level.build)
g.Escena("ending", screens.ending)

g.CambiarEscena("title")
g.Animar()
