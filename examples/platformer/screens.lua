-- The title and the ending.
local art = require "art"
local effects = require "effects"
local language = require "language"
local menus = require "menus"
local score = require "score"

local say = language.say

local TALLY = { { "Coins", "coins" }, { "Gems", "gems" }, { "Stomps", "stomps" }, { "Falls", "falls" } }

local screens = {}

---Shows a map of one screen, with the fox beside a fire.
---@param path string
local function add_backdrop(path)
  local map = g.CargarMapa(path)
  local start, fire = table.unpack(map.objetos)
  local figure = art.stand("lit_" .. fire.clase, fire.x, fire.y)
  local size = figure.transform.imagen.sprite.anchura / 16
  effects.fire(figure, 8 * size, 10 * size, size)
  art.stand("idle", start.x, start.y)
  effects.weather(map.propiedades.weather)
end

function screens.title()
  add_backdrop("maps/title.tmx")
  local middle, image = g.anchura / 2, g.Imagen("art/logo.png")
  local logo = g.Transform{ x = middle - image.anchura // 2, y = -50, imagen = image }
  g.AgregarFigura(g.Figura{ tipo = "imagen", transform = logo })
  g.Interpolar(logo, 1, { y = 28 }, "outBounce")
  menus.title(function()
    score.reset()
    effects.fade_to("level", 1)
  end)
  effects.music("summit")
  effects.fade_in()
end

function screens.ending()
  add_backdrop("maps/ending.tmx")
  art.text(say "The trail is lit!", g.anchura / 2, 20, { tamano = 16, grosor = 2, relleno = "#ffe066" })
  local board = g.Transform{ x = 200, y = 62, anchura = 104, altura = 100, relleno = "#0b0c2bd0", borde = "#44639e" }
  g.AgregarFigura(g.Figura{ tipo = "cuadrado", transform = board })
  for index, line in ipairs(TALLY) do
    g.Despues(0.4 * index, function()
      art.text(say(line[1]), 212, 58 + 13 * index, { alineacion = "izquierda" })
      art.text(score[line[2]], 292, 58 + 13 * index, { alineacion = "derecha" })
      effects.play("coin")
    end)
  end
  g.Despues(2.2, function()
    effects.stretch(art.text(score.total(), 252, 126, { tamano = 16, grosor = 2, relleno = "#ffe066" }), 1.8)
    art.text(score.total() >= score.best() and say "Your best yet!" or say "Best" .. " " .. score.best(), 252, 147)
    effects.play("gem")
    menus.ending(function() effects.fade_to("title") end)
  end)
  g.Cada(0.5, function()
    effects.burst(math.random(g.anchura), math.random(40, 110), ("hsl(%d 100%% 75%%)"):format(math.random(360)), 40)
  end)
  effects.music("meadow")
  effects.fade_in()
end

return screens
