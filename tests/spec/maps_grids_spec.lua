local game = require "enginejs.test"
local sandbox = require "tests.support.sandbox"

local box

local GRASS, SLOPE, HILL = 1, 3, 8

-- The attributes of a map, the centre of its cell (3, 2), and a cell's corners from its centre.
local DIAMOND, POINTED, FLAT = { 0, -8, 16, 0, 0, 8, -16, 0 }, { 0, -8, 16, -3, 16, 3, 0, 8, -16, 3, -16, -3 },
  { -3, -8, 3, -8, 16, 0, 3, 8, -3, 8, -16, 0 }
local GRIDS = {
  { 'orientation="orthogonal"', { 112, 40 }, { -16, -8, 16, -8, 16, 8, -16, 8 } },
  { 'orientation="oblique" skewx="8" skewy="-2"', { 132, 33 }, { -20, -7, 12, -9, 20, 7, -12, 9 } },
  { 'orientation="isometric"', { 80, 48 }, DIAMOND },
  { 'orientation="staggered"', { 112, 24 }, DIAMOND },
  { 'orientation="staggered" staggerindex="even" hexsidelength="6"', { 128, 24 }, DIAMOND },
  { 'orientation="staggered" staggeraxis="x"', { 64, 48 }, DIAMOND },
  { 'orientation="hexagonal" hexsidelength="6"', { 112, 30 }, POINTED },
  { 'orientation="hexagonal" hexsidelength="6" staggerindex="even"', { 128, 30 }, POINTED },
  { 'orientation="hexagonal" hexsidelength="6" staggeraxis="x"', { 73, 48 }, FLAT },
  { 'orientation="hexagonal" hexsidelength="6" staggeraxis="x" staggerindex="even"', { 73, 40 }, FLAT },
}

local SOLID = '<properties><property name="solido" type="bool" value="true"/></properties>'

local function load_grid(attributes, inside, tileset)
  box:write("map.tmx", ([[<map width="4" height="4" tilewidth="32" tileheight="16" %s>%s
    <layer name="a" width="4" height="4">%s<data encoding="csv">%s0</data></layer></map>]]):format(attributes,
    tileset or '<tileset firstgid="1" source="tiles.tsx"/>', inside or "", ("0,"):rep(15)))
  local map = g.CargarMapa(box:path("map.tmx"))
  return map.capas.a.transform.celdas, map
end

local function each_corner(corners, share, visit)
  for index = 1, #corners, 2 do visit(corners[index] * share, corners[index + 1] * share) end
end

before_each(function()
  box = sandbox():copy("assets/tiles.tsx"):copy("assets/tiles.png")
  g.suelo = false
end)

for _, case in ipairs(GRIDS) do
  local attributes, centre, corners = table.unpack(case)
  describe("a grid with " .. attributes, function()
    it("finds each cell from its centre to its corners, and keeps what is written there", function()
      local cells = load_grid(attributes)
      assert.same(centre, { cells:Centro(3, 2) })
      for round = 1, 30 do
        local reach = round % 2 == 0 and 5 or 1e8
        local column, row = math.random(-reach, reach), math.random(-reach, reach)
        local x, y = cells:Centro(column, row)
        each_corner(corners, 0.97, function(dx, dy) assert.same({ column, row }, { cells:Celda(x + dx, y + dy) }) end)
        each_corner(corners, 1.03, function(dx, dy)
          assert.not_same({ column, row }, { cells:Celda(x + dx, y + dy) })
        end)
        cells:Escribir(column, row, HILL)
        assert.same({ HILL, 0, 0 },
          { cells:Leer(column, row), cells:Leer(column + 1, row), (cells:Leer(column, row + 1)) })
        cells:Escribir(column, row, 0)
      end
    end)

    it("has the limits of its cells", function()
      local cells, map = load_grid(attributes)
      local xs, ys = {}, {}
      for cell = 0, 15 do
        local x, y = cells:Centro(cell % 4, cell // 4)
        each_corner(corners, 1, function(dx, dy) xs[#xs + 1], ys[#ys + 1] = x + dx, y + dy end)
      end
      local left, top = math.min(table.unpack(xs)), math.min(table.unpack(ys))
      assert.same({ x = left, y = top, anchura = math.max(table.unpack(xs)) - left,
        altura = math.max(table.unpack(ys)) - top }, map.limites)
    end)

    for name, tile in pairs { ["in a solid layer"] = HILL, ["for a solid tile"] = GRASS } do
      if tile == HILL or not attributes:find("orthogonal") then
        it("blocks, and is clicked, in the shape of a cell " .. name, function()
          local cells, map = load_grid(attributes, tile == HILL and SOLID)
          cells:Escribir(3, 2, tile, true)
          local clicks, inside = 0, 0
          function map.capas.a.clickListener() clicks = clicks + 1 end
          for _ = 1, 30 do
            local angle = math.random() * 2 * math.pi
            local dx, dy = math.cos(angle), math.sin(angle)
            local _, x, y = g.Rayo(centre[1] + 40 * dx, centre[2] + 40 * dy, centre[1], centre[2])
            assert.same({ 3, 2 }, { cells:Celda(x - 3 * dx, y - 3 * dy) })
            assert.not_same({ 3, 2 }, { cells:Celda(x + 3 * dx, y + 3 * dy) })
          end
          g.Animar()
          each_corner(corners, 0.8, function(dx, dy)
            game.click(centre[1] + dx, centre[2] + dy)
            game.click(centre[1] + 1.5 * dx, centre[2] + 1.5 * dy)
            g.Avanzar(1)
            inside = inside + 1
          end)
          assert.equal(inside, clicks)
        end)
      end
    end
  end)
end

describe("a hexagonal cell", function()
  it("turns its tile's shapes by sixths", function()
    local cells = load_grid('orientation="hexagonal" hexsidelength="6"', "", [[
      <tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/>
      <tile id="0"><objectgroup><object x="14" y="6" width="4" height="4"/></objectgroup></tile></tileset>]])
    for sixths = 0, 5 do
      local half, turns = sixths > 3, sixths > 3 and sixths - 3 or sixths
      local flips = { half, half, turns & 1 > 0, turns & 2 > 0 }
      cells:Escribir(0, 0, 1, table.unpack(flips))
      assert.same({ 1, table.unpack(flips) }, { cells:Leer(0, 0) })
      for way = 0, 5 do
        local angle = way * math.pi / 3
        assert.equal(way == sixths, g.Rayo(8, 8, 8 + 20 * math.cos(angle), 8 + 20 * math.sin(angle)) ~= nil)
      end
    end
  end)
end)

describe("a turned hexagonal tile", function()
  it("is drawn at its angle", function()
    local cells = load_grid('orientation="hexagonal" hexsidelength="6"', "", [[
      <tileset firstgid="1" tilewidth="48" tileheight="4"><tile id="0" x="112" width="16" height="4">
      <image source="tiles.png"/></tile></tileset>]])
    for sixths = 0, 3 do
      cells:Escribir(2, 2, 1, false, false, sixths & 1 > 0, sixths & 2 > 0)
      for way = 0, 5 do
        local angle = way * math.pi / 6
        local colour = game.pixel(72 + 6.5 * math.cos(angle), 36 + 6.5 * math.sin(angle))
        assert.equal(way == 2 * sixths % 6, colour == "#96c4d6", ("%d sixths, way %d"):format(sixths, way))
      end
    end
  end)
end)

describe("a tile of an isometric tileset", function()
  it("has its shapes on the diamond at its bottom", function()
    local cells = load_grid('orientation="isometric"', "", [[
      <tileset firstgid="1" tilewidth="16" tileheight="16"><grid orientation="isometric" width="16" height="8"/>
      <image source="tiles.png"/><tile id="0"><objectgroup><object width="8" height="8"/></objectgroup></tile>
      </tileset>]])
    cells:Escribir(0, 0, 1)
    assert.near(8, select(3, g.Rayo(56, -20, 56, 20)), 1)
    assert.near(16, select(3, g.Rayo(56, 40, 56, 0)), 1)
    assert.near(48, select(2, g.Rayo(0, 12, 56, 12)), 2)
  end)
end)

describe("a one-way slope", function()
  local ONE_WAY = SOLID:gsub("solido", "unaVia")

  it("stops what comes from above, and nothing else", function()
    load_grid("", ONE_WAY):Escribir(0, 5, SLOPE)
    assert.near(88, select(3, g.Rayo(8, 0, 8, 200)), 1e-6)
    assert.is_nil(g.Rayo(8, 200, 8, 0))
    assert.is_nil(g.Rayo(40, 90, 10, 90))
  end)

  for name, shape in pairs {
    polygon = '<polygon points="0,0 60,-20 120,-20 180,-60 240,-10 240,0 120,-10"/>',
    polyline = '<polyline points="0,0 60,-20 120,-20 180,-60 240,-10"/>',
  } do
    it("is walked along and jumped through as a " .. name, function()
      box:write("map.tmx", ([[<map width="4" height="4" tilewidth="16" tileheight="16"><objectgroup>%s
        <object x="0" y="200" width="300" height="9"/><object x="30" y="200">%s</object></objectgroup></map>]])
        :format(ONE_WAY, shape))
      g.CargarMapa(box:path("map.tmx"))
      local place, body = g.Transform { x = 5, y = 188, anchura = 6, altura = 12 }, g.Rigido {}
      g.AgregarFigura(g.Figura { tipo = "cuadrado", transform = place, rigido = body })
      local function walk_to(x)
        local way = x > place.x and 1 or -1
        for _ = 1, 400 do
          body.vx = (x - place.x) * way > 0 and 90 * way or 0
          g.Avanzar(1)
        end
        assert.near(x, place.x, 2)
        return place.y + 12
      end
      assert.near(180, walk_to(115), 1e-3)
      assert.near(140, walk_to(206), 1)
      assert.near(200, walk_to(290), 1e-3)
      assert.near(200, walk_to(177), 1e-3)
      body.vy = -450
      g.Avanzar(120)
      assert.near(158, place.y + 12, 2)
    end)
  end
end)

describe("a grid is refused", function()
  it("by the field that makes no sense", function()
    for attributes, problem in pairs {
      ['orientation="round"'] = "map.tmx: orientation 'round' is not supported",
      ['orientation="staggered" staggeraxis="z"'] = "map.tmx: staggeraxis 'z' is not supported",
      ['orientation="hexagonal" hexsidelength="17"'] = "map.tmx: hexsidelength must be a whole number from 0 to 16",
      ['orientation="oblique" skewx="32" skewy="16"'] = "map.tmx: skewx 32 and skewy 16 flatten",
    } do
      assert.error_matches(function() load_grid(attributes) end, problem, 1, true)
    end
  end)
end)
