-- Colliders that are turned, concave or made of parts, and what queries see of them.
local bodies = require "tests.support.bodies"
local box, ball, crate, polygon = bodies.box, bodies.ball, bodies.crate, bodies.polygon
local centre, near, check = bodies.centre, bodies.near, bodies.check

local CUP = { 0, 0, 10, 0, 10, 70, 90, 70, 90, 0, 100, 0, 100, 80, 0, 80 }

local function part(parent, transform, fields)
  fields = fields or {}
  fields.tipo = "parte"
  local tipo = transform.radio and "circulo" or "cuadrado"
  return g.AgregarFigura(g.Figura { tipo = tipo, padre = parent, transform = transform, rigido = fields })
end

local function group(x, y, rigido)
  return g.AgregarFigura(g.Figura { tipo = "grupo", transform = { x = x, y = y }, rigido = rigido })
end

describe("a concave polygon", function()
  for _, tipo in ipairs { "estatico", "dinamico" } do
    it(("that is %s holds what falls into it"):format(tipo), function()
      polygon(100, 720, CUP, { tipo = tipo, gira = true, masa = 5 })
      local marble, die, upright = ball(125, 600, 8, { gira = true }), crate(150, 600, 16, 16), box(170, 600, 12, 12)
      g.Avanzar(200)
      near(782, marble.transform.y, 0.1)
      near(782, select(2, centre(die)), 0.1)
      near(778, upright.transform.y, 0.1)
    end)
  end

  it("has room under an overhang, when it has gira", function()
    polygon(0, 500, { 0, 0, 200, 0, 200, 10, 10, 10, 10, 90, 200, 90, 200, 100, 0, 100 },
      { tipo = "estatico", gira = true })
    local hero = box(100, 560, 20, 30, { vy = -600 })
    local top = 1000
    bodies.each_step(60, function() top = math.min(top, hero.transform.y) end)
    near(510, top, 2)
    near(560, hero.transform.y)
  end)

  for seed = 1, 12 do
    it("covers what is drawn, in random case " .. seed, function()
      math.randomseed(seed)
      local points, count = {}, math.random(3, 40)
      for i = 1, count do
        local angle, radius = (i + math.random() * 0.4) / count * 2 * math.pi * (seed % 2 * 2 - 1), math.random(10, 100)
        table.move({ math.floor(radius * math.cos(angle)), math.floor(radius * math.sin(angle)) }, 1, 2, #points + 1,
          points)
      end
      local star = polygon(0, 0, points, { tipo = "estatico", gira = true })
      star.transform.rotacion = seed
      for _ = 1, 200 do
        local x, y, inside = math.random() * 200 - 100, math.random() * 200 - 100, false
        for i = 1, #points, 2 do
          local x1, y1, x2, y2 = points[i], points[i + 1], points[(i + 1) % #points + 1], points[(i + 1) % #points + 2]
          if (y1 > y) ~= (y2 > y) and x < x1 + (y - y1) / (y2 - y1) * (x2 - x1) then inside = not inside end
        end
        assert.equal(inside, #g.FigurasEnPunto(star:AMundo(x, y)) == 1)
      end
    end)
  end

  for _, slope in ipairs { 0, 0.1, 1 / 3 } do
    it(("is solid along a straight side of many points, at a slope of %g"):format(slope), function()
      local points = {}
      for x = 0, 400, 20 do table.move({ x, 300 + slope * x }, 1, 2, #points + 1, points) end
      table.move({ 450, 200, 500, 500, 500, 700, 0, 700 }, 1, 8, #points + 1, points)
      polygon(0, 0, points, { tipo = "estatico", gira = true })
      for x = 25, 250, 7 do
        for _, make in ipairs {
          function() return ball(x, 240 + slope * x, 17, { gira = true }) end,
          function() return ball(x, 240 + slope * x, 17) end,
          function() return crate(x, 240 + slope * x, 34, 34) end,
        } do
          local body = make()
          g.Avanzar(35)
          local cx, cy = centre(body)
          local height = (300 + slope * cx - cy) / math.sqrt(1 + slope ^ 2)
          assert.is_true(height > 16.5 and height < 25, ("%g above the side, from x = %d"):format(height, x))
          g.QuitarFigura(body)
        end
      end
    end)
  end

  it("follows a change of its points, and may have none or cross itself", function()
    local shape = polygon(100, 100, {}, { gira = true })
    for _, points in ipairs { { 0, 0 }, { 0, 0, 10, 0, 20, 0 }, { 0, 0, 50, 50, 50, 0, 0, 50 },
      { 0, 0, 0, 0, 0, 0 } } do
      shape.transform.puntos = points
      g.Avanzar(2)
    end
    shape.transform.puntos = { 0, 0, 40, 0, 40, 20, 0, 20 }
    g.Avanzar(200)
    near(800, select(4, bodies.bounds(shape)), 0.05)
  end)

  it("or a line, with gira, is ground at any angle", function()
    g.AgregarFigura(g.Figura { tipo = "linea", transform = { puntos = { 0, 400, 100, 500, 200, 400 } },
      rigido = { tipo = "estatico", gira = true } })
    local marble = ball(40, 380, 10, { gira = true, friccion = 0.5, frenoGiro = 3 })
    g.Avanzar(600)
    near(100, marble.transform.x, 0.1)
    near(500 - 10.5 * math.sqrt(2), marble.transform.y, 0.1)
  end)
end)

describe("parts", function()
  it("add their mass, and the body turns about the whole's centre", function()
    g.gravedad = 0
    local dumbbell = group(100, 100, { gira = true })
    part(dumbbell, { radio = 10 }, { masa = 1 })
    local heavy = part(dumbbell, { x = 80, radio = 10 }, { masa = 3 })
    part(dumbbell, { x = -500, radio = 10 }, { sensor = true })
    heavy.rigido:Impulso(0, 40, 180, 100)
    near(10, dumbbell.rigido.vy)
    near(40 * 20 / (4 * 50 + 60 ^ 2 + 3 * 20 ^ 2), dumbbell.rigido.giro)
    g.Avanzar(120)
    local x, y = dumbbell:AMundo(60, 0)
    near(160, x, 1e-3)
    near(120, y, 1e-3)
  end)

  it("stand on the ground, and tell their own listeners", function()
    local table_ = crate(100, 700, 100, 10)
    local legs, heard = { part(table_, { y = 10, anchura = 8, altura = 40 }),
      part(table_, { x = 92, y = 10, anchura = 8, altura = 40 }) }, {}
    for _, leg in ipairs(legs) do
      function leg.collisionListener(figure, other) heard[figure] = other == nil end
    end
    g.Avanzar(120)
    near(755, select(2, centre(table_)), 0.05)
    assert.is_true(heard[legs[1]] and heard[legs[2]] and table_.rigido.colision and table_.rigido.dormido)
    g.QuitarFigura(legs[2])
    g.Avanzar(120)
    assert.is_true(table_.transform.rotacion > 0.3)
  end)

  it("have their own layers and material", function()
    local sled = group(100, 780, { gira = true, vx = 100 })
    part(sled, { anchura = 60, altura = 20 }, { friccion = 0.5 })
    part(sled, { x = 20, y = -300, anchura = 5, altura = 300 }, { mascara = 0, masa = 0.001 })
    bodies.wall(126, 500, 10, 200)
    g.Avanzar(60)
    near(100 + 100 ^ 2 / (2 * 0.5 * 980), sled.transform.x, 0.5)
  end)

  it("that sense go with an upright body, which stays exact", function()
    local hero = box(0, 770, 20, 30, { vx = 120 })
    local sword, coin = part(hero, { x = 20, anchura = 30, altura = 4 }, { sensor = true }),
      box(100, 760, 10, 20, { tipo = "estatico", sensor = true })
    local log = bodies.log_contacts()
    g.Avanzar(30)
    assert.same({ 60, 770 }, { math.floor(hero.transform.x + 0.5), hero.transform.y })
    assert.same({ 26, sword, coin }, { log[2].step, log[2][2], log[2][3] })
  end)

  it("that are solid stop an upright body", function()
    local hero = box(0, 770, 20, 30, { vx = 120 })
    part(hero, { x = 20, anchura = 30, altura = 4 })
    bodies.wall(100, 700, 10, 100)
    g.Avanzar(60)
    near(50, hero.transform.x, 0.01)
    near(770, hero.transform.y, 0.01)
  end)

  it("of a moving platform carry a rider", function()
    local lift = group(0, 400, { tipo = "cinematico", vx = 60, vy = -30 })
    part(lift, { x = 50, anchura = 100, altura = 10 })
    local hero = box(70, 370, 20, 30)
    g.Avanzar(60)
    near(130, hero.transform.x, 1e-4)
    near(340, hero.transform.y, 1e-4)
  end)

  it("are the only bodies that a child may have, and meet nothing without a parent", function()
    local parent = crate(100, 100, 10, 10)
    local child = part(parent, { radio = 5 })
    assert.has_error(function() child.rigido.tipo = "dinamico" end)
    assert.has_error(function() child.rigido = {} end)
    child.padre = nil
    g.Avanzar()
    assert.same({}, g.FigurasEnPunto(0, 0))
  end)
end)

describe("queries", function()
  it("see a turned shape as it is now", function()
    local plank = crate(100, 100, 100, 10, { tipo = "estatico" })
    assert.is_nil(g.Rayo(0, 70, 200, 70))
    plank.transform.rotacion = math.pi / 4
    local hit, x, y, nx, ny = g.Rayo(0, 90, 200, 90)
    assert.equal(plank, hit)
    for i, value in ipairs { 90 - 5 * math.sqrt(2), 90, -math.sqrt(0.5), math.sqrt(0.5) } do
      near(value, (select(i, x, y, nx, ny)))
    end
    assert.same({ 1, 0 }, { #g.FigurasEnPunto(130, 130), #g.FigurasEnPunto(130, 70) })
    assert.same({ 1, 0 }, { #g.FigurasEnArea(120, 120, 5, 5), #g.FigurasEnArea(120, 70, 10, 10) })
    assert.same({ 1, 0 }, { #g.FigurasEnCirculo(120, 80, 24), #g.FigurasEnCirculo(120, 80, 23) })
  end)

  it("see a part move with its parent", function()
    local arm = group(100, 100, { tipo = "cinematico", gira = true })
    local hand = part(arm, { x = 50, radio = 5 })
    assert.same({ hand }, g.FigurasEnPunto(150, 100))
    arm.transform.rotacion = math.pi / 2
    assert.same({ hand }, g.FigurasEnPunto(100, 150))
  end)

  it("find the nearest collider", function()
    assert.is_nil(g.MasCercana(0, 0))
    math.randomseed(2)
    local balls = {}
    for i = 1, 200 do
      balls[i] = ball(math.random(-2000, 2000), math.random(-2000, 2000), math.random(1, 60), { capa = 1 + i % 2 })
    end
    for _ = 1, 100 do
      local x, y, radius, best, least = math.random(-3000, 3000), math.random(-3000, 3000), math.random(0, 900), nil,
        math.huge
      for i = 1, 200, 2 do
        local t = balls[i].transform
        local distance = math.max(0, math.sqrt((t.x - x) ^ 2 + (t.y - y) ^ 2) - t.radio)
        if distance < least then best, least = balls[i], distance end
      end
      local found, distance = g.MasCercana(x, y, nil, 2)
      check(found == best and math.abs(distance - least) < 1e-9, "not the nearest")
      check(g.MasCercana(x, y, radius, 2) == (least <= radius and best or nil), "the radius was ignored")
    end
  end)
end)

describe("a body with redondo", function()
  for _, gira in ipairs { false, true } do
    it(("moves as the circle that fits in it, %s gira"):format(gira and "with" or "without"), function()
      polygon(0, 500, { 0, 0, 600, 300, 0, 300 }, { tipo = "estatico" })
      local circle = ball(100, 480, 15, { gira = gira, friccion = 0.05, capa = 2, mascara = 1 })
      local square = box(80, 460, 40, 40,
        { redondo = true, margen = 5, gira = gira, friccion = 0.05, capa = 2, mascara = 1 })
      g.Avanzar(60)
      assert.is_true(circle.transform.x > 150)
      near(circle.transform.x, square.transform.x + 20, 1e-3)
      near(circle.transform.y, square.transform.y + 20, 1e-3)
      near(circle.transform.rotacion, square.transform.rotacion, 1e-4)
    end)
  end

  it("is the circle at the bottom of a tall figure, and a box again once that is unset", function()
    local tall = box(100, 100, 20, 60, { redondo = true, tipo = "estatico" })
    assert.same({ 100, 140, 120, 160 }, { bodies.bounds(tall) })
    assert.same({ 1, 0 }, { #g.FigurasEnPunto(110, 150), #g.FigurasEnPunto(101, 141) })
    tall.rigido.redondo = false
    assert.same({ 100, 100, 120, 160 }, { bodies.bounds(tall) })
  end)
end)
