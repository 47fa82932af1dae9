-- The scene of one night.
local art = require "art"
local controls = require "controls"
local effects = require "effects"
local hero = require "hero"
local horde = require "horde"
local hud = require "hud"
local menus = require "menus"
local night = require "night"
local pickups = require "pickups"
local run = require "run"
local upgrades = require "upgrades"

---The light spreads from the hero, and burns what is left. Call it from a routine: it waits.
local function dawn()
  local x, y = run.hero:Centro()
  g.Interpolar(g, 2, { ambiente = "#fff4e0" })
  for radius = 10, 1200, 10 do
    horde.strike_circle(x, y, radius, 999)
    g.Esperar()
  end
end

local function finish()
  local is_record = run.keep_best()
  g.updateListener = nil
  hero.walk(0, 0)
  effects.sound(run.outcome)
  g.Rutina(function()
    if run.outcome == "won" then
      dawn()
    else
      local x, y = run.hero:Centro()
      effects.burst(x, y, art.CREAM, 40)
      run.hero.transform.visible, g.camara.seguir = false, nil
      g.Esperar(1.2)
    end
    menus.result(is_record)
  end)
end

local function pause()
  if not (g.pausa or run.outcome) then menus.pause() end
end

return function()
  run.reset()
  run.dust = effects.add_dust()
  hero.add()
  hud.add()
  menus.corner_button(pause)
  upgrades.take("spark")

  function g.focusListener(has_focus)
    if not has_focus then pause() end
  end

  function g.updateListener(dt)
    if run.outcome then return finish() end
    night.advance(dt)
    hero.walk(controls.direction(run.hero:Centro()))
    hero.take_bites()
    pickups.gather()
    if run.choices_due > 0 and not run.outcome then
      run.choices_due = run.choices_due - 1
      effects.sound("level")
      menus.level_up()
    elseif g.RecienPulsado("take a break") then
      pause()
    end
  end
end
