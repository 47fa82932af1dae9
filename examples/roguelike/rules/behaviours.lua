-- What a monster that sees the hero does with its turn. All share one Campo, whose goal is the hero.
local bestiary = require "rules.bestiary"
local combat = require "rules.combat"
local grid = require "rules.grid"
local inventory = require "rules.inventory"
local world = require "rules.world"

local BOW_RANGE = 6

---@type table<string, fun(monster: Monster)>
local behaviours = {}

---@param cell integer
---@return number
local function moves_to_hero(cell) return world.to_hero:Distancia(grid.place(cell)) or math.huge end

---@param monster Monster
---@param way 1|-1 Toward the hero, or away.
---@param shunned? table<integer, true>
---@return boolean moved
local function step(monster, way, shunned)
  local best, least = nil, way * moves_to_hero(monster.cell)
  for _, side in ipairs(grid.SIDES) do
    local cell = monster.cell + side
    if world.is_free(cell) and not (shunned and shunned[cell]) then
      -- Of two equal ways, the straighter.
      local cost = way * (moves_to_hero(cell) + grid.distance(cell, world.run.hero.cell) / 100)
      if cost < least then best, least = cell, cost end
    end
  end
  if best then world.move(monster, best) end
  return best ~= nil
end

---@param monster Monster
---@param cells integer[]
local function mark(monster, cells)
  monster.marks = {}
  for _, cell in ipairs(cells) do
    if not world.is_solid(cell) then table.insert(monster.marks, cell) end
  end
  world.report("warned", monster.cell, monster)
end

---@param from integer
---@param side integer
---@param cells integer[] Is given those in that direction, as far as a wall.
---@return integer[] cells
local function ray(from, side, cells)
  for cell = from + side, from + side * BOW_RANGE, side do
    if world.is_solid(cell) then break end
    cells[#cells + 1] = cell
  end
  return cells
end

---@param monster Monster
---@param rest integer
---@param extra? integer Attack.
local function smash(monster, rest, extra)
  for _, cell in ipairs(monster.marks) do world.report("smashed", cell, monster) end
  monster.rest = rest
  combat.strike_marks(monster, extra)
end

function behaviours.hunter(monster)
  if moves_to_hero(monster.cell) > 1 then
    step(monster, 1)
  else
    world.report("lunged", world.run.hero.cell, monster)
    combat.monster_strikes(monster)
  end
end

function behaviours.coward(monster)
  local flees = monster.health <= monster.most // 3 and world.dice(3) > 1
  if not (flees and step(monster, -1)) then behaviours.hunter(monster) end
end

function behaviours.flutter(monster)
  local cell = monster.cell + grid.SIDES[world.dice(4)]
  if world.is_free(cell) then world.move(monster, cell) end
  if moves_to_hero(monster.cell) > 2 then step(monster, 1) end
  behaviours.hunter(monster)
end

function behaviours.lurker(monster)
  if world.firelit[monster.cell] then
    world.say(("The firelight sears the %s."):format(bestiary[monster.kind].name))
    step(monster, -1)
    combat.wound(monster, 4)
  elseif moves_to_hero(monster.cell) > 1 then
    step(monster, 1, world.firelit)
  else
    behaviours.hunter(monster)
  end
end

---Only a straight, open line is as short to walk as to fly. Sight is not enough: it passes over a brazier.
---@param cell integer
---@return boolean
local function has_shot(cell)
  local distance = grid.distance(cell, world.run.hero.cell)
  return distance <= BOW_RANGE and moves_to_hero(cell) == distance and world.exposed[cell] or false
end

function behaviours.archer(monster)
  local target, moves = world.run.hero.cell, moves_to_hero(monster.cell)
  local side = grid.aim(monster.cell, target)
  if monster.marks then
    world.report("shot", monster.marks[#monster.marks], monster)
    monster.rest = 2
    combat.strike_marks(monster)
  elseif side and has_shot(monster.cell) and monster.rest == 0 then
    mark(monster, ray(monster.cell, side, {}))
  elseif moves <= 2 and side then
    if world.dice(2) == 1 then step(monster, -1) end
  else
    for _, move in ipairs(grid.SIDES) do
      local cell = monster.cell + move
      if not side and world.is_free(cell) and has_shot(cell) then return world.move(monster, cell) end
    end
    if moves > 3 or not side then step(monster, 1) end
  end
end

function behaviours.thief(monster)
  local is_beside = moves_to_hero(monster.cell) == 1
  monster.loot = is_beside and inventory.lose_any() or nil
  if not monster.loot then return behaviours.hunter(monster) end
  world.report("lunged", world.run.hero.cell, monster)
  world.report("robbed", monster.cell)
end

---It swings across or smashes ahead, so the way out differs.
function behaviours.brute(monster)
  local target = world.run.hero.cell
  if monster.marks then
    smash(monster, 2)
  elseif moves_to_hero(monster.cell) > 1 then
    step(monster, 1)
  elseif monster.rest == 0 then
    local ahead = target - monster.cell
    local across = math.abs(ahead) == 1 and grid.COLUMNS or 1
    mark(monster, world.dice(2) == 1 and { target, target + ahead } or { target - across, target, target + across })
  end
end

function behaviours.boss(monster)
  if monster.marks then
    smash(monster, 3, 8)
  elseif monster.health < monster.most * (2 - monster.calls) // 3 then
    monster.calls = monster.calls + 1
    world.say("The Snuffer calls up its shades.", "bad")
    world.report("summoned", monster.cell)
    world.spawn_around("shade", 2, monster.cell)
  elseif monster.rest == 0 and moves_to_hero(monster.cell) <= 4 then
    local cells = {}
    if grid.aim(monster.cell, world.run.hero.cell) and world.dice(2) == 1 then
      for _, side in ipairs(grid.SIDES) do ray(monster.cell, side, cells) end
    else
      for index, side in ipairs(grid.AROUND) do cells[index] = monster.cell + side end
    end
    mark(monster, cells)
  else
    behaviours.hunter(monster)
  end
end

return behaviours
