-- Fills a grid with rooms of 16 x 16 cells, with doorways and rubble. Returns a function that picks a room's centre.
-- LÖVE's dungeon uses it too, so it keeps to what LuaJIT reads, and calls only `cells:Escribir`.
local random = require "common.random"
local ROOM, MIDDLE = 16, 8

return function(cells, side, wall, floor)
  for row = 0, side - 1 do
    for column = 0, side - 1 do
      local x, y = column % ROOM, row % ROOM
      local is_border = math.min(column, row) == 0 or math.max(column, row) == side - 1
      local is_wall = is_border or x ~= MIDDLE and y ~= MIDDLE and (x == 0 or y == 0 or random() < 0.2)
      cells:Escribir(column, row, is_wall and wall or floor)
    end
  end
  -- Half of the rooms lose their west or north door, which leaves every room a way to the first.
  for row = ROOM + MIDDLE, side - 1, ROOM do
    for column = ROOM + MIDDLE, side - 1, ROOM do
      if random() < 0.5 then
        local is_west = random() < 0.5
        cells:Escribir(is_west and column - MIDDLE or column, is_west and row or row - MIDDLE, wall)
      end
    end
  end
  local across = math.floor(side / ROOM)
  return function()
    local room = math.floor(random() * across * across)
    return room % across * ROOM + MIDDLE, math.floor(room / across) * ROOM + MIDDLE
  end
end
