-- What each potion, bomb and scroll does. One that would be wasted does nothing, and returns why.
local combat = require "rules.combat"
local grid = require "rules.grid"
local hero = require "rules.hero"
local sight = require "rules.sight"
local world = require "rules.world"

local NO_TARGET = "There is no monster in sight."

---@type table<string, fun(): string?>
local consumables = {}

function consumables.tonic()
  local me = world.run.hero
  if me.health == me.most then return "You are not hurt." end
  hero.heal(me.most // 2)
  world.report("drank")
end

function consumables.elixir()
  hero.toughen(4)
  world.report("drank")
end

function consumables.oil()
  if world.run.hero.oil > hero.TANK * 3 // 4 then return "The lantern is nearly full." end
  hero.add_oil(hero.TANK // 2)
  world.report("kindled", world.run.hero.cell)
end

function consumables.bomb()
  local target = sight.monsters()[1]
  if not target then return NO_TARGET end
  local centre, victims = target.cell, { target }
  for _, side in ipairs(grid.AROUND) do victims[#victims + 1] = world.monster_at(centre + side) end
  world.report("exploded", centre)
  for _, victim in ipairs(victims) do combat.wound(victim, 10 + 2 * world.run.depth) end
end

function consumables.flash()
  local seen = sight.monsters()
  if #seen == 0 then return NO_TARGET end
  for _, monster in ipairs(seen) do combat.stun(monster, 4) end
  world.report("flashed", world.run.hero.cell)
end

function consumables.blink()
  local me, far = world.run.hero, {}
  for cell = 0, grid.LAST do
    if grid.distance(cell, me.cell) > 12 and world.is_free(cell) and not world.run.items[cell] then
      far[#far + 1] = cell
    end
  end
  if #far == 0 then return "There is nowhere to go." end
  world.move(me, far[world.dice(#far)])
  world.report("enchanted", me.cell)
end

function consumables.chart()
  for cell = 0, grid.LAST do
    if not world.is_solid(cell) then
      sight.remember(cell)
      for _, side in ipairs(grid.AROUND) do sight.remember(cell + side) end
    end
  end
  world.report("enchanted", world.run.hero.cell)
end

return consumables
