-- A flow field and A* over map.lua, with four neighbours, on flat arrays that are made once.
local cave = require "dungeon.map"
local SIDE, wall, abs = cave.SIDE, cave.wall, math.abs
local paths = {}

local blank, distance, queue, column, row, cost, from, seen = {}, {}, {}, {}, {}, {}, {}, {}
for cell = 1, SIDE * SIDE do
  blank[cell] = wall[cell] and 1000000 or -1
  column[cell], row[cell] = (cell - 1) % SIDE, math.floor((cell - 1) / SIDE)
  distance[cell], queue[cell], cost[cell], from[cell], seen[cell] = 0, 0, 0, 0, 0
end
paths.column, paths.row = column, row

-- Finds every cell's distance from `goal`. Returns the number of cells reached.
function paths.flood(goal)
  local distance, queue, blank, SIDE = distance, queue, blank, SIDE -- luacheck: ignore 431 (locals are faster)
  for cell = 1, SIDE * SIDE do distance[cell] = blank[cell] end
  local head, tail = 1, 1
  queue[1], distance[goal] = goal, 0
  while head <= tail do
    local cell = queue[head]
    local further, west, east, north, south = distance[cell] + 1, cell - 1, cell + 1, cell - SIDE, cell + SIDE
    if distance[west] < 0 then tail = tail + 1; queue[tail], distance[west] = west, further end
    if distance[east] < 0 then tail = tail + 1; queue[tail], distance[east] = east, further end
    if distance[north] < 0 then tail = tail + 1; queue[tail], distance[north] = north, further end
    if distance[south] < 0 then tail = tail + 1; queue[tail], distance[south] = south, further end
    head = head + 1
  end
  return tail
end

-- The neighbour that is nearer to the last flood's goal, or the cell itself at the goal.
function paths.downhill(cell)
  local here = distance[cell]
  if distance[cell - 1] < here then return cell - 1 end
  if distance[cell + 1] < here then return cell + 1 end
  if distance[cell - SIDE] < here then return cell - SIDE end
  if distance[cell + SIDE] < here then return cell + SIDE end
  return cell
end

-- A step either keeps A*'s estimate or adds 2 to it, so two stacks do the work of a heap.
local steps, now, later, search = { -1, 1, -SIDE, SIDE }, {}, {}, 0

-- The cells of a shortest path, from `goal` back to the one after `start`.
function paths.find(start, goal)
  search = search + 1
  local x, y, waiting, deferred = column[goal], row[goal], 1, 0
  now[1], cost[start], seen[start] = start, 0, search
  while now[waiting] ~= goal do
    local cell = now[waiting]
    local further, left = cost[cell] + 1, abs(column[cell] - x) + abs(row[cell] - y)
    waiting = waiting - 1
    for side = 1, 4 do
      local other = cell + steps[side]
      if not wall[other] and (seen[other] ~= search or further < cost[other]) then
        seen[other], cost[other], from[other] = search, further, cell
        if abs(column[other] - x) + abs(row[other] - y) < left then
          waiting = waiting + 1; now[waiting] = other
        else
          deferred = deferred + 1; later[deferred] = other
        end
      end
    end
    if waiting == 0 then now, later, waiting, deferred = later, now, deferred, 0 end
  end
  local path = {}
  for i = 1, cost[goal] do path[i], goal = goal, from[goal] end
  return path
end

return paths
