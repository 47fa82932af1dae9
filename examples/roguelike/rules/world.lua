-- The state of a run, and the small things that all the rules do with it. No rule touches the scene: each
-- reports events, which view/ then shows.
local bestiary = require "rules.bestiary"
local grid = require "rules.grid"
local terrain = require "rules.terrain"

local LOG_LINES = 60

---@class Creature
---@field kind string
---@field cell integer
---@field health integer
---@field most integer Health.

---@class Monster: Creature
---@field asleep? boolean
---@field goal? integer Where it last saw the hero.
---@field stunned integer Turns.
---@field rest integer Turns before its next great blow.
---@field marks? integer[] The cells that it will strike in its next turn.
---@field loot? string What it has stolen.
---@field calls integer How often it has called for help.

---@class Line
---@field text string
---@field tone? "good"|"bad"|"hint"
---@field turn integer

---What is saved: plain data only.
---@class Run
---@field seed integer
---@field depth integer
---@field turn integer
---@field hero Hero
---@field cells integer[] Each one's terrain.
---@field known table<integer, integer> The terrain as the hero last saw it.
---@field start integer
---@field fires integer[]
---@field monsters Monster[]
---@field items table<integer, string> By cell.
---@field met table<string, true> Species.
---@field spurned table<string, true> Items that the hero has dropped, and does not go out of the way for.
---@field log Line[]
---@field outcome? "won"|"lost"
---@field cause? string Of death.

---@class Event
---@field kind string
---@field cell? integer
---@field who? Creature
---@field amount? integer

---@class World
---@field run Run
---@field dice Azar
---@field events Event[]
---@field ways Celdas
---@field known_ways Celdas
---@field to_hero Campo
---@field exposed table<integer, true> The cells with a clear line to the hero.
---@field firelit table<integer, true>
---@field visible table<integer, true> The exposed cells that are lit.
local world = { events = {} }

---Makes the grids for the run's present floor.
function world.survey()
  local run = world.run
  world.ways, world.known_ways = terrain.make_grid(run.cells), terrain.make_grid(run.known)
  world.to_hero = world.ways:Campo(grid.place(run.hero.cell))
end

---@param kind string
---@param cell? integer
---@param who? Creature
---@param amount? integer
function world.report(kind, cell, who, amount)
  table.insert(world.events, { kind = kind, cell = cell, who = who, amount = amount })
end

---@param text string
---@param tone? "good"|"bad"|"hint"
function world.say(text, tone)
  local log = world.run.log
  table.insert(log, { text = text, tone = tone, turn = world.run.turn })
  if #log > LOG_LINES then table.remove(log, 1) end
end

---@param cell integer
---@param kind integer
function world.change(cell, kind)
  local column, row = grid.place(cell)
  world.run.cells[cell] = kind
  world.ways:Escribir(column, row, kind)
end

---@param cell integer
---@return Monster?
function world.monster_at(cell)
  for _, monster in ipairs(world.run.monsters) do
    if monster.cell == cell then return monster end
  end
end

---@param cell integer
---@return boolean
function world.is_solid(cell) return terrain.IS_SOLID[world.run.cells[cell] or terrain.WALL] or false end

---@param cell integer
---@return boolean
function world.is_free(cell)
  return not world.is_solid(cell) and cell ~= world.run.hero.cell and not world.monster_at(cell)
end

---@param from integer
---@param radius number
---@return table<integer, true>
function world.in_sight(from, radius)
  local column, row = grid.place(from)
  local list, set = world.ways:Visibles(column, row, radius, terrain.OPAQUE), {}
  for at = 1, #list, 2 do set[grid.cell(list[at], list[at + 1])] = true end
  return set
end

---@param creature Creature
---@param cell integer
function world.move(creature, cell)
  creature.cell = cell
  local kind = world.run.cells[cell]
  if terrain.TRODDEN[kind] then world.change(cell, terrain.TRODDEN[kind]) end
  if kind == terrain.DOOR and world.visible[cell] then world.report("door", cell) end
end

---@param kind string
---@param cell integer
---@return Monster
function world.spawn(kind, cell)
  local health = bestiary[kind].health
  local monster = { kind = kind, cell = cell, health = health, most = health, stunned = 0, rest = 0, calls = 0 }
  table.insert(world.run.monsters, monster)
  return monster
end

---Spawns as many as there is room for. They lose their first turn.
---@param kind string
---@param count integer
---@param centre integer
function world.spawn_around(kind, count, centre)
  for _, side in ipairs(grid.AROUND) do
    if count > 0 and world.is_free(centre + side) then
      world.spawn(kind, centre + side).stunned, count = 1, count - 1
    end
  end
end

---@param monster Monster
function world.remove(monster)
  for index, other in ipairs(world.run.monsters) do
    if other == monster then table.remove(world.run.monsters, index) end
  end
end

---Puts an item on the nearest cell that has none.
---@param item string
---@param cell integer
function world.drop(item, cell)
  local items = world.run.items
  items[grid.nearest(world.ways, cell, function(other) return not items[other] end) or cell] = item
end

return world
