local game = require "enginejs.test"
local sandbox = require "tests.support.sandbox"
local shell = require "tests.support.shell"
local testing_canvas = require "enginejs.game.native.testing_canvas"

local box

local GRASS, HILL, HILL_COLOUR = 1, 8, "#96c4d6"
local TILES = '<tileset firstgid="1" source="tiles.tsx"/>'

local function load_map(content, attributes, tilesets)
  box:write("map.tmx", ('<map width="4" height="2" tilewidth="16" tileheight="16" %s>%s%s</map>'):format(
    attributes or "", tilesets or TILES, content))
  return g.CargarMapa(box:path("map.tmx"))
end

local function load_objects(objects, tilesets)
  return load_map("<objectgroup>" .. objects .. "</objectgroup>", "", tilesets).objetos
end

-- The left, top, width and height of all that is not white.
local function ink()
  testing_canvas.write(box:path("ink.png"))
  local bounds = shell.run { "convert", box:path("ink.png"), "-bordercolor", "white", "-border", "1", "-format", "%@",
    "info:" }
  local width, height, left, top = bounds:match("(%d+)x(%d+)%+(%d+)%+(%d+)")
  return { left - 1, top - 1, tonumber(width), tonumber(height) }
end

before_each(function()
  box = sandbox():copy("assets/tiles.tsx"):copy("assets/tiles.png")
  g.suelo = false
  g.InitCanvasStatic("", 64, 48)
end)

describe("a map's parallax", function()
  local TILE = '<layer width="1" height="1" %s><data encoding="csv">8</data></layer>'

  it("counts from its origin to the view's centre, through groups, zoom and a change of canvas", function()
    local map = load_map('<group parallaxx="0.5" offsetx="4">' .. TILE:format('parallaxx="0.5" parallaxy="0"')
      .. "</group>", 'parallaxoriginx="8" parallaxoriginy="6"')
    g.camara:Centrar(8, 6)
    assert.same({ 28, 18, 16, 16 }, ink())
    g.camara:Centrar(48, 100)
    assert.same({ 18, 18, 16, 16 }, ink())
    g.InitCanvasStatic("", 80, 40)
    g.camara.zoom = 2
    g.camara:Centrar(48, 100)
    assert.same({ 12, 8, 32, 32 }, ink())
    map.transform.x, map.transform.y = 1000, -500
    g.camara:Centrar(1048, -400)
    assert.same({ 12, 8, 32, 32 }, ink())
  end)

  it("moves image and object layers alike, and leaves objects their places", function()
    local map = load_map([[<objectgroup parallaxx="0.5"><object gid="8" x="4" y="16"/></objectgroup>
      <imagelayer name="image" parallaxx="0.5" offsetx="4" visible="0"><image source="tiles.png"/></imagelayer>]],
      'parallaxoriginx="8"')
    g.camara:Centrar(28, 8)
    assert.same({ 4, { 18, 16, 16, 16 } }, { map.objetos[1].x, ink() })
    map.objetos[1].figura.transform.visible, map.capas.image.transform.visible = false, true
    assert.equal(18, ink()[1])
  end)

  it("counts from the canvas's corner once the origin is taken away", function()
    local map = load_map(TILE:format('parallaxx="0.5"'))
    assert.same({ 0, 0 }, map.transform.origenParalaje)
    map.transform.origenParalaje, g.camara.x = nil, -20
    assert.same({ 10, 0, 16, 16 }, ink())
    assert.error_matches(function() map.transform.origenParalaje = { 1, 2, 3, 4 } end, "must be a point")
  end)
end)

describe("a layer's mode", function()
  it("blends its own tiles, images and tile objects, and not those of a group's layers", function()
    local expected = { normal = HILL_COLOUR, add = "#d6ffff", multiply = "#263136", screen = "#b0d3e0" }
    g.fondo = "#404040"
    for mode, colour in pairs(expected) do
      g.figuras = {}
      load_map((([[<layer width="1" height="1" MODE><data encoding="csv">8</data></layer>
        <objectgroup MODE><object gid="8" x="16" y="16"/></objectgroup>
        <imagelayer MODE offsetx="-112" offsety="32"><image source="tiles.png"/></imagelayer>
        <group MODE><objectgroup><object gid="8" x="32" y="16"/></objectgroup></group>]]):gsub("MODE",
        ('mode="%s"'):format(mode))))
      assert.same({ colour, colour, colour, HILL_COLOUR },
        { game.pixel(8, 8), game.pixel(24, 8), game.pixel(8, 40), game.pixel(40, 8) })
    end
  end)
end)

describe("a map under g.ordenY", function()
  it("has its layers under all figures, and its tile objects among them", function()
    g.ordenY = true
    local hero = g.Transform { anchura = 32, altura = 15, relleno = "red" }
    g.AgregarFigura(g.Figura { tipo = "cuadrado", transform = hero })
    load_map(([[<layer width="2" height="1"><data encoding="csv">%d,%d</data></layer>
      <imagelayer><image source="tiles.png"/></imagelayer>
      <objectgroup><object gid="%d" y="16" width="16" height="16"/></objectgroup>]]):format(GRASS, GRASS, HILL))
    assert.same({ HILL_COLOUR, "#ff0000" }, { game.pixel(8, 8), game.pixel(24, 8) })
    hero.y = 2
    assert.equal("#ff0000", game.pixel(8, 8))
  end)
end)

describe("a tile that keeps its proportions", function()
  local function fitted(attributes)
    return ('<tileset firstgid="1" tilewidth="16" tileheight="16" fillmode="preserve-aspect-fit" %s>%s</tileset>')
      :format(attributes, '<image source="tiles.png"/>')
  end

  for _, attributes in ipairs { "", 'tilerendersize="grid"' } do
    it("is centred in its object, and solid there, with " .. attributes, function()
      box:write("map.tmx", ([[<map width="1" height="1" tilewidth="30" tileheight="10">%s<objectgroup>
        <object gid="8" x="2" y="30" width="60" height="20"><properties><property name="solido" value="true"/>
        </properties></object></objectgroup></map>]]):format(fitted(attributes)))
      local object = g.CargarMapa(box:path("map.tmx")).objetos[1]
      assert.same({ { 22, 10, 20, 20 }, 60 }, { ink(), object.anchura })
      assert.near(22, select(2, g.Rayo(0, 20, 60, 20)), 1e-6)
    end)
  end

  it("is centred in its cell, which a diagonal flip turns", function()
    box:write("map.tmx", ([[<map width="1" height="1" tilewidth="32" tileheight="8">%s
      <layer name="a" width="1" height="1" offsety="32"><data encoding="csv">8</data></layer></map>]])
      :format(fitted('tilerendersize="grid"')))
    local cells = g.CargarMapa(box:path("map.tmx")).capas.a.transform.celdas
    assert.same({ 12, 32, 8, 8 }, ink())
    cells:Escribir(0, 0, HILL, false, false, true)
    assert.same({ 0, 20, 8, 8 }, ink())
  end)
end)

describe("a text object", function()
  local function place(attributes, text, object)
    g.figuras = {}
    load_objects(('<object %s><text pixelsize="10" %s>%s</text></object>'):format(
      object or 'x="2" y="4" width="60" height="40"', attributes, text or "H"))
    return ink()
  end

  it("is aligned in its box, also when that is turned", function()
    local left, top = table.unpack(place(""))
    local width, height = g.MedirTexto("H", { tamano = 10 })
    local centred, last = place('halign="center" valign="center"'), place('halign="right" valign="bottom"')
    assert.near(left + (60 - width) / 2, centred[1], 1)
    assert.near(top + (40 - height) / 2, centred[2], 1)
    assert.near(left + 60 - width, last[1], 1)
    assert.near(top + 40 - height, last[2], 1)
    local turned = place('halign="right" valign="bottom"', "H", 'x="62" y="44" width="60" height="40" rotation="180"')
    assert.near(64 - last[1] - last[3], turned[1], 1)
    assert.near(48 - last[2] - last[4], turned[2], 1)
  end)

  it("may be underlined and struck out, at any alignment and turn", function()
    local width = g.MedirTexto("\u{A0}\u{A0}\u{A0}\u{A0}", { tamano = 10 })
    for attributes, wanted in pairs {
      ['underline="1"'] = { 2, 14 }, ['strikeout="1" halign="right"'] = { 62 - width, 10 },
      ['underline="1" halign="center" wrap="1"'] = { 32 - width / 2, 14 },
    } do
      local line = place(attributes, ("&#160;"):rep(4))
      assert.near(wanted[1], line[1], 1)
      assert.near(width, line[3], 2)
      assert.same({ wanted[2], 1 }, { line[2], line[4] })
    end
    local turned = place('underline="1" halign="right"', ("&#160;"):rep(4),
      'x="62" y="44" width="60" height="40" rotation="180"')
    assert.near(2, turned[1], 1)
    assert.near(33, turned[2], 1)
  end)

  it("wraps only when it is told to", function()
    local narrow = 'x="24" y="4" width="16" height="40"'
    assert.is_true(place('halign="center"', "HH HH", narrow)[4] < 10)
    assert.is_true(place('halign="center" wrap="1"', "HH HH", narrow)[4] > 15)
  end)
end)

describe("solid objects of one shape", function()
  local function capsule(x, property)
    return ('<object x="%d" width="400" height="600"><capsule/><properties><property name="%s" type="bool" '
      .. 'value="true"/></properties></object>'):format(x, property)
  end

  it("share their pieces, so a map may have thousands, each in its own place", function()
    local many = {}
    for index = 1, 3000 do many[index] = capsule(index * 500, "solido") end
    local objects = load_objects(table.concat(many) .. capsule(0, "unaVia"))
    for _, index in ipairs { 1, 3000 } do
      assert.equal(objects[index].figura, (g.Rayo(index * 500 + 200, 700, index * 500 + 200, 500)))
    end
    assert.is_nil((g.Rayo(200, 700, 200, 500)))
  end)
end)

describe("an instance", function()
  it("has its own shape, size and name, or else its template's, but never its place", function()
    box:write("a.tx", '<template><object id="7" x="9" name="a" width="5" height="6"><ellipse/></object></template>')
    local found = {}
    for index, object in ipairs(load_objects([[<object template="a.tx" name="" width="0"/>
      <object template="a.tx" name="b" width="8"><capsule/></object><object template="a.tx"><point/></object>
      <object template="a.tx"><text>hi</text></object><object template="a.tx" gid="1"/>]])) do
      found[index] = table.concat({ object.forma, object.nombre, object.anchura, object.x, object.id }, " ")
    end
    assert.same({ "circulo a 5 0 0", "capsula b 8 0 0", "punto a 5 0 0", "texto a 5 0 0", "tesela a 5 0 0" }, found)
  end)

  it("may show a tile of a tileset that the map does not list", function()
    box:write("more.tsx", box:read("tiles.tsx"))
    box:write("a.tj", '{"type":"template","tileset":{"firstgid":5,"source":"more.tsx"},"object":{"gid":2147483653}}')
    for tilesets, number in pairs { [""] = GRASS, [TILES] = 8 + GRASS } do
      local object = load_objects('<object template="a.tj"/><object template="a.tj"/>', tilesets)[2]
      assert.same({ number, true }, { object.tesela, object.propiedades.solido })
      assert.is_true(select(2, object.figura.transform.celdas:Leer(0, 0)))
    end
  end)

  it("is refused for a template that is not whole", function()
    for template, problem in pairs {
      ["<template/>"] = "a.tx: object is missing",
      ['<template><object gid="1"/></template>'] = "a.tx: object: it shows a tile, but its file names no tileset",
      ['<template><tileset firstgid="4" source="tiles.tsx"/><object gid="1"/></template>'] = "a.tx: object: gid must",
    } do
      box:write("a.tx", template)
      assert.error_matches(function() load_objects('<object template="a.tx"/>') end, problem, 1, true)
    end
  end)
end)

describe("a solid tile object that is turned", function()
  it("collides where it is drawn, as one figure", function()
    local solid = '<properties><property name="solido" type="bool" value="true"/></properties>'
    local object = load_objects(('<object gid="8" x="10" y="4" width="40" height="20" rotation="90">%s</object>')
      :format(solid))[1]
    assert.same({ 10, 4, 20, 40 }, ink())
    assert.same({ object.figura, 30, 40 }, { table.unpack({ g.Rayo(60, 40, 0, 40) }, 1, 3) })
    g.figuras = {}
    -- Mirrored and then upside down, the slope is full at its top right.
    load_objects(('<object gid="%d" x="40" y="8" width="32" height="32" rotation="180">%s</object>')
      :format(3 | 1 << 31, solid))
    assert.near(16, select(3, g.Rayo(16, 60, 16, 0)), 1.5)
    assert.near(32, select(3, g.Rayo(32, 60, 32, 0)), 1.5)
  end)
end)

describe("a capsule", function()
  it("collides with round ends, lying or standing", function()
    load_map([[<objectgroup><properties><property name="solido" type="bool" value="true"/></properties>
      <object width="100" height="40"><capsule/></object><object x="200" width="40" height="100"><capsule/></object>
      </objectgroup>]])
    for x, top in pairs { [4] = 8, [20] = 0, [80] = 0, [96] = 8, [204] = 8, [220] = 0 } do
      assert.near(top, select(3, g.Rayo(x, -9, x, 50)), 1)
    end
    assert.near(92, select(3, g.Rayo(204, 200, 204, 50)), 1.5)
  end)
end)

describe("a project's classes", function()
  local PROJECT = [[{"propertyTypes":[{"name":"Kind","type":"enum","storageType":"string","values":["oak","elm"]},
    {"name":"Lock","type":"class","members":[{"name":"key","type":"object","value":0},
      {"name":"tint","type":"color","value":"#80ff0000"},{"name":"pins","type":"int","value":3}]},
    {"name":"Door","type":"class","useAs":["property","object","layer","map","tileset"],"members":[
      {"name":"lock","type":"class","propertyType":"Lock","value":{"pins":5}},
      {"name":"kind","type":"string","propertyType":"Kind","value":"oak"},{"name":"mass","type":"float","value":1},
      {"name":"sound","type":"file","value":"creak.wav"}]},
    {"name":"Wall","type":"class","useAs":["tile"],"members":[{"name":"solido","type":"bool","value":true}]}]}]]

  local XML = [[<map width="1" height="1" tilewidth="16" tileheight="16"><objectgroup>
    <object id="1" name="key"/><object id="2"><properties><property name="door" type="class" propertytype="Door">
    <properties><property name="mass" type="float" value="2"/><property name="sound" type="file" value="a.wav"/>
    <property name="lock" type="class" propertytype="Lock"><properties><property name="key" type="object" value="1"/>
    </properties></property></properties></property>
    <property name="list" type="list"><item type="color" value="#ff010203"/><item type="class" propertytype="Lock"/>
    <item type="list"><item value="a"/></item></property></properties></object></objectgroup></map>]]

  local JSON = [[{"width":1,"height":1,"tilewidth":16,"tileheight":16,"layers":[{"type":"objectgroup","objects":[
    {"id":1,"name":"key"},{"id":2,"properties":[{"name":"door","type":"class","propertytype":"Door",
    "value":{"mass":2,"sound":"a.wav","lock":{"key":1}}},{"name":"list","type":"list","value":[
    {"type":"color","value":"#ff010203"},{"type":"class","propertytype":"Lock","value":{}},
    {"type":"list","value":[{"type":"string","value":"a"}]}]}]}]}]}]]

  it("give nested members the same types and defaults in both formats", function()
    box:write("game.tiled-project", PROJECT)
    for name, text in pairs { ["a.tmx"] = XML, ["a.tmj"] = JSON } do
      box:write(name, text)
      local key, door = table.unpack(g.CargarMapa(box:path(name)).objetos)
      assert.same({
        door = { kind = "oak", mass = 2, sound = box:path("a.wav"),
          lock = { key = key, tint = "#ff000080", pins = 3 } },
        list = { "#010203", { tint = "#ff000080", pins = 3 }, { "a" } },
      }, door.propiedades)
      assert.equal("float", math.type(door.propiedades.door.mass))
    end
  end)

  it("give defaults to what is of that class, where the project allows it, each its own copy", function()
    box:write("game.tiled-project", PROJECT)
    local map = load_map([[<layer name="a" class="Door" width="1" height="1"><data encoding="csv">1</data></layer>
      <objectgroup><object type="Door"><properties><property name="kind" value="elm"/></properties></object>
      <object type="Lock"/><object gid="2"/></objectgroup>]], 'class="Door"',
      [[<tileset firstgid="1" name="set" class="Door" tilewidth="16" tileheight="16"><image source="tiles.png"/>
      <tile id="0" type="Wall"/><tile id="1" type="Door"><properties><property name="mass" type="float" value="7"/>
      </properties></tile></tileset>]])
    local function door(kind, mass)
      return { kind = kind, mass = mass, sound = box:path("creak.wav"), lock = { tint = "#ff000080", pins = 5 } }
    end
    assert.same({ door("oak", 1), door("oak", 1), { clase = "Door", primera = 1, propiedades = door("oak", 1) } },
      { map.propiedades, map.capas.a.propiedades, map.conjuntos.set })
    assert.same({ door("elm", 1), {}, door("oak", 7) },
      { map.objetos[1].propiedades, map.objetos[2].propiedades, map.objetos[3].propiedades })
    assert.not_equal(map.propiedades.lock, map.capas.a.propiedades.lock)
    assert.equal(map.capas.a, (g.Rayo(8, -9, 8, 9)))
  end)

  it("are those of the nearest project above the map, also in a packed game", function()
    local script = 'print(g.CargarMapa("%s/deep/a.tmj").objetos[2].propiedades.door.lock.tint)'
    local shipped = sandbox {
      ["game/main.lua"] = script:format("maps") .. script:format("../shared") .. script:format("../bare"),
      ["game/game.tiled-project"] = PROJECT, ["shared/other.tiled-project"] = PROJECT:gsub("#80ff0000", "#ff0000ff"),
      ["game/maps/deep/a.tmj"] = JSON, ["shared/deep/a.tmj"] = JSON, ["bare/deep/a.tmj"] = JSON,
    }
    local function run(...) return shipped:run({ ... }) end
    assert.equal("#ff000080\n#0000ff\n#ff000080\n", run("--headless", "game/main.lua").stdout)
    assert.equal(0, run("pack", "game", "-o", "game.zip").status)
    os.remove(shipped:path("shared/other.tiled-project"))
    assert.equal("#ff000080\n#0000ff\n#ff000080\n", run("--headless", "game.zip").stdout)
  end)

  it("have a packed game hold the files outside its folder that their members name", function()
    local shipped = sandbox {
      ["game/main.lua"] = [[local door = g.CargarMapa("a.tmj").propiedades.door
        print(g.Imagen(door.set).anchura, g.Imagen(door.default).anchura)]],
      ["game/a.tmj"] = [[{"width":1,"height":1,"tilewidth":16,"tileheight":16,
        "properties":[{"name":"door","type":"class","propertytype":"Door","value":{"set":"../a.png"}}]}]],
      ["game/a.tiled-project"] = [[{"propertyTypes":[{"name":"Door","type":"class","members":[
        {"name":"set","type":"file","value":""},{"name":"default","type":"file","value":"../b.png"}]}]}]],
    }:copy("assets/tiles.png", "a.png"):copy("assets/tiles.png", "b.png")
    assert.equal(0, shipped:run { "pack", "game", "-o", "game.zip" }.status)
    assert.matches("^128[.0]*\t128", shipped:run { "--headless", "game.zip" }.stdout)
  end)

  it("are refused by the project's file and field", function()
    for project, problem in pairs {
      [PROJECT:gsub('"value":3', '"value":"many"')] = "game.tiled%-project: type 'Lock': member 'pins': value must be",
      [PROJECT:gsub('"propertyType":"Lock"', '"propertyType":"Door"')] = "member 'lock': .*nest more than 64 deep",
      ["{"] = "game.tiled%-project: line 1: malformed JSON",
    } do
      box:write("game.tiled-project", project)
      assert.error_matches(function() load_objects('<object type="Door"/>') end, problem)
    end
  end)
end)

describe("an old JSON map", function()
  it("types its properties by a second table", function()
    box:write("a.json", [[{"width":1,"height":1,"tilewidth":16,"tileheight":16,"properties":{"c":"#ff010203","n":1},
      "propertytypes":{"c":"color"},"tilesets":[{"firstgid":1,"image":"tiles.png","tilewidth":16,"tileheight":16,
      "tileproperties":{"0":{"f":"a.png"}},"tilepropertytypes":{"0":{"f":"file"}}}]}]])
    local map = g.CargarMapa(box:path("a.json"))
    assert.same({ { c = "#010203", n = 1 }, { f = box:path("a.png") } },
      { map.propiedades, map.teselas[1].propiedades })
  end)
end)
