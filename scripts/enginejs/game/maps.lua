-- Imports Tiled maps. The parts are in enginejs/game/tiled.
local check = require "enginejs.game.flow.check"
local disk = require "enginejs.shared.native.disk"
local document = require "enginejs.game.tiled.document"
local figures = require "enginejs.game.tiled.figures"
local grid = require "enginejs.game.tiled.grid"
local layers = require "enginejs.game.tiled.layers"
local properties = require "enginejs.game.tiled.properties"
local tilesets = require "enginejs.game.tiled.tilesets"
local vfs = require "enginejs.shared.native.vfs"

---One map while it is being read.
---@class Import
---@field map Node
---@field path string The map's, as a packed game would have it: one outside the game's folder stays relative.
---@field infinite boolean
---@field grid Grid
---@field read fun(path: string, kind: string, user: Node): Node Reads each file once.
---@field tilesets Tileset[]
---@field templates table<string, Node> By path.
---@field classes? table<string, TiledClass>
---@field has_parallax? boolean
---@field has_solid_tiles? boolean
---@field parts TileSetParts
---@field tile_set? Celdas
---@field solid_sets table<string, Celdas> The tile sets of solid objects, by their shapes.
---@field tiles table<integer, { clase: string, propiedades: table }>
---@field layers table<string, Figura>
---@field objects MapObject[]
---@field links ObjectLink[]
---@field extent? integer[] The first column and row of any layer, and those after the last.

local maps = {}

---@param map Node
---@param given string Its path, as the game gave it.
---@return Import
local function begin_import(map, given)
  local documents = {}
  local function read(path, kind, user)
    documents[kind .. path] = documents[kind .. path] or document.read(path, kind, user)
    return documents[kind .. path]
  end
  return {
    map = map, path = disk.is_absolute(map.path) and disk.simplify_path(given) or map.path,
    infinite = map:boolean("infinite", false), grid = grid.read(map), read = read,
    tilesets = {}, templates = {}, parts = tilesets.no_parts(), tiles = {}, layers = {}, objects = {}, links = {},
    solid_sets = {},
  }
end

---@param import Import
---@param figure Figura
local function measure(import, figure)
  local map = import.map
  local extent = import.infinite and import.extent
    or { 0, 0, map:integer("width", nil, 0, grid.SIDE_LIMIT), map:integer("height", nil, 0, grid.SIDE_LIMIT) }
  local left, top, right, bottom = table.unpack(extent)
  figure.primeraColumna, figure.primeraFila, figure.columnas, figure.filas = left, top, right - left, bottom - top
  figure.limites = grid.bounds(import.grid, import.tile_set, extent)
  figure.transform.anchura, figure.transform.altura = figure.limites.anchura, figure.limites.altura
  if import.has_parallax then
    figure.transform.origenParalaje = { map:number("parallaxoriginx", 0), map:number("parallaxoriginy", 0) }
  end
end

---Nothing enters the scene until the whole map has been read.
---@param path string
---@return Figura
function maps.CargarMapa(path)
  if type(path) ~= "string" or path:find("\0", 1, true) then check.refuse("g.CargarMapa: ruta", "a path", path) end
  local map = document.read(vfs.normalize(path), "map")
  local import = begin_import(map, path)
  import.tile_set = tilesets.load(import, layers.survey(import))
  local figure = figures.make(map, "grupo", { ordenarHijos = true })
  layers.load(import, figure)
  measure(import, figure)
  figure.nombre, figure.fondo = map.path, map:color("backgroundcolor")
  figure.capas, figure.objetos, figure.teselas = import.layers, import.objects, import.tiles
  figure.clase, figure.propiedades = properties.of(import, map, "map")
  figure.conjuntos = tilesets.described(import)
  properties.link_objects(import)
  return g.AgregarFigura(figure)
end

return maps
