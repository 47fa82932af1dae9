-- Upright bodies among turned and tumbling ones.
local bodies = require "tests.support.bodies"
local box, ball, crate, wall = bodies.box, bodies.ball, bodies.crate, bodies.wall
local centre, near, check = bodies.centre, bodies.near, bodies.check

local function walk(hero, speed)
  function g.updateListener() hero.rigido.vx = speed end
end

describe("an upright hero", function()
  it("lands on a tumbling crate, stands still, and jumps off", function()
    local step, hero = crate(100, 780, 60, 40), box(90, 600, 20, 30)
    local log = bodies.log_contacts()
    g.Avanzar(60)
    bodies.each_step(120, function()
      check(hero.rigido.colision and bodies.speed(hero) == 0, "restless")
      near(730, hero.transform.y, 0.05)
      near(90, hero.transform.x, 0.01)
    end)
    assert.same({ "++", true }, { bodies.signs(log), step.rigido.dormido })
    hero.rigido.vy = -400
    g.Avanzar(24)
    near(730 - 81.6, hero.transform.y, 0.1)
  end)

  it("walks over a row of crates without catching, or dragging them", function()
    local crates = {}
    for i = 0, 9 do crates[i + 1] = crate(20 + i * 40, 780, 40, 40) end
    g.Avanzar(10)
    local hero = box(5, 729.9, 20, 30)
    g.Avanzar(10)
    walk(hero, 120)
    bodies.each_step(170, function() check(hero.rigido.colision and hero.rigido.vx > 110, "it caught") end)
    near(5 + 170 * (120 - 0.6 * 980 / 60) / 60, hero.transform.x, 0.1)
    for i, each in ipairs(crates) do near(i * 40 - 20, centre(each), 0.1) end
  end)

  for _, rate in ipairs { 30, 60, 144 } do
    it(("lets a rope bridge of light planks calm down under it, at %d steps a second"):format(rate), function()
      g.FPS, g.suelo = rate, false
      local plank
      for i = 0, 19 do
        local former = plank
        plank = crate(110 + i * 20, 404, 20, 8, { masa = 0.1, freno = 1 })
        g.Union { tipo = "bisagra", a = plank, b = former, x = 100 + i * 20, y = 404 }
      end
      g.Union { tipo = "bisagra", a = plank, x = 500, y = 404 }
      local hero = box(250, 370, 20, 30)
      g.Avanzar(15 * rate)
      local log, y = bodies.log_contacts(), hero.transform.y
      bodies.each_step(rate, function() near(y, hero.transform.y, 0.1) end)
      near(250, hero.transform.x, 3)
      assert.equal("", bodies.signs(log))
    end)
  end

  for _, other in ipairs { "dinamico", "estatico" } do
    it("stands where it is wedged between a steep plank and one that is " .. other .. ", and jumps out", function()
      for side, tipo in pairs { [-1] = "dinamico", [1] = other } do
        local plank = crate(200 + side * 40, 690, 10, 200, { tipo = tipo })
        plank.transform.rotacion = side * 0.35
        g.Union { tipo = "soldadura", a = plank, x = 200 + side * 40, y = 690 }
      end
      local hero = box(190, 500, 20, 30)
      g.Avanzar(100)
      bodies.each_step(600, function() check(hero.rigido.colision, "it does not stand") end)
      assert.is_true(hero.rigido.dormido)
      local y = hero.transform.y
      hero.rigido.vy = -400
      g.Avanzar(24)
      near(y - 81.6, hero.transform.y, 1)
    end)
  end

  it("rides a part of a platform that a script moves", function()
    g.suelo = false
    local platform, hero = box(0, 400, 50, 10, { tipo = "cinematico" }), box(100, 370, 20, 30)
    g.AgregarFigura(g.Figura { tipo = "cuadrado", padre = platform,
      transform = { x = 50, anchura = 100, altura = 10 }, rigido = { tipo = "parte" } })
    g.Avanzar(10)
    local at = platform.transform
    for _, move in ipairs { { 3, 0 }, { 0, 8 }, { -2, -8 }, { 0, 0 } } do
      for _ = 1, 20 do
        at.x, at.y = at.x + move[1], at.y + move[2]
        g.Avanzar()
        check(hero.rigido.colision, "it fell")
        near(at.x + 100, hero.transform.x)
        near(at.y - 30, hero.transform.y)
      end
    end
  end)

  it("pushes a crate, and stops when that meets a wall", function()
    local hero, pushed = box(0, 770, 20, 30), crate(80, 785, 60, 30, { friccion = 0.3 })
    wall(300, 700, 10, 100)
    walk(hero, 150)
    bodies.each_step(200, function()
      check(hero.transform.y == 770 and hero.rigido.colision, "it left the floor")
      check(hero.transform.x + 20 < bodies.bounds(pushed) + 0.5, "it is in the crate")
    end)
    near(220, hero.transform.x, 0.5)
    assert.is_true(hero.rigido.tocandoDerecha)
  end)

  it("cannot push a crate that is far heavier", function()
    local hero, heavy = box(0, 770, 20, 30), crate(80, 770, 60, 60, { masa = 100 })
    walk(hero, 150)
    g.Avanzar(200)
    near(80, centre(heavy), 0.5)
    near(30, hero.transform.x, 0.5)
  end)

  it("rides a crate that slides, and stops with it", function()
    local sled, hero = crate(100, 790, 100, 20, { friccion = 0.1, masa = 5 }), box(90, 750, 20, 30)
    g.Avanzar(10)
    sled.rigido.vx = 200
    bodies.each_step(200, function()
      near(centre(sled) - 10, hero.transform.x, 0.1)
      check(hero.rigido.colision and hero.rigido.vx == 0, "it is off")
    end)
    assert.is_true(centre(sled) > 250 and sled.rigido.vx == 0)
  end)

  it("tips a seesaw, and never leaves it while it walks across", function()
    local plank = crate(400, 740, 400, 10, { masa = 2 })
    g.Union { tipo = "bisagra", a = plank, x = 400, y = 740 }
    local hero = box(260, 705, 20, 30)
    g.Avanzar(90)
    assert.is_true(plank.transform.rotacion < -0.25)
    walk(hero, 80)
    bodies.each_step(240, function() check(hero.rigido.colision and hero.rigido.vy == 0, "it hopped") end)
    assert.is_true(plank.transform.rotacion > 0.25 and hero.transform.x > 520)
  end)

  it("balances a crate of its own weight on a seesaw", function()
    local plank = crate(400, 700, 400, 10, { masa = 2, frenoGiro = 2 })
    g.Union { tipo = "bisagra", a = plank, x = 400, y = 690 }
    crate(250, 685, 20, 20, { masa = 3 })
    box(540, 665, 20, 30, { masa = 3 })
    bodies.each_step(60, function() near(0, plank.transform.rotacion, 0.02) end)
  end)

  it("carries a crate on its head, and lifts it when it jumps", function()
    local hero, hat = box(100, 770, 30, 30), crate(115, 760, 20, 20, { friccion = 1 })
    g.Avanzar(90)
    assert.same({ 100, 770 }, { hero.transform.x, hero.transform.y })
    hero.rigido.vy = -600
    bodies.each_step(60, function(step)
      near(hero.transform.y - 10, select(2, centre(hat)), 1)
      if step == 18 then near(770 - 45.9, hero.transform.y, 2) end
    end)
    assert.equal(770, hero.transform.y)
  end)

  it("is knocked aside by a swinging weight", function()
    local hero, weight = box(300, 770, 20, 30), ball(100, 570, 20, { gira = true, masa = 10 })
    g.Union { tipo = "distancia", a = weight, x = 100, y = 570, x2 = 300, y2 = 570 }
    g.Avanzar(70)
    assert.is_true(hero.rigido.vx > 400 and hero.transform.x > 380)
  end)

  it("walks up a turned ramp as up a slope", function()
    crate(300, 760, 400, 20, { tipo = "estatico", friccion = 0 }).transform.rotacion = -0.3
    local hero = box(50, 770, 20, 30, { vx = 100 })
    bodies.each_step(230, function() check(hero.rigido.colision and hero.rigido.vx == 100, "it hopped") end)
    near(760 - (hero.transform.x + 20 - 300) * math.tan(0.3) - 10 / math.cos(0.3) - 30, hero.transform.y, 1e-5)
  end)

  it("stays on a platform that turns under it", function()
    local platform = crate(400, 400, 300, 20, { tipo = "cinematico", giro = 0.4 })
    local left, right = box(280, 360, 20, 30), box(500, 360, 20, 30)
    bodies.each_step(90, function() check(left.rigido.colision and right.rigido.colision, "it is off") end)
    assert.is_true(left.transform.y < 320 and right.transform.y > 400 and platform.transform.rotacion > 0.59)
  end)

  it("stands on a heap of balls", function()
    wall(90, 600, 10, 200)
    wall(200, 600, 10, 200)
    for i = 0, 35 do ball(107 + i % 7 * 14 + i % 3 * 0.5, 790 - i // 7 * 14, 6, { friccion = 0.5 }) end
    local hero = box(135, 600, 30, 30)
    g.Avanzar(300)
    local y = hero.transform.y
    bodies.each_step(60, function()
      check(hero.rigido.colision and math.abs(hero.transform.y - y) < 0.1, "restless")
    end)
    near(720, y, 15)
  end)
end)

describe("upright bodies", function()
  it("stay flush and still in a stack, whatever their masses, under a tumbling one", function()
    local stack = {}
    for i = 1, 8 do stack[i] = box(100, 800 - i * 20, 40, 20, { masa = i % 2 == 0 and 1e6 or 1 }) end
    local top = crate(120, 600, 20, 20)
    bodies.each_step(200, function()
      for i, each in ipairs(stack) do
        check(each.transform.x == 100 and each.transform.y == 800 - i * 20, "it moved")
      end
    end)
    near(630, select(2, centre(top)), 0.5)
  end)

  it("bounce off a tumbling one, and move it", function()
    g.gravedad = 0
    local shot, target = ball(0, 100, 5, { vx = 3000, rebote = 1 }), crate(200, 100, 20, 60, { masa = 3 })
    g.Avanzar(10)
    near(-1500, shot.rigido.vx, 1)
    near(1500, target.rigido.vx, 1)
  end)

  it("keep their energy off a turned wall", function()
    bodies.room(400, 5)
    crate(200, 300, 150, 20, { tipo = "estatico" }).transform.rotacion = 0.7
    g.gravedad = 0
    local bouncer = ball(50, 50, 6, { vx = 300, vy = 400, rebote = 1 })
    bodies.each_step(2000, function() near(500, bodies.speed(bouncer)) end)
  end)

  it("are batted by a spinning flipper", function()
    local flipper = crate(100, 400, 200, 10, { tipo = "cinematico" })
    local marble = ball(180, 385, 10, { rebote = 0.2 })
    g.Avanzar(10)
    flipper.rigido.giro = -12
    g.Avanzar(2)
    flipper.rigido.giro = 0
    g.Avanzar(2)
    assert.is_true(marble.rigido.vy < -800)
  end)

  it("that are classic land on a turned one, and are solid to a tumbling one", function()
    crate(100, 500, 100, 100, { tipo = "estatico" }).transform.rotacion = math.pi / 4
    local faller, post = box(90, 100, 20, 20, g.Rigido()), box(300, 760, 40, 40, g.Rigido())
    local lying = crate(320, 600, 20, 20)
    g.Avanzar(120)
    near(500 - 50 * math.sqrt(2) - 20, faller.transform.y)
    near(post.transform.y - 10, select(2, centre(lying)), 0.05)
  end)
end)
