-- Starts a run, and stocks each floor. A floor depends on the seed and its depth alone.
local floors = require "rules.floors"
local grid = require "rules.grid"
local hero = require "rules.hero"
local layout = require "rules.layout"
local sight = require "rules.sight"
local terrain = require "rules.terrain"
local world = require "rules.world"

local ALWAYS = { "oil", "tonic", "gold", "gold", "gold" }
local SOMETIMES = { "tonic", "elixir", "oil", "bomb", "bomb", "flash", "blink", "chart" }
local FINDS = 2 -- Of those.
local SAFE_DISTANCE = 7 -- From the start to any monster or item.

local dungeon = {}

---@param floor Floor
---@param dice Azar
---@param goal integer
local function stock(floor, dice, goal)
  local run, spots = world.run, {}
  for cell = 0, grid.LAST do
    if run.cells[cell] == terrain.FLOOR and cell ~= goal and grid.distance(cell, run.start) > SAFE_DISTANCE then
      spots[#spots + 1] = cell
    end
  end
  local function spot() return table.remove(spots, dice(#spots)) end
  local function any(list) return list[dice(#list)] end

  for _, item in ipairs(ALWAYS) do run.items[spot()] = item end
  for _ = 1, FINDS do run.items[spot()] = any(SOMETIMES) end
  for _, choices in ipairs(floor.gear) do run.items[spot()] = any(choices) end
  for _ = 1, floor.count do world.spawn(any(floor.monsters), spot()).asleep = dice(3) > 1 or nil end
  if floor.boss then world.spawn(floor.boss, goal).asleep = true end
end

---@param depth integer
function dungeon.enter(depth)
  local run, floor = world.run, floors[depth]
  local dice = g.Azar(run.seed * 100 + depth)
  local cells, start, goal = layout(floor, dice)
  run.depth, run.cells, run.start, run.hero.cell = depth, cells, start, start
  run.known, run.fires, run.monsters, run.items = {}, {}, {}, {}
  stock(floor, dice, goal)
  world.say(("%s, floor %d of %d."):format(floor.name, depth, #floors), "hint")
  world.survey()
  sight.update()
end

---@param seed integer
function dungeon.begin(seed)
  world.dice, world.events = g.Azar(seed), {}
  world.run = {
    seed = seed, depth = 0, turn = 0, hero = hero.new(), start = 0,
    cells = {}, known = {}, fires = {}, monsters = {}, items = {}, met = {}, spurned = {}, log = {},
  }
  dungeon.enter(1)
  world.say("Walk into a monster to strike it, and into a brazier to light it.", "hint")
end

return dungeon
