-- The scene of the whole fight, from the first wave to the last.
local enemies = require "enemies"
local fx = require "fx"
local hud = require "hud"
local pickups = require "pickups"
local score = require "score"
local ship = require "ship"
local space = require "space"
local waves = require "waves"

local HULL_BONUS = 500 -- For each point of hull that a winner has left.
local CAMERA_LAG = 0.1

---@return boolean
local function sky_is_clear()
  return #g.Etiquetadas("enemy") == 0
end

---Returns when the wave is beaten.
---@param number integer
---@param player Figura
local function fight(number, player)
  local wave = waves[number]
  hud.announce(("Wave %d of %d"):format(number, #waves), wave.name)
  fx.play("alarm")
  g.Esperar(1)
  for _, squad in ipairs(wave.squads) do
    enemies.warp_in(squad[1], squad[2], player)
    local due = g.tiempo + wave.gap
    g.Esperar(function() return g.tiempo >= due or sky_is_clear() end)
  end
  g.Esperar(sky_is_clear)
  for _, orb in ipairs(g.Etiquetadas("orb")) do g.QuitarFigura(orb) end
  g.Esperar(1)
end

---@param player Figura
local function choose_upgrade(player)
  hud.announce("Wave cleared", "Take one")
  pickups.offer_upgrades(player)
  g.Esperar(function() return #g.Etiquetadas("upgrade") == 0 end)
  g.Esperar(1)
end

return function()
  score.now, score.gems = 0, 0
  space.add_arena()
  local player = ship.add()
  hud.add(player)
  g.camara.suavizado, g.camara.seguir = CAMERA_LAG, player

  local reached = 1
  local campaign = g.Rutina(function()
    for number = 1, #waves do
      if number > 1 then choose_upgrade(player) end
      reached = number
      fight(number, player)
    end
    g.Esperar(1.5)
    score.now = score.now + HULL_BONUS * player.hull
    g.CambiarEscena("ending", true, reached)
  end)

  function g.updateListener(dt)
    enemies.update(player, dt)
    if player.enEscena then
      ship.update(player, dt)
      pickups.update(player)
    elseif campaign.activo then
      campaign:Cancelar()
      g.Despues(2, function() g.CambiarEscena("ending", false, reached) end)
    end
  end
end
