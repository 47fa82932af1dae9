-- Imports Tiled maps. The parts are in enginejs/game/tiled.
local check = require "enginejs.game.flow.check"
local document = require "enginejs.game.tiled.document"
local figures = require "enginejs.game.tiled.figures"
local layers = require "enginejs.game.tiled.layers"
local properties = require "enginejs.game.tiled.properties"
local tilesets = require "enginejs.game.tiled.tilesets"
local vfs = require "enginejs.shared.native.vfs"

---One map while it is being read.
---@class Import
---@field map Node
---@field infinite boolean
---@field grid table<string, any> For tile_import.new_cells.
---@field read fun(path: string, kind: string, user: Node): Node Reads each file once.
---@field tilesets Tileset[]
---@field parts TileSetParts
---@field tile_set? Celdas
---@field tiles table<integer, { clase: string, propiedades: table }>
---@field layers table<string, Figura>
---@field objects MapObject[]
---@field links ObjectLink[]
---@field extent? integer[] The first column and row of any layer, and those after the last.

local maps = {}

local SIDE_LIMIT, CELL_SIDE_LIMIT = 1 << 27, 16384
local ORDERS = { ["right-down"] = 0, ["left-down"] = 1, ["right-up"] = 2, ["left-up"] = 3 }

---@param map Node
---@return Import
local function begin_import(map)
  local grid = {
    isometric = map:choice("orientation", "orthogonal", { orthogonal = false, isometric = true }),
    order = map:choice("renderorder", "right-down", ORDERS),
    width = map:integer("tilewidth", nil, 1, CELL_SIDE_LIMIT),
    height = map:integer("tileheight", nil, 1, CELL_SIDE_LIMIT),
  }
  grid.diamond_x = (map:integer("height", nil, 0, SIDE_LIMIT) - 1) * grid.width / 2
  local documents = {}
  local function read(path, kind, user)
    documents[kind .. path] = documents[kind .. path] or document.read(path, kind, user)
    return documents[kind .. path]
  end
  return {
    map = map, infinite = map:boolean("infinite", false), grid = grid, read = read,
    tilesets = {}, parts = tilesets.no_parts(), tiles = {}, layers = {}, objects = {}, links = {},
  }
end

---@param import Import
local function link_objects(import)
  local by_id = {}
  for _, object in ipairs(import.objects) do by_id[object.id] = object end
  for _, link in ipairs(import.links) do link.holder[link.key] = link.id > 0 and by_id[link.id] or nil end
end

---@param import Import
---@param figure Figura
local function measure(import, figure)
  local map, grid = import.map, import.grid
  local extent = import.infinite and import.extent
    or { 0, 0, map:integer("width", nil, 0, SIDE_LIMIT), map:integer("height", nil, 0, SIDE_LIMIT) }
  local left, top, right, bottom = table.unpack(extent)
  figure.primeraColumna, figure.primeraFila, figure.columnas, figure.filas = left, top, right - left, bottom - top
  local x = 0.0
  if grid.isometric then
    left, top, right, bottom = (left - bottom) / 2, (left + top) / 2, (right - top) / 2, (right + bottom) / 2
    x = grid.diamond_x + grid.width / 2
  end
  local width, height = (right - left) * grid.width, (bottom - top) * grid.height
  figure.limites = { x = x + left * grid.width, y = top * grid.height, anchura = width, altura = height }
  figure.transform.anchura, figure.transform.altura = width, height
end

---Nothing enters the scene until the whole map has been read.
---@param path string
---@return Figura
function maps.CargarMapa(path)
  if type(path) ~= "string" or path:find("\0", 1, true) then check.refuse("g.CargarMapa: ruta", "a path", path) end
  local map = document.read(vfs.normalize(path), "map")
  local import = begin_import(map)
  import.tile_set = tilesets.load(import, map)
  local figure = figures.make(map, "grupo", {})
  layers.load(import, figure)
  measure(import, figure)
  figure.nombre, figure.clase, figure.fondo = map.path, map:text("class"), map:color("backgroundcolor")
  figure.capas, figure.objetos, figure.teselas = import.layers, import.objects, import.tiles
  figure.propiedades = properties.of(map, import.links)
  link_objects(import)
  return g.AgregarFigura(figure)
end

return maps
