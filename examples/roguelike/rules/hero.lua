-- The hero's numbers: equipment, the lantern, experience and boons.
local items = require "rules.items"
local world = require "rules.world"

---@class Hero: Creature
---@field oil integer Turns of light.
---@field gold integer
---@field kills integer
---@field level integer
---@field experience integer
---@field boons table<string, integer> Added to what equipment gives.
---@field boons_due integer
---@field worn table<string, string> By slot.
---@field pack { item: string, count: integer }[]

local hero = {
  TANK = 400,
  ---One is chosen at each level.
  BOONS = {
    { name = "Vigour", hint = "+6 health", icon = "tonic", health = 6 },
    { name = "Might", hint = "+1 attack", icon = "sword", stat = "attack" },
    { name = "Cunning", hint = "Ambush harder, and refill the lantern", icon = "dagger", stat = "ambush", oil = true },
  },
}

---@return Hero
function hero.new()
  return {
    kind = "hero", cell = 0, health = 24, most = 24, oil = hero.TANK, gold = 0, kills = 0, level = 1, experience = 0,
    boons = { attack = 3, ambush = 2 }, boons_due = 0, worn = {}, pack = { { item = "tonic", count = 1 } },
  }
end

---@param name string A field of Item.
---@return integer
function hero.stat(name)
  local me = world.run.hero
  local sum = me.boons[name] or 0
  for _, item in pairs(me.worn) do sum = sum + (items[item][name] or 0) end
  return sum
end

---@return number cells How far the lantern reaches. It shrinks through the last third of the oil.
function hero.light()
  local flame = math.min(1, 3 * world.run.hero.oil / hero.TANK)
  return 1.5 + flame * (5 + hero.stat("light"))
end

---@param amount integer
function hero.heal(amount)
  local me = world.run.hero
  amount = math.min(amount, me.most - me.health)
  me.health = me.health + amount
  if amount > 0 then world.report("healed", me.cell, me, amount) end
end

---@param amount integer
function hero.toughen(amount)
  world.run.hero.most = world.run.hero.most + amount
  hero.heal(amount)
end

---@param amount integer Negative burns it.
function hero.add_oil(amount)
  local me, before = world.run.hero, world.run.hero.oil
  me.oil = math.max(0, math.min(hero.TANK, before + amount))
  if before > 0 and me.oil == 0 then
    world.say("Your lantern is out. The dark begins to bite.", "bad")
  elseif before > hero.TANK // 4 and me.oil <= hero.TANK // 4 then
    world.say("Your lantern gutters. It needs oil.", "bad")
  end
end

---@return integer experience For the next level.
function hero.next_level() return 2 + 10 * world.run.hero.level end

---@param experience integer
function hero.learn(experience)
  local me = world.run.hero
  me.experience = me.experience + experience
  while me.experience >= hero.next_level() do
    me.experience = me.experience - hero.next_level()
    me.level, me.boons_due = me.level + 1, me.boons_due + 1
    world.say(("You reach level %d."):format(me.level), "good")
    world.report("level", me.cell)
    hero.toughen(2)
  end
end

---@param number integer Of BOONS.
function hero.choose_boon(number)
  local me, boon = world.run.hero, hero.BOONS[number]
  me.boons_due = me.boons_due - 1
  world.report("equipped")
  if boon.health then hero.toughen(boon.health) end
  if boon.stat then me.boons[boon.stat] = me.boons[boon.stat] + 1 end
  if boon.oil then hero.add_oil(hero.TANK) end
end

return hero
