-- Bodies with `gira`, against results from the textbook and in the standard scenes.
local bodies = require "tests.support.bodies"
local box, ball, crate, wall = bodies.box, bodies.ball, bodies.crate, bodies.wall
local centre, near, check = bodies.centre, bodies.near, bodies.check

local G = 980

-- A ramp that falls to the right through the origin. Returns a function from a distance along it, and a height
-- over it, to a point.
local function ramp(angle, friction)
  g.suelo = false
  local cos, sin = math.cos(angle), math.sin(angle)
  local function at(along, height) return along * cos + height * sin, along * sin - height * cos end
  local x, y = at(0, -50)
  crate(x, y, 20000, 100, { tipo = "estatico", friccion = friction }).transform.rotacion = angle
  return at
end

local function block_on_ramp(angle, friction)
  local x, y = ramp(angle, 0)(0, 10)
  local block = crate(x, y, 40, 20, { friccion = friction })
  block.transform.rotacion = angle
  return block
end

describe("a free tumbling body", function()
  it("flies along a parabola and keeps its spin", function()
    g.suelo = false
    local plank = crate(0, 0, 80, 10, { vx = 30, vy = -200, giro = 2 })
    g.Avanzar(60)
    local x, y = centre(plank)
    near(30, x)
    near(-200 + G / 2, y)
    near(2, plank.transform.rotacion)
    near(2, plank.rigido.giro)
  end)

  it("turns about its centre of mass, wherever its pivot is", function()
    g.gravedad = 0
    local wedge = bodies.polygon(100, 100, { 0, 0, 90, 0, 0, 60 }, { gira = true, giro = 3 })
    wedge.transform.pivoteX = 0
    bodies.each_step(40, function()
      local x, y = wedge:AMundo(30, 20)
      near(130, x)
      near(120, y)
    end)
  end)

  it("turns although a figure that shares its transform does not", function()
    local blade = crate(100, 100, 40, 10, { tipo = "cinematico", giro = 2 })
    g.AgregarFigura(g.Figura { tipo = "cuadrado", transform = blade.transform,
      rigido = { tipo = "cinematico", gira = true, sensor = true } })
    g.Avanzar(60)
    near(2, blade.transform.rotacion, 1e-6)
  end)

  it("is slowed by freno and frenoGiro", function()
    g.gravedad = 0
    local plank = crate(0, 0, 80, 10, { vx = 100, giro = 10, freno = 1, frenoGiro = 2 })
    local puck = ball(0, 300, 5, { vy = -100, freno = 1 })
    g.Avanzar(60)
    near(100 / math.exp(1), plank.rigido.vx)
    near(10 / math.exp(2), plank.rigido.giro)
    near(-100 / math.exp(1), puck.rigido.vy)
  end)

  it("takes an impulse at its centre or at a point", function()
    local plank = crate(0, 0, 60, 20, { masa = 2 })
    plank.rigido:Impulso(100, 0)
    assert.same({ 50, 0, 0 }, { plank.rigido.vx, plank.rigido.vy, plank.rigido.giro })
    plank.rigido:Impulso(0, 100, 30, 0)
    near(50, plank.rigido.vy)
    near(3000 / (2 * (60 ^ 2 + 20 ^ 2) / 12), plank.rigido.giro)
    local upright, fixed = box(0, 0, 10, 10), wall(50, 0, 10, 10)
    upright.rigido:Impulso(0, 7, 100, 0)
    fixed.rigido:Impulso(5, 5)
    assert.same({ 7, 0, 0 }, { upright.rigido.vy, upright.rigido.giro, fixed.rigido.vx })
  end)
end)

describe("on a ramp", function()
  for _, case in ipairs { { 0.5, 0 }, { 0.5, 0.3 }, { 0.9, 0.8 } } do
    local angle, friction = case[1], case[2]
    it(("a block at %g with friction %g slides by Coulomb's law"):format(angle, friction), function()
      local block = block_on_ramp(angle, friction)
      g.Avanzar(120)
      near(1, bodies.speed(block) / (2 * G * (math.sin(angle) - friction * math.cos(angle))), 0.005)
      near(angle, block.transform.rotacion, 1e-3)
    end)
  end

  it("a block that friction holds does not creep", function()
    local block = block_on_ramp(0.5, 0.56)
    local x = block.transform.x
    g.Avanzar(600)
    near(x, block.transform.x, 0.05)
  end)

  it("a disc rolls at two thirds of the acceleration of one that slides", function()
    local x, y = ramp(0.4, 1)(0, 20)
    local disc = ball(x, y, 20, { gira = true })
    g.Avanzar(120)
    near(1, bodies.speed(disc) / (2 * G * math.sin(0.4) * 2 / 3), 0.005)
    near(1, disc.rigido.giro * 20 / bodies.speed(disc), 0.005)
  end)
end)

describe("a hit", function()
  local function totals(figures)
    local px, py, angular, energy = 0, 0, 0, 0
    for _, figure in ipairs(figures) do
      local t, r = figure.transform, figure.rigido
      local inertia = r.masa * (t.radio > 0 and t.radio ^ 2 / 2 or (t.anchura ^ 2 + t.altura ^ 2) / 12)
      local x, y = centre(figure)
      px, py = px + r.masa * r.vx, py + r.masa * r.vy
      angular = angular + r.masa * (x * r.vy - y * r.vx) + inertia * r.giro
      energy = energy + (r.masa * bodies.speed(figure) ^ 2 + inertia * r.giro ^ 2) / 2
    end
    return px, py, angular, energy
  end

  for seed = 1, 8 do
    it("keeps momentum, and adds no energy, in random scene " .. seed, function()
      math.randomseed(seed)
      g.gravedad, g.suelo = 0, false
      local figures = {}
      for i = 1, 8 do
        local x, y = 200 * math.cos(i * 0.785), 200 * math.sin(i * 0.785)
        local fields = { gira = true, vx = -x + math.random(-20, 20), vy = -y, giro = math.random(-3, 3),
          masa = math.random(1, 5), rebote = seed % 3 / 2, friccion = seed % 2 / 2 }
        figures[i] = i % 3 == 0 and ball(x, y, 20, fields) or crate(x, y, math.random(20, 70), 30, fields)
      end
      local px, py, angular, energy = totals(figures)
      local log = bodies.log_contacts()
      g.Avanzar(150)
      local qx, qy, angular_after, energy_after = totals(figures)
      assert.is_true(#log >= 8)
      near(px, qx, 0.05)
      near(py, qy, 0.05)
      near(angular, angular_after, 0.02 * 8 * 3 * 200 * 50)
      near(0.5, energy_after / energy, 0.52)
    end)
  end

  it("between elastic balls keeps their energy, at the angle where they meet", function()
    g.gravedad = 0
    local cue, target = ball(0, 10, 10, { gira = true, vx = 900, rebote = 1 }), ball(203, 0, 10, { gira = true })
    g.Avanzar(30)
    near(900 * math.cos(math.pi / 6), bodies.speed(target), 6)
    near(900 ^ 2, bodies.speed(cue) ^ 2 + bodies.speed(target) ^ 2, 900)
  end)

  it("lets a fast body pass close by another", function()
    g.gravedad = 0
    local shot = ball(0, 0, 5, { gira = true, vx = 3000 })
    crate(120, 15.5, 20, 20)
    crate(220, -15.5, 20, 20, { tipo = "estatico" })
    g.Avanzar(10)
    assert.same({ 3000, 0 }, { shot.rigido.vx, shot.rigido.vy })
  end)

  it("gives a ball back the height that its rebote promises", function()
    for _, bounce in ipairs { 0.5, 1 } do
      local bouncer, top, has_bounced = ball(100, 490, 10, { gira = true, rebote = bounce }), 800, false
      bodies.each_step(100, function()
        has_bounced = has_bounced or bouncer.rigido.vy < 0
        if has_bounced then top = math.min(top, bouncer.transform.y) end
      end)
      near(300 * bounce ^ 2, 790 - top, 1)
      g.QuitarFigura(bouncer)
    end
  end)

  it("tells its listeners its impulse, for either kind of body", function()
    g.gravedad = 0
    wall(100, -100, 10, 400)
    local log = bodies.log_contacts()
    crate(0, 0, 20, 20, { vx = 300, masa = 2 })
    box(0, 100, 20, 20, { vx = 300, masa = 2, rebote = 0.5 })
    g.Avanzar(30)
    local impulses = {}
    for _, event in ipairs(log) do
      if event[1] == "+" then impulses[event[2].rigido.gira] = event[6] end
    end
    near(600, impulses[true], 1)
    near(900, impulses[false], 1e-3)
  end)

  it("that ends in rest is one contact, also through sleep", function()
    local log, lying = bodies.log_contacts(), crate(100, 700, 40, 40)
    g.Avanzar(200)
    assert.same({ "+", true, true, 1 },
      { bodies.signs(log), lying.rigido.dormido, lying.rigido.colision, #g.Contactos() })
    near(800, select(4, bodies.bounds(lying)), 0.01)
    lying.rigido:Impulso(0, -300)
    g.Avanzar(3)
    assert.equal("+-", bodies.signs(log))
  end)
end)

describe("the standard scenes", function()
  it("a pyramid of 40 rows stands for a minute", function()
    g.suelo = false
    wall(-5000, 0, 10000, 100)
    local top
    for row = 0, 39 do
      for i = 0, 39 - row do top = crate((i - (39 - row) / 2) * 52, -25 - row * 50, 50, 50) end
    end
    g.Avanzar(3600)
    local x, y = centre(top)
    near(0, x, 1)
    near(-1975, y, 15)
    assert.is_true(top.rigido.dormido)
  end)

  it("a column of 15 boxes stands", function()
    local top
    for i = 1, 15 do top = crate(100 + i % 2, 815 - i * 30, 30, 30) end
    g.Avanzar(900)
    near(101, centre(top), 1)
    near(365, select(2, centre(top)), 1)
    assert.is_true(top.rigido.dormido)
  end)

  it("a heavy crate rests on a light one", function()
    crate(100, 780, 40, 40)
    local heavy = crate(100, 700, 60, 60, { masa = 200 })
    g.Avanzar(300)
    near(730, select(2, centre(heavy)), 0.5)
  end)

  it("dominoes that have fallen asleep fall in turn", function()
    local dominoes = {}
    for i = 1, 25 do dominoes[i] = crate(i * 35, 770, 8, 60, { friccion = 0.4 }) end
    g.Avanzar(60)
    assert.is_true(dominoes[25].rigido.dormido)
    dominoes[1].rigido:Impulso(60, 0, 35, 745)
    g.Avanzar(600)
    for _, domino in ipairs(dominoes) do check(domino.transform.rotacion > 1.2, "one stands") end
  end)

  it("a box topples once its centre is past the ledge", function()
    wall(0, 500, 100, 20)
    wall(300, 500, 100, 20)
    local stays, falls = crate(98, 480, 40, 40), crate(402, 480, 40, 40)
    g.Avanzar(200)
    near(480, select(2, centre(stays)), 0.05)
    near(780, select(2, centre(falls)), 0.05)
  end)

  it("a turning drum of parts keeps its boxes", function()
    g.suelo = false
    local drum = g.AgregarFigura(g.Figura { tipo = "grupo", transform = {},
      rigido = { tipo = "cinematico", gira = true, giro = 1 } })
    for _, side in ipairs { { -105, -105, 5, 210 }, { 100, -105, 5, 210 }, { -105, -105, 210, 5 },
      { -105, 100, 210, 5 } } do
      g.AgregarFigura(g.Figura { tipo = "cuadrado", padre = drum, rigido = { tipo = "parte" },
        transform = { x = side[1], y = side[2], anchura = side[3], altura = side[4] } })
    end
    local load = {}
    for i = 0, 39 do load[i + 1] = crate(i % 8 * 20 - 70, i // 8 * 20 - 50, 14, 14) end
    load[41] = ball(0, 70, 8)
    bodies.each_step(400, function()
      local cos, sin = math.cos(drum.transform.rotacion), math.sin(drum.transform.rotacion)
      for _, figure in ipairs(load) do
        local x, y = centre(figure)
        check(math.max(math.abs(x * cos + y * sin), math.abs(y * cos - x * sin)) < 95, "in the drum's side")
      end
    end)
    near(400 / 60, drum.transform.rotacion)
  end)
end)

describe("a tumbling body", function()
  local floors = {
    blocks = function() for i = -2, 200 do wall(i * 16.3, 500, 16.3, 16.3) end end,
    tiles = function()
      local celdas = g.Celdas { anchura = 16, altura = 16, solidas = { 1 } }
      for i = -2, 200 do celdas:Escribir(i, 0, 1) celdas:Escribir(i, 1, 1) end
      g.AgregarFigura(g.Figura { tipo = "mapa", transform = { y = 500, celdas = celdas },
        rigido = { tipo = "estatico" } })
    end,
    outline = function()
      local points = { 3300, 600, -50, 600 }
      for x = -50, 3300, 50 do table.move({ x, 500 }, 1, 2, #points + 1, points) end
      bodies.terrain(points)
    end,
  }
  for name, build in pairs(floors) do
    for _, speed in ipairs { 20, 300, 1500 } do
      it(("at %g slides and rolls over %s without catching"):format(speed, name), function()
        build()
        local sled = crate(40, 489.7, 30, 20, { vx = speed, vy = 50, friccion = 0, capa = 2, mascara = 1 })
        local wheel = ball(40, 490, 10,
          { gira = true, vx = speed, giro = speed / 10, friccion = 1, capa = 2, mascara = 1 })
        bodies.each_step(100, function()
          near(speed, sled.rigido.vx, 0.05)
          near(speed, wheel.rigido.vx, 0.05)
          near(490, select(2, centre(sled)), 0.1)
          near(490, wheel.transform.y, 0.1)
        end)
      end)
    end
  end

  it("rolls through a valley of slopes, and keeps most of its energy", function()
    local points = { 600, 790, 0, 790 }
    for x = 0, 600, 10 do table.move({ x, 700 - (x - 300) ^ 2 / 400 }, 1, 2, #points + 1, points) end
    bodies.terrain(points)
    local wheel, farthest = ball(100, 585, 10, { gira = true, friccion = 1 }), 0
    bodies.each_step(150, function() farthest = math.max(farthest, wheel.transform.x) end)
    near(490, farthest, 12)
  end)

  it("slides down a wall of blocks that it is pressed to", function()
    g.suelo = false
    for i = -10, 200 do wall(100, i * 7.3, 7.3, 7.3) end
    local slider = crate(90, 0, 20, 20, { friccion = 0 })
    function g.updateListener() slider.rigido.vx = 200 end
    bodies.each_step(80, function(step) near(G * step / 60, slider.rigido.vy, 0.5) end)
  end)

  it("passes a one-way platform from below, lands on it, and can be dropped through", function()
    box(0, 600, 200, 5, { tipo = "estatico", unaVia = true })
    local jumper = crate(100, 700, 20, 20, { vy = -600 })
    g.Avanzar(150)
    near(590, select(2, centre(jumper)), 0.05)
    jumper.transform.y = jumper.transform.y + 1
    g.Avanzar(90)
    near(790, select(2, centre(jumper)), 0.05)
  end)

  for _, case in ipairs { { 900, 3 }, { 2e4, 3 }, { 1e6, 3 }, { 1e6, 6 }, { 1e6, 15 }, { 1e9, 3 } } do
    local speed, seed = table.unpack(case)
    it(("at %g never leaves a thin room, whatever its spin, in game %d"):format(speed, seed), function()
      math.randomseed(seed)
      bodies.room(300, 0.5)
      local shots = {}
      for i = 1, 9 do
        local fields = { gira = true, rebote = i % 3 / 2, friccion = i % 2, masa = 10 ^ (i % 4) }
        local x, y = i % 3 * 90 + 60, (i - 1) // 3 * 90 + 60
        shots[i] = i < 4 and ball(x, y, i * 2, fields) or crate(x, y, 2 + i % 2 * 60, 2 + i % 3 * 5, fields)
      end
      bodies.each_step(120, function(step)
        local struck = shots[step % 9 + 1].rigido
        struck.vx, struck.vy = speed * (math.random() - 0.5), speed * (math.random() - 0.5)
        struck.giro = math.min(speed / 10, 1e4) * (math.random() - 0.5)
        for _, shot in ipairs(shots) do
          local left, top, right, bottom = bodies.bounds(shot)
          check(math.min(left, top) > -3 and math.max(right, bottom) < 303, "through the wall")
        end
      end)
    end)
  end

  it("does not spin past a peg", function()
    g.gravedad = 0
    ball(180, 140, 1, { tipo = "estatico" })
    local plank = crate(100, 100, 200, 2, { giro = 300 })
    g.Avanzar()
    assert.is_true(plank.transform.rotacion < 2 and plank.rigido.vy < -100)
  end)

  for _, ground in ipairs { "tiles", "blocks" } do
    it(("comes out by the nearest way when it is put deep among %s"):format(ground), function()
      g.suelo = false
      local celdas = g.Celdas { anchura = 16, altura = 16, solidas = { 1 } }
      for i = 0, 119 do
        if ground == "tiles" then celdas:Escribir(i % 20, i // 20, 1) else wall(i % 20 * 16, i // 20 * 16, 16, 16) end
      end
      g.AgregarFigura(g.Figura { tipo = "mapa", transform = { celdas = celdas }, rigido = { tipo = "estatico" } })
      local buried = { crate(72, 29, 12, 12), ball(150, 32, 5, { gira = true }),
        bodies.polygon(220, 30, { 0, 0, 4, 0, 4, 8, 16, 8, 16, 12, 0, 12 }, { gira = true, friccion = 0.6 }) }
      g.Avanzar(120)
      for _, each in ipairs(buried) do near(0, select(4, bodies.bounds(each)), 0.1) end
    end)
  end

  it("stays on its side of a thin floor and wall that it has grown across", function()
    g.suelo = false
    wall(0, 500, 800, 2)
    wall(320, 300, 2, 200)
    local tall, wide = crate(100, 490, 20, 20), crate(300, 490, 20, 20, { vx = 40, friccion = 0 })
    g.Avanzar(20)
    tall.transform.altura, wide.transform.anchura = 60, 60
    g.Avanzar(60)
    near(440, tall.transform.y, 0.1)
    near(480, wide.transform.y, 0.1)
    assert.is_true(wide.transform.x < 260.1)
  end)

  it("is not crushed through a wall", function()
    g.gravedad = 0
    wall(200, -500, 1, 1000)
    local victim = crate(150, 0, 20, 20)
    box(0, -200, 100, 400, { tipo = "cinematico", vx = 120 })
    bodies.each_step(120, function() check(select(3, bodies.bounds(victim)) < 202.5, "in the wall") end)
  end)

  it("is sensed, by its shape and at any speed", function()
    g.gravedad = 0
    local log = bodies.log_contacts()
    box(100, -50, 1, 100, { tipo = "estatico", sensor = true })
    crate(0, 0, 10, 10, { vx = 1e5, giro = 5 })
    box(322, 222, 10, 10, { tipo = "estatico", sensor = true })
    local diamond = crate(300, 200, 50, 50)
    diamond.transform.rotacion = math.pi / 4
    g.Avanzar(5)
    assert.equal("+-", bodies.signs(log))
    diamond.transform.rotacion = 0
    g.Avanzar(5)
    assert.equal("+-+", bodies.signs(log))
  end)
end)
