local game = require "enginejs.test"
local random_map = require "tests.support.random_map"
local sandbox = require "tests.support.sandbox"

local box

-- The tiles of assets/tiles.tsx.
local GRASS, SLOPE, PLANK, COIN, HILL = 1, 3, 4, 5, 8
local ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29

local function load_file(name, text)
  box:write(name, text)
  return g.CargarMapa(box:path(name))
end

local function load_map(content, attributes)
  return load_file("map.tmx", ('<map width="4" height="2" tilewidth="16" tileheight="16" %s>%s%s</map>'):format(
    attributes or "", '<tileset firstgid="1" source="tiles.tsx"/>', content))
end

local function flag(name, value)
  return ('<properties><property name="%s" type="bool" value="%s"/></properties>'):format(name, value)
end

-- Its upper row is empty.
local function layer(cells, inside, attributes)
  return ('<layer name="a" width="4" height="2" %s>%s<data encoding="csv">0,0,0,0,%s</data></layer>'):format(
    attributes or "", inside or "", table.concat(cells, ","))
end

local function ground_at(x, from, to)
  local figure, _, y = g.Rayo(x, from or -100, x, to or 300)
  return figure and math.floor(y + 0.5)
end

before_each(function()
  box = sandbox():copy("assets/tiles.tsx"):copy("assets/tiles.png")
  g.suelo = false
end)

describe("a map's cells", function()
  it("are the same in every encoding", function()
    local cells = { 0, 1, 2 | ACROSS, 3 | DOWN, 4 | DIAGONAL, 0, 7, 8 }
    for _, encoding in ipairs(random_map.ENCODINGS) do
      local map = load_map(('<layer name="a" width="4" height="2"><data %s>\r\n %s\r\n </data></layer>'):format(
        random_map.encode(box, cells, encoding)))
      for index, cell in ipairs(cells) do
        assert.same({ cell & 15, cell & ACROSS > 0, cell & DOWN > 0, cell & DIAGONAL > 0 },
          { map.capas.a.transform.celdas:Leer((index - 1) % 4, (index - 1) // 4) })
      end
    end
  end)

  it("may be XML elements in any spelling", function()
    local cells = load_map([[<layer name="a" width="3" height="1"><data><tile gid="1"/><tile gid='2' ></tile>
      <!-- <data><tile/> --> <tile gid="3"/></data></layer>]]).capas.a.transform.celdas
    assert.same({ 1, 2, 3 }, { cells:Leer(0, 0), cells:Leer(1, 0), (cells:Leer(2, 0)) })
  end)

  it("take only the numbers of the map's tiles", function()
    local cells = load_map(layer { 0, 0, 0, 0 }).capas.a.transform.celdas
    assert.error_matches(function() cells:Escribir(0, 0, 9) end, "tesela must be 0 or the number of one of")
  end)

  it("are restored by DetenerAnimacion, and a copy has its own", function()
    local figure = load_map(layer { 1, 2, 3, 4 }).capas.a
    local cells, copy = figure.transform.celdas, g.Copy(figure).transform.celdas
    g.Animar()
    cells:Escribir(0, 1, 8)
    assert.same({ 8, 1 }, { cells:Leer(0, 1), (copy:Leer(0, 1)) })
    g.DetenerAnimacion()
    assert.equal(1, (cells:Leer(0, 1)))
  end)

  it("animate on simulated time", function()
    load_map(layer { COIN, 0, 0, 0 })
    local seen = {}
    for index, steps in ipairs { 17, 1, 8, 1 } do
      g.Avanzar(steps)
      seen[index] = game.pixel(4, 24)
    end
    assert.same({ "#ffd640", "#ffffff", "#ffffff", "#ffd640" }, seen)
  end)

  it("leave no seam at any zoom", function()
    local cells = load_map(layer { 0, 0, 0, 0 }).capas.a.transform.celdas
    for cell = 0, 899 do cells:Escribir(cell % 30 - 15, cell // 30 - 15, HILL, false, false, cell % 7 == 0) end
    g.InitCanvasStatic("", 48, 48)
    for _ = 1, 12 do
      g.camara.zoom, g.camara.x, g.camara.y = 0.2 + math.random() * 2, math.random() * 16, math.random() * 16
      for at = 0, 47 do assert.equal("#96c4d6", game.pixel(at, at)) end
    end
  end)
end)

describe("a map's solids", function()
  it("are its tiles' shapes, flipped with them", function()
    load_map(layer { GRASS, SLOPE, SLOPE | ACROSS, SLOPE | DOWN })
    assert.same({ 16, 28, 20, 16 }, { ground_at(8), ground_at(20), ground_at(36), ground_at(52) })
    assert.near(21, ground_at(53, 100, 0), 1)
  end)

  it("are one way, and follow the properties of the layer", function()
    local function probe(...)
      g.figuras = {}
      load_map(layer({ GRASS, PLANK, COIN, 0 }, ...))
      return { ground_at(8) or false, ground_at(8, 100, 0) or false, ground_at(24) or false,
        ground_at(24, 100, 0) or false, ground_at(40) or false }
    end
    assert.same({ 16, 32, 16, false, false }, probe())
    assert.same({ 16, 32, 16, false, 16 }, probe(flag("solido", true)))
    assert.same({ 16, false, 16, false, 16 }, probe(flag("unaVia", true)))
    assert.same({ false, false, false, false, false }, probe(flag("solido", false)))
    assert.same({ false, false, false, false, false }, probe("", 'parallaxx="0.5"'))
  end)

  it("may be objects of any shape", function()
    load_map("<objectgroup>" .. flag("solido", true) .. [[<object x="0" y="50" width="40" height="10"/>
      <object x="100" y="50"><polygon points="0,0 20,20 40,0 40,30 0,30"/></object>
      <object x="200" y="50"><polyline points="0,0 40,-20"/></object>
      <object x="300" y="50" width="40" height="10" rotation="90"/>
      <object x="400" y="50" width="32" height="32" gid="8"/></objectgroup>]])
    assert.same({ 50, 65, 40, 90, 18 },
      { ground_at(9), ground_at(125), ground_at(220), ground_at(295, 200, 0), ground_at(430) })
  end)

  it("move with their groups and the map, and go with it", function()
    local map = load_map('<group offsety="7">' .. layer { GRASS, 0, 0, 0 } .. "</group>")
    assert.equal(23, ground_at(8))
    map.transform.x = 100
    assert.same({ nil, 23 }, { ground_at(8), ground_at(108) })
    g.QuitarFigura(map)
    assert.same({ 0 }, { #g.figuras, ground_at(108) })
  end)

  it("carry a body until its tile is taken away", function()
    local cells = load_map(layer { GRASS, 0, 0, 0 }).capas.a.transform.celdas
    local place = g.Transform { x = 2, y = -40, anchura = 8, altura = 8 }
    g.AgregarFigura(g.Figura { tipo = "cuadrado", transform = place, rigido = g.Rigido {} })
    g.Avanzar(300)
    assert.near(8, place.y, 1e-6)
    cells:Escribir(0, 1, 0)
    cells:Escribir(0, 9, GRASS)
    g.Avanzar(100)
    assert.near(136, place.y, 1e-6)
  end)
end)

describe("a map's objects", function()
  it("come with typed properties, and those of their template and tile", function()
    box:write("más cosas/door.tx", [[<template><tileset firstgid="11" source="..\tiles.tsx"/>
      <object name="door" gid="11" width="32" height="32"><properties><property name="key" type="file" value="k.png"/>
      <property name="open" type="bool" value="false"/></properties></object></template>]])
    local map = load_map([[<objectgroup name="things" offsetx="5">
      <object id="1" class="lever" x="1" y="2"><point/><properties>
        <property name="opens" type="object" value="2"/><property name="n" type="int" value="-3"/>
        <property name="f" type="float" value="2"/><property name="c" type="color" value="#80FF0000"/>
        <property name="s">two
lines &amp; ñ</property>
        <property name="k" type="class"><properties><property name="m" value="v"/></properties></property>
      </properties></object>
      <object id="2" template="más cosas/door.tx" x="10" y="40">]] .. flag("open", true) .. "</object></objectgroup>")
    local lever, door = table.unpack(map.objetos)
    assert.same({ opens = door, n = -3, f = 2, c = "#ff000080", s = "two\nlines & ñ", k = { m = "v" } },
      lever.propiedades)
    assert.same({ "lever", "punto", "things", 6 }, { lever.clase, lever.forma, lever.capa, lever.x })
    assert.same({ key = box:path("más cosas/k.png"), open = true, solido = true }, door.propiedades)
    assert.same({ 15, 8, GRASS }, { door.x, door.y, door.tesela })
    assert.equal(door.figura, g.Buscar("door"))
  end)

  it("are read from old JSON, saved with a byte order mark", function()
    local map = load_file("old.json", "\239\187\191" .. [[{"width":1,"height":1,"tilewidth":16,"tileheight":16,
      "properties":{"data":"]] .. ("a\\/"):rep(40) .. [["},"tilesets":[{"firstgid":1,"image":"tiles.png","tilewidth":16,
      "tileheight":16,"tiles":{"1":{"type":"dirt"}},"tileproperties":{"1":{"solido":true}}}],
      "layers":[{"type":"tilelayer","width":1,"height":1,"data":[2]}]}]])
    assert.same({ ("a/"):rep(40), "dirt", 0 }, { map.propiedades.data, map.teselas[2].clase, ground_at(8) })
  end)
end)

describe("a map is refused, and leaves the scene alone,", function()
  local function data(attributes, text)
    return ('<layer name="a" width="4" height="2"><data %s>%s</data></layer>'):format(attributes, text)
  end
  local function refused(pattern, load, ...)
    local loaded, problem = pcall(load, ...)
    assert.is_false(loaded, pattern)
    assert.matches("^tests/spec/maps_spec.lua:%d+: .*" .. pattern, problem)
    assert.equal(0, #g.figuras)
  end

  it("for what is not supported", function()
    refused("layer 'a': compression 'lzma' is not", load_map, data('encoding="base64" compression="lzma"', ""))
    refused("layer 'a': mode 'overlay' is not", load_map, layer({ 0, 0, 0, 0 }, "", 'mode="overlay"'))
    refused("embedded", load_map, '<imagelayer><image format="png"><data>AAAA</data></image></imagelayer>')
    refused("entities", load_file, "a.tmx", '<!DOCTYPE map [<!ENTITY a "b">]><map/>')
    refused("it is a 'tileset', and not a Tiled map", g.CargarMapa, box:path("tiles.tsx"))
    refused("neither TMX nor JSON", g.CargarMapa, box:path("tiles.png"))
  end)

  it("for damage, naming the place", function()
    refused("layer 'a': the data hold 7 cells, but its size is 8", load_map, layer { 1, 1, 1 })
    refused("column 2, row 1 holds tile 9, which is in no tileset", load_map, layer { 1, 1, 9, 1 })
    refused("cell 6 of the data", load_map, layer { 1, -1, 1, 1 })
    refused("damaged", load_map, data('encoding="base64" compression="zlib"', "eJxjYGA="))
    refused("offsetx must be a number .* not '1,5'", load_map, '<group offsetx="1,5"/>')
    refused("line 3: malformed XML", load_map, "\n\n<layer>")
    refused("line 4: malformed XML", load_map, '<layer><data>\n<tile/>\n<tile gid="1"/>\n<tile gid=1/>')
    refused("line 41: malformed JSON", load_file, "a.json", '{"data":[' .. ("1,\n"):rep(40) .. "1],}")
    refused("layer 'sky': .*gone.png", load_map, '<imagelayer name="sky"><image source="gone.png"/></imagelayer>')
  end)

  it("past a limit, with the file's size", function()
    local zeros = {}
    for index = 1, 20000 do zeros[index] = 0 end
    for _, encoding in ipairs { "gzip", "zstd" } do
      refused("more than the 8 cells", load_map, data(random_map.encode(box, zeros, encoding)))
    end
    refused("10000000000 cells.*has %d+ bytes", load_map, '<layer width="100000" height="100000"><data/></layer>')
    refused("groups nest more than 32 deep .*bytes", load_map, ("<group>"):rep(40) .. ("</group>"):rep(40))
    refused("nests more than 128 deep .*bytes", load_map, ("<a>"):rep(1e5))
    refused("nests more than 128 deep .*bytes", load_file, "a.json", '{"a":' .. ("["):rep(1e5))
    refused("more than 1500000 values", load_file, "a.json", '{"a":[' .. ("{},"):rep(1e6) .. "1]}")
  end)
end)
