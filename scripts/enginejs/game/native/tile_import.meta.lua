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
---@field inset_x? number The room on each side of a tile that is fitted to its cell. The offset includes it.
---@field inset_y? number

---In the flat lists, the entries of one tile stand together.
---@class TileSetParts
---@field count integer
---@field runs TileRun[] By ascending number.
---@field frames number[] For each: the tile, the tile shown, and the millisecond at which it ends.
---Each piece is its tile, flips, 1 if it is one way, left, right, top at the left and the right, and bottom. Those of
---tile 0 come first, and make up a whole cell.
---@field pieces number[]
---@field shaped integer[] The tiles that a solid layer does not make whole boxes.

---@alias CellEncoding "csv"|"base64"|"zlib"|"gzip"|"zstd"
---@alias CellArea { x: integer, y: integer, width: integer, height: integer }

---@class native.tile_import
---`key`: the colour to make transparent. `width`: or the problem.
---@field load_tile_image fun(path: string, key?: string): (bitmap: TileImage?, width: any, height: integer)
---@field new_tile_set fun(parts: TileSetParts): Celdas # An empty grid, for `new_cells`.
---`grid`: see TileLayer and TileLayout in scene/.
---@field new_cells fun(tile_set: Celdas, grid: table): Celdas
---Gives how many chunks the layer now has, or the problem.
---@field fill_cells fun(cells: Celdas, data: string, encoding: CellEncoding, area: CellArea): integer?, string?
---Applies to `cells` what differs between the other two.
---@field merge_cells fun(cells: Celdas, before: Celdas, after: Celdas)
---@field have_same_cells fun(a: Celdas, b: Celdas): boolean
local tile_import = {}
return tile_import
