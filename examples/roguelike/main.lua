-- Emberdeep: carry a lantern down six floors, a turn at a time, and take the Ember back from the Snuffer.
-- rules/ is the game as plain data, and view/ shows it. Edit while you play: try a number in rules/bestiary.lua.
g.InitCanvasStatic("Emberdeep", 480, 270)
g.pixelado, g.ordenY, g.fondo = true, true, "#07060e"

local play = require "play"
local saves = require "saves"
local title = require "title"

g.Accion("north", { "up", "pos:w", "keypad 8", "pad up", "pad left stick up" })
g.Accion("south", { "down", "pos:s", "keypad 2", "pad down", "pad left stick down" })
g.Accion("west", { "left", "pos:a", "keypad 4", "pad left", "pad left stick left" })
g.Accion("east", { "right", "pos:d", "keypad 6", "pad right", "pad left stick right" })
g.Accion("wait", { "space", "keypad 5", "pad a" })
g.Accion("explore", { "pos:e", "pad x" })
g.Accion("pack", { "i", "pad y" })
g.Accion("menu", { "escape", "p", "pad start" })

saves.load_volumes()

g.Escena("title", title)
g.Escena("play", play)

g.CambiarEscena("title")
g.Animar()
