-- Finds the hero's way for a click or for exploring, over the cells that the hero knows.
local grid = require "rules.grid"
local inventory = require "rules.inventory"
local terrain = require "rules.terrain"
local world = require "rules.world"

local travel = {}

---@param cell integer
---@return boolean
function travel.is_worth_a_visit(cell)
  local run = world.run
  local item = run.items[cell]
  if item and inventory.has_room(item) and not run.spurned[item] then return true end
  for _, side in ipairs(grid.SIDES) do
    if not run.known[cell + side] then return true end
  end
  return false
end

---@param is_wanted fun(cell: integer): boolean
---@return integer? cell The one with the shortest walk, other than the hero's.
local function nearest(is_wanted)
  local from = world.run.hero.cell
  return grid.nearest(world.known_ways, from, function(cell) return cell ~= from and is_wanted(cell) end)
end

---@return integer? cell An item or the edge of the known; when there are none, the stairs.
function travel.unexplored()
  return nearest(travel.is_worth_a_visit) or nearest(function(cell) return world.run.known[cell] == terrain.STAIRS end)
end

---@param wish integer
---@return integer cell That one if it is a brazier that the hero knows, and else the closest with a known way to it.
function travel.destination(wish)
  local best = world.run.hero.cell
  if world.run.known[wish] == terrain.BRAZIER then return wish end
  local field = world.known_ways:Campo(grid.place(best))
  for cell in pairs(world.run.known) do
    if grid.distance(cell, wish) < grid.distance(best, wish) and field:Distancia(grid.place(cell)) then best = cell end
  end
  return best
end

---@param goal integer
---@return integer? side
function travel.side_toward(goal)
  local from = world.run.hero.cell
  local cell = grid.toward(world.known_ways, from, goal)
  return cell and cell - from
end

return travel
