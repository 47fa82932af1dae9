-- Object layers. Every object is handed to the script; tiles, texts and solid shapes also become figures.
local figures = require "enginejs.game.tiled.figures"
local grid = require "enginejs.game.tiled.grid"
local outline = require "enginejs.game.tiled.outline"
local properties = require "enginejs.game.tiled.properties"
local solids = require "enginejs.game.tiled.solids"
local templates = require "enginejs.game.tiled.templates"
local texts = require "enginejs.game.tiled.texts"
local tile_import = require "enginejs.game.native.tile_import"
local tilesets = require "enginejs.game.tiled.tilesets"

---@class MapObject
---@field id integer
---@field nombre string
---@field clase string
---@field capa string
---@field forma string
---@field x number
---@field y number
---@field anchura number
---@field altura number
---@field rotacion number
---@field visible boolean
---@field propiedades table<string, any>
---@field puntos? number[]
---@field tesela? integer
---@field texto? string
---@field figura? Figura

local objects = {}

local CELL_NUMBER = 0x0fffffff
local SOLID, ONE_WAY = 1, 2

---Where a tile object's position lies in it.
local ANCHORS = {
  topleft = { 0, 0 }, top = { 0.5, 0 }, topright = { 1, 0 },
  left = { 0, 0.5 }, center = { 0.5, 0.5 }, right = { 1, 0.5 },
  bottomleft = { 0, 1 }, bottom = { 0.5, 1 }, bottomright = { 1, 1 },
  unspecified = false,
}

---A template numbers its tile by its own tileset, which the map has under other numbers.
---@param import Import
---@param object Node
---@return integer cell With its flips; 0 for none.
local function cell_of(import, object)
  local cell, _, owner = object:integer("gid", 0, 0, 0xffffffff), object:get("gid")
  if cell == 0 or owner == object then return cell end
  local entry = templates.tileset_of(owner)
  if not entry then owner:fail("it shows a tile, but its file names no tileset") end
  ---@cast entry Node
  local tileset = tilesets.from_file(import, entry:file("source")) --[[@as Tileset]]
  local id = (cell & CELL_NUMBER) - entry:integer("firstgid", 1, 1, CELL_NUMBER)
  if id < 0 or select(2, tilesets.find(import, tileset.first + id)) ~= tileset then
    owner:refuse("gid", "a tile of its tileset")
  end
  return (cell & ~CELL_NUMBER) + tileset.first + id
end

---Objects with the same shapes share the pieces that those are cut into.
---@param import Import
---@param node Node
---@param shapes Solid[]
---@return Celdas tile_set
local function tile_set_of(import, node, shapes)
  local names = {}
  for index, shape in ipairs(shapes) do
    names[index] = ("%s %s %s"):format(shape.open, shape.one_way, table.concat(shape.points, " "))
  end
  local key = table.concat(names, ";")
  if not import.solid_sets[key] then
    local cutter = { node = node, pieces = {}, number = 1, flips = solids.ANY_FLIPS, stairs = import.grid.stairs }
    for _, shape in ipairs(shapes) do solids.cut(cutter, shape, function(x, y) return x, y - 1 end) end
    import.solid_sets[key] = figures.lone_tile_set({}, 1, 1, cutter.pieces)
  end
  return import.solid_sets[key]
end

---Adds a figure that draws nothing, and collides as the shapes.
---@param import Import
---@param node Node
---@param object MapObject
---@param outer Surroundings
---@param shapes Solid[] From the object's (x, y).
---@param transform table The figure's other fields.
local function add_solids(import, node, object, outer, shapes, transform)
  transform.celdas = figures.lone_cell(tile_set_of(import, node, shapes), { width = 1, height = 1 })
  figures.add_object(node, object, outer, "mapa", transform)
end

---A tile's shapes where a turned object shows them.
---@param shapes Solid[] From the top left corner of the tile's image.
---@param run TileRun
---@param object MapObject
---@param picture table The transform that draws the tile.
---@param one_way? boolean
---@return Solid[]
local function turned_shapes(shapes, run, object, picture, one_way)
  local cells, turned = picture.celdas, {}
  local _, across, down = cells:Leer(0, 0)
  local pivot_x, pivot_y = picture.pivoteX * object.anchura, picture.pivoteY * object.altura
  local shift_x = (run.offset_x - run.inset_x) / run.drawn_width
  local shift_y = (run.offset_y + run.inset_y) / run.drawn_height
  local function from_pivot(x, y)
    x, y = x / run.width - 0.5, y / run.height - 0.5
    return object.anchura / 2 + ((across and -x or x) + shift_x) * cells.anchura - pivot_x,
      object.altura / 2 + ((down and -y or y) + shift_y) * cells.altura - pivot_y
  end
  for index, shape in ipairs(shapes) do
    local points = outline.turned(outline.map(shape.points, from_pivot), math.deg(object.rotacion))
    points = outline.map(points, function(x, y) return x + pivot_x, y + pivot_y end)
    turned[index] = { points = points, open = shape.open, one_way = one_way or shape.one_way }
  end
  return turned
end

---A grid's solids do not turn with its figure. So a solid object that is turned is an upright figure with the turned
---shapes, whose child draws the tile.
---@param import Import
---@param node Node
---@param object MapObject
---@param outer Surroundings
---@param cell integer
local function add_tile(import, node, object, outer, cell)
  local run, tileset = tilesets.find(import, object.tesela)
  if not run then return node:fail("it shows tile %d, which is in no tileset", object.tesela) end
  local anchor = tileset.node:choice("objectalignment", "unspecified", ANCHORS)
    or import.grid.isometric and ANCHORS.bottom or ANCHORS.bottomleft
  object.anchura = object.anchura >= 1e-3 and object.anchura or run.width or 1
  object.altura = object.altura >= 1e-3 and object.altura or run.height or 1
  object.x, object.y = object.x - anchor[1] * object.anchura, object.y - anchor[2] * object.altura
  local solid, one_way, sensor = figures.solidity(node, object.propiedades, outer)
  local scale_x, scale_y = tilesets.scale_to_fill(tileset.node, run, object.anchura, object.altura)
  local width = scale_x < object.anchura / run.width and run.width * scale_x or object.anchura
  local height = scale_y < object.altura / run.height and run.height * scale_y or object.altura
  local cells = tile_import.new_cells(import.tile_set, {
    width = width, height = height, origin_x = (object.anchura - width) / 2, origin_y = (object.altura - height) / 2,
    stretched = true, hexagonal = import.grid.hexagonal, solidity = one_way and ONE_WAY or SOLID,
  })
  cells:Escribir(0, 0, object.tesela, cell >> 31 & 1 == 1, cell >> 30 & 1 == 1, cell >> 29 & 1 == 1,
    cell >> 28 & 1 == 1)
  local picture = { celdas = cells, anchura = object.anchura, altura = object.altura,
    pivoteX = anchor[1], pivoteY = anchor[2], rotacion = object.rotacion, tinte = outer.tint, mezcla = outer.blend }
  if solid and object.rotacion ~= 0 then
    local shapes = tileset.shapes[object.tesela] or { { points = outline.rectangle(run.width, run.height) } }
    add_solids(import, node, object, outer, turned_shapes(shapes, run, object, picture, one_way),
      { anchura = object.anchura, altura = object.altura })
    figures.make(node, "mapa", picture, object.figura).nombre = ""
  else
    figures.add_object(node, object, outer, "mapa", picture)
  end
  if solid then figures.make_solid(object.figura, sensor) end
end

---@param import Import
---@param node Node
---@param object MapObject
---@param outer Surroundings
local function add_shape(import, node, object, outer)
  local solid, one_way, sensor = figures.solidity(node, object.propiedades, outer)
  local listed = object.forma == "poligono" or object.forma == "linea"
  if object.forma == "punto" or not (solid or listed) then return end
  local points = outline.map(outline.of(node), function(x, y) return grid.projected(import.grid, x, y) end)
  object.puntos = listed and points or nil
  if not solid then return end
  points = outline.turned(points, math.deg(object.rotacion))
  local shape = { points = points, open = object.forma == "linea", one_way = one_way }
  add_solids(import, node, object, outer, { shape }, {})
  figures.make_solid(object.figura, sensor)
end

---@param import Import
---@param node Node
---@param layer_name string
---@param outer Surroundings
---@return MapObject
local function read_object(import, node, layer_name, outer)
  local cell = cell_of(import, node)
  local tileset = cell ~= 0 and select(2, tilesets.find(import, cell & CELL_NUMBER))
  local tile = tileset and tileset.described[(cell & CELL_NUMBER) - tileset.first] or nil
  local x, y = grid.projected(import.grid, node:number("x", 0), node:number("y", 0))
  local class, values = properties.of(import, node, "object", tile)
  ---@type MapObject
  local object = {
    id = node:integer("id", 0, 0, math.maxinteger), nombre = node:text("name"), capa = layer_name,
    clase = class, forma = cell ~= 0 and "tesela" or outline.kind_of(node),
    x = outer.x + x + grid.objects_origin(import.grid), y = outer.y + y,
    anchura = node:number("width", 0, 0), altura = node:number("height", 0, 0),
    rotacion = math.rad(node:number("rotation", 0)), visible = node:boolean("visible", true),
    propiedades = values, tesela = cell ~= 0 and cell & CELL_NUMBER or nil,
  }
  if cell ~= 0 then
    add_tile(import, node, object, outer, cell)
  elseif object.forma == "texto" then
    texts.add(node, object, outer)
  else
    add_shape(import, node, object, outer)
  end
  return object
end

---@param import Import
---@param layer Node
---@param outer Surroundings
---@return MapObject[] objects In the file's order.
function objects.read(import, layer, outer)
  local nodes, order, heights, list = layer:list("objects", "object"), {}, {}, {}
  for index, node in ipairs(nodes) do
    templates.apply(import, node)
    order[index], heights[index], list[index] = index, node:number("y", 0), false
  end
  if layer:choice("draworder", "topdown", { topdown = true, index = false }) then
    table.sort(order, function(a, b) return heights[a] < heights[b] or heights[a] == heights[b] and a < b end)
  end
  local name = layer:text("name")
  for _, index in ipairs(order) do list[index] = read_object(import, nodes[index], name, outer) end
  table.move(list, 1, #list, #import.objects + 1, import.objects)
  return list
end

return objects
