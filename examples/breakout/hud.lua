-- The bar above the court, and the pause screen.
local art = require "art"
local score = require "score"
local ui = require "enginejs.ui"

local hud = {}

local HEART_SIZE = 22

---Pauses on the player's word, and when the window loses the keyboard.
local function add_pause()
  ---@param paused boolean
  local function set_paused(paused)
    g.pausa, g.puntero.visible = paused, paused
  end

  ui.Abrir(function()
    return g.pausa and ui.Menu{
      tema = art.THEME, anchura = 280,
      ui.Etiqueta{ texto = "Paused", tamano = 56, color = art.CYAN },
      ui.Boton("Go on", function() set_paused(false) end),
      ui.Boton("Give up", function() g.CambiarEscena("title") end),
    }
  end)

  function g.actionListener(action, pressed)
    if action == "take a break" and pressed then set_paused(not g.pausa) end
  end

  function g.focusListener(focused)
    if not focused then set_paused(true) end
  end
end

---@param title string
function hud.add(title)
  local points = art.text{ x = 20, y = 10, tamano = 26, alineacion = "izquierda" }.transform
  local streak = art.text{ x = 200, y = 14, tamano = 20, relleno = art.GOLD }.transform
  art.text{ texto = title, y = 17, relleno = art.DIM }
  local hearts = {}
  for index = 1, score.MAX_LIVES do
    local x = g.anchura - 16 - index * (HEART_SIZE + 4)
    hearts[index] = art.picture("heart", { x = x, y = 15, anchura = HEART_SIZE, altura = HEART_SIZE }).transform
  end

  local function refresh()
    points.texto = ("%06d"):format(score.points)
    streak.texto = score.multiplier() > 1 and "×" .. score.multiplier() or ""
    for index, heart in ipairs(hearts) do heart.opacidad = index <= score.lives and 1 or 0.12 end
  end
  refresh()
  g.Cada(0, refresh)
  add_pause()
end

return hud
