-- What is drawn over a level: the counters and banners.
local art = require "art"
local language = require "language"
local score = require "score"

local BANNER_SECONDS = 2

local hud = {}

---@param icon string
---@param x number
---@return Transform label
local function add_counter(icon, x)
  local look = g.Transform{ x = x - 8, y = 4, hud = true, imagen = art.image(icon) }
  g.AgregarFigura(g.Figura{ tipo = "imagen", transform = look })
  return art.text(0, x + 10, 8, { hud = true, alineacion = "izquierda" }).transform
end

function hud.counters()
  local coins, gems = add_counter("coin", 14), add_counter("gem", 56)
  local points = art.text("", g.anchura - 8, 8, { hud = true, alineacion = "derecha" }).transform
  local function refresh()
    coins.texto, gems.texto, points.texto = score.coins, score.gems, ("%06d"):format(score.total())
  end
  refresh()
  g.Cada(0.1, refresh)
end

---Drops a line of large text in from the top, and takes it away again.
---@param text string
function hud.banner(text)
  local banner = art.text(text, g.anchura / 2, -24, { hud = true, tamano = 16, grosor = 2, relleno = "#ffe066" })
  language.follow(banner)
  g.Interpolar(banner.transform, 0.5, { y = 32 }, "outBack")
  g.Interpolar(banner.transform, 0.4, { y = -24 }, { curva = "inBack", retraso = BANNER_SECONDS })
end

return hud
