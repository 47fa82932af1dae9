-- The title and the two endings.
local effects = require "effects"
local levels = require "levels"
local score = require "score"
local ui = require "ui"

local screens = {}

local FIREWORKS = { ui.PINK, ui.CYAN, ui.GOLD, "#5dffa8" }

---Shows a blinking line, and calls `action` when the player answers it.
---@param text string
---@param action function
local function prompt(text, action)
  local label = ui.text{ texto = text, y = 470, tamano = 22 }
  g.Interpolar(label.transform, 0.7, { opacidad = 0.35 }, { curva = "inOutSine", vaiven = true, veces = math.huge })
  g.puntero.visible = true
  function g.actionListener(name, pressed)
    if name == "serve" and pressed then action() end
  end
end

function screens.title()
  local logo = ui.picture("logo", { x = 20, y = -170 })
  g.Interpolar(logo.transform, 1, { y = 70 }, "outBounce")
  ui.text{ texto = "Best " .. score.best, y = 235, tamano = 20, relleno = ui.GOLD }
  ui.text{ texto = "Arrows, mouse or stick to move  ·  P to pause", y = 548, tamano = 14, relleno = ui.DIM }
  prompt("Space, click or pad A to play", function()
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
  local label = ui.text{ texto = heading, y = 40, tamano = 68, relleno = color, opacidad = 0 }
  g.Interpolar(label.transform, 0.7, { y = 70, opacidad = 1 }, "outCubic")
  ui.text{ texto = remark, y = 160, relleno = ui.DIM }
  ui.text{ texto = score.points, y = 195, tamano = 44 }
  local is_best = score.points > 0 and score.points == score.best
  ui.text{ texto = is_best and "Your best yet!" or "Best " .. score.best, y = 255, relleno = ui.GOLD }
  prompt("Space, click or pad A to go on", function() g.CambiarEscena("title") end)
end

function screens.won()
  ending("You win!", ui.CYAN, "Every wall is down")
  effects.sound("won")
  g.Cada(0.35, function()
    effects.sparks(math.random(60, g.anchura - 60), math.random(60, 340), FIREWORKS[math.random(#FIREWORKS)], 80)
  end)
end

---@param number integer The level that was reached.
function screens.lost(number)
  ending("Game over", ui.PINK, ("You reached level %d of %d"):format(number, #levels))
  effects.sound("lost")
end

return screens
