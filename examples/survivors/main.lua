-- Candlewake: keep a candle alight against 5,000 monsters. Edit any file while it runs: try a number in night.lua.
-- With `-- horde` on the command line it plays the largest crowd by itself, for measuring.
g.InitCanvasStatic("Candlewake", 1280, 720)
g.fondo = "#1a1428"
g.pixelado, g.ordenY = true, true
g.gravedad, g.suelo = 0, false

local controls = require "controls"
local menus = require "menus"
local play = require "play"
local showcase = require "showcase"
local yard = require "yard"

controls.bind()

-- What the top level adds stays through every scene.
yard.add()
g.Musica("sounds/music.ogg", { volumen = 0.5, fundido = 1 })

g.Escena("title", menus.title)
g.Escena("play", play)
g.Escena("horde", showcase)

g.CambiarEscena(arg[1] == "horde" and "horde" or "title")
g.Animar()
