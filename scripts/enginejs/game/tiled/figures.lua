-- The figures that a map is made of.
local properties = require "enginejs.game.tiled.properties"
local tile_import = require "enginejs.game.native.tile_import"
local tilesets = require "enginejs.game.tiled.tilesets"

---What a layer takes from the groups around it, and passes on.
---@class Surroundings
---@field figure Figura
---@field x number From the map's origin.
---@field y number
---@field parallax_x number
---@field parallax_y number
---@field tint string
---@field blend? string The layer's own, which is not passed on.
---@field solid? boolean
---@field one_way? boolean
---@field sensor? boolean

local figures = {}

---@param node Node
---@param kind string
---@param transform table
---@param parent? Figura
---@return Figura
function figures.make(node, kind, transform, parent)
  transform.pivoteX, transform.pivoteY = transform.pivoteX or 0, transform.pivoteY or 0
  return g.Figura { tipo = kind, nombre = node:text("name"), transform = g.Transform(transform), padre = parent }
end

---@param node Node
---@param object MapObject
---@param outer Surroundings
---@param kind string
---@param transform table Its `x` and `y`, if any, are from the object's.
function figures.add_object(node, object, outer, kind, transform)
  transform.x, transform.y = object.x - outer.x + (transform.x or 0), object.y - outer.y + (transform.y or 0)
  transform.visible, transform.opacidad = object.visible, node:number("opacity", 1, 0, 1)
  object.figura = figures.make(node, kind, transform, outer.figure)
  object.figura.propiedades = object.propiedades
end

---@param node Node
---@param values table<string, any> Its properties.
---@param outer Surroundings
---@return boolean? solid Nil leaves it to each tile.
---@return boolean? one_way
---@return boolean? sensor
function figures.solidity(node, values, outer)
  local one_way, sensor = properties.flag(node, values, "unaVia"), properties.flag(node, values, "sensor")
  local solid = properties.flag(node, values, "solido", one_way or sensor or outer.solid)
  return solid, one_way or one_way == nil and outer.one_way, sensor or sensor == nil and outer.sensor
end

---@param figure Figura
---@param sensor? boolean
function figures.make_solid(figure, sensor)
  figure.rigido = g.Rigido { tipo = "estatico", sensor = sensor or false }
end

---A tile set of one tile.
---@param run table The TileRun, less its number, count and size on screen.
---@param width number
---@param height number
---@param pieces? number[]
---@return Celdas
function figures.lone_tile_set(run, width, height, pieces)
  local parts = tilesets.no_parts()
  run.number, run.count, run.drawn_width, run.drawn_height = 1, 1, width, height
  parts.count, parts.runs[1], parts.pieces = 1, run, pieces or parts.pieces
  return tile_import.new_tile_set(parts)
end

---A grid with the set's first tile in its first cell.
---@param tile_set Celdas
---@param grid table<string, number|boolean>
---@return Celdas
function figures.lone_cell(tile_set, grid)
  local cells = tile_import.new_cells(tile_set, grid)
  cells:Escribir(0, 0, 1)
  return cells
end

return figures
