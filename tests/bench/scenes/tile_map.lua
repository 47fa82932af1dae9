-- Loads a square map of random tiles, prints how long that took, and scrolls across it.
-- Arguments: the cells along a side, the zoom, and "tmx" or "json".
local side, zoom, format = math.tointeger(arg[1] or 1000), tonumber(arg[2] or 1), arg[3] or "tmx"
math.randomseed(1)

local FORMATS = {
  tmx = [[<map width="SIDE" height="SIDE" tilewidth="16" tileheight="16">
    <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="IMAGE"/></tileset>
    <layer width="SIDE" height="SIDE"><data encoding="csv">CELLS</data></layer></map>]],
  json = [[{"width":SIDE,"height":SIDE,"tilewidth":16,"tileheight":16,
    "tilesets":[{"firstgid":1,"tilewidth":16,"tileheight":16,"image":"IMAGE"}],
    "layers":[{"type":"tilelayer","width":SIDE,"height":SIDE,"data":[CELLS]}]}]],
}

local rows = {}
for row = 1, side do
  local cells = {}
  for column = 1, side do cells[column] = math.random(8) end
  rows[row] = table.concat(cells, ",")
end
local files = require "common.temporary"()
local image = files:copy_asset "tiles.png"
local text = FORMATS[format]:gsub("%u+", { SIDE = side, IMAGE = image, CELLS = table.concat(rows, ",\n") })
local path = files:write(text)

local start = os.clock()
g.CargarMapa(path)
print(("loaded in %.1f ms"):format((os.clock() - start) * 1000))
files:remove()

g.InitCanvasStatic("Tile map", 1280, 720)
g.camara.zoom = zoom
function g.updateListener()
  g.camara:Centrar(side * (8 + 2 * math.cos(g.tiempo / 9)), side * (8 + 2 * math.sin(g.tiempo / 9)))
end
g.Animar()
