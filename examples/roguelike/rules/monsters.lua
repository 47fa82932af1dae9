-- The monsters' turn: who wakes, who fights, and where those that cannot see the hero go.
local behaviours = require "rules.behaviours"
local bestiary = require "rules.bestiary"
local grid = require "rules.grid"
local items = require "rules.items"
local world = require "rules.world"

local NOTICE = 7 -- Cells within which a sleeper may wake.
local WAKE_CHANCE = 30 -- In 100, in each turn.

---@param monster Monster
---@param goal integer
---@return boolean moved
local function walk_to(monster, goal)
  local cell = grid.toward(world.ways, monster.cell, goal)
  if not cell or not world.is_free(cell) then return false end
  world.move(monster, cell)
  return true
end

---A thief makes for the way in. Its load costs it one turn in three.
---@param monster Monster
local function escape(monster)
  if monster.cell == world.run.start then
    world.say(("The imp has got away with your %s."):format(items[monster.loot].name:lower()), "bad")
    world.remove(monster)
  elseif world.run.turn % 3 > 0 then
    walk_to(monster, world.run.start)
  end
end

---@param monster Monster
local function act(monster)
  local species, target = bestiary[monster.kind], world.run.hero.cell
  local sees = world.exposed[monster.cell]
  monster.rest = math.max(0, monster.rest - 1)
  if monster.stunned > 0 then
    monster.stunned = monster.stunned - 1
  elseif monster.asleep then
    local stirs = species.behaviour == "boss" or world.dice(100) <= WAKE_CHANCE
    if sees and stirs and grid.distance(monster.cell, target) <= NOTICE then
      monster.asleep, monster.goal = nil, target
      world.report("woke", monster.cell, monster)
    end
  elseif monster.loot then
    escape(monster)
  elseif sees or monster.marks then
    monster.goal = target
    behaviours[species.behaviour](monster)
  elseif monster.goal and not walk_to(monster, monster.goal) then
    monster.goal = nil
  end
end

return function()
  local run = world.run
  world.to_hero:Apuntar(grid.place(run.hero.cell))
  for _, monster in ipairs{ table.unpack(run.monsters) } do -- A copy, since they die and split meanwhile.
    if monster.health > 0 and not run.outcome then act(monster) end
  end
end
