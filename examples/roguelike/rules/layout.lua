-- Digs a floor: rooms, passages that make loops, doors and furniture.
local grid = require "rules.grid"
local terrain = require "rules.terrain"

local ROOMS, LOOPS, BRAZIERS = 10, 3, 3
local WALL, FLOOR = terrain.WALL, terrain.FLOOR

---@class Room
---@field left integer
---@field top integer
---@field right integer
---@field bottom integer
---@field centre integer

---@param dice Azar
---@param width integer
---@param height integer
---@return Room
local function any_room(dice, width, height)
  local left, top = dice(2, grid.COLUMNS - width - 2), dice(2, grid.ROWS - height - 2)
  return {
    left = left, top = top, right = left + width - 1, bottom = top + height - 1,
    centre = grid.cell(left + width // 2, top + height // 2),
  }
end

---@param dice Azar
---@return Room[] rooms The first is a hall.
local function place_rooms(dice)
  local rooms = { any_room(dice, 11, 9) }
  for _ = 1, 200 do
    local room, fits = any_room(dice, dice(5, 9), dice(4, 7)), #rooms < ROOMS
    for _, other in ipairs(rooms) do
      fits = fits and (room.left > other.right + 3 or other.left > room.right + 3
        or room.top > other.bottom + 3 or other.top > room.bottom + 3)
    end
    if fits then rooms[#rooms + 1] = room end
  end
  return rooms
end

---@param cells integer[]
---@param room Room
---@param noise? integer Makes it a cave, of that shape.
local function dig_room(cells, room, noise)
  local x, y = grid.place(room.centre)
  local width, height, beyond = room.right - room.left + 2, room.bottom - room.top + 2, noise and 1 or 0
  for row = room.top - beyond, room.bottom + beyond do
    for column = room.left - beyond, room.right + beyond do
      local across, down = 2 * (column - x) / width, 2 * (row - y) / height
      if not noise or across * across + down * down < 1.1 + 1.5 * g.Ruido(column / 2.7, row / 2.7, noise) then
        cells[grid.cell(column, row)] = FLOOR
      end
    end
  end
end

---@param cells integer[]
---@param from integer
---@param to integer
local function dig_passage(cells, from, to)
  local corner = grid.cell(to % grid.COLUMNS, from // grid.COLUMNS)
  for cell = from, corner, grid.aim(from, corner) do cells[cell] = FLOOR end
  for cell = corner, to, grid.aim(corner, to) do cells[cell] = FLOOR end
end

---Joins each room to the nearest of those before it, so that all are joined.
---@param cells integer[]
---@param rooms Room[]
---@param dice Azar
local function join_rooms(cells, rooms, dice)
  for number = 2, #rooms do
    local from, nearest = rooms[number].centre, rooms[1].centre
    for other = 2, number - 1 do
      if grid.distance(from, rooms[other].centre) < grid.distance(from, nearest) then nearest = rooms[other].centre end
    end
    dig_passage(cells, from, nearest)
  end
  for _ = 1, LOOPS do dig_passage(cells, rooms[dice(#rooms)].centre, rooms[dice(#rooms)].centre) end
end

---@param cells integer[]
---@param room Room
local function hang_doors(cells, room)
  local function hang(cell, along)
    if cells[cell] == FLOOR and cells[cell - along] == WALL and cells[cell + along] == WALL then
      cells[cell] = terrain.DOOR
    end
  end
  for column = room.left, room.right do
    hang(grid.cell(column, room.top - 1), 1)
    hang(grid.cell(column, room.bottom + 1), 1)
  end
  for row = room.top, room.bottom do
    hang(grid.cell(room.left - 1, row), grid.COLUMNS)
    hang(grid.cell(room.right + 1, row), grid.COLUMNS)
  end
end

---Only where it can be walked round, so that it never blocks a way.
---@param cells integer[]
---@param cell integer
---@param kind integer
---@return boolean placed
local function furnish(cells, cell, kind)
  for _, side in ipairs(grid.AROUND) do
    if cells[cell + side] ~= FLOOR then return false end
  end
  cells[cell] = kind
  return true
end

---@param cells integer[]
---@param rooms Room[]
local function furnish_rooms(cells, rooms)
  local braziers = 0
  for _, room in ipairs(rooms) do
    if braziers < BRAZIERS and furnish(cells, room.centre - grid.COLUMNS, terrain.BRAZIER) then
      braziers = braziers + 1
    end
    if room.right - room.left >= 6 and room.bottom - room.top >= 4 then
      for _, column in ipairs{ room.left + 1, room.right - 1 } do
        furnish(cells, grid.cell(column, room.top + 1), terrain.PILLAR)
        furnish(cells, grid.cell(column, room.bottom - 1), terrain.PILLAR)
      end
    end
  end
end

---@param floor Floor
---@param dice Azar
---@return integer[] cells Each one's terrain.
---@return integer start The centre of the room that is the longest walk from the goal.
---@return integer goal The centre of the hall.
return function(floor, dice)
  local cells, rooms, noise = {}, place_rooms(dice), dice(1000)
  for cell = 0, grid.LAST do cells[cell] = WALL end
  for _, room in ipairs(rooms) do dig_room(cells, room, floor.caves and noise or nil) end
  join_rooms(cells, rooms, dice)
  for _, room in ipairs(floor.caves and {} or rooms) do hang_doors(cells, room) end
  furnish_rooms(cells, rooms)

  local goal = rooms[1].centre
  local field, start = terrain.make_grid(cells):Campo(grid.place(goal)), goal
  for _, room in ipairs(rooms) do
    if field:Distancia(grid.place(room.centre)) > field:Distancia(grid.place(start)) then start = room.centre end
  end
  for cell = 0, grid.LAST do
    if cells[cell] == FLOOR then
      local column, row = grid.place(cell)
      if not field:Distancia(column, row) then
        cells[cell] = WALL -- A pocket that the noise has cut off.
      elseif g.Ruido(column / 4.3, row / 4.3, noise + 0.5) > 0.33 and grid.distance(cell, start) > 2 then
        cells[cell] = terrain.GRASS
      end
    end
  end
  cells[goal] = floor.boss and FLOOR or terrain.STAIRS
  return cells, start, goal
end
