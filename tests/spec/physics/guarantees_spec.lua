local bodies = require "tests.support.bodies"
local box, ball, wall, near, check = bodies.box, bodies.ball, bodies.wall, bodies.near, bodies.check

describe("nothing tunnels", function()
  for _, speed in ipairs { 777, 6e3, 1e5, 1e7, 1e10, 1e15 } do
    for name, make in pairs {
      box = function(x, y, fields) return box(x - 1, y - 1, 2, 2, fields) end,
      ball = function(x, y, fields) return ball(x, y, 1, fields) end,
    } do
      it(("a %s at %g through a 1 px wall"):format(name, speed), function()
        g.gravedad, g.suelo = 0, false
        wall(400.3, -1e9, 1, 2e9)
        local shots = { make(0.1, 0, { vx = speed }), make(790, 50, { vx = -speed, vy = speed / 3 }) }
        g.Avanzar(40)
        near(400.3, shots[1].transform.x + shots[1].transform.anchura)
        check(shots[2].transform.x >= 401.3 - 1e-6, "it passed")
      end)

      it(("a %s at %g through another"):format(name, speed), function()
        g.gravedad = 0
        local left, right = make(0, 0, { vx = speed, rebote = 1 }), make(700, 0, { vx = -speed })
        g.Avanzar(40)
        check(left.transform.x < right.transform.x, "they passed")
        assert.same({ -speed, speed }, { left.rigido.vx, right.rigido.vx })
      end)

      it(("a %s at %g through a sensor"):format(name, speed), function()
        g.gravedad = 0
        box(400, -10, 1, 20, { tipo = "estatico", sensor = true })
        local shot, log = make(0, 0, { vx = speed }), bodies.log_contacts()
        g.Avanzar(40)
        assert.equal("+-", bodies.signs(log))
        assert.equal(speed, shot.rigido.vx)
      end)

      it(("a %s past a platform that moves at %g"):format(name, speed), function()
        g.gravedad = 0
        local crate, pusher = make(400, 0, {}), box(0, -10, 1, 20, { tipo = "cinematico", vx = speed })
        g.Avanzar(40)
        check(crate.transform.x >= pusher.transform.x * (1 - 1e-12), "it was passed")
      end)
    end
  end

  it("where two fast paths cross, but only if they cross at once", function()
    g.gravedad, g.suelo = 0, false
    local log = bodies.log_contacts()
    ball(-500, 0, 2, { vx = 6e4 })
    ball(0, -500, 2, { vy = 6e4 })
    ball(-500, 5000, 2, { vx = 6e4 })
    ball(0, 4100, 2, { vy = 6e4 })
    g.Avanzar()
    assert.equal("+", bodies.signs(log):gsub("-", ""), nil)
    assert.equal(g.figuras[1], log[1][2])
  end)

  it("when a slow body is struck towards a wall", function()
    g.gravedad = 0
    ball(0, 0, 5, { vx = 1e6, masa = 1e6, rebote = 1 })
    local struck = ball(100, 0, 5)
    wall(600, -50, 1, 100)
    bodies.each_step(30, function()
      check(struck.transform.x <= 595 + 1e-6, "through the wall")
      check(struck.transform.x - g.figuras[1].transform.x >= 10 - 1e-6, "through the other")
    end)
  end)
end)

describe("nothing catches on a seam", function()
  local shapes = {
    box = function(x, bottom, fields) return box(x, bottom - 13.7, 9.3, 13.7, fields) end,
    ball = function(x, bottom, fields) return ball(x, bottom - 6.1, 6.1, fields) end,
  }
  for name, make in pairs(shapes) do
    for _, origin in ipairs { 0, 0.1, 1e6 / 3, -98765.4321 } do
      it(("a %s on a floor of blocks at %g"):format(name, origin), function()
        g.suelo = false
        local side = origin == 0 and 16 or 10 / 3
        for i = -5, 400 do wall(origin + i * side, (origin + i * 0.7) - i * 0.7, side, side) end
        for _, speed in ipairs { 7, 60, 240, 1234.5 } do
          local walker = make(origin, origin, { vx = speed })
          bodies.each_step(50, function() check(walker.rigido.colision and walker.rigido.vx == speed, "it caught") end)
          near(origin + speed * 50 / 60, walker.transform.x)
          g.QuitarFigura(walker)
        end
      end)
    end

    it(("a %s pressed against a wall of blocks"):format(name), function()
      g.suelo = false
      for i = -100, 300 do wall(100.1, i * 7.3, 7.3, 7.3) end
      local slider = make(90, 0, { vy = -400 })
      function g.updateListener() slider.rigido.vx = 500 end
      bodies.each_step(100, function(step) near(-400 + 980 * step / 60, slider.rigido.vy) end)
    end)
  end

  it("a box that lands with its corner exactly on one", function()
    g.gravedad = 0
    for i = 0, 20 do wall((20 - i) * 20, 100, 20, 20) end
    local crate = box(0, 0, 20, 20, { vx = 240, vy = 240 })
    g.Avanzar(40)
    near(160, crate.transform.x)
  end)

  it("a box that fits its corridor exactly", function()
    for i = 0, 30 do
      wall(i * 10.1, 100.7, 10.1, 5)
      wall(i * 10.1, 100.7 - 20.3 - 5, 10.1, 5)
    end
    local crate = box(-10, 100.7 - 20.3, 20, 20.3, { vx = 200 })
    g.Avanzar(60)
    near(190, crate.transform.x)
  end)
end)

describe("a stack", function()
  for name, mass in pairs {
    even = function() return 1 end,
    ["heavier and heavier"] = function(i) return 1.4 ^ i end,
    ["of masses a million apart"] = function(i) return i % 2 == 0 and 1e6 or 1 end,
  } do
    for _, kind in ipairs { "boxes", "balls" } do
      it(("of %s, %s, lands flush and stays dead still"):format(kind, name), function()
        local stack = {}
        for i = 1, 60 do
          local y, fields = 780 - i * 13.3, { masa = mass(i) }
          stack[i] = kind == "boxes" and box(100 + i % 3, y, 10, 10, fields) or ball(100, y + 5, 5, fields)
        end
        g.Avanzar(60)
        bodies.each_step(30, function()
          for i, figure in ipairs(stack) do
            near(800 - i * 10 + figure.transform.radio, figure.transform.y, 1e-9)
            check(figure.rigido.vy == 0 and figure.rigido.colision, "restless")
          end
        end)
      end)
    end
  end

  it("takes a huge, fast weight without giving", function()
    wall(0, 500, 800, 1)
    for i = 1, 5 do box(100, 500 - i * 10, 10, 10, { masa = 1e-3 }) end
    local anvil = box(80, -5000, 50, 50, { masa = 1e9, vy = 1e6 })
    g.Avanzar()
    assert.same({ 490, 450, 400 }, { g.figuras[2].transform.y, g.figuras[6].transform.y, anvil.transform.y })
  end)

  it("of bouncy boxes comes to rest", function()
    for i = 1, 6 do box(100, 780 - i * 30, 20, 20, { rebote = 0.8 }) end
    g.Avanzar(1200)
    for i, figure in ipairs(g.figuras) do assert.same({ 800 - i * 20, 0 }, { figure.transform.y, figure.rigido.vy }) end
  end)

  it("of bouncy boxes of very uneven masses comes to rest", function()
    for i = 1, 10 do box(100, 800 - i * 25.5, 20, 20, { rebote = 0.8, masa = 10 ^ (i * 7 % 5) }) end
    g.Avanzar(2400)
    for i, figure in ipairs(g.figuras) do assert.same({ 800 - i * 20, 0 }, { figure.transform.y, figure.rigido.vy }) end
  end)

  it("stays on a thin floor when its box grows", function()
    wall(0, 500, 300, 1)
    local crate = box(100, 480, 20, 20)
    crate.transform.altura = 60
    g.Avanzar()
    near(440, crate.transform.y)
  end)

  it("that starts sunk in itself is set right in a step", function()
    for i = 1, 20 do box(100, 802 - i * 19, 20, 20) end
    g.Avanzar()
    for i, figure in ipairs(g.figuras) do near(800 - i * 20, figure.transform.y) end
  end)

  for name, disturb in pairs {
    ["is removed"] = function(support) g.QuitarFigura(support) end,
    ["is moved"] = function(support) support.transform.x = 500 end,
    ["shrinks"] = function(support) support.transform.anchura = 1 end,
    ["becomes a sensor"] = function(support) support.rigido.sensor = true end,
    ["changes layer"] = function(support) support.rigido.capa = 0 end,
    ["becomes dynamic"] = function(support) support.rigido.tipo = "dinamico" end,
  } do
    it("falls at once when its support " .. name, function()
      local support = wall(0, 500, 200, 10)
      for i = 1, 5 do box(100, 500 - i * 10, 10, 10) end
      g.Avanzar(100)
      disturb(support)
      g.Avanzar()
      for i = 1, 5 do near(980 / 60, g.figuras[#g.figuras + 1 - i].rigido.vy) end
    end)
  end

  it("wakes when gravity or the floor changes", function()
    local crate = box(0, 790, 10, 10)
    g.Avanzar(20)
    g.gravedad = -1
    g.Avanzar(60)
    near(740, crate.transform.y)
    g.gravedad = 9.8
    g.Avanzar(120)
    g.suelo = false
    g.Avanzar()
    assert.is_false(crate.rigido.colision)
  end)

  it("of balls in a bin settles, and hardly overlaps", function()
    wall(-10, 0, 10, 800)
    wall(150, 0, 10, 800)
    local balls = {}
    for i = 0, 119 do balls[i + 1] = ball(12 + i % 8 * 17 + i * 0.37 % 3, 780 - i // 8 * 20, 7, { friccion = 0.5 }) end
    g.Avanzar(600)
    local heights = {}
    for i, a in ipairs(balls) do
      heights[i] = a.transform.y
      check(a.transform.y > 800 - 220, "it hangs")
      for j = 1, i - 1 do check(bodies.depth(a, balls[j]) < 0.1, "overlap") end
    end
    g.Avanzar(60)
    for i, a in ipairs(balls) do near(heights[i], a.transform.y, 0.1) end
  end)
end)

describe("pushing", function()
  it("moves a long row as one, keeping its momentum", function()
    for i = 1, 200 do box(i * 10, 790, 10, 10, { masa = i % 2 == 0 and 1000 or 1 }) end
    box(0, 790, 10, 10, { masa = 100100, vx = 120 })
    g.Avanzar(60)
    for i = 1, 200 do
      near(60, g.figuras[i].rigido.vx)
      near(i * 10 + 60, g.figuras[i].transform.x)
    end
  end)

  it("stops at a wall, however heavy the pusher", function()
    local pusher = box(0, 780, 20, 20, { masa = 1e9 })
    for i = 1, 5 do box(i * 33.3, 780, 20, 20) end
    wall(400, 0, 1, 800)
    function g.updateListener() pusher.rigido.vx = 300 end
    g.Avanzar(90)
    for i = 0, 5 do near(280 + i * 20, g.figuras[i + 1].transform.x) end
  end)

  it("never crushes a body into a static solid", function()
    for _, make in ipairs { function(x) return box(x, 100, 20, 20) end,
      function(x) return ball(x, 110, 9, { rebote = 1 }) end } do
      g.gravedad = 0
      local victims = { make(200), make(250), make(300) }
      local stop, press = wall(400, -1e6, 1, 2e6), box(100, 0, 60, 300, { tipo = "cinematico", vx = 200 })
      bodies.each_step(150, function()
        for _, victim in ipairs(victims) do
          check(bodies.depth(victim, stop) < 1e-6 and victim.transform.x < 400, "crushed through")
        end
      end)
      near(600, press.transform.x)
      for _, figure in ipairs(g.figuras) do g.QuitarFigura(figure) end
    end
  end)

  it("frees a body that a script puts inside solids", function()
    for x = 0, 9 do
      for y = 0, 3 do wall(x * 20, 400 + y * 20, 20, 20) end
    end
    local crate, marble = box(93, 415, 10, 10), ball(190, 440, 5)
    g.Avanzar()
    assert.same({ 93, 390, 0 }, { crate.transform.x, crate.transform.y, crate.rigido.vy })
    near(205, marble.transform.x)
  end)

  it("spreads bodies that start on one spot, without flinging them", function()
    g.gravedad = 0
    for i = 1, 30 do
      if i % 2 == 0 then ball(400, 300, 5) else box(100, 300, 10, 10) end
    end
    g.Avanzar(300)
    for i, a in ipairs(g.figuras) do
      assert.equal(0, bodies.speed(a))
      for j = 1, i - 1 do check(bodies.depth(a, g.figuras[j]) < 0.01, "overlap") end
    end
  end)
end)

describe("a rider", function()
  local moves = { { 120, 0 }, { 0, 0 }, { 0, -900 }, { 0, 0 }, { 0, 2000 }, { -333.3, -77.7 }, { 1e5, 1e5 },
    { 0, -1e5 }, { 0, 0 } }

  for name, fields in pairs { plain = {}, bouncy = { rebote = 0.9 }, rough = { friccion = 1 } } do
    it(("that is %s keeps its place, and so does all on top of it"):format(name), function()
      g.suelo = false
      local platform = box(0, 400, 100, 10, { tipo = "cinematico", unaVia = name == "rough" })
      local riders = { box(30, 380, 20, 20, fields), box(35, 360, 20, 20, fields), ball(45, 355, 5, fields),
        ball(80, 395, 5, fields) }
      local places = { { 30, -20 }, { 35, -40 }, { 45, -45 }, { 80, -5 } }
      for _, move in ipairs(moves) do
        platform.rigido.vx, platform.rigido.vy = move[1], move[2]
        bodies.each_step(12, function()
          for i, rider in ipairs(riders) do
            near(places[i][1], rider.transform.x - platform.transform.x)
            near(places[i][2], rider.transform.y - platform.transform.y)
            check(rider.rigido.colision and bodies.speed(rider) == 0, "it is off")
          end
        end)
      end
    end)
  end

  it("keeps its place on a platform that a script moves", function()
    local platform, rider = box(0, 400, 100, 10, { tipo = "cinematico" }), box(30, 380, 20, 20)
    function g.updateListener()
      platform.transform.x, platform.transform.y =
        50 * math.sin(g.contador / 9), 400 + 90 * math.sin(g.contador / 7 - 0.2)
    end
    bodies.each_step(100, function()
      near(30, rider.transform.x - platform.transform.x)
      near(-20, rider.transform.y - platform.transform.y)
    end)
  end)

  it("walks on a platform and jumps off it", function()
    local platform, rider =
      box(0, 400, 300, 10, { tipo = "cinematico", vx = 50, vy = -500 }), box(30, 380, 20, 20, { vx = 60 })
    g.Avanzar(60)
    near(90, rider.transform.x - platform.transform.x)
    rider.rigido.vy = -300
    g.Avanzar(10)
    assert.is_false(rider.rigido.colision)
    g.Avanzar(40)
    assert.is_true(rider.rigido.colision)
  end)

  it("is stopped by a wall, and left standing on a ledge", function()
    local platform, rider = box(0, 400, 300, 10, { tipo = "cinematico", vx = 60 }), box(200, 380, 20, 20)
    wall(250, 300, 10, 99)
    g.Avanzar(60)
    assert.same({ 230, 0 }, { rider.transform.x, rider.rigido.vx })
    wall(0, 450, 800, 10)
    platform.rigido.vx, platform.rigido.vy = 0, 130
    g.Avanzar(60)
    assert.same({ 230, 430 }, { rider.transform.x, rider.transform.y })
  end)
end)

describe("a ball with rebote 1", function()
  for _, speed in ipairs { 0.5, 300, 54321, 1e9 } do
    it(("keeps a speed of %g in a room, also straight into its corners"):format(speed), function()
      g.gravedad = 0
      bodies.room(100, 1)
      local diagonal = ball(94.9, 94.9, 5, { vx = speed, vy = speed, rebote = 1, mascara = 1, capa = 2 })
      local square = box(89.9, 89.9, 10, 10, { vx = speed, vy = speed, rebote = 1, mascara = 1, capa = 2 })
      local other = ball(20, 70, 5, { vx = speed * 0.6, vy = speed * 0.8, rebote = 1, mascara = 1, capa = 2 })
      local still = 0
      bodies.each_step(600, function()
        near(1, bodies.speed(diagonal) / speed / math.sqrt(2), 1e-12)
        near(1, bodies.speed(square) / speed / math.sqrt(2), 1e-12)
        near(1, bodies.speed(other) / speed, 1e-12)
        near(50, other.transform.x, 45 + 1e-6)
        near(50, other.transform.y, 45 + 1e-6)
        if diagonal.transform.x > 94.99 then still = still + 1 end
      end)
      assert.is_true(still < 400)
    end)
  end

  it("returns to its height after a thousand bounces", function()
    local bouncer = ball(100, 700, 10, { rebote = 1 })
    bodies.each_step(50000, function()
      near(90 * 980, (790 - bouncer.transform.y) * 980 + bouncer.rigido.vy ^ 2 / 2, 1e-3)
    end)
  end)

  it("keeps its energy under gravity, off a peg", function()
    bodies.room(1000, 5)
    ball(500, 900, 200, { tipo = "estatico" })
    local bouncer = ball(490, 300, 8, { rebote = 1 })
    g.Avanzar(50000)
    near(300, bouncer.transform.y - bodies.speed(bouncer) ^ 2 / 2 / 980, 0.01)
  end)

  it("comes back out of a sharp wedge, and along a corridor that it fills", function()
    g.gravedad = 0
    bodies.terrain { 0, 100, 400, 60, 400, 100 }
    wall(0, 50, 400, 10)
    local wedged = ball(0, 80, 5, { vx = 400, vy = 10, rebote = 1 })
    wall(0, 200, 900, 10)
    wall(0, 220, 900, 10)
    local snug = ball(0, 215, 5, { vx = 300, vy = 400, rebote = 1 })
    g.Avanzar(150)
    near(math.sqrt(400 ^ 2 + 10 ^ 2), bodies.speed(wedged))
    assert.is_true(wedged.transform.x < 0)
    near(500, bodies.speed(snug))
    near(750, snug.transform.x)
  end)

  it("bounces off a resting crate as off the ground", function()
    box(80, 760, 40, 40, { masa = 0.001 })
    local bouncer = ball(100, 600, 10, { rebote = 1 })
    bodies.each_step(600, function()
      near(150 * 980, (750 - bouncer.transform.y) * 980 + bouncer.rigido.vy ^ 2 / 2, 1e-3)
    end)
  end)

  it("passes its speed along a row that it hits", function()
    g.gravedad = 0
    for i = 0, 5 do ball(i == 0 and 0 or 100 + i * 20, 100, 10, { vx = i == 0 and 333 or 0, rebote = 1 }) end
    g.Avanzar(60)
    for i = 1, 6 do near(i == 6 and 333 or 0, g.figuras[i].rigido.vx) end
  end)

  it("keeps its speed when a script moves a paddle into it", function()
    g.gravedad = 0
    bodies.room(300, 10)
    local paddle, bouncer =
      box(0, 250, 80, 12, { tipo = "cinematico" }), ball(50, 50, 6, { vx = 180, vy = 240, rebote = 1 })
    function g.updateListener() paddle.transform.x = 110 + 110 * math.sin(g.contador / 5) end
    bodies.each_step(5000, function()
      near(300, bodies.speed(bouncer))
      near(150, bouncer.transform.x, 144 + 1e-6)
    end)
  end)
end)
