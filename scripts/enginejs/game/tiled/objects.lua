-- Object layers. Every object is handed to the script; tiles, texts and solid shapes also become figures.
local figures = require "enginejs.game.tiled.figures"
local outline = require "enginejs.game.tiled.outline"
local properties = require "enginejs.game.tiled.properties"
local solids = require "enginejs.game.tiled.solids"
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
local ALIGNMENTS = { left = "izquierda", justify = "izquierda", center = "centro", right = "derecha" }

---Tiled measures both axes of an isometric map in cell heights.
---@param import Import
---@param x number
---@param y number
---@return number, number
local function projected(import, x, y)
  local grid = import.grid
  if not grid.isometric then return x, y end
  return (x - y) * grid.width / grid.height / 2, (x + y) / 2
end

---A template numbers its tile by its own tileset, which the map has under other numbers.
---@param import Import
---@param object Node
---@return integer cell With its flips; 0 for none.
local function cell_of(import, object)
  local cell, _, owner = object:integer("gid", 0, 0, 0xffffffff), object:get("gid")
  if cell == 0 or owner == object then return cell end
  local entry = owner.parent --[[@as Node]]:child("tileset") or owner:wrap({}, "tileset")
  for _, tileset in ipairs(import.tilesets) do
    if tileset.node.path == entry:file("source") then
      return cell - entry:integer("firstgid", 1, 1, CELL_NUMBER) + tileset.first
    end
  end
  object:fail("its template's tileset, %s, is not one of the map's", entry:text("source"))
  return 0
end

---@param node Node
---@param object MapObject
---@param outer Surroundings
---@param kind string
---@param transform table
local function add_figure(node, object, outer, kind, transform)
  transform.x, transform.y = object.x - outer.x, object.y - outer.y
  transform.visible, transform.aditivo = object.visible, outer.additive
  transform.opacidad = node:number("opacity", 1, 0, 1)
  object.figura = figures.make(node, kind, transform, outer.figure)
  object.figura.propiedades = object.propiedades
end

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
  local cells = tile_import.new_cells(import.tile_set,
    { width = object.anchura, height = object.altura, stretched = true, solidity = one_way and ONE_WAY or SOLID })
  cells:Escribir(0, 0, object.tesela, cell >> 31 & 1 == 1, cell >> 30 & 1 == 1, cell >> 29 & 1 == 1)
  add_figure(node, object, outer, "mapa", { celdas = cells, anchura = object.anchura, altura = object.altura,
    pivoteX = anchor[1], pivoteY = anchor[2], rotacion = object.rotacion, tinte = outer.tint })
  if solid then figures.make_solid(object.figura, sensor) end
end

---@param node Node
---@param object MapObject
---@param outer Surroundings
local function add_text(node, object, outer)
  local text = node:child("text") --[[@as Node]]
  local alignment = text:choice("halign", "left", ALIGNMENTS)
  object.texto = text:text("text")
  add_figure(node, object, outer, "texto", {
    texto = object.texto, tamano = text:number("pixelsize", 16, 0, 4096), relleno = text:color("color"),
    anchura = (text:boolean("wrap", false) or alignment ~= "izquierda") and object.anchura or 0,
    alineacion = alignment, rotacion = object.rotacion,
  })
end

---@param import Import
---@param node Node
---@param object MapObject
---@param outer Surroundings
local function add_shape(import, node, object, outer)
  local solid, one_way, sensor = figures.solidity(node, object.propiedades, outer)
  local listed = object.forma == "poligono" or object.forma == "linea"
  if object.forma == "punto" or not (solid or listed) then return end
  local points = outline.map(outline.of(node), function(x, y) return projected(import, x, y) end)
  object.puntos = listed and points or nil
  if not solid then return end
  local cutter = { node = node, pieces = {}, number = 1, flips = 0, stairs = import.grid.isometric }
  points = outline.turned(points, math.deg(object.rotacion))
  local shape = { points = points, open = object.forma == "linea", one_way = one_way }
  solids.cut(cutter, shape, function(x, y) return x, y - 1 end)
  add_figure(node, object, outer, "mapa", { celdas = figures.lone_tile({}, { width = 1, height = 1 }, cutter.pieces) })
  figures.make_solid(object.figura, sensor)
end

---@param import Import
---@param node Node
---@param layer_name string
---@param outer Surroundings
---@return MapObject
local function read_object(import, node, layer_name, outer)
  local cell = cell_of(import, node)
  local tile = import.tiles[cell & CELL_NUMBER]
  local x, y = projected(import, node:number("x", 0), node:number("y", 0))
  local class = node:class()
  ---@type MapObject
  local object = {
    id = node:integer("id", 0, 0, math.maxinteger), nombre = node:text("name"), capa = layer_name,
    clase = class == "" and tile and tile.clase or class, forma = cell ~= 0 and "tesela" or outline.kind_of(node),
    x = outer.x + x + (import.grid.isometric and import.grid.diamond_x + import.grid.width / 2 or 0), y = outer.y + y,
    anchura = node:number("width", 0, 0), altura = node:number("height", 0, 0),
    rotacion = math.rad(node:number("rotation", 0)), visible = node:boolean("visible", true),
    propiedades = properties.of(node, import.links, tile and tile.propiedades),
    tesela = cell ~= 0 and cell & CELL_NUMBER or nil,
  }
  if cell ~= 0 then
    add_tile(import, node, object, outer, cell)
  elseif object.forma == "texto" then
    add_text(node, object, outer)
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
    local path = node:file("template")
    node.fallback = path and import.read(path, "template", node):child("object")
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
