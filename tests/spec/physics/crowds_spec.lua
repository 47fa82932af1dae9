-- Many bodies at once, and bodies that lean on one another in less tidy ways than a stack.
local bodies = require "tests.support.bodies"
local box, ball, wall, near, check = bodies.box, bodies.ball, bodies.wall, bodies.near, bodies.check

local function between(low, high) return low + (high - low) * math.random() end

describe("a crowd", function()
  before_each(function() math.randomseed(3) end)

  it("of random boxes falls into a pile that is exactly still", function()
    local rubble = {}
    for i = 1, 150 do
      rubble[i] = box(between(0, 300), 700 - i * 42, between(5, 80), between(5, 40),
        { masa = 10 ^ between(-3, 3), vx = between(-50, 50), friccion = 0.5 })
    end
    g.Avanzar(500)
    for i, a in ipairs(rubble) do
      check(bodies.speed(a) == 0 and a.rigido.colision, "restless")
      for j = 1, i - 1 do check(bodies.depth(a, rubble[j]) < 1e-6, "overlap") end
    end
  end)

  it("of 2,000 in one column lands flush", function()
    for i = 1, 2000 do box(0, 800 - i * 4.3, 4, 4, { masa = i }) end
    g.Avanzar(80)
    for i, figure in ipairs(g.figuras) do near(800 - i * 4, figure.transform.y) end
  end)

  it("too dense and fast to list its pairs still lands flush", function()
    for i = 0, 3599 do box(i % 60 * 2, 700 - i // 60 * 2.5, 2, 2, { vy = 3000 }) end
    g.Avanzar(5)
    for i, figure in ipairs(g.figuras) do near(798 - (i - 1) // 60 * 2, figure.transform.y) end
  end)

  it("on one spot never passes a wall", function()
    bodies.room(100, 1)
    for _ = 1, 1500 do ball(50, 50, 4, { vx = between(-1e4, 1e4), vy = between(-1e4, 1e4), rebote = 1 }) end
    bodies.each_step(8, function()
      for i = 5, #g.figuras do
        near(50, g.figuras[i].transform.x, 46 + 1e-6)
        near(50, g.figuras[i].transform.y, 46 + 1e-6)
      end
    end)
  end)

  it("of kinematic bodies or sensors on one spot still pushes, and is still sensed", function()
    g.gravedad, g.suelo = 0, false
    for i = 1, 2000 do box(0, 0, 10, 10, { tipo = "cinematico", sensor = i > 1000, vx = 600 }) end
    local crate, gate, passed = box(100, 0, 10, 10), box(50, 0, 1, 10, { tipo = "estatico", sensor = true }), 0
    function gate.collisionListener() passed = passed + 1 end
    g.Avanzar(12)
    near(130, crate.transform.x)
    assert.equal(2000, passed)
  end)

  it("rides in a bin that starts, stops and goes down", function()
    g.suelo = false
    local bin = { box(0, 400, 120, 10, { tipo = "cinematico" }), box(-10, 0, 10, 410, { tipo = "cinematico" }),
      box(120, 0, 10, 410, { tipo = "cinematico" }) }
    local balls = {}
    for i = 1, 40 do balls[i] = ball(between(10, 110), 400 - i * 17, 8) end
    g.Avanzar(200)
    for _, move in ipairs { { 0, -300 }, { 0, 0 }, { 200, 400 }, { -200, 0 }, { 0, 0 } } do
      for _, side in ipairs(bin) do side.rigido.vx, side.rigido.vy = move[1], move[2] end
      bodies.each_step(30, function()
        for _, marble in ipairs(balls) do
          for _, side in ipairs(bin) do check(bodies.depth(marble, side) < 1e-3, "in the bin's side") end
          check(bin[1].transform.y - marble.transform.y < 140, "thrown up")
        end
      end)
    end
  end)

  it("is lifted whole by a platform that arrives in mid-step", function()
    g.gravedad = 0
    for i = 1, 30 do box(0, 400 - i * 10.5, 10, 10, { masa = 2 ^ i }) end
    local lift = box(0, 433, 10, 1, { tipo = "cinematico", vy = -5000 })
    g.Avanzar()
    for i = 1, 30 do near(lift.transform.y - i * 10, g.figuras[i].transform.y) end
  end)

  it("of crates is ploughed up by a heavy body without loss of momentum", function()
    local plough = box(0, 780, 20, 20, { masa = 10, vx = 600 })
    for i = 1, 10 do box(i * 23.7, 780, 20, 20) end
    g.Avanzar(60)
    for i, figure in ipairs(g.figuras) do
      near(300, figure.rigido.vx)
      near(plough.transform.x + (i - 1) * 20, figure.transform.x, 0.5)
    end
  end)
end)

describe("a walker", function()
  it("jumps with a crate on its head", function()
    local hero, crate = box(0, 780, 20, 20), box(0, 760, 20, 20)
    g.Avanzar(5)
    hero.rigido.vy = -600
    bodies.each_step(50, function(step)
      near(hero.transform.y - 20, crate.transform.y)
      if step == 18 then near(780 - 45.9, hero.transform.y, 0.5) end
    end)
    assert.equal(780, hero.transform.y)
  end)

  it("walks over resting crates", function()
    for i = 0, 30 do box(i * 10.1, 800 - 10.1, 10.1, 10.1) end
    local hero = box(0, 770, 8, 19.9, { vx = 100 })
    bodies.each_step(150, function() check(hero.rigido.colision and hero.rigido.vx == 100, "it caught") end)
  end)

  it("pushes a crate over a hill, and carries one", function()
    bodies.terrain { 100, 800, 300, 700, 400, 700, 600, 800 }
    local hero, crate, hat = box(0, 770, 20, 30), box(40, 770, 30, 30), box(2, 760, 16, 10, { friccion = 100 })
    function g.updateListener() hero.rigido.vx = 120 end
    bodies.each_step(400, function()
      check(hero.rigido.colision and crate.rigido.colision, "it hopped")
      check(bodies.depth(hero, crate) < 1e-6, "overlap")
    end)
    assert.is_true(hero.transform.x > 600 and crate.transform.x > hero.transform.x)
    near(hero.transform.y - 10, hat.transform.y)
  end)

  it("stands on a ceiling when its gravity is upside down", function()
    local platform = box(0, 100, 100, 10, { tipo = "cinematico", vx = 30, vy = -20 })
    local bat = box(40, 110, 10, 10, { escalaGravedad = -1 })
    g.Avanzar(60)
    near(platform.transform.x + 40, bat.transform.x)
    assert.is_true(bat.rigido.tocandoArriba)
  end)
end)

describe("a ball", function()
  it("rolls off another, and a pyramid of them spreads", function()
    local low, high = ball(100, 790, 10), ball(101, 760, 10)
    local left, top, right = ball(390, 790, 10), ball(400, 772, 10), ball(410, 790, 10)
    g.Avanzar(120)
    for _, marble in ipairs { low, high, left, top, right } do near(790, marble.transform.y) end
  end)

  it("rests in a pit with steep sides", function()
    bodies.terrain { 0, 400, 100, 800, 200, 400, 200, 800, 0, 800 }
    local marble = ball(90, 500, 10)
    g.Avanzar(200)
    assert.same({ 0, true }, { bodies.speed(marble), marble.rigido.colision })
    near(100, marble.transform.x)
  end)

  it("keeps its speed among pegs", function()
    g.gravedad = 0
    bodies.room(400, 5)
    for i = 0, 80 do
      local x, y = 40 + i % 9 * 40, 40 + i // 9 * 40
      if i % 2 == 0 then ball(x, y, 9, { tipo = "estatico" }) else wall(x - 7, y - 7, 14, 14) end
    end
    local marble = ball(15, 15, 6, { vx = 600, vy = 800, rebote = 1 })
    bodies.each_step(20000, function() near(1000, bodies.speed(marble)) end)
  end)
end)
