-- The title and the two endings.
local art = require "art"
local effects = require "effects"
local levels = require "levels"
local score = require "score"
local ui = require "enginejs.ui"

local screens = {}

local FIREWORKS = { art.PINK, art.CYAN, art.GOLD, "#5dffa8" }

---@param text string
---@param action function
local function prompt(text, action)
  g.puntero.visible = true
  ui.Abrir(function()
    return ui.Menu{ tema = art.THEME, velo = false, y = 460, anchura = 220, ui.Boton(text, action) }
  end)
end

function screens.title()
  local logo = art.picture("logo", { x = 20, y = -170 })
  g.Interpolar(logo.transform, 1, { y = 70 }, "outBounce")
  art.text{ texto = "Best " .. score.best, y = 235, tamano = 20, relleno = art.GOLD }
  art.text{ texto = "Arrows, mouse or stick to move  ·  P to pause", y = 548, tamano = 14, relleno = art.DIM }
  prompt("Play", function()
    score.reset()
    effects.sound("power")
    g.CambiarEscena("play", 1)
  end)
end

---@param heading string
---@param color string
---@param remark string
local function ending(heading, color, remark)
  score.keep_best()
  local label = art.text{ texto = heading, y = 40, tamano = 68, relleno = color, opacidad = 0 }
  g.Interpolar(label.transform, 0.7, { y = 70, opacidad = 1 }, "outCubic")
  art.text{ texto = remark, y = 160, relleno = art.DIM }
  art.text{ texto = score.points, y = 195, tamano = 44 }
  local is_best = score.points > 0 and score.points == score.best
  art.text{ texto = is_best and "Your best yet!" or "Best " .. score.best, y = 255, relleno = art.GOLD }
  prompt("Go on", function() g.CambiarEscena("title") end)
end

function screens.won()
  ending("You win!", art.CYAN, "Every wall is down")
  effects.sound("won")
  g.Cada(0.35, function()
    effects.sparks(math.random(60, g.anchura - 60), math.random(60, 340), FIREWORKS[math.random(#FIREWORKS)], 80)
  end)
end

---@param number integer The level that was reached.
function screens.lost(number)
  ending("Game over", art.PINK, ("You reached level %d of %d"):format(number, #levels))
  effects.sound("lost")
end

return screens
