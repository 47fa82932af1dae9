-- Gathers a map's tilesets into the one tile set that its layers share.
local document = require "enginejs.game.tiled.document"
local outline = require "enginejs.game.tiled.outline"
local properties = require "enginejs.game.tiled.properties"
local solids = require "enginejs.game.tiled.solids"
local tile_import = require "enginejs.game.native.tile_import"

---@class Tileset
---@field node Node
---@field first integer The number of its tile 0.
---@field room integer How many numbers there are before the next tileset's.
---@field sheet? TileRun
---@field singles table<integer, TileRun> The tiles of a collection of images, by number.

local tilesets = {}

local LAST_NUMBER = 0x0fffffff
local SIDE_LIMIT = 16384

---@return TileSetParts
function tilesets.no_parts()
  return { count = 0, runs = {}, frames = {}, pieces = {}, shaped = {} }
end

---@param tileset Tileset
---@param number integer
---@return TileRun?
local function run_in(tileset, number)
  local sheet = tileset.sheet
  if sheet and number >= sheet.number and number < sheet.number + sheet.count then return sheet end
  return tileset.singles[number]
end

---@param import Import
---@param number integer
---@return TileRun? run
---@return Tileset tileset
function tilesets.find(import, number)
  local index = #import.tilesets
  while index > 1 and import.tilesets[index].first > number do index = index - 1 end
  local tileset = import.tilesets[index]
  return tileset and run_in(tileset, number), tileset
end

---Gives the run its size and place on screen.
---@param import Import
---@param node Node The tileset.
---@param run table A TileRun but for those.
---@return TileRun
local function add_run(import, node, run)
  local offset, parts = node:child("tileoffset"), import.parts
  run.offset_x = offset and offset:number("x", 0, -SIDE_LIMIT, SIDE_LIMIT) or 0
  run.offset_y = offset and offset:number("y", 0, -SIDE_LIMIT, SIDE_LIMIT) or 0
  run.drawn_width, run.drawn_height = run.width, run.height
  if node:choice("tilerendersize", "tile", { tile = false, grid = true }) then
    local width, height = import.grid.width, import.grid.height
    local scale_x, scale_y = width / run.width, height / run.height
    if node:choice("fillmode", "stretch", { stretch = false, ["preserve-aspect-fit"] = true }) then
      scale_x = math.min(scale_x, scale_y)
      scale_y = scale_x
    end
    run.drawn_width, run.drawn_height = run.width * scale_x, run.height * scale_y
    run.offset_x = run.offset_x * scale_x + (width - run.drawn_width) / 2
    run.offset_y = run.offset_y * scale_y - (height - run.drawn_height) / 2
  end
  parts.runs[#parts.runs + 1], parts.count = run, parts.count + run.count
  node:spend("tiles", run.count)
  return run
end

---As in Tiled, the image decides how many tiles there are, whatever the file says.
---@param import Import
---@param tileset Tileset
local function add_sheet(import, tileset)
  local node = tileset.node
  local bitmap, image_width, image_height = document.image_of(node)
  if not bitmap then return end
  local width, height = node:integer("tilewidth", nil, 1, SIDE_LIMIT), node:integer("tileheight", nil, 1, SIDE_LIMIT)
  local margin, spacing = node:integer("margin", 0, 0, SIDE_LIMIT), node:integer("spacing", 0, 0, SIDE_LIMIT)
  local columns = math.max((image_width - margin + spacing) // (width + spacing), 0)
  local rows = math.max((image_height - margin + spacing) // (height + spacing), 0)
  tileset.sheet = add_run(import, node, {
    number = tileset.first, count = math.min(columns * rows, tileset.room), bitmap = bitmap, columns = columns,
    spacing = spacing, x = margin, y = margin, width = width, height = height,
  })
end

---@param import Import
---@param tileset Tileset
---@param number integer
---@param tile Node
local function add_single(import, tileset, number, tile)
  local bitmap, width, height = document.image_of(tile)
  if not bitmap or run_in(tileset, number) then return end
  local x, y = tile:integer("x", 0, 0, width - 1), tile:integer("y", 0, 0, height - 1)
  tileset.singles[number] = add_run(import, tileset.node, {
    number = number, count = 1, bitmap = bitmap, x = x, y = y,
    width = tile:integer("width", width - x, 1, width - x), height = tile:integer("height", height - y, 1, height - y),
  })
end

---@param import Import
---@param tileset Tileset
---@param number integer
---@param tile Node
local function add_frames(import, tileset, number, tile)
  local frames, time = import.parts.frames, 0
  for _, frame in ipairs(tile:list("animation", "frame")) do
    local shown = tileset.first + frame:integer("tileid", nil, 0, LAST_NUMBER)
    if not run_in(tileset, shown) then frame:refuse("tileid", "a tile of the tileset") end
    time = time + frame:number("duration", 0, 0)
    table.move({ number, shown, time }, 1, 3, #frames + 1, frames)
  end
end

---@param tile Node
---@param one_way? boolean
---@return Solid[]
local function drawn_shapes(tile, one_way)
  local shapes, group = {}, tile:child("objectgroup")
  for _, object in ipairs(group and group:list("objects", "object") or {}) do
    local kind, values = outline.kind_of(object), properties.of(object, {})
    local left, top = object:number("x", 0), object:number("y", 0)
    local points = outline.turned(outline.of(object), object:number("rotation", 0))
    if kind ~= "punto" and kind ~= "texto" and properties.flag(object, values, "solido", true) then
      shapes[#shapes + 1] = {
        points = outline.map(points, function(x, y) return left + x, top + y end),
        open = kind == "linea",
        one_way = properties.flag(object, values, "unaVia", one_way),
      }
    end
  end
  return shapes
end

---@param import Import
---@param run TileRun
---@param number integer
---@param tile Node
---@param values table<string, any>
local function add_solids(import, run, number, tile, values)
  local one_way = properties.flag(tile, values, "unaVia")
  local solid = properties.flag(tile, values, "solido", one_way or nil)
  local shapes = solid == false and {} or drawn_shapes(tile, one_way)
  if solid and #shapes == 0 then
    shapes[1] = { points = { 0, 0, run.width, 0, run.width, run.height, 0, run.height }, one_way = one_way }
  end
  if solid == nil and #shapes == 0 then return end
  table.insert(import.parts.shaped, number)
  solids.cut_tile({ node = tile, pieces = import.parts.pieces, number = number, flips = 0,
    stairs = import.grid.isometric }, shapes, run)
end

---Before version 1.2, JSON kept tiles and their properties in two objects, with ids for keys.
---@param node Node
---@return table<integer, Node> by_id
local function described_tiles(node)
  local by_id, tiles = {}, node.data.tiles
  if type(tiles) ~= "table" or #tiles > 0 then
    for _, tile in ipairs(node:list("tiles", "tile")) do by_id[tile:integer("id", nil, 0, LAST_NUMBER)] = tile end
    tiles = {}
  end
  local values = node:child("tileproperties")
  for _, source in ipairs { tiles, values and values.data } do
    for key in next, source do
      local tile = node:wrap({ id = key, properties = values and values.data[key] }, "tile")
      tile.fallback = tiles[key] ~= nil and node:wrap(tiles[key], "tile") or nil
      by_id[tile:integer("id", nil, 0, LAST_NUMBER)] = tile
    end
  end
  return by_id
end

---@param import Import
---@param tileset Tileset
local function add_tileset(import, tileset)
  local tiles, numbers = described_tiles(tileset.node), {}
  for id in next, tiles do numbers[#numbers + 1] = id < tileset.room and tileset.first + id or nil end
  table.sort(numbers)
  add_sheet(import, tileset)
  for _, number in ipairs(numbers) do add_single(import, tileset, number, tiles[number - tileset.first]) end
  for _, number in ipairs(numbers) do
    local tile, run = tiles[number - tileset.first], run_in(tileset, number)
    if run then
      local values = properties.of(tile, import.links)
      import.tiles[number] = { clase = tile:class(), propiedades = values }
      add_frames(import, tileset, number, tile)
      add_solids(import, run, number, tile, values)
    end
  end
end

---@param import Import
---@param map Node
---@return Celdas tile_set
function tilesets.load(import, map)
  local entries, list = map:list("tilesets", "tileset"), import.tilesets
  map:spend("tilesets", #entries)
  for index, entry in ipairs(entries) do
    local path = entry:file("source")
    local node = path and import.read(path, "tileset", entry) or entry
    list[index] = { node = node, first = entry:integer("firstgid", nil, 1, LAST_NUMBER), room = 0, singles = {} }
  end
  table.sort(list, function(a, b) return a.first < b.first end)
  for index, tileset in ipairs(list) do
    tileset.room = (list[index + 1] and list[index + 1].first or LAST_NUMBER + 1) - tileset.first
    add_tileset(import, tileset)
  end
  return tile_import.new_tile_set(import.parts)
end

return tilesets
