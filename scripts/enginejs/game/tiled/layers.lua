-- A map's layers, each a figure whose parent is its group or the map.
local document = require "enginejs.game.tiled.document"
local figures = require "enginejs.game.tiled.figures"
local objects = require "enginejs.game.tiled.objects"
local properties = require "enginejs.game.tiled.properties"
local templates = require "enginejs.game.tiled.templates"
local tile_import = require "enginejs.game.native.tile_import"

local layers = {}

local DEPTH_LIMIT, LAYER_CELL_LIMIT = 32, 1 << 24
local COORDINATE_LIMIT = 1 << 27
local PARALLAX_LIMIT = 1000
local BLENDS = { normal = "normal", add = "sumar", multiply = "multiplicar", screen = "pantalla" }

---@param layer Node
---@return { node: Node, x: integer, y: integer, width: integer, height: integer }[] areas From the top down.
local function areas_of(layer)
  local areas, is_chunked = {}, layer:get("chunks") ~= nil
  for index, node in ipairs(is_chunked and layer:list("chunks", "chunk") or { layer }) do
    areas[index] = {
      node = node, index = index,
      x = node:integer("x", 0, -COORDINATE_LIMIT, COORDINATE_LIMIT),
      y = node:integer("y", 0, -COORDINATE_LIMIT, COORDINATE_LIMIT),
      width = node:integer("width", nil, 0, COORDINATE_LIMIT),
      height = node:integer("height", nil, 0, COORDINATE_LIMIT),
    }
  end
  table.sort(areas, function(a, b) return a.y < b.y or a.y == b.y and a.index < b.index end)
  return areas
end

---@param node Node
---@return string
local function data_of(node)
  local data = node:get("data")
  if type(data) ~= "table" then return node:text("data") end
  local numbers = {}
  for index, number in ipairs(data) do numbers[index] = math.tointeger(tonumber(number) or 0.5) or "?" end
  return table.concat(numbers, ",")
end

---@param layer Node
---@return "csv"|"base64"|"zlib"|"gzip"|"zstd"
local function encoding_of(layer)
  if not layer:choice("encoding", "csv", { csv = false, base64 = true }) then return "csv" end
  return layer:choice("compression", "none", { none = "base64", zlib = "zlib", gzip = "gzip", zstd = "zstd" })
end

---An empty layer of an infinite map has a size, but no data.
---@param import Import
---@param layer Node
---@return table[] areas
local function filled_areas(import, layer)
  if import.infinite and layer:get("chunks") == nil and not data_of(layer):find("%S") then return {} end
  return areas_of(layer)
end

---@param import Import
---@param group Node
---@param depth integer
---@param instances Node[] Gains the objects that have a template.
local function survey(import, group, depth, instances)
  if depth > DEPTH_LIMIT then import.map:fail_with_size(("its groups nest more than %d deep"):format(DEPTH_LIMIT)) end
  group:spend("layers", group:count("layers"))
  for _, layer in ipairs(group:list("layers", "layer")) do
    local cells = 0.0
    for _, area in ipairs(layer:text("type") == "tilelayer" and filled_areas(import, layer) or {}) do
      cells = cells + area.width * area.height
    end
    if cells > LAYER_CELL_LIMIT then
      layer:fail_with_size(("it has %.0f cells, and a layer may have %d"):format(cells, LAYER_CELL_LIMIT))
    end
    layer:spend("cells", cells)
    layer:spend("objects", layer:count("objects"))
    for index = 1, layer:count("objects") do
      local object = layer.data.objects[index]
      if type(object) == "table" and object.template then instances[#instances + 1] = layer:wrap(object, "object") end
    end
    if layer:get("layers") then survey(import, layer, depth + 1, instances) end
  end
end

---Refuses a map that is too large before any of it is unpacked.
---@param import Import
---@return Node[] entries Name the tilesets that its objects' templates use.
function layers.survey(import)
  local instances, entries, seen = {}, {}, {}
  survey(import, import.map, 0, instances)
  for _, instance in ipairs(instances) do
    local template = templates.of(import, instance)
    if template and not seen[template] then
      seen[template], entries[#entries + 1] = true, templates.tileset_of(template)
    end
  end
  return entries
end

---@param import Import
---@param area { x: integer, y: integer, width: integer, height: integer }
local function note_extent(import, area)
  local extent = import.extent or { area.x, area.y, area.x, area.y }
  import.extent = { math.min(extent[1], area.x), math.min(extent[2], area.y),
    math.max(extent[3], area.x + area.width), math.max(extent[4], area.y + area.height) }
end

---@type table<string, fun(import: Import, layer: Node, inner: Surroundings)>
local fillers = {}

function fillers.tilelayer(import, layer, inner)
  import.grid.solidity = not inner.solid and 0 or inner.one_way and 2 or 1
  local cells, encoding, chunks = tile_import.new_cells(import.tile_set, import.grid), encoding_of(layer), 0
  for _, area in ipairs(filled_areas(import, layer)) do
    local count, problem = tile_import.fill_cells(cells, data_of(area.node), encoding, area)
    if not count then return area.node:fail_with_size(problem --[[@as string]]) end
    layer:spend("blocks of 32 x 32 cells", count - chunks)
    chunks = count
    note_extent(import, area)
  end
  inner.figure.transform.celdas = cells
  local is_backdrop = inner.parallax_x ~= 1 or inner.parallax_y ~= 1
  if inner.solid or inner.solid == nil and import.has_solid_tiles and not is_backdrop then
    figures.make_solid(inner.figure, inner.sensor)
  end
end

function fillers.imagelayer(_, layer, inner)
  local bitmap, width, height = document.image_of(layer)
  if not bitmap then return end
  local transform = inner.figure.transform
  transform.anchura, transform.altura = width, height
  local tile_set = figures.lone_tile_set({ bitmap = bitmap, width = width, height = height }, width, height)
  transform.celdas = figures.lone_cell(tile_set, {
    width = width, height = height,
    repeats_across = layer:boolean("repeatx", false), repeats_down = layer:boolean("repeaty", false),
  })
end

function fillers.objectgroup(import, layer, inner)
  inner.figure.objetos = objects.read(import, layer, inner)
end

---@param tint string
---@param other string?
---@return string
local function multiplied(tint, other)
  if not other then return tint end
  local product = "#"
  for at = 2, 8, 2 do
    local a, b = tonumber((tint .. "ff"):sub(at, at + 1), 16), tonumber((other .. "ff"):sub(at, at + 1), 16)
    product = product .. ("%02x"):format((a * b + 127) // 255)
  end
  return product
end

---@param import Import
---@param layer Node
---@param outer Surroundings
---@return Surroundings inner Without its figure.
---@return table transform
local function place(import, layer, outer)
  local is_image = layer:text("type") == "imagelayer"
  local parallax_x = layer:number("parallaxx", 1, -PARALLAX_LIMIT, PARALLAX_LIMIT)
  local parallax_y = layer:number("parallaxy", 1, -PARALLAX_LIMIT, PARALLAX_LIMIT)
  local inner = {
    tint = multiplied(outer.tint, layer:color("tintcolor")),
    blend = layer:text("type") ~= "group" and layer:choice("mode", "normal", BLENDS) or nil,
    parallax_x = outer.parallax_x * parallax_x, parallax_y = outer.parallax_y * parallax_y,
  }
  if math.max(math.abs(inner.parallax_x), math.abs(inner.parallax_y)) > PARALLAX_LIMIT then
    layer:fail("its parallax, with its groups', is over %d", PARALLAX_LIMIT)
  end
  local x = layer:number("offsetx", is_image and layer:number("x", 0) or 0)
  local y = layer:number("offsety", is_image and layer:number("y", 0) or 0)
  import.has_parallax = import.has_parallax or parallax_x ~= 1 or parallax_y ~= 1
  inner.x, inner.y = outer.x + x, outer.y + y
  return inner, {
    x = x, y = y, paralajeX = parallax_x, paralajeY = parallax_y, tinte = inner.tint, mezcla = inner.blend,
    visible = layer:boolean("visible", true), opacidad = math.max(0, math.min(layer:number("opacity", 1), 1)),
  }
end

function fillers.group(import, group, outer)
  for _, layer in ipairs(group:list("layers", "layer")) do
    local fill = layer:choice("type", "", fillers)
    local inner, transform = place(import, layer, outer)
    local is_grid = fill == fillers.tilelayer or fill == fillers.imagelayer
    local figure = figures.make(layer, is_grid and "mapa" or "grupo", transform, outer.figure)
    local name = layer:text("name")
    figure.clase, figure.propiedades = properties.of(import, layer, "layer")
    inner.figure, inner.solid, inner.one_way, inner.sensor = figure, figures.solidity(layer, figure.propiedades, outer)
    import.layers[name] = import.layers[name] or figure
    fill(import, layer, inner)
  end
end

---@param import Import
---@param figure Figura The map's.
function layers.load(import, figure)
  fillers.group(import, import.map,
    { figure = figure, x = 0, y = 0, parallax_x = 1, parallax_y = 1, tint = "#ffffff" })
end

return layers
