-- How a map's cells are laid out, in each of Tiled's orientations.
local tile_import = require "enginejs.game.native.tile_import"

---What objects are placed on.
---@class Plane
---@field width number Of a cell.
---@field height number
---@field isometric? boolean
---@field skew_x? integer
---@field skew_y? integer

---Also what tile_import.new_cells takes: see TileLayout in scene/tile_layout.h.
---@class Grid: Plane
---@field tile_width integer As the file has it, which may be a pixel more.
---@field tile_height integer
---@field arrangement? integer
---@field order? integer
---@field solidity? integer
---@field origin_x? number
---@field side? integer
---@field shifts_even? boolean
---@field hexagonal? boolean
---@field stairs? boolean It is seen from above, so its solids have no slopes.
---@field outline? number[] A cell's, from its bottom left corner; nil for a rectangle.

local CELL_SIDE_LIMIT = 16384

local grid = { SIDE_LIMIT = 1 << 27, CELL_SIDE_LIMIT = CELL_SIDE_LIMIT }

local ORDERS = { ["right-down"] = 0, ["left-down"] = 1, ["right-up"] = 2, ["left-up"] = 3 }
local ISOMETRIC, STAGGERED_ROWS, STAGGERED_COLUMNS = 1, 2, 3

---@param layout Grid
---@param level number The length of its top side.
---@param upright number The length of its left side.
local function shape_cells(layout, level, upright)
  local width, height = layout.width, layout.height
  local x, y = (width - level) / 2, (height - upright) / 2
  layout.stairs = true
  layout.outline =
    { 0, -y, 0, y - height, x, -height, width - x, -height, width, y - height, width, -y, width - x, 0, x, 0 }
end

---@type table<string, fun(map: Node, layout: Grid)>
local orientations = {}

function orientations.orthogonal(map, layout)
  layout.order = map:choice("renderorder", "right-down", ORDERS)
end

function orientations.oblique(map, layout)
  orientations.orthogonal(map, layout)
  local width, height = layout.width, layout.height
  local x = map:integer("skewx", 0, -CELL_SIDE_LIMIT, CELL_SIDE_LIMIT)
  local y = map:integer("skewy", 0, -CELL_SIDE_LIMIT, CELL_SIDE_LIMIT)
  if x * y == width * height then map:fail("skewx %d and skewy %d flatten its cells to a line", x, y) end
  layout.skew_x, layout.skew_y = x, y
  layout.outline = { 0, 0, -x, -height, width - x, y - height, width, y }
end

function orientations.isometric(map, layout)
  layout.arrangement, layout.isometric = ISOMETRIC, true
  layout.origin_x = (map:integer("height", nil, 0, grid.SIDE_LIMIT) - 1) * layout.width / 2
  shape_cells(layout, 0, 0)
end

---Tiled shrinks a cell by a pixel where its slanted sides would otherwise end between two.
function orientations.staggered(map, layout)
  local by_columns = map:choice("staggeraxis", "y", { x = true, y = false })
  local width = map:integer("tilewidth", nil, 2, CELL_SIDE_LIMIT)
  local height = map:integer("tileheight", nil, 2, CELL_SIDE_LIMIT)
  local side = layout.hexagonal and map:integer("hexsidelength", 0, 0, by_columns and width or height) or 0
  local level, upright = by_columns and side or 0, by_columns and 0 or side
  layout.arrangement, layout.side = by_columns and STAGGERED_COLUMNS or STAGGERED_ROWS, side
  layout.shifts_even = map:choice("staggerindex", "odd", { odd = false, even = true })
  layout.width, layout.height = width - (width - level) % 2, height - (height - upright) % 2
  shape_cells(layout, level, upright)
end

function orientations.hexagonal(map, layout)
  layout.hexagonal = true
  orientations.staggered(map, layout)
end

---@param map Node
---@return Grid
function grid.read(map)
  local lay_out = map:choice("orientation", "orthogonal", orientations)
  local width = map:integer("tilewidth", nil, 1, CELL_SIDE_LIMIT)
  local height = map:integer("tileheight", nil, 1, CELL_SIDE_LIMIT)
  local layout = { width = width, height = height, tile_width = width, tile_height = height }
  lay_out(map, layout)
  return layout
end

---Takes a distance between objects to the screen. Tiled measures both axes of an isometric grid in cell heights.
---@param layout Plane
---@param x number
---@param y number
---@return number, number
function grid.projected(layout, x, y)
  if layout.isometric then return (x - y) * layout.width / layout.height / 2, (x + y) / 2 end
  if not layout.skew_x then return x, y end
  return x + y * layout.skew_x / layout.height, y + x * layout.skew_y / layout.width
end

---@param layout Grid
---@return number x Where an object at (0, 0) lies.
function grid.objects_origin(layout)
  return layout.isometric and layout.origin_x + layout.width / 2 or 0
end

---@param number number
---@return number
local function plain(number)
  return math.tointeger(number) or number
end

---The outermost cells are among the two first and the two last of each axis.
---@param layout Grid
---@param tile_set Celdas
---@param extent integer[] The first column and row, and those after the last.
---@return { x: number, y: number, anchura: number, altura: number }
function grid.bounds(layout, tile_set, extent)
  local left, top, right, bottom = extent[1], extent[2], extent[3] - 1, extent[4] - 1
  if right < left or bottom < top then return { x = 0, y = 0, anchura = 0, altura = 0 } end
  local cells = tile_import.new_cells(tile_set, layout)
  local low_x, low_y, high_x, high_y = math.huge, math.huge, -math.huge, -math.huge
  for _, column in ipairs { left, math.min(left + 1, right), math.max(right - 1, left), right } do
    for _, row in ipairs { top, math.min(top + 1, bottom), math.max(bottom - 1, top), bottom } do
      local x, y = cells:Centro(column, row)
      low_x, low_y, high_x, high_y = math.min(low_x, x), math.min(low_y, y), math.max(high_x, x), math.max(high_y, y)
    end
  end
  local width, height = layout.width + math.abs(layout.skew_x or 0), layout.height + math.abs(layout.skew_y or 0)
  return {
    x = plain(low_x - width / 2), y = plain(low_y - height / 2),
    anchura = plain(high_x - low_x + width), altura = plain(high_y - low_y + height),
  }
end

return grid
