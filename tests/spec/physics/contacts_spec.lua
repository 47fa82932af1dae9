local bodies = require "tests.support.bodies"
local box, ball, wall, signs = bodies.box, bodies.ball, bodies.wall, bodies.signs

describe("contact listeners", function()
  local log
  before_each(function() log = bodies.log_contacts() end)

  for kind, rigido in pairs { arcade = function() return g.Rigido {} end,
    classic = function() return g.Rigido() end } do
    it(("hear once of a %s body's landing, and once of its leaving"):format(kind), function()
      local platform, crate = wall(0, 500, 100, 10), box(0, 400, 10, 10, rigido())
      g.Avanzar(100)
      assert.same({ "+", crate, platform, 0, -1 }, { table.unpack(log[1], 1, 5) })
      g.QuitarFigura(platform)
      g.Avanzar(100)
      assert.equal("+-+", signs(log))
      assert.equal(platform, log[2][3])
      assert.is_nil(log[3][3])
    end)

    it(("hear of a sensor that a %s body falls through"):format(kind), function()
      g.suelo = false
      box(0, 300, 100, 50, { tipo = "estatico", sensor = true })
      box(0, 500, 100, 0.5, { tipo = "estatico", sensor = true })
      box(0, 0, 1, 1, rigido())
      g.Avanzar(100)
      assert.equal("+-+-", signs(log))
    end)
  end

  it("hear once of a ball that rolls over another", function()
    g.suelo = false
    ball(400, 800, 300, { tipo = "estatico" })
    ball(405, 490, 10)
    g.Avanzar(400)
    assert.equal("+-", signs(log))
  end)

  it("hear of every bounce, after it", function()
    g.gravedad = 0
    bodies.room(100, 10)
    local bouncer, turns = ball(50, 50, 5, { vx = 300, rebote = 1 }), 0
    function g.collisionListener(a, _, nx)
      assert.equal(bouncer, a)
      assert.equal(300 * nx, a.rigido.vx)
      turns = turns + 1
    end
    g.Avanzar(180)
    assert.equal(10, turns)
  end)

  it("do not hear of a contact again when others come, go or change order", function()
    local crate = box(0, 790, 10, 10)
    box(0, 780, 10, 10)
    bodies.each_step(30, function(step)
      local other = wall(100, 100, 10, 10)
      g.figuras[1], g.figuras[#g.figuras] = g.figuras[#g.figuras], g.figuras[1]
      if step % 2 == 0 then g.QuitarFigura(other) end
      crate.transform.relleno = "red"
    end)
    assert.equal("++", signs(log))
  end)

  it("hear nothing of what began before they listened", function()
    g.collisionListener, g.collisionEndListener = nil, nil
    local crate = box(0, 700, 10, 10)
    g.Avanzar(60)
    log = bodies.log_contacts()
    g.Avanzar(5)
    crate.rigido.vy = -100
    g.Avanzar()
    assert.equal("-", signs(log))
  end)

  it("hear of a sensor that moves over a static or kinematic body, but not of one beside it", function()
    wall(100, 0, 10, 10)
    wall(0, 10, 800, 10)
    box(200, 0, 10, 10, { tipo = "cinematico" })
    box(0, 0, 10, 10, { tipo = "cinematico", sensor = true, vx = 300 })
    g.Avanzar(60)
    assert.equal("+-+-", signs(log))
  end)

  it("hear of a static sensor and a static body only once a script moves one", function()
    local coin, hero = box(100, 0, 10, 10, { tipo = "estatico", sensor = true }), box(0, 0, 10, 10, g.Rigido(0))
    wall(50, 5, 100, 10)
    function g.updateListener()
      hero.transform.x = hero.transform.x + 3
      wall(0, 500, 1, 1)
    end
    g.Avanzar(60)
    assert.equal("+-", signs(log))
    assert.is_true(log[1][2] == hero and log[1][3] == coin)
  end)

  it("hear of moving terrain by its shape, not its bounds", function()
    local ramp = bodies.terrain { 0, 100, 100, 0, 100, 100 }
    ramp.rigido.tipo, ramp.rigido.vx = "cinematico", -60
    box(0, 0, 10, 10, { tipo = "estatico", sensor = true })
    g.Avanzar(90)
    assert.same({ 1, 81 }, { #log, log[1].step })
  end)

  it("hear of the nearest first, and no more of a figure that they removed", function()
    g.gravedad = 0
    local targets = { wall(300, 0, 10, 10), wall(100, 0, 10, 10), wall(200, 0, 10, 10) }
    local bullet, hits = ball(0, 5, 1, { sensor = true, vx = 1e5 }), {}
    function g.collisionListener(_, target)
      hits[#hits + 1] = target
      g.QuitarFigura(bullet)
    end
    g.Avanzar(3)
    assert.equal(1, #hits)
    assert.equal(targets[2], hits[1])
    assert.equal("-", signs(log))
  end)

  it("on figures hear their own side of it", function()
    local platform, crate, heard = wall(0, 500, 100, 10), box(0, 490, 10, 10), {}
    local function note(figure, other, _, ny) heard[#heard + 1] = { figure == crate, other == crate, ny } end
    crate.collisionListener, platform.collisionListener, platform.collisionEndListener = note, note, note
    g.Avanzar(5)
    crate.transform.y = 0
    g.Avanzar()
    assert.same({ { true, false, -1 }, { false, true, 1 }, { false, true, 1 } }, heard)
  end)

  it("may add, move and remove anything, and stop the animation", function()
    for i = 1, 50 do box(i * 12, 780, 10, 10) end
    local calls = 0
    function g.collisionListener(a)
      calls = calls + 1
      a.rigido = nil
      g.QuitarFigura(g.figuras[#g.figuras])
      ball(0, 0, 5).transform.x = calls
      g.FigurasEnArea(0, 0, 800, 800)
      collectgarbage()
      if calls == 20 then g.DetenerAnimacion() end
    end
    g.Animar()
    g.Avanzar(9)
    assert.same({ 20, 50 }, { calls, #g.figuras })
  end)

  it("agree with g.Contactos", function()
    local lower, upper = box(0, 790, 10, 10), box(0, 780, 10, 10)
    g.Avanzar(10)
    assert.same({ { a = lower, b = upper, nx = 0, ny = 1 }, { a = lower, nx = 0, ny = -1 } }, g.Contactos())
  end)
end)

describe("g.Rayo", function()
  it("gives the first figure, the point and the normal", function()
    wall(300, 0, 10, 100)
    local near, round = wall(200.1, 0, 10, 100), ball(100, 300, 50)
    assert.same({ near, 200.1, 50, -1, 0 }, { g.Rayo(0, 50, 1000, 50) })
    local figure, x, y, nx, ny = g.Rayo(130, 0, 130, 1000)
    assert.equal(round, figure)
    for i, value in ipairs { x, y, nx, ny } do bodies.near(({ 130, 260, 0.6, -0.8 })[i], value) end
    assert.is_nil(g.Rayo(0, 50, 200, 50))
    assert.is_nil(g.Rayo(5, 5, 5, 5))
  end)

  it("passes sensors, other layers, one-way platforms from below, and the body that it starts in", function()
    box(0, 490, 20, 20)
    box(0, 400, 20, 20, { sensor = true })
    box(0, 300, 20, 20, { unaVia = true })
    local other_layer, last = box(0, 200, 20, 20, { capa = 2, mascara = 0 }), wall(0, 100, 20, 20)
    assert.equal(other_layer, (g.Rayo(10, 500, 10, 0)))
    assert.equal(last, (g.Rayo(10, 500, 10, 0, 1)))
  end)

  it("passes the terrain that it starts in, until it has come out", function()
    local valley = bodies.terrain { 0, 0, 50, 0, 100, 0, 120, 50, 140, 0, 200, 0, 200, 100, 0, 100 }
    assert.is_nil(g.Rayo(10, 80, 190, 80))
    local figure, x = g.Rayo(10, 25, 190, 25)
    assert.equal(valley, figure)
    bodies.near(130, x)
  end)

  it("hits a slope, and does not slip through a seam", function()
    local hill, left = bodies.terrain { 0, 100, 100, 0, 100, 100 }, wall(200, 50, 10, 10)
    wall(210, 50, 10, 10)
    local figure, _, y, nx = g.Rayo(25, 0, 25, 200)
    assert.equal(hill, figure)
    bodies.near(75, y)
    bodies.near(-math.sqrt(0.5), nx)
    assert.equal(left, (g.Rayo(210, 0, 210, 200)))
  end)
end)

describe("region queries", function()
  it("find true shapes in scene order, and not mere neighbours", function()
    local square, round = box(0, 0, 100, 100, { sensor = true }), ball(100, 100, 50, { capa = 2 })
    assert.same({ square, round }, g.FigurasEnPunto(90, 90))
    assert.same({ square }, g.FigurasEnPunto(55, 55))
    assert.same({ round }, g.FigurasEnPunto(90, 90, 2))
    assert.same({}, g.FigurasEnArea(100, 0, 40, 40))
    assert.same({ round }, g.FigurasEnCirculo(160, 160, 36))
    assert.same({}, g.FigurasEnCirculo(160, 160, 34))
  end)

  it("refill a list that they are given, and leave nothing of what it held", function()
    local square, round = box(0, 0, 100, 100, { sensor = true }), ball(100, 100, 50, { capa = 2 })
    local list = { 1, 2, 3, 4, name = "near" }
    assert.equal(list, g.FigurasEnPunto(90, 90, nil, list))
    assert.same({ square, round, name = "near" }, list)
    assert.same({ round, name = "near" }, g.FigurasEnCirculo(90, 90, 1, 2, list))
    assert.equal(0, #g.FigurasEnArea(500, 500, 1, 1, nil, list))
    assert.same({ square, round }, g.FigurasEnArea(80, 80, 9, 9, nil, {}))
    assert.error_matches(function() g.FigurasEnPunto(0, 0, nil, 5) end, "lista must be a table")
  end)

  it("agree with a plain search through random edits", function()
    math.randomseed(7)
    local random = math.random
    local function spawn() return box(random(500), random(500), random(40), random(40), { capa = random(3) }) end
    for _ = 1, 200 do spawn() end
    local edits = {
      spawn,
      g.QuitarFigura,
      function(f) f.transform.x = random(500) end,
      function(f) f.transform.altura = random(90) end,
      function(f) f.rigido.capa = random(3) end,
      function(f) f.transform = g.Transform { x = random(500), y = random(500), anchura = 9, altura = 9 } end,
      function(f) g.QuitarFigura(f) g.AgregarFigura(f) end,
      function() if random(20) == 1 then g.Avanzar() end end,
    }
    for _ = 1, 1500 do
      for _ = 1, random(3) do edits[random(#edits)](g.figuras[random(#g.figuras)]) end
      local x, y, mask, count = random(500) + 0.123, random(500) + 0.123, random(3), 0
      local found = g.FigurasEnArea(x, y, 80, 80, mask)
      for _, f in ipairs(g.figuras) do
        local t = f.transform
        if f.rigido.capa & mask ~= 0 and t.x < x + 80 and t.x + t.anchura > x and t.y < y + 80
          and t.y + t.altura > y then
          count = count + 1
          bodies.check(found[count] == f, "a figure is missing")
        end
      end
      bodies.check(#found == count, "too many were found")
    end
  end)
end)
