---@meta enginejs.game.native.tile_import
-- Builds tile sets and layers.
-- Defined in bindings/api/tiled/tile_import.c.

---Keeps an image loaded until it is collected.
---@class TileImage: userdata

---Tiles with consecutive numbers, cut from one image in rows.
---@class TileRun
---@field number integer The first.
---@field count integer
---@field bitmap? TileImage
---@field columns? integer
---@field spacing? integer
---@field x? integer
---@field y? integer
---@field width? integer
---@field height? integer
---@field drawn_width number
---@field drawn_height number
---@field offset_x? number
---@field offset_y? number

---In the flat lists, the entries of one tile stand together.
---@class TileSetParts
---@field count integer
---@field runs TileRun[] By ascending number.
---@field frames number[] For each: the tile, the tile shown, and the millisecond at which it ends.
---@field pieces number[] For each: the tile, flips, shape, left, right, top at the left and the right, bottom.
---@field shaped integer[] The tiles that a solid layer does not make whole boxes.

---@class native.tile_import
local tile_import = {}

---@param path string
---@param key? string The colour to make transparent.
---@return TileImage? bitmap
---@return any width Or the problem.
---@return integer height
function tile_import.load_tile_image(path, key) end

---@param parts TileSetParts
---@return Celdas tile_set An empty grid, for `new_cells`.
function tile_import.new_tile_set(parts) end

---@param tile_set Celdas
---@param grid table<string, number|boolean> See TileLayer in scene/tile_layer.h.
---@return Celdas
function tile_import.new_cells(tile_set, grid) end

---@param cells Celdas
---@param data string
---@param encoding "csv"|"base64"|"zlib"|"gzip"|"zstd"
---@param area { x: integer, y: integer, width: integer, height: integer }
---@return integer? chunks How many the layer now has.
---@return string? problem
function tile_import.fill_cells(cells, data, encoding, area) end

---Applies to `cells` what differs between the other two.
---@param cells Celdas
---@param before Celdas
---@param after Celdas
function tile_import.merge_cells(cells, before, after) end

return tile_import
