-- The bar above the court, and the pause screen.
local score = require "score"
local ui = require "ui"

local hud = {}

local HEART_SIZE = 22

---Pauses on the player's word, and when the window loses the keyboard.
local function add_pause()
  local veil = ui.veil()
  veil.transform.visible = false
  ui.text({ texto = "Paused", y = 240, tamano = 56, relleno = ui.CYAN }, veil)
  ui.text({ texto = "P or Start to go on", y = 325, relleno = ui.DIM }, veil)

  ---@param paused boolean
  local function set_paused(paused)
    g.pausa, veil.transform.visible = paused, paused
    g.puntero.visible = paused
  end

  function g.actionListener(action, pressed)
    if action == "take a break" and pressed then set_paused(not g.pausa) end
  end

  function g.focusListener(focused)
    if not focused then set_paused(true) end
  end
end

---@param title string
function hud.add(title)
  local points = ui.text{ x = 20, y = 10, tamano = 26, alineacion = "izquierda" }.transform
  local streak = ui.text{ x = 200, y = 14, tamano = 20, relleno = ui.GOLD }.transform
  ui.text{ texto = title, y = 17, relleno = ui.DIM }
  local hearts = {}
  for index = 1, score.MAX_LIVES do
    local x = g.anchura - 16 - index * (HEART_SIZE + 4)
    hearts[index] = ui.picture("heart", { x = x, y = 15, anchura = HEART_SIZE, altura = HEART_SIZE }).transform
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
