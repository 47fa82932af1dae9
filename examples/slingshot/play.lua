-- The scene of one level: taking turns, and telling when it is won or lost.
local Sling = require "sling"
local art = require "art"
local effects = require "effects"
local levels = require "levels"
local menus = require "menus"
local pieces = require "pieces"
local score = require "score"

local SPARE_ACORN = 2000 -- Points for each that is left.
local RELOAD, PATIENCE = 1.2, 7 -- Seconds between shots, and the longest wait for things to stop falling.

---@return boolean
local function is_cleared()
  return #g.Etiquetadas("grub") == 0
end

---Waits until no grub can be in danger. A cart or a balloon never sleeps, so this goes by speed.
local function let_settle()
  local deadline, calm_since = g.tiempo + PATIENCE, g.tiempo
  g.Esperar(function()
    for _, figure in ipairs(g.figuras) do
      local body = figure.rigido
      if body and math.abs(body.vx) + math.abs(body.vy) > 90 then calm_since = g.tiempo end
    end
    return g.tiempo > math.min(calm_since + 1, deadline) or is_cleared()
  end)
end

---The level from start to end, as a routine.
---@param number integer
---@param sling Sling
local function referee(number, sling)
  while sling.acorns > 0 and not is_cleared() do
    sling.is_loaded = true
    g.Esperar(function() return not sling.is_loaded or is_cleared() end)
    sling.is_loaded = false
    sling:let_go()
    g.Esperar(RELOAD)
  end
  let_settle()
  local level, stars = levels[number], 0
  if is_cleared() then
    g.Esperar(1)
    stars = math.max(1, math.min(3 + level.par - (level.acorns - sling.acorns), 3))
    if sling.acorns > 0 then score.add(SPARE_ACORN * sling.acorns, 120, 600) end
    score.keep_best(number, stars)
  end
  effects.sound(stars > 0 and "won" or "lost")
  menus.result(number, stars)
end

---What leaves by either side is gone, and a grub with it.
local function remove_strays()
  for _, figure in ipairs(g.FigurasEnArea(-1e5, g.altura + 100, 2e5, 1e5)) do
    if figure.material then pieces.hurt(figure, math.huge) else g.QuitarFigura(figure) end
  end
  for _, grub in ipairs(g.Etiquetadas("grub")) do
    if math.abs(grub.transform.x - g.anchura / 2) > g.anchura / 2 + 20 then pieces.hurt(grub, math.huge) end
  end
end

---@param number integer
return function(number)
  local level = levels[number]
  score.points = 0
  level.build()
  local sling = Sling.add(level.acorns)
  art.text{ texto = number .. ". " .. level.name, x = 24, y = 16, tamano = 30, alineacion = "izquierda", hud = true }
  art.text{ texto = level.hint, x = g.anchura / 2, y = 680, tamano = 22, hud = true }
  local points = art.text{ texto = 0, x = g.anchura - 24, y = 16, tamano = 36, alineacion = "derecha", hud = true }
  menus.pause(number)

  ---@param paused boolean
  local function set_paused(paused)
    g.pausa = paused
    sling:let_go()
  end

  function g.actionListener(action, pressed)
    if action == "take a break" and pressed then set_paused(not g.pausa) end
  end

  function g.focusListener(focused)
    if not focused then set_paused(true) end
  end

  function g.roturaListener(joint)
    effects.sound("snap", joint.x)
    effects.splinters(joint.x, joint.y, art.ROPE)
  end

  function g.updateListener(dt)
    sling:update(dt)
    remove_strays()
    points.transform.texto = score.points
  end

  g.Rutina(referee, number, sling)
end
