local grids = require "tests.support.grids"
local reloading = require "tests.support.reloading"

local WALL, SPEED = grids.WALL, 120

before_each(function() g.gravedad, g.suelo = 0, false end)

-- Followers meet the map, and not one another.
local function follower(field, x, y, tipo, width, height)
  local is_box = tipo == "cuadrado"
  local transform = is_box and { x = x - width / 2, y = y - height / 2, anchura = width, altura = height }
    or { x = x, y = y, radio = width / 2 }
  local figure = g.AgregarFigura(g.Figura{ tipo = tipo, transform = transform,
    rigido = { objetivo = field, rapidez = SPEED, capa = 2, mascara = 1 } })
  return figure, function()
    return figure.transform.x + (is_box and width / 2 or 0), figure.transform.y + (is_box and height / 2 or 0)
  end
end

local function drawn(rows, x, y)
  local cells = g.Celdas{ anchura = 16, altura = 16, solidas = { WALL } }
  for row, text in ipairs(rows) do
    for column = 1, #text do cells:Escribir(column - 1, row - 1, text:sub(column, column) == "#" and WALL or 0) end
  end
  local transform = { celdas = cells, x = x, y = y }
  return cells, g.AgregarFigura(g.Figura{ tipo = "mapa", transform = transform, rigido = { tipo = "estatico" } })
end

local function assert_rests_at(x, y, figure, centre)
  local at_x, at_y = centre()
  assert.near(0, math.abs(at_x - x) + math.abs(at_y - y), 1e-6)
  assert.near(0, math.abs(figure.rigido.vx) + math.abs(figure.rigido.vy), 1e-6)
end

local BEND = { "#######", "#.....#", "#####.#", "#.....#", "#######" }

describe("a body whose objetivo is a Campo", function()
  for _, kind in ipairs(grids.KINDS) do
    local is_upright = kind.axes[2] == 0 and kind.axes[3] == 0
    local shapes = is_upright
      and { { "cuadrado", 32, 16 }, { "cuadrado", 25, 13 }, { "circulo", 16 }, { "circulo", 3 } }
      or kind.diagonals and { { "cuadrado", 10, 6 }, { "circulo", 8 } } or { { "cuadrado", 4, 4 }, { "circulo", 4 } }
    it(("comes to rest in the goal, as soon as its way allows, on a grid %s"):format(kind.name), function()
      local grid, walkers = grids.new(kind):fill(14, 0.28), {}
      local field = grid.cells:Campo(0, 0)
      repeat field:Apuntar(grid:any(0)) until field.alcance > 60
      while #walkers < 40 do
        local column, row = grid:any(0)
        local distance, shape = field:Distancia(column, row), shapes[#walkers % #shapes + 1]
        if distance then
          local x, y = grid.cells:Centro(column, row)
          walkers[#walkers + 1] = { steps = (distance + 1) * 33 / SPEED * 60,
            follower(field, x, y, table.unpack(shape)) }
        end
      end
      table.sort(walkers, function(a, b) return a.steps < b.steps end)
      local x, y = grid.cells:Centro(field.columna, field.fila)
      for _, walker in ipairs(walkers) do
        g.Avanzar(math.ceil(walker.steps) - g.contador)
        assert_rests_at(x, y, walker[1], walker[2])
      end
    end)
  end

  it("keeps its speed, never turns back and touches no wall, round the bends of a map that has been moved", function()
    local figure, centre = follower(drawn(BEND, 100, -50):Campo(1, 3), 124, -26, "cuadrado", 10, 10)
    local body, vx, vy = figure.rigido, SPEED, 0
    function figure.collisionListener() error "it has touched a wall" end
    for _ = 1, 70 do
      g.Avanzar()
      assert.near(SPEED, math.sqrt(body.vx ^ 2 + body.vy ^ 2), 1e-9)
      assert.is_true(body.vx * vx + body.vy * vy >= 0)
      vx, vy = body.vx, body.vy
    end
    g.Avanzar(15)
    assert_rests_at(124, 6, figure, centre)
  end)

  it("lines up with a door as wide as itself, from anywhere in the room", function()
    local field = drawn { "#######", "#...###", "#.....#", "#...###", "#######" }:Campo(5, 2)
    local walkers = {}
    for index = 1, 60 do
      walkers[index] = { follower(field, 24 + math.random() * 32, 24 + math.random() * 32, "cuadrado", 16, 16) }
    end
    g.Avanzar(45)
    for _, walker in ipairs(walkers) do assert_rests_at(88, 40, table.unpack(walker)) end
  end)

  it("waits while there is no way, and sets off when a wall opens or the goal moves", function()
    local cells = drawn { "#####", "#.#.#", "#####" }
    local field = cells:Campo(3, 1)
    local figure, centre = follower(field, 22, 24, "circulo", 8)
    g.Avanzar(200)
    assert_rests_at(22, 24, figure, centre)
    cells:Escribir(2, 1, 0)
    g.Avanzar(200)
    assert_rests_at(56, 24, figure, centre)
    field:Apuntar(1, 1)
    g.Avanzar(20)
    assert_rests_at(24, 24, figure, centre)
  end)

  it("flees along it at a negative rapidez", function()
    local figure, centre = follower(drawn(BEND):Campo(1, 1), 40, 24, "circulo", 8)
    figure.rigido.rapidez = -SPEED
    g.Avanzar(90)
    assert_rests_at(24, 56, figure, centre)
  end)

  it("finds its way out of a wall's cell, on a grid that no figure shows", function()
    local cells, map = drawn(BEND, 500, 500)
    g.QuitarFigura(map)
    local figure, centre = follower(cells:Campo(1, 3), 40, 13, "circulo", 2)
    g.Avanzar(90)
    assert_rests_at(24, 56, figure, centre)
  end)

  it("brings a soft crowd through a door", function()
    local rows = { ("#"):rep(21) }
    for row = 2, 10 do rows[row] = "#........." .. (row == 6 and "." or "#") .. ".........#" end
    rows[11] = rows[1]
    local field, crowd = drawn(rows):Campo(18, 2), {}
    for index = 1, 60 do
      crowd[index] = follower(field, 24 + math.random() * 120, 24 + math.random() * 120, "circulo", 10)
      crowd[index].rigido.blando, crowd[index].rigido.mascara = true, 3
    end
    g.Avanzar(600)
    for _, figure in ipairs(crowd) do assert.is_true(figure.transform.x > 176) end
  end)

  it("shares it with a copy, swaps it for a figure, and has it restored with its goal", function()
    local cells, map = drawn(BEND)
    local figure, centre = follower(cells:Campo(5, 1), 24, 24, "circulo", 8)
    local field = figure.rigido.objetivo
    assert.equal(field, g.Copy(figure).rigido.objetivo)
    g.Animar()
    field:Apuntar(1, 3)
    figure.rigido.objetivo = map
    assert.equal(map, figure.rigido.objetivo)
    g.DetenerAnimacion()
    g.Avanzar(40)
    assert_rests_at(88, 24, figure, centre)
    figure.rigido.objetivo = nil
    assert.is_nil(figure.rigido.objetivo)
    assert.error_matches(function() figure.rigido.objetivo = cells end, "must be a Figura or a Campo, got a Celdas")
  end)

  it("stops if the grid grows too large to search", function()
    local cells = drawn(BEND)
    local figure, centre = follower(cells:Campo(1, 3), 24, 24, "circulo", 8)
    g.Avanzar()
    cells:Escribir(1e6, 1e6, 0)
    g.Avanzar(5)
    assert_rests_at(26, 24, figure, centre)
  end)

  it("goes on from where it is to a goal that a reload has moved", function()
    local game = reloading [[
      g.gravedad, g.suelo = 0, false
      local cells = g.Celdas{ anchura = 10, altura = 10 }
      for column = 0, 9 do cells:Escribir(column, 0, 0) end
      hero = add("circulo", { x = 5, y = 5, radio = 2 }, { objetivo = cells:Campo(3, 0), rapidez = 60 })]]
    assert.equal("35", game:steps(60):ask "math.floor(hero.transform.x + 0.5)")
    assert.same({}, game:edit("Campo(3", "Campo(8"))
    assert.equal("85", game:steps(50):ask "math.floor(hero.transform.x + 0.5)")
  end)
end)
