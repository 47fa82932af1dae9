-- The cave of scenes/dungeon.lua as a flat array of booleans. A cell's number is row * SIDE + column + 1.
local cave = require "common.cave"
local SIDE, wall = 256, {}

local function cell_at(column, row) return row * SIDE + column + 1 end

local cells = { Escribir = function(_, column, row, is_wall) wall[cell_at(column, row)] = is_wall end }
local any_room = cave(cells, SIDE, true, false)

return { SIDE = SIDE, wall = wall, room = function() return cell_at(any_room()) end }
