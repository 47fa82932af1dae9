-- The title screen: a fire in the dark, and the way into a run.
local art = require "view.art"
local dungeon = require "rules.dungeon"
local menus = require "menus"
local saves = require "saves"
local ui = require "enginejs.ui"

local LOGO = g.Imagen("art/logo.png")

local function add_backdrop()
  local tiles = g.Celdas{ imagen = g.Imagen("art/crypt.png"), anchura = art.TILE, altura = art.TILE }
  for column = 0, 29 do
    for row = 0, 16 do tiles:Escribir(column, row, row < 6 and 10 or row == 6 and 7 or math.random(3)) end
  end
  art.add("mapa", { celdas = tiles, plano = art.GROUND })
  g.ambiente = "#2a2a4c"
  for _, x in ipairs{ 96, 368 } do
    art.kindle(art.thing("fire", x, 160), 130)
    art.add_pillar(x + (x < 240 and -48 or 48), 144)
    art.add_pillar(x, 208)
  end
  art.thing("hero", 128, 176)
  art.thing("snuffer", 408, 192)
end

local function begin()
  dungeon.begin(math.random(999999))
  g.CambiarEscena("play")
end

return function()
  local saved, best = saves.find_run(), saves.best()
  local page = "main"
  local function back() page = "main" end
  local function resume()
    saves.resume(assert(saved))
    g.CambiarEscena("play")
  end

  add_backdrop()
  art.add("imagen", { imagen = LOGO, x = (g.anchura - LOGO.anchura) // 2, y = 26, hud = true })
  art.text("The Snuffer has taken the last ember of the sun. Go down, and get it back.", 240, 74).transform.hud = true
  g.Musica("sounds/deep.ogg", { volumen = 0.55, fundido = 1 })

  ui.Abrir(function()
    if page == "help" then return menus.help(back) end
    if page == "confirm" then
      return art.page("confirm", "End the saved run?", back, { ui.Boton("Keep it", back), ui.Boton("End it", begin) })
    end
    return ui.Menu{
      id = "main", tema = art.THEME, anchura = 160, anclaY = 0.8, velo = false,
      saved and ui.Boton{ id = "Continue", texto = "Continue on floor " .. saved.run.depth, clickListener = resume },
      ui.Boton("New run", saved and function() page = "confirm" end or begin),
      ui.Boton("How to play", function() page = "help" end),
      menus.volumes(),
      best > 0 and ui.Etiqueta{ texto = "Best score: " .. best, color = art.GOLD, alineacion = "centro" },
    }
  end)
end
