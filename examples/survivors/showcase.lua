-- The largest crowd, kept full, round a hero who has every weapon, walks in circles and cannot be hurt.
local effects = require "effects"
local hero = require "hero"
local horde = require "horde"
local hud = require "hud"
local menus = require "menus"
local night = require "night"
local pickups = require "pickups"
local run = require "run"
local upgrades = require "upgrades"

local function leave()
  g.CambiarEscena("title")
end

return function()
  run.reset()
  run.dust = effects.add_dust()
  hero.add()
  hud.add()
  menus.corner_button(leave)
  g.camara.zoom = 1.25
  for name, upgrade in pairs(upgrades.ALL) do
    for _ = 1, upgrade.fire and upgrade.ranks or 0 do upgrades.take(name) end
  end

  -- A sunflower's spiral spreads them evenly, so the first frame is as busy as the later ones.
  local mix = night.WAVES[#night.WAVES].mix
  for index = 1, night.MOST_ENEMIES do
    local distance, angle = math.sqrt(100 ^ 2 + 45 * index), 2.39996 * index
    horde.add(mix[math.random(#mix)], distance * math.cos(angle), distance * math.sin(angle))
  end

  function g.updateListener(dt)
    run.seconds = run.seconds + dt
    night.send(mix, night.MOST_ENEMIES)
    hero.walk(0.6 * math.cos(run.seconds / 2), 0.6 * math.sin(run.seconds / 2))
    pickups.gather()
    if g.RecienPulsado("take a break") then leave() end
  end
end
