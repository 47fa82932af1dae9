-- How each tile collides, from its shapes and properties.
local grid = require "enginejs.game.tiled.grid"
local outline = require "enginejs.game.tiled.outline"
local properties = require "enginejs.game.tiled.properties"
local solids = require "enginejs.game.tiled.solids"
local templates = require "enginejs.game.tiled.templates"

local tile_solids = {}

---Shapes in an isometric tileset are drawn on one diamond, which stands at the bottom of the tile.
---@param tileset Node
---@param run TileRun
---@return Plane plane
---@return number x Where its origin is in the tile.
---@return number y
local function plane_of_shapes(tileset, run)
  local node = tileset:child("grid")
  if not node or node:text("orientation") ~= "isometric" then return { width = 1, height = 1 }, 0, 0 end
  local width = node:integer("width", nil, 1, grid.CELL_SIDE_LIMIT)
  local height = node:integer("height", nil, 1, grid.CELL_SIDE_LIMIT)
  return { isometric = true, width = width, height = height }, width / 2, run.height - height
end

---@param import Import
---@param tileset Node
---@param run TileRun
---@param tile Node
---@param one_way? boolean
---@return Solid[]
local function drawn_shapes(import, tileset, run, tile, one_way)
  local shapes, group = {}, tile:child("objectgroup")
  if not group then return shapes end
  local plane, origin_x, origin_y = plane_of_shapes(tileset, run)
  local function projected(x, y) return grid.projected(plane, x, y) end
  for _, object in ipairs(group:list("objects", "object")) do
    templates.apply(import, object)
    local kind, _, values = outline.kind_of(object), properties.of(import, object, "object")
    local left, top = projected(object:number("x", 0), object:number("y", 0))
    local points = outline.turned(outline.map(outline.of(object), projected), object:number("rotation", 0))
    if kind ~= "punto" and kind ~= "texto" and properties.flag(object, values, "solido", true) then
      shapes[#shapes + 1] = {
        points = outline.map(points, function(x, y) return origin_x + left + x, origin_y + top + y end),
        open = kind == "linea",
        one_way = properties.flag(object, values, "unaVia", one_way),
      }
    end
  end
  return shapes
end

---@param import Import
---@param node Node Whom to blame.
---@param number integer
---@return Cutter
local function cutter_for(import, node, number)
  local pieces, stairs = import.parts.pieces, import.grid.stairs
  return { node = node, pieces = pieces, number = number, flips = solids.ANY_FLIPS, stairs = stairs }
end

---A solid tile with no shapes blocks as its image's rectangle; or, where cells are not rectangles, as its cell.
---@param import Import
---@param tileset Tileset
---@param run TileRun
---@param number integer
---@param tile Node
function tile_solids.add(import, tileset, run, number, tile)
  local values = import.tiles[number].propiedades
  local one_way = properties.flag(tile, values, "unaVia")
  local solid = properties.flag(tile, values, "solido", one_way or nil)
  local shapes = solid == false and {} or drawn_shapes(import, tileset.node, run, tile, one_way)
  if solid == nil and #shapes == 0 then return end
  table.insert(import.parts.shaped, number)
  local cutter = cutter_for(import, tile, number)
  local is_whole = solid and #shapes == 0
  if is_whole then shapes[1] = { points = outline.rectangle(run.width, run.height), one_way = one_way } end
  tileset.shapes[number] = shapes
  if is_whole and import.grid.outline then
    solids.cut(cutter, { points = import.grid.outline, one_way = one_way })
  else
    solids.cut_tile(cutter, shapes, run, import.grid.hexagonal)
  end
end

---Gives the tiles that have no shapes a cell's, where that is not a rectangle. It comes before any tile's.
---@param import Import
function tile_solids.add_whole_cell(import)
  if import.grid.outline then solids.cut(cutter_for(import, import.map, 0), { points = import.grid.outline }) end
end

return tile_solids
