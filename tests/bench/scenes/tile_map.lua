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

local function write(bytes)
  local path = os.tmpname()
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(bytes))
  return path
end

local rows = {}
for row = 1, side do
  local cells = {}
  for column = 1, side do cells[column] = math.random(8) end
  rows[row] = table.concat(cells, ",")
end
local sheet <close> = assert(io.open((arg[0]:gsub("[^/]*$", "../../../assets/tiles.png", 1)), "rb"))
local image = write(sheet:read("a"))
local path = write(FORMATS[format]:gsub("%u+", { SIDE = side, IMAGE = image, CELLS = table.concat(rows, ",\n") }))

local start = os.clock()
g.CargarMapa(path)
print(("loaded in %.1f ms"):format((os.clock() - start) * 1000))
os.remove(path)
os.remove(image)

g.InitCanvasStatic("Tile map", 1280, 720)
g.camara.zoom = zoom
function g.updateListener()
  g.camara:Centrar(side * (8 + 2 * math.cos(g.tiempo / 9)), side * (8 + 2 * math.sin(g.tiempo / 9)))
end
g.Animar()
