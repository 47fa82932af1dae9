local bodies = require "tests.support.bodies"
local box, ball, crate, wall = bodies.box, bodies.ball, bodies.crate, bodies.wall
local centre, near, check = bodies.centre, bodies.near, bodies.check

local G = 980

-- The mean time between the moments at which `value` rises through 0.
local function period(steps, value)
  local times, last = {}, value()
  bodies.each_step(steps, function(step)
    local now = value()
    if last < 0 and now >= 0 then times[#times + 1] = (step - now / (now - last)) / 60 end
    last = now
  end)
  return (times[#times] - times[1]) / (#times - 1)
end

local function distance(figure, x, y)
  local fx, fy = centre(figure)
  return math.sqrt((fx - x) ^ 2 + (fy - y) ^ 2)
end

describe("a joint", function()
  before_each(function() g.suelo = false end)

  it("bisagra swings a rod with the period of a physical pendulum", function()
    local rod = crate(0, 100, 10, 200)
    g.Union { tipo = "bisagra", a = rod, x = 0, y = 0 }
    rod.rigido:Impulso(15, 0, 0, 133)
    local expected = 2 * math.pi * math.sqrt(((200 ^ 2 + 10 ^ 2) / 12 + 100 ^ 2) / (G * 100))
    near(1, period(600, function() return rod.transform.rotacion end) / expected, 0.002)
  end)

  it("distancia swings a ball with the period of a simple pendulum, and keeps most of its swing", function()
    local bob, reach = ball(300 * math.sin(0.2), 300 * math.cos(0.2), 5), 0
    local rod = g.Union { tipo = "distancia", a = bob, x = bob.transform.x, y = bob.transform.y, x2 = 0, y2 = 0 }
    near(300, rod.longitud)
    near(1, period(1200, function() return bob.transform.x end) / (2 * math.pi * math.sqrt(300 / G) * 1.0025), 0.002)
    bodies.each_step(220, function() reach = math.max(reach, bob.transform.x) end)
    near(1, reach / (300 * math.sin(0.2)), 0.01)
    near(300, rod.recorrido, 0.01)
    near(G, rod.tension, 0.05 * G)
  end)

  it("bisagra keeps to its limits, and its motor to its speed and force", function()
    local door = crate(50, 0, 100, 10)
    local hinge = g.Union { tipo = "bisagra", a = door, x = 0, y = 0, minimo = -0.5, maximo = 0.3 }
    g.Avanzar(120)
    near(0.3, hinge.recorrido, 0.005)
    hinge.motor, hinge.fuerza = -1, 0.9 * G * 50 * math.cos(0.3)
    g.Avanzar(60)
    near(0.3, door.transform.rotacion, 0.005)
    hinge.fuerza = nil
    g.Avanzar(30)
    near(-1, door.rigido.giro, 0.01)
    bodies.each_step(120, function() check(door.transform.rotacion > -0.51, "past the limit") end)
    near(-0.5, door.transform.rotacion, 0.01)
    near(50, distance(door, 0, 0), 0.1)
    hinge.minimo = nil
    g.Avanzar(600)
    near(-10.5, hinge.recorrido, 0.05)
  end)

  it("drives a against b, and keeps their angular momentum", function()
    g.gravedad = 0
    local rotor, stator = ball(0, 0, 10, { gira = true }), ball(0, 0, 10, { gira = true, masa = 3 })
    g.Union { tipo = "bisagra", a = rotor, b = stator, x = 0, y = 0, motor = 4 }
    g.Avanzar(10)
    near(3, rotor.rigido.giro, 1e-3)
    near(-1, stator.rigido.giro, 1e-3)
  end)

  it("riel slides along its axis only, between its limits", function()
    local slider, piston = crate(0, 0, 20, 20, { giro = 5 }), box(-10, 290, 20, 20)
    local rail = g.Union { tipo = "riel", a = slider, x = 0, y = 0, x2 = 4, y2 = 3, maximo = 500 }
    local ram = g.Union { tipo = "riel", a = piston, x = 0, y = 300, motor = 50, minimo = 0, maximo = 80 }
    g.Avanzar(60)
    near(0.6 * G / 2, rail.recorrido, 1.5)
    near(50, ram.recorrido, 0.1)
    g.Avanzar(120)
    near(0, distance(slider, 400, 300), 0.1)
    near(0, distance(piston, 80, 300), 0.5)
    near(0, slider.transform.rotacion, 1e-3)
  end)

  it("soldadura makes two bodies one", function()
    g.gravedad = 0
    local left, right = crate(-20, 0, 40, 10), crate(20, 0, 40, 10)
    g.Union { tipo = "soldadura", a = left, b = right, x = 0, y = 0 }
    right.rigido:Impulso(0, 100, 40, 0)
    g.Avanzar(60)
    near(100 * 40 / (2 * (80 ^ 2 + 10 ^ 2) / 12), left.rigido.giro, 0.05)
    near(left.transform.rotacion, right.transform.rotacion, 1e-3)
    near(40, distance(left, centre(right)), 0.05)
  end)

  it("cuerda is slack until it is taut, and can be wound in", function()
    local weight = ball(0, 50, 5)
    local rope = g.Union { tipo = "cuerda", a = weight, x = 0, y = 50, x2 = 0, y2 = 0, longitud = 200 }
    g.Avanzar(20)
    near(G / 3, weight.rigido.vy, 0.01)
    bodies.each_step(100, function() check(weight.transform.y < 200.1, "too long") end)
    near(200, weight.transform.y, 0.1)
    rope.longitud, rope.x2 = 100, 0
    g.Avanzar(200)
    near(100, weight.transform.y, 0.1)
  end)

  it("muelle swings at its frequency, about the stretch that its load gives", function()
    local weight = ball(0, 100, 5)
    g.Union { tipo = "muelle", a = weight, x = 0, y = 100, x2 = 0, y2 = 0, frecuencia = 1, amortiguacion = 0 }
    near(1, period(300, function() return weight.transform.y - 100 - G / (2 * math.pi) ^ 2 end), 0.005)
  end)

  it("arrastre draws a body to its point, within its force", function()
    local held = crate(0, 0, 20, 20)
    local hand = g.Union { tipo = "arrastre", a = held, x = 0, y = 0 }
    hand.x, hand.y = 200, -100
    g.Avanzar(120)
    near(0, distance(held, 200, -100), 2)
    assert.same({ 200, -100 }, { hand.x, hand.y })
    hand.fuerza = G / 2
    g.Avanzar(60)
    near(G / 2, held.rigido.vy, 5)
  end)

  it("follows a kinematic body", function()
    local crane, load = box(0, 0, 10, 10, { tipo = "cinematico", vy = -50 }), crate(5, 105, 20, 20)
    g.Union { tipo = "distancia", a = crane, b = load, x = 5, y = 5, x2 = 5, y2 = 105 }
    g.Avanzar(120)
    near(5, select(2, centre(load)), 0.05)
  end)

  it("keeps its two bodies from meeting, until it ends", function()
    g.gravedad = 0
    local a, b = crate(0, 0, 40, 40), crate(10, 0, 40, 40)
    local hinge = g.Union { tipo = "bisagra", a = a, b = b, x = 5, y = 0 }
    g.Avanzar(60)
    near(10, distance(a, centre(b)), 1e-3)
    hinge:Quitar()
    hinge:Quitar()
    g.Avanzar(60)
    assert.is_true(not hinge.activa and distance(a, centre(b)) > 39.9)
  end)

  for _, x in ipairs { 400, 450 } do
    it(("lets an upright body swing through the wall that it hangs from, which ends at %d"):format(x + 30), function()
      local support, bob = wall(300, 100, x - 270, 200), ball(450, 120, 8)
      g.Union { tipo = "distancia", a = bob, b = support, x = 450, y = 120, x2 = 400, y2 = 120 }
      g.Avanzar(40)
      assert.is_true(bob.transform.x < 370)
      near(50, math.sqrt((bob.transform.x - 400) ^ 2 + (bob.transform.y - 120) ^ 2), 0.2)
    end)
  end

  it("keeps a sensor from reporting the body that it is joined to", function()
    g.gravedad = 0
    local hinge = g.Union { tipo = "bisagra", a = ball(100, 100, 40, { sensor = true }), b = crate(100, 100, 40, 40),
      x = 100, y = 100 }
    local log = bodies.log_contacts()
    g.Avanzar(5)
    assert.equal("", bodies.signs(log))
    hinge:Quitar()
    g.Avanzar(5)
    assert.equal("+", bodies.signs(log))
  end)

  it("breaks past its rotura, and says so", function()
    local light, heavy, broken = crate(0, 10, 20, 20), crate(100, 10, 20, 20, { masa = 3 }), {}
    local holds = g.Union { tipo = "bisagra", a = light, x = 0, y = 0, rotura = 2 * G }
    local gives = g.Union { tipo = "bisagra", a = heavy, x = 100, y = 0, rotura = 2 * G }
    function g.roturaListener(joint) broken[#broken + 1] = joint end
    g.Avanzar(60)
    assert.same({ true, false, 1 }, { holds.activa, gives.activa, #broken })
    assert.is_true(rawequal(gives, broken[1]) and heavy.transform.y > 400)
  end)

  it("feels a blow by its mean force over the step, wherever in the step it comes", function()
    g.gravedad = 0
    for start = 0, 9 do
      local y = start * 100
      local post, felt = crate(0, y, 20, 20), 0
      local weld = g.Union { tipo = "soldadura", a = post, x = 0, y = y }
      ball(-50 - start, y, 5, { gira = true, vx = 600, masa = 2 })
      bodies.each_step(8, function() felt = felt + weld.tension end)
      near(1, felt / (2 * 600 * 60), 0.2)
      weld.rotura = 5000
      function g.roturaListener(joint) felt = joint.tension end
      post.rigido:Impulso(9000, 0)
      g.Avanzar()
      assert.is_false(weld.activa)
      near(1, felt / (9000 * 60), 0.05)
    end
  end)

  for _, which in ipairs { "a", "b" } do
    it("ends for good with its figure " .. which, function()
      local hook, weight = wall(0, 0, 10, 10), crate(5, 50, 20, 20)
      local joint = g.Union { tipo = "bisagra", a = weight, b = hook, x = 5, y = 5 }
      g.Avanzar(100)
      local removed = joint[which]
      g.QuitarFigura(removed)
      assert.is_false(joint.activa)
      g.Avanzar()
      g.AgregarFigura(removed)
      g.Avanzar(30)
      assert.is_true(not joint.activa and weight.transform.y > 150)
    end)
  end

  it("waits for figures that are not in the scene yet, needs no variable, and is not copied", function()
    local weight = g.Figura { tipo = "circulo", transform = { y = 50, radio = 5 }, rigido = { mascara = 0 } }
    g.Union { tipo = "bisagra", a = weight, x = 0, y = 50 }
    g.Avanzar(2)
    collectgarbage()
    local copy = g.AgregarFigura(g.Copy(g.AgregarFigura(weight)))
    g.Avanzar(60)
    near(50, weight.transform.y, 0.01)
    near(50 + G / 2, copy.transform.y)
  end)

  it("comes back with DetenerAnimacion, and one made in play goes", function()
    local first, second = crate(0, 10, 20, 20), crate(100, 10, 20, 20)
    local early = g.Union { tipo = "bisagra", a = first, x = 0, y = 0 }
    g.Animar()
    g.Avanzar(5)
    early:Quitar()
    local late = g.Union { tipo = "bisagra", a = second, x = 100, y = 0 }
    g.Avanzar(5)
    g.DetenerAnimacion()
    g.Avanzar(60)
    assert.same({ true, false }, { early.activa, late.activa })
    near(0, first.transform.y, 0.01)
    near(G / 2, second.transform.y)
  end)

  it("refuses what makes no sense", function()
    local a, bare = crate(0, 0, 10, 10), g.Figura { tipo = "grupo", transform = {} }
    for message, fields in pairs {
      ["Union.tipo"] = { tipo = "hinge", a = a, x = 0, y = 0 },
      ["Union.a must be a Figura with a rigido"] = { tipo = "bisagra", a = bare, x = 0, y = 0 },
      ["Union.y"] = { tipo = "bisagra", a = a, x = 0 },
      ["two bodies"] = { tipo = "bisagra", a = a, b = a, x = 0, y = 0 },
      ["needs both x2 and y2"] = { tipo = "cuerda", a = a, x = 0, y = 0 },
      ["has one point"] = { tipo = "bisagra", a = a, x = 0, y = 0, x2 = 1, y2 = 1 },
      ["minimo is greater"] = { tipo = "riel", a = a, x = 0, y = 0, minimo = 2, maximo = 1 },
      ["did you mean 'fuerza'"] = { tipo = "riel", a = a, x = 0, y = 0, maxForce = 2 },
    } do
      assert.error_matches(function() g.Union(fields) end, message, 1, true)
    end
    local hinge = g.Union { tipo = "bisagra", a = a, x = 0, y = 0 }
    assert.error_matches(function() hinge.x = 5 end, "is set when the joint is made")
  end)
end)

describe("the standard scenes with joints", function()
  before_each(function() g.suelo = false end)

  it("a chain swings a weight 30 times a link's, and stretches by under 1%", function()
    local last
    for i = 0, 19 do
      local link = crate(i * 20 + 10, 0, 20, 5)
      g.Union { tipo = "bisagra", a = link, b = last, x = i * 20, y = 0 }
      last = link
    end
    local weight, lowest = ball(420, 0, 20, { gira = true, masa = 30 }), 0
    g.Union { tipo = "bisagra", a = weight, b = last, x = 400, y = 0 }
    bodies.each_step(600, function()
      check(distance(weight, 0, 0) < 420 * 1.01, "stretched")
      lowest = math.max(lowest, weight.transform.y)
    end)
    assert.is_true(lowest > 415)
  end)

  it("a bridge bears a load, and comes to rest", function()
    local last, joints = nil, {}
    for i = 0, 19 do
      local plank = crate(i * 30 + 15, 0, 30, 8, { frenoGiro = 1, freno = 0.5 })
      joints[i + 1] = g.Union { tipo = "bisagra", a = plank, b = last, x = i * 30, y = 0 }
      last = plank
    end
    g.Union { tipo = "bisagra", a = last, x = 600, y = 0 }
    local load = {}
    for i = 1, 5 do load[i] = crate(150 + i * 50, -60, 40, 40, { masa = 5 }) end
    g.Avanzar(1800)
    for _, each in ipairs(load) do near(0, select(2, centre(each)), 20) end
    assert.is_true(load[1].rigido.dormido and joints[1].tension > 45 * G)
  end)

  it("a car drives over hills at the speed of its wheels, and brakes", function()
    local points = { 6000, 200, -200, 200 }
    for x = -200, 6000, 40 do
      table.move({ x, 100 - 20 * math.sin(math.max(0, x) / 150) }, 1, 2, #points + 1, points)
    end
    bodies.terrain(points)
    local body, axles = crate(-80, 60, 100, 20, { masa = 4 }), {}
    for i, x in ipairs { -115, -45 } do
      local wheel = ball(x, 80, 15, { gira = true, friccion = 1 })
      axles[i] = g.Union { tipo = "rueda", a = wheel, b = body, x = x, y = 80, motor = 20, fuerza = 3e4 }
    end
    bodies.each_step(600, function() check(math.abs(body.transform.rotacion) < 0.4, "it tipped") end)
    near(3000, centre(body), 250)
    for _, axle in ipairs(axles) do axle.motor = 0 end
    g.Avanzar(400)
    assert.is_true(body.rigido.dormido)
  end)
end)
