-- What the player can do. Each takes a turn, in which the monsters answer, unless it turns out to do nothing.
local combat = require "rules.combat"
local consumables = require "rules.consumables"
local dungeon = require "rules.dungeon"
local hero = require "rules.hero"
local inventory = require "rules.inventory"
local items = require "rules.items"
local monsters_act = require "rules.monsters"
local sight = require "rules.sight"
local terrain = require "rules.terrain"
local world = require "rules.world"

local BRAZIER_OIL = 40
local DARK_TURNS = 4 -- Between the bites of the dark.

local actions = {}

local function end_turn()
  local run = world.run
  if run.outcome then return end
  hero.add_oil(-1)
  sight.update()
  if run.hero.oil == 0 and run.turn % DARK_TURNS == 0 and not world.firelit[run.hero.cell] then
    combat.wound_hero(1, "the dark")
  end
  monsters_act()
  sight.update() -- They open doors, and drink oil.
  run.turn = run.turn + 1
  world.report("ended")
end

---@param cell integer
local function kindle(cell)
  world.change(cell, terrain.FIRE)
  table.insert(world.run.fires, cell)
  world.say("The brazier warms you, and feeds your lantern.", "good")
  world.report("kindled", cell)
  hero.heal(world.run.hero.most // 4)
  hero.add_oil(BRAZIER_OIL)
end

---Strikes, lights a brazier or walks.
---@param side integer One of grid.SIDES.
function actions.go(side)
  local run, me = world.run, world.run.hero
  local cell, targets = me.cell + side, combat.targets(side)
  if targets[1] then
    world.report("lunged", cell, me)
    for _, target in ipairs(targets) do combat.hero_strikes(target) end
  elseif run.cells[cell] == terrain.BRAZIER then
    kindle(cell)
  elseif world.is_free(cell) then
    world.move(me, cell)
    world.report("stepped", cell)
    inventory.pick_up()
  else
    return
  end
  end_turn()
end

---@return boolean
function actions.can_descend() return world.run.cells[world.run.hero.cell] == terrain.STAIRS end

---Takes the stairs if the hero is on them, and else lets a turn pass.
function actions.wait()
  if not actions.can_descend() then return end_turn() end
  dungeon.enter(world.run.depth + 1)
  world.report("descended")
end

---@param item string One that is in the pack.
function actions.use(item)
  local refusal = not items[item].slot and consumables[item]()
  if refusal then return world.say(refusal, "hint") end
  inventory.remove(item)
  if items[item].slot then
    inventory.wear(item)
  else
    world.say(("You use the %s."):format(items[item].name:lower()), "good")
  end
  end_turn()
end

---@param item string One that is in the pack.
function actions.drop(item)
  inventory.remove(item)
  world.drop(item, world.run.hero.cell)
  world.run.spurned[item] = true
  world.report("took")
  end_turn()
end

return actions
