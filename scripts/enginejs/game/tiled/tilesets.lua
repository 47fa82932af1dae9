-- Gathers a map's tilesets into the one tile set that its layers share.
local document = require "enginejs.game.tiled.document"
local properties = require "enginejs.game.tiled.properties"
local tile_import = require "enginejs.game.native.tile_import"
local tile_solids = require "enginejs.game.tiled.tile_solids"

---@class Tileset
---@field node Node
---@field first integer The number of its tile 0.
---@field room integer How many numbers there are before the next tileset's.
---@field described table<integer, Node> The tiles that it says something of, by id.
---@field shapes table<integer, Solid[]> By number, for the tiles that say how they collide.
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

---@param tileset Node
---@param run TileRun
---@param width number
---@param height number
---@return number scale_x What makes the tile fill a box of that size, in the tileset's fill mode.
---@return number scale_y
function tilesets.scale_to_fill(tileset, run, width, height)
  local scale_x, scale_y = width / run.width, height / run.height
  if tileset:choice("fillmode", "stretch", { stretch = true, ["preserve-aspect-fit"] = false }) then
    return scale_x, scale_y
  end
  return math.min(scale_x, scale_y), math.min(scale_x, scale_y)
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
  run.drawn_width, run.drawn_height, run.inset_x, run.inset_y = run.width, run.height, 0, 0
  if node:choice("tilerendersize", "tile", { tile = false, grid = true }) then
    local width, height = import.grid.tile_width, import.grid.tile_height
    local scale_x, scale_y = tilesets.scale_to_fill(node, run, width, height)
    run.drawn_width, run.drawn_height = run.width * scale_x, run.height * scale_y
    run.inset_x, run.inset_y = (width - run.drawn_width) / 2, (height - run.drawn_height) / 2
    run.offset_x, run.offset_y = run.offset_x * scale_x + run.inset_x, run.offset_y * scale_y - run.inset_y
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

---Before version 1.2, JSON kept tiles and their properties in two objects, with ids for keys.
---@param node Node
---@return table<integer, Node> by_id
local function described_tiles(node)
  local by_id, tiles = {}, node.data.tiles
  if type(tiles) ~= "table" or #tiles > 0 then
    for _, tile in ipairs(node:list("tiles", "tile")) do by_id[tile:integer("id", nil, 0, LAST_NUMBER)] = tile end
    tiles = {}
  end
  local values, types = node:child("tileproperties"), node:child("tilepropertytypes")
  for _, source in ipairs { tiles, values and values.data } do
    for key in next, source do
      local tile = node:wrap({ id = key }, "tile")
      tile.data.properties, tile.data.propertytypes = values and values.data[key], types and types.data[key]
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
  tileset.described = tiles
  for id in next, tiles do numbers[#numbers + 1] = id < tileset.room and tileset.first + id or nil end
  table.sort(numbers)
  add_sheet(import, tileset)
  for _, number in ipairs(numbers) do add_single(import, tileset, number, tiles[number - tileset.first]) end
  for _, number in ipairs(numbers) do
    local tile, run = tiles[number - tileset.first], run_in(tileset, number)
    if run then
      local class, values = properties.of(import, tile, "tile")
      import.tiles[number] = { clase = class, propiedades = values }
      add_frames(import, tileset, number, tile)
      tile_solids.add(import, tileset, run, number, tile)
    end
  end
end

---@param node Node
---@param first integer
---@return Tileset
local function new_tileset(node, first)
  return { node = node, first = first, room = LAST_NUMBER + 1 - first, described = {}, shapes = {}, singles = {} }
end

---@param import Import
---@param path string?
---@return Tileset?
function tilesets.from_file(import, path)
  for _, tileset in ipairs(import.tilesets) do
    if tileset.node.path == path and not tileset.node.parent then return tileset end
  end
end

---A tileset that only a template names gets the numbers after all the others.
---@param import Import
---@param entry Node
local function add_unlisted(import, entry)
  local path = entry:file("source") or entry:refuse("source", "a file's name") --[[@as string]]
  if tilesets.from_file(import, path) then return end
  entry:spend("tilesets", 1)
  local last, run = import.tilesets[#import.tilesets], import.parts.runs[#import.parts.runs]
  local first = math.max(last and last.first + 1 or 1, run and run.number + run.count or 1)
  local tileset = new_tileset(import.read(path, "tileset", entry), first)
  table.insert(import.tilesets, tileset)
  add_tileset(import, tileset)
end

---@param import Import
---@param of_templates Node[] Name the tilesets that templates use.
---@return Celdas tile_set
function tilesets.load(import, of_templates)
  local map = import.map
  local entries, list = map:list("tilesets", "tileset"), import.tilesets
  tile_solids.add_whole_cell(import)
  local cell_pieces = #import.parts.pieces
  map:spend("tilesets", #entries)
  for index, entry in ipairs(entries) do
    local path = entry:file("source")
    local node = path and import.read(path, "tileset", entry) or entry
    list[index] = new_tileset(node, entry:integer("firstgid", nil, 1, LAST_NUMBER))
  end
  table.sort(list, function(a, b) return a.first < b.first end)
  for index, tileset in ipairs(list) do
    if list[index + 1] then tileset.room = list[index + 1].first - tileset.first end
    add_tileset(import, tileset)
  end
  for _, entry in ipairs(of_templates) do add_unlisted(import, entry) end
  import.has_solid_tiles = #import.parts.pieces > cell_pieces
  return tile_import.new_tile_set(import.parts)
end

---@param import Import
---@return table<string, { clase: string, propiedades: table, primera: integer }> by_name
function tilesets.described(import)
  local by_name = {}
  for _, tileset in ipairs(import.tilesets) do
    local name, class, values = tileset.node:text("name"), properties.of(import, tileset.node, "tileset")
    by_name[name] = by_name[name] or { clase = class, propiedades = values, primera = tileset.first }
  end
  return by_name
end

return tilesets
