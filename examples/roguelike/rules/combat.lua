-- Blows, wounds and deaths. No blow misses.
local bestiary = require "rules.bestiary"
local grid = require "rules.grid"
local hero = require "rules.hero"
local world = require "rules.world"

local combat = {}

---@param attack integer
---@return integer
local function roll(attack) return math.max(1, attack + world.dice(-1, 1)) end

---@param monster Monster
local function kill(monster)
  local species, me = bestiary[monster.kind], world.run.hero
  world.remove(monster)
  world.report("died", monster.cell, monster)
  world.say(("The %s %s."):format(species.name, species.splits and "splits" or "dies"))
  if species.carries then world.drop(species.carries, monster.cell) end
  if monster.loot then world.drop(monster.loot, monster.cell) end
  if species.splits then world.spawn_around(species.splits, 2, monster.cell) end
  if world.run.outcome then return end
  me.kills = me.kills + 1
  hero.heal(hero.stat("leech"))
  hero.learn(species.experience)
end

---@param monster Monster
---@param damage integer
function combat.wound(monster, damage)
  monster.health, monster.asleep, monster.goal = monster.health - damage, nil, world.run.hero.cell
  world.report("wounded", monster.cell, monster, damage)
  if monster.health <= 0 then kill(monster) end
end

---@param damage integer
---@param cause string
function combat.wound_hero(damage, cause)
  local run, me = world.run, world.run.hero
  me.health = math.max(0, me.health - damage)
  world.report("hurt", me.cell, me, damage)
  if me.health > 0 or run.outcome then return end
  run.outcome, run.cause = "lost", cause
  world.say("You die.", "bad")
  world.report("lost", me.cell)
end

---Breaks off the blow that it was preparing. The Snuffer suffers no more than that.
---@param monster Monster
---@param turns integer
function combat.stun(monster, turns)
  monster.stunned, monster.marks = bestiary[monster.kind].behaviour == "boss" and 1 or turns, nil
end

---@param side integer
---@return Monster[] targets Those that a blow that way would strike; none if it would be a move.
function combat.targets(side)
  local from, targets = world.run.hero.cell, {}
  for cell = from + side, from + side * (1 + hero.stat("reach")), side do
    if world.is_solid(cell) or not world.visible[cell] then break end
    targets[#targets + 1] = world.monster_at(cell)
  end
  if targets[1] and hero.stat("sweep") > 0 then
    targets = {}
    for _, around in ipairs(grid.AROUND) do targets[#targets + 1] = world.monster_at(from + around) end
  end
  return targets
end

---@param monster Monster
function combat.hero_strikes(monster)
  local damage, is_helpless = roll(hero.stat("attack")), monster.asleep or monster.stunned > 0
  if is_helpless then damage = damage * hero.stat("ambush") end
  world.say(("You %s the %s for %d."):format(is_helpless and "ambush" or "hit", bestiary[monster.kind].name, damage))
  if world.dice(100) <= hero.stat("stun") then combat.stun(monster, 2) end
  combat.wound(monster, damage)
end

---Armour takes off from half of its value to all of it.
---@param monster Monster
---@param extra? integer Attack.
function combat.monster_strikes(monster, extra)
  local species, armour = bestiary[monster.kind], hero.stat("armour")
  local damage = math.max(1, roll(species.attack + (extra or 0)) - world.dice(armour // 2, armour))
  world.say(("The %s hits you for %d."):format(species.name, damage), "bad")
  combat.wound_hero(damage, "the " .. species.name)
  if species.drains then hero.add_oil(-species.drains) end
  if hero.stat("thorns") > 0 and grid.distance(monster.cell, world.run.hero.cell) < 2 then
    combat.wound(monster, hero.stat("thorns"))
  end
end

---The blow that a monster has prepared falls on all who are in its marks, other monsters too.
---@param monster Monster
---@param extra? integer Attack.
function combat.strike_marks(monster, extra)
  local marks = assert(monster.marks)
  monster.marks = nil
  for _, cell in ipairs(marks) do
    local other = world.monster_at(cell)
    if other then combat.wound(other, roll(bestiary[monster.kind].attack)) end
    if cell == world.run.hero.cell then combat.monster_strikes(monster, extra) end
  end
end

return combat
