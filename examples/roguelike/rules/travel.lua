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

---@param is_wanted fun(cell: integer, kind: integer): boolean
---@return integer? cell The one with the shortest walk, other than the hero's.
local function nearest(is_wanted)
  local field, best, least = world.known_ways:Campo(grid.place(world.run.hero.cell)), nil, math.huge
  for cell, kind in pairs(world.run.known) do
    local moves = not terrain.IS_SOLID[kind] and is_wanted(cell, kind) and field:Distancia(grid.place(cell))
    if moves and moves > 0 and moves < least then best, least = cell, moves end
  end
  return best
end

---@return integer? cell An item or the edge of the known; when there are none, the stairs.
function travel.unexplored()
  return nearest(travel.is_worth_a_visit) or nearest(function(_, kind) return kind == terrain.STAIRS end)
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

---@param goal integer It may be solid, as a brazier is: then the last move walks into it.
---@return integer? side
function travel.side_toward(goal)
  local from, column, row = world.run.hero.cell, grid.place(goal)
  local kind = world.known_ways:Leer(column, row)
  world.known_ways:Escribir(column, row, terrain.FLOOR)
  local cell = grid.toward(world.known_ways, from, goal)
  world.known_ways:Escribir(column, row, kind)
  return cell and cell - from
end

return travel
