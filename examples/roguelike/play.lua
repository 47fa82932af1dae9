-- The scene of one floor. It takes the player's action, shows what came of it, and saves the run.
local actors = require "view.actors"
local controls = require "controls"
local effects = require "view.effects"
local floors = require "rules.floors"
local fog = require "view.fog"
local hud = require "view.hud"
local menus = require "menus"
local minimap = require "view.minimap"
local saves = require "saves"
local scenery = require "view.scenery"
local world = require "rules.world"

return function()
  local floor = floors[world.run.depth]
  local views = { scenery(floor), actors.add(), fog(), minimap() }
  hud()
  menus.open()
  controls.reset()
  effects.arrive(floor.name)
  g.Musica(floor.boss and "sounds/snuffer.ogg" or "sounds/deep.ogg", { volumen = 0.55, fundido = 1 })
  saves.keep_run()
  g.closeListener = saves.keep_run

  local function refresh()
    for _, update in ipairs(views) do update() end
  end
  refresh()

  local function show_events()
    local events = world.events
    world.events = {}
    if events[#events].kind == "descended" then return g.CambiarEscena("play") end
    effects.show(events)
    refresh()
    if not world.run.outcome then return end
    saves.keep_run()
    menus.result()
  end

  function g.updateListener()
    if menus.is_open() or world.run.outcome then controls.reset() else controls.update() end
    if world.events[1] then show_events() end
  end

  function g.pointerListener(x, y, button, is_down)
    if is_down and button == 1 then controls.click(x, y) end
  end
end
