local grids = require "tests.support.grids"
local reloading = require "tests.support.reloading"
local rewinding = require "tests.support.rewinding"
local sandbox = require "tests.support.sandbox"

local key, WALL = grids.key, grids.WALL

local function drawn(rows)
  local cells = g.Celdas{ anchura = 10, altura = 10, solidas = { WALL } }
  for row, text in ipairs(rows) do
    for column = 1, #text do cells:Escribir(column - 1, row - 1, text:sub(column, column) == "#" and WALL or 0) end
  end
  return cells
end

local function set_of(list)
  local set = {}
  for at = 1, #list, 2 do
    assert(not set[key(list[at], list[at + 1])], "a cell is listed twice")
    set[key(list[at], list[at + 1])] = true
  end
  return set
end

local function length_of(grid, way, diagonals)
  local length = 0
  for at = 3, #way, 2 do
    local move = grid:moves(way[at - 2], way[at - 1], diagonals)[key(way[at], way[at + 1])]
    length = length + assert(move, "the way has a move that is not allowed")[3]
  end
  return length
end

local function flip_some(grid)
  for _ = 1, 6 do
    local column, row = grid:any(0)
    grid.cells:Escribir(column, row, grid:is_wall(column, row) and 0 or WALL)
  end
end

for _, kind in ipairs(grids.KINDS) do
  describe("on a random grid, " .. kind.name .. ",", function()
    it("Camino is as short as any way, or nil if there is none, through edits", function()
      local grid, found, missing = grids.new(kind), 0, 0
      for round = 1, 8 do
        if round % 2 == 1 then grid:fill(8 + round, 0.1 + round * 0.04) else flip_some(grid) end
        for _, diagonals in ipairs { false, true } do
          local c1, f1 = grid:any(1)
          local distances = grid:distances(c1, f1, diagonals)
          for _ = 1, 15 do
            local c2, f2 = grid:any(2)
            local way, distance = grid.cells:Camino(c1, f1, c2, f2, diagonals), distances[key(c2, f2)]
            assert.equal(distance == nil, way == nil)
            if way then
              assert.same({ c1, f1, c2, f2 }, { way[1], way[2], way[#way - 1], way[#way] })
              assert.near(distance, length_of(grid, way, diagonals), 1e-9)
            end
            found, missing = found + (way and 1 or 0), missing + (way and 0 or 1)
          end
        end
      end
      assert.is_true(found > 20 and missing > 20)
    end)

    it("one Campo has every distance, through edits, growth and new goals", function()
      local grid = grids.new(kind)
      local field = grid.cells:Campo(0, 0)
      for round = 1, 9 do
        if round % 3 == 1 then grid:fill(7 + round, 0.3) elseif round % 3 == 2 then flip_some(grid) end
        if round % 3 == 0 then field:Apuntar(grid:any(1)) end
        local distances, count = grid:distances(field.columna, field.fila), 0
        for _ in pairs(distances) do count = count + 1 end
        for _ = 1, round % 2 == 0 and 3 or 200 do
          local column, row = grid:any(3)
          assert.equal(distances[key(column, row)], field:Distancia(column, row))
        end
        if round % 2 == 1 then assert.equal(count, field.alcance) end
      end
    end)

    it("Direccion leads a point to the goal, never through a wall or back", function()
      local grid = grids.new(kind):fill(12, 0.25)
      grid.cells:Escribir(0, 0, 0)
      local field, distances = grid.cells:Campo(0, 0), grid:distances(0, 0)
      for _ = 1, 20 do
        local x, y = grid.cells:Centro(grid:any(1))
        x, y = x + math.random() * 6 - 3, y + math.random() * 6 - 3
        local left = distances[key(grid.cells:Celda(x, y))]
        for _ = 1, left and 2000 or 0 do
          local dx, dy = field:Direccion(x, y)
          if left == 0 then break end
          assert(math.abs(dx * dx + dy * dy - 1) < 1e-9)
          x, y = x + dx * 2, y + dy * 2
          local now = distances[key(grid.cells:Celda(x, y))]
          assert(now and now <= left)
          left = now
        end
        assert.same({ 0, 0, 0 }, { left or 0, field:Direccion(x, y) })
      end
    end)

    it("Visibles has the open cells to which a line is clear, and each of them sees back", function()
      local grid = grids.new(kind)
      for round = 1, 6 do
        grid:fill(16, round * 0.05)
        local column, row = grid:any(0)
        grid.cells:Escribir(column, row, 0)
        local list = grid.cells:Visibles(column, row, 8.5)
        local seen = set_of(list)
        assert.same({ column, row }, { list[1], list[2] })
        for a = -9, 9 do
          for b = -9, 9 do
            local c, f = grid:moved(column, row, a, b)
            local far = kind.diagonals and math.sqrt(a * a + b * b) or (math.abs(a) + math.abs(b) + math.abs(a + b)) / 2
            local has_line = far <= 8.5 and grid:has_line(column, row, a, b)
            if has_line or far > 8.5 or not grid:is_wall(c, f) then assert(has_line == (seen[key(c, f)] or false)) end
            if math.random(8) == 1 and not grid:is_wall(c, f) then
              assert.equal(seen[key(c, f)], set_of(grid.cells:Visibles(c, f, 8.5))[key(column, row)])
            end
          end
        end
      end
    end)

    it("Visibles shows a room's every wall from anywhere in it, and nothing beyond", function()
      local grid, room, floor = grids.new(kind), {}, {}
      for a = -9, 9 do
        for b = -3, 3 do
          local ring = math.max(math.abs(a) - 9, math.abs(b) - 3, kind.diagonals and -9 or math.abs(a + b) - 9)
          local c, f = grid:moved(0, 0, a, b)
          grid.cells:Escribir(c, f, ring == 0 and WALL or 0)
          room[key(c, f)] = ring <= 0 or nil
          if ring < 0 then floor[#floor + 1] = { c, f } end
        end
      end
      for _, cell in ipairs(floor) do assert.same(room, set_of(grid.cells:Visibles(cell[1], cell[2], 100))) end
    end)
  end)
end

describe("Camino", function()
  it("is one cell long from a cell to itself, and nil from or to a wall", function()
    local cells = drawn { ".#" }
    assert.same({ 0, 0 }, cells:Camino(0, 0, 0, 0))
    assert.same({}, { cells:Camino(0, 0, 1, 0), cells:Camino(1, 0, 0, 0), (cells:Camino(1, 0, 1, 1)) })
  end)

  it("cuts no corner", function()
    assert.same({ 0, 0, 0, 1, 1, 1 }, drawn { ".#", ".." }:Camino(0, 0, 1, 1, true))
    assert.same({ 0, 0, 1, 1 }, drawn { "..", ".." }:Camino(0, 0, 1, 1, true))
  end)

  it("stays within one cell of those ever written, even with 0", function()
    local cells = g.Celdas{ anchura = 8, altura = 8 }
    assert.is_nil(cells:Camino(0, 0, 0, 0))
    cells:Escribir(5, 5, 0)
    assert.same({ 4, 4, 5, 4, 6, 4 }, cells:Camino(4, 4, 6, 4))
    assert.is_nil(cells:Camino(4, 4, 7, 4))
    cells:Escribir(6, 5, 0)
    assert.equal(8, #cells:Camino(4, 4, 7, 4))
  end)

  it("covers all of a Tiled layer, and is stopped by a slope but not by a one-way tile", function()
    local box = sandbox():copy("assets/tiles.tsx"):copy("assets/tiles.png")
    box:write("map.tmx", [[<map width="9" height="1" tilewidth="16" tileheight="16" orientation="orthogonal"><tileset
      firstgid="1" source="tiles.tsx"/><layer name="a" width="9" height="1">
      <data encoding="csv">0,0,0,4,5,3,0,0,0</data></layer></map>]])
    local field = g.CargarMapa(box:path("map.tmx")).capas.a.transform.celdas:Campo(0, 0)
    assert.same({ 4, 11, 32 }, { field:Distancia(4, 0), field:Distancia(9, 0), field.alcance })
  end)

  it("works at the furthest cells", function()
    local cells, far = g.Celdas{ anchura = 8, altura = 8, solidas = { WALL } }, 1 << 28
    cells:Escribir(far - 1, -far, WALL)
    assert.equal(10, #cells:Camino(far, -far, far - 2, -far))
    assert.equal(10, #cells:Visibles(far, -far, 1))
  end)
end)

describe("a search", function()
  it("names a bad argument", function()
    local cells = drawn { ".." }
    assert.error_matches(function() cells:Camino(0, 0, 1.5, 0) end, "Celdas:Camino: c2 must be a whole number, got 1.5")
    assert.error_matches(function() cells:Camino(0, 0, 1, 0, 1) end, "diagonales must be true or false")
    assert.error_matches(function() cells:Visibles(0, 0, 1025) end, "radio must be between 0 and 1024")
    assert.error_matches(function() cells:Campo(0, 0):Direccion(0 / 0, 0) end, "Campo:Direccion: x must be")
    assert.error_matches(function() cells:Campo(0, 0).Distancia(0, 0) end, "is called with ':'")
    assert.error_matches(function() cells:Campo(0, 0).celdas = nil end, "Campo.celdas must be a Celdas")
  end)

  it("refuses a grid whose cells lie too far apart, which sight does not mind", function()
    local cells = drawn { ".." }
    local field = cells:Campo(0, 0)
    cells:Escribir(1e8, 1e8, WALL)
    local message = "too large to search: its written cells span 100000001 x 100000001"
    assert.error_matches(function() cells:Camino(0, 0, 1, 0) end, message)
    assert.error_matches(function() cells:Campo(0, 0) end, message)
    assert.error_matches(function() field:Distancia(1, 0) end, message)
    assert.same({ 0, 0 }, cells:Visibles(0, 0, 0))
  end)

  it("is of a copy's own cells", function()
    local map = g.Figura{ tipo = "mapa", transform = { celdas = drawn { "..." } } }
    local field = map.transform.celdas:Campo(0, 0)
    local copy = g.Copy(map).transform.celdas
    copy:Escribir(1, 0, WALL)
    assert.same({ 10, 2 }, { #copy:Camino(0, 0, 2, 0), field:Distancia(2, 0) })
    field.celdas = copy
    assert.equal(4, field:Distancia(2, 0))
  end)

  it("follows DetenerAnimacion, which also restores the goal of a Campo in a figure's field", function()
    local map = g.AgregarFigura(g.Figura{ tipo = "mapa", transform = { celdas = drawn { "..." } } })
    local cells = map.transform.celdas
    map.ways = { home = cells:Campo(0, 0) }
    g.Animar()
    cells:Escribir(1, 0, WALL)
    cells:Escribir(9, 0, 0)
    map.ways.home:Apuntar(2, 0)
    assert.equal(4, map.ways.home:Distancia(0, 0))
    g.DetenerAnimacion()
    assert.same({ 2, 6, 15 }, { map.ways.home:Distancia(2, 0), #cells:Camino(0, 0, 2, 0), map.ways.home.alcance })
  end)
end)

local GAME = [[
local WALL_AT, GOAL = 1, 0
cells = g.Celdas{ anchura = 8, altura = 8, solidas = { 1 } }
add("mapa", { celdas = cells })
for column = 0, 9 do cells:Escribir(column, 0, column == WALL_AT and 1 or 0) end
field = cells:Campo(GOAL, 0)
moved = cells:Campo(0, 0)
function play() moved:Apuntar(9, 0) end
]]

describe("a reload", function()
  it("reaches a Campo's grid and goal, and leaves a goal that play has moved", function()
    local game = reloading(GAME)
    assert.equal("7 4", game:ask "field:Distancia(5, 0), moved:Distancia(5, 0)")
    assert.same({}, game:edit("= 1, 0", "= 7, 0"))
    assert.equal("5 6", game:ask "field:Distancia(5, 0), moved:Distancia(5, 0)")
    assert.same({}, game:edit("= 7, 0", "= 7, 2"))
    assert.equal("3 6", game:ask "field:Distancia(5, 0), moved:Distancia(5, 0)")
  end)
end)

describe("a rewind", function()
  it("shows each step's searches and random numbers as they were played", function()
    local box = sandbox { ["main.lua"] = [[
      local cells, azar = g.Celdas{ anchura = 8, altura = 8, solidas = { 1 } }, g.Azar(3)
      local field = cells:Campo(0, 0)
      function g.updateListener()
        cells:Escribir(azar(30), azar(30), azar(0, 1))
        if azar(9) == 1 then field:Apuntar(azar(30), azar(30)) end
        summary = ("%s %d %d"):format(field:Distancia(azar(30), azar(30)), #(cells:Camino(5, 5, 25, 25, true) or {}),
          #cells:Visibles(15, 15, 9))
      end
      g.Animar()]] }
    local run, states = rewinding(box.folder, {}, { SPACING = 0, STEP_SHARE = 0, TIME_SHARE = math.huge }), {}
    for _ = 1, 200 do
      run:step()
      states[run.timeline.position] = run:prompt "summary"
    end
    for _ = 1, 20 do
      local step = math.random(2, 200)
      run:seek(step)
      assert.equal(states[step], run:prompt "summary")
    end
    assert.not_equal(states[20], states[200])
  end)
end)

describe("in a room with a pillar,", function()
  local ROOM = { "#######", "#.....#", "#..#..#", "#.....#", "#######" }

  it("a way may end in a wall if asked, which stays one", function()
    local cells = drawn(ROOM)
    local field = cells:Campo(1, 2)
    assert.same({ 1, 2, 2, 2, 3, 2 }, cells:Camino(1, 2, 3, 2, false, true))
    assert.equal(6, #cells:Camino(2, 1, 3, 2, false, true))
    assert.same({ 2, 1, 3, 2 }, cells:Camino(2, 1, 3, 2, true, true))
    assert.is_nil(cells:Camino(1, 2, 3, 2))
    assert.same({ nil, 6 }, { field:Distancia(3, 2), field:Distancia(5, 2) })
    assert.is_nil(cells:Camino(1, 1, 0, 0, true, true))
    assert.is_nil(cells:Camino(3, 2, 1, 2, false, true))
    for _, beyond in ipairs { -2, -3, 8, 500 } do assert.is_nil(cells:Camino(-1, 0, beyond, 0, false, true)) end
  end)

  it("sight may be blocked by other tiles than the walls", function()
    local cells = drawn(ROOM)
    cells:Escribir(2, 1, 7, true)
    local function sees(column, row, opaque) return set_of(cells:Visibles(1, row, 9, opaque))[key(column, row)] end
    assert.same({ true, nil }, { sees(5, 1), sees(5, 2) })
    assert.same({ nil, true }, { sees(5, 1, { 9, 8, 7 }), sees(5, 2, { 9, 8, 7 }) })
    assert.is_true(sees(9, 2, {}))
    assert.error_matches(function() sees(0, 0, { 1, "x" }) end, "opacas must be .* but item 2 is the string 'x'")
  end)

  it("a Campo gives the next cell, straight unless asked", function()
    local field = drawn(ROOM):Campo(1, 1)
    local column, row = 5, 3
    for left = 5, 0, -1 do
      local next_column, next_row = field:Siguiente(column, row)
      assert.equal(1, math.abs(next_column - column) + math.abs(next_row - row))
      column, row = next_column, next_row
      assert.equal(left, field:Distancia(column, row))
    end
    assert.same({ 4, 2 }, { field:Siguiente(5, 3, true) })
    for _, place in ipairs { { 1, 1 }, { 3, 2 }, { -1, 0 }, { 99, 99 } } do
      assert.is_nil(field:Siguiente(table.unpack(place)))
    end
  end)

  it("a Campo lists its cells by distance, however far it has searched", function()
    local cells = drawn(ROOM)
    local searched = cells:Campo(1, 2)
    assert.equal(2 * searched.alcance, #cells:Campo(1, 2):Cercanas())
    for distance, count in pairs { [0] = 1, 4, 6, 8, 10, 13, 14, 14 } do
      local list, last = cells:Campo(1, 2):Cercanas(distance), 0
      assert.same({ 2 * count, list }, { #list, searched:Cercanas(distance) })
      set_of(list)
      for at = 1, #list, 2 do
        local own = searched:Distancia(list[at], list[at + 1])
        assert.is_true(own >= last and own <= distance)
        last = own
      end
    end
    assert.same({}, cells:Campo(3, 2):Cercanas())
  end)
end)
