-- Plays as a careful beginner would, knowing only what the screen shows. `bot.turn()` takes one action.
local actions = require "rules.actions"
local combat = require "rules.combat"
local grid = require "rules.grid"
local hero = require "rules.hero"
local inventory = require "rules.inventory"
local items = require "rules.items"
local sight = require "rules.sight"
local terrain = require "rules.terrain"
local travel = require "rules.travel"
local world = require "rules.world"

local bot = { dodges = true }

---@type integer? Where it last saw a monster, or the place that it is exploring toward.
local goal

---@param item? string
---@return number
local function worth(item)
  local gear = items[item] or {}
  return (gear.attack or 0) + (gear.armour or 0) + (gear.leech or 0) + (gear.thorns or 0) / 4
end

---@param seen Monster[]
---@return string? item
local function item_to_use(seen)
  local me, threat = world.run.hero, 0
  for _, monster in ipairs(seen) do
    if not monster.asleep and monster.stunned == 0 and grid.distance(monster.cell, me.cell) < 3 then
      threat = threat + monster.health
    end
  end
  local wanted = {
    tonic = me.health <= me.most * 0.4, oil = me.oil < 100, elixir = true, chart = true,
    bomb = threat > 28, flash = threat > 28, blink = threat > 0 and me.health < 7 and not inventory.find("tonic"),
  }
  for _, stack in ipairs(me.pack) do
    local slot = items[stack.item].slot
    if wanted[stack.item] or slot and #seen == 0 and worth(stack.item) > worth(me.worn[slot]) then return stack.item end
  end
end

---@return integer? side
local function dodge()
  local marked, from = {}, world.run.hero.cell
  for _, monster in ipairs(world.run.monsters) do
    for _, cell in ipairs(monster.marks or {}) do marked[cell] = true end
  end
  for _, side in ipairs(marked[from] and grid.SIDES or {}) do
    if world.is_free(from + side) and not marked[from + side] and not combat.targets(side)[1] then return side end
  end
end

---@return integer? side
local function attack()
  for _, side in ipairs(grid.SIDES) do
    if combat.targets(side)[1] then return side end
  end
end

---@return integer? cell
local function brazier()
  local me = world.run.hero
  for cell, kind in pairs((me.health < me.most * 0.7 or me.oil < 60) and world.run.known or {}) do
    if kind == terrain.BRAZIER and travel.side_toward(cell) then return cell end
  end
end

function bot.turn()
  local me, seen = world.run.hero, sight.monsters()
  world.events = {}
  if me.boons_due > 0 then return hero.choose_boon(me.level % 2 + 1) end
  local side, item = bot.dodges and dodge(), item_to_use(seen)
  if item and not side then return actions.use(item) end
  side = side or attack()
  if side then return actions.go(side) end

  if seen[1] then goal = seen[1].cell end
  side = goal and not world.is_solid(goal) and travel.side_toward(goal)
  if side then return actions.go(side) end
  goal = brazier() or travel.unexplored()
  side = goal and travel.side_toward(goal)
  if side then return actions.go(side) end
  actions.wait()
end

return bot
